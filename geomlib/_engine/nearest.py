"""The search for the nearest edges of two outlines, and for the corner nearest to a line.

Floats rule out most pairs of a corner and an edge: by an estimate of every pair for small shapes,
and by boxes for large ones. Only the pairs that are left are measured exactly.
"""

from __future__ import annotations

from collections.abc import Iterator
from math import inf
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from geomlib._engine.boxtree import Selector, box_array, in_blocks
from geomlib._engine.storage import columns_of
from geomlib.algorithms.outline import Corners
from geomlib.algorithms.rectangles import bounding_box
from geomlib.algorithms.turns import turn_between
from geomlib.algorithms.vectors import projection
from geomlib.exact import XY, Box, Ends, Num, Sign
from geomlib.exact.rational import LARGEST_FLOAT, approximate
from geomlib.exact.rows import map_numbers, take
from geomlib.exact.values import estimate_error

if TYPE_CHECKING:
    from geomlib._engine.outlines import Edges

FEW_CORNERS = 18  # of both shapes: up to here, estimating every pair is quicker than boxes
ESTIMATES = 2**17  # made at once, so that the work stays in the cache

Found: TypeAlias = Iterator[tuple[np.ndarray, XY, Ends]]  # rows, with a corner and an edge each


def nearest_edges(a: Edges, b: Edges, count: int, within: Num) -> Found:
    """Where b is a point, the corners of a need no measuring."""
    largest = np.maximum(*[abs(box_array(outline.box)).max(axis=0) for outline in (a, b)])
    largest = np.broadcast_to(largest, count)
    if a.size + b.size <= FEW_CORNERS:
        yield from _by_estimates(a, b, estimate_error(largest))
    else:
        yield from _by_boxes(a, b, _Bounds(largest, within))


def _by_estimates(a: Edges, b: Edges, slack: np.ndarray) -> Found:
    for everyone, errors in in_blocks(np.arange(len(slack)), slack, ESTIMATES // (a.size * b.size)):
        pair = a.take(everyone), b.take(everyone)
        ways = [pair[::-1], pair] if b.size > 1 else [pair[::-1]]
        squares = [_rough_squares(*way) for way in ways]
        least = np.min([table.min(axis=0) for table in squares], axis=0)
        too_far = (np.sqrt(least) + errors) ** 2  # NaN and infinity rule nothing out
        for (one, other), table in zip(ways, squares):
            cells, rows = np.nonzero(~(table > too_far))
            corner, edge = np.divmod(cells, other.size)
            yield everyone.take(rows), one.edges_at(rows, corner)[0], other.edges_at(rows, edge)


def _rough_squares(one: Edges, other: Edges) -> np.ndarray:
    """The squared distances, in an array of shape (corners of one times edges of other, rows)."""
    tables = one.edge_table()[0], *other.edge_table()
    (x, y), (ax, ay), (bx, by) = map_numbers(approximate, tables)
    dx, dy, ex, ey = bx - ax, by - ay, x[:, None] - ax, y[:, None] - ay
    t = projection((ex, ey), (dx, dy))
    squares: np.ndarray = (ex - t * dx) ** 2 + (ey - t * dy) ** 2
    return squares.reshape(-1, squares.shape[-1])


def _by_boxes(a: Edges, b: Edges, bounds: _Bounds) -> Found:
    """The edges of one that may be nearest to the other's box; for each, those of the other."""
    first, second = (a, b) if a.goes_before(b) else (b, a)
    everyone = np.arange(len(bounds.scale))
    for block in first.search(len(everyone), bounds.selector(second.box, everyone)):
        for rows, positions in in_blocks(*block):
            edges, others = first.edges_at(rows, positions), second.take(rows)
            select = bounds.selector(bounding_box(*edges), rows)
            for k, j in others.search(len(rows), select):
                both = take(edges, k), others.edges_at(k, j)
                of_a, of_b = both if first is a else both[::-1]
                yield rows.take(k), of_b[0], of_a
                if b.size > 1:
                    yield rows.take(k), of_a[0], of_b


class _Bounds:
    """For each row, an upper bound on the distance, which falls as the search goes on.

    A shape touches all four sides of its bounding box. So the distance between two boxes is a
    lower bound on the distance between their shapes, and the longest distance between a side of
    one and a side of the other is an upper bound.
    """

    def __init__(self, largest: np.ndarray, reach: Num) -> None:
        # Working in a unit near the largest coordinate keeps the squares in range.
        self.scale = np.ldexp(1.0, -np.frexp(largest.clip(2.0**-1000))[1])
        self.best = (reach + reach * estimate_error(1.0) + 2.0**-1000) * self.scale
        # A coordinate too large for a float was clipped, so then no edge may be ruled out.
        self.slack = np.where(largest < LARGEST_FLOAT, estimate_error(1.0), inf)

    def selector(self, box: Box, rows: np.ndarray) -> Selector:
        """Select what may be nearest to the shapes in these boxes, one for each of the rows."""
        boxes = box_array(box) * self.scale.take(rows)

        def select(queries: np.ndarray, nodes: Any) -> np.ndarray:
            row, own = rows.take(queries), boxes.take(queries, axis=1)[:, None]
            nodes = np.asarray(nodes) * self.scale.take(row)
            before, after = nodes[:2] - own[2:], own[:2] - nodes[2:]
            apart = np.maximum(before, after)
            facing, across = apart**2, np.minimum(before, after) ** 2  # near sides, and far sides
            upper = np.minimum(facing[0] + across[1], facing[1] + across[0])
            np.fmin.at(self.best, row, np.sqrt(np.fmin.reduce(upper, 0)))
            lower = np.maximum(apart, 0) ** 2
            reach = self.best.take(row) + self.slack.take(row)
            needed: np.ndarray = lower[0] + lower[1] <= reach**2
            return needed

        return select


def extreme_corners(hull: Corners, lines: Ends, count: int) -> Iterator[XY]:
    """Four corners for each line, among which are the furthest left and the furthest right.

    The lower chain turns by less than half a turn, and so does the upper. So along each, the
    edges change only once between nearing a line and leaving it, and bisection finds where.
    """
    columns, rightmost = tuple(columns_of([*hull, hull[0]])), hull.index(max(hull))

    def heading(edge: np.ndarray) -> Sign:
        return turn_between(lines, (take(columns, edge), take(columns, edge + 1)))

    for start, end in (0, rightmost), (rightmost, len(hull)):
        last = np.full(count, start, np.intp)  # the last edge to head as the first does
        yield take(columns, last)
        first = heading(last)
        for power in reversed(range((end - start).bit_length())):
            ahead = np.minimum(last + 2**power, end - 1)
            last = np.where(heading(ahead) == first, ahead, last)
        yield take(columns, last + 1)
