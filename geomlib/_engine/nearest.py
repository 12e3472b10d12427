"""The search for the nearest edges of two outlines, and for the corner nearest to a line.

Floats rule out most pairs of a corner and an edge: by an estimate of every pair for small shapes,
and by boxes for large ones. Only the pairs that are left are measured exactly.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from math import inf
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from geomlib._engine.boxtree import Pairs, Selector, box_array, in_blocks, quick_divmod, true_cells
from geomlib._engine.storage import columns_of
from geomlib.algorithms.convexity import hull_corners
from geomlib.algorithms.outline import Corners, Nearest
from geomlib.algorithms.rectangles import bounding_box
from geomlib.algorithms.turns import turn_between
from geomlib.algorithms.vectors import projection
from geomlib.exact import XY, Box, Ends, Num, Sign
from geomlib.exact.rational import LARGEST_FLOAT, approximate
from geomlib.exact.rows import map_numbers, row_count, take
from geomlib.exact.values import estimate_error

if TYPE_CHECKING:
    from geomlib._engine.outlines import Edges

FEW_CORNERS = 18  # of both shapes: up to here, estimating every pair is quicker than boxes
ESTIMATES = 2**17  # made at once, so that the work stays in the cache
COST = 32  # of bounding the distance between two boxes, against seeing whether they meet

# Rows, the positions of an edge of each shape, and the corner and the edge to measure between.
Candidates: TypeAlias = tuple[np.ndarray, Pairs, XY, Ends]


@np.errstate(all="ignore")
def least_of(
    candidates: Iterable[Candidates],
    count: int | None,
    measure: Callable[..., Num],
    arguments: tuple[Any, ...],
) -> Nearest:
    """For each row, the least measurement and the edges that gave it."""
    least = np.full(1 if count is None else count, inf)
    mine, theirs = np.full((2, len(least)), -1, np.intp)
    for rows, (i, j), corners, edges in candidates:
        values = measure(corners, edges, *take(arguments, rows))
        least = least.astype(np.result_type(least, values), copy=False)  # Fractions stay exact
        np.minimum.at(least, rows, values.astype(least.dtype, copy=False))
        won = (values == least.take(rows)).nonzero()[0]
        mine[rows.take(won)], theirs[rows.take(won)] = i.take(won), j.take(won)
    if count is None:
        return Nearest(least.item(), mine.item(), theirs.item())
    return Nearest(least, mine, theirs)


def nearest_edges(
    a: Edges,
    b: Edges,
    count: int | None,
    measure: Callable[..., Num],
    arguments: tuple[Any, ...],
    within: tuple[Num, ...] | None,
) -> Nearest:
    """`Outline.nearest_edge`. Where b is a point, the corners of a need no measuring."""

    def candidates() -> Iterator[Candidates]:
        largest = np.maximum(*[abs(box_array(outline.box)).max(axis=0) for outline in (a, b)])
        largest = np.broadcast_to(largest, 1 if count is None else count)
        if a.size + b.size <= FEW_CORNERS:
            found = _by_estimates(a, b, largest)
        else:
            found = _by_boxes(a, b, largest, within)
        for rows, i, j, from_a in found:
            if from_a:
                yield rows, (i, j), a.corners_at(rows, i), b.edges_at(rows, j)
            else:
                yield rows, (i, j), b.corners_at(rows, j), a.edges_at(rows, i)

    return least_of(candidates(), count, measure, arguments)


# Both searches give rows, edges of a, edges of b, and whether the corner is the start of a's edge.
Found: TypeAlias = Iterator[tuple[np.ndarray, np.ndarray, np.ndarray, bool]]


def _by_estimates(a: Edges, b: Edges, largest: np.ndarray) -> Found:
    count, step = len(largest), ESTIMATES // (a.size * b.size)
    slack = estimate_error(largest)
    tables = map_numbers(approximate, (a.edge_table(), b.edge_table()))
    found: dict[bool, list[np.ndarray]] = {False: [], True: []}
    for start in range(0, count, step):
        block = slice(start, start + step)
        of_a, of_b = map_numbers(partial(_columns, block), tables)
        squares = {False: _rough_squares(of_b[0], of_a)}
        if b.size > 1:
            squares[True] = _rough_squares(of_a[0], of_b)
        least = np.min([table.min(axis=0) for table in squares.values()], axis=0)
        too_far = (np.sqrt(least) + slack[block]) ** 2  # NaN and infinity rule nothing out
        for from_a, table in squares.items():
            pair, rows = true_cells(~(table > too_far))
            found[from_a].append(np.array([rows + start, pair]))
    for from_a, blocks in found.items():
        for rows, pair in in_blocks(*np.hstack(blocks), step=ESTIMATES // 8) if blocks else ():
            corner, edge = quick_divmod(pair, b.size if from_a else a.size)
            yield (rows, corner, edge, True) if from_a else (rows, edge, corner, False)


def _columns(block: slice, table: np.ndarray) -> np.ndarray:
    return table[:, block] if table.shape[1] > 1 else table  # one polygon serves every row


def _rough_squares(corners: XY, edges: Ends) -> np.ndarray:
    """The squared distances, in an array of shape (corners times edges, rows)."""
    (x, y), ((ax, ay), (bx, by)) = corners, edges
    dx, dy, ex, ey = bx - ax, by - ay, x[:, None] - ax, y[:, None] - ay
    t = projection((ex, ey), (dx, dy))
    squares: np.ndarray = (ex - t * dx) ** 2 + (ey - t * dy) ** 2
    return squares.reshape(-1, squares.shape[-1])


def _by_boxes(a: Edges, b: Edges, largest: np.ndarray, within: tuple[Num, ...] | None) -> Found:
    """The edges of one that may be nearest to the other's box; for each, those of the other."""
    bounds = _Bounds(largest, within)
    first, second = (a, b) if a.goes_before(b) else (b, a)
    everyone = np.arange(len(largest))
    for block in first.search(len(everyone), bounds.selector(second.box, everyone), cost=COST):
        for rows, mine in in_blocks(*block):
            select = bounds.selector(bounding_box(*first.edges_at(rows, mine)), rows)
            for queries, theirs in second.take(rows).search(len(rows), select, cost=COST):
                i, j = (mine.take(queries), theirs) if first is a else (theirs, mine.take(queries))
                for from_a in (False, True) if b.size > 1 else (False,):
                    yield rows.take(queries), i, j, from_a


class _Bounds:
    """For each row, an upper bound on the distance, which falls as the search goes on.

    A shape touches all four sides of its bounding box. So the distance between two boxes is a
    lower bound on the distance between their shapes, and the longest distance between a side of
    one and a side of the other is an upper bound.
    """

    def __init__(self, largest: np.ndarray, within: tuple[Num, ...] | None) -> None:
        # Working in a unit near the largest coordinate keeps the squares in range.
        self.scale = np.ldexp(1.0, -np.frexp(largest.clip(2.0**-1000))[1])
        reach = inf if within is None else sum([abs(approximate(term)) for term in within])
        self.best = (reach + reach * estimate_error(1.0) + 2.0**-1000) * self.scale
        # A coordinate too large for a float was clipped, so then no edge may be ruled out.
        self.slack = np.where(largest < LARGEST_FLOAT, estimate_error(1.0), inf)

    def selector(self, box: Box, rows: np.ndarray) -> Selector:
        """Select what may be nearest to the shapes in these boxes, one for each of the rows."""
        boxes = box_array(box) * self.scale.take(rows)

        def select(queries: np.ndarray | None, nodes: Any) -> np.ndarray:
            row = rows if queries is None else rows.take(queries)
            own = (boxes if queries is None else boxes.take(queries, axis=1))[:, None]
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


class Hull:
    """The convex hull of some corners, for finding those furthest to each side of many lines."""

    def __init__(self, corners: Corners) -> None:
        places, hull = {corner: i for i, corner in enumerate(corners)}, hull_corners(corners)
        closed = [*hull, hull[0]]
        self.positions = np.array([places[corner] for corner in closed], np.intp)
        self.columns = tuple(columns_of(closed))
        rightmost = hull.index(max(hull))
        self.chains = (0, rightmost), (rightmost, len(hull))

    def extremes(self, lines: Ends) -> Iterator[np.ndarray]:
        """Four positions for each line, among which are the furthest left and the furthest right.

        The lower chain turns by less than half a turn, and so does the upper. So along each, the
        edges change only once between nearing a line and leaving it, and bisection finds where.
        """

        def heading(edge: np.ndarray) -> Sign:
            return turn_between(lines, (take(self.columns, edge), take(self.columns, edge + 1)))

        for start, end in self.chains:
            last = np.full(row_count(lines) or 1, start, np.intp)  # edge to head as the first does
            yield self.positions.take(last)
            first = heading(last)
            for power in reversed(range((end - start).bit_length())):
                ahead = np.minimum(last + 2**power, end - 1)
                last = np.where(heading(ahead) == first, ahead, last)
            yield self.positions.take(last + 1)
