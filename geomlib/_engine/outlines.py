"""The searches among a polygon's edges, or a batch's: for those near a box, and for the nearest.

For the nearest, floats rule out most pairs of a corner and an edge: by an estimate of every pair
for small shapes, and by boxes for large ones. Only the pairs that are left are measured exactly.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from math import inf
from typing import Any, Self, TypeAlias

import numpy as np

from geomlib._engine.boxtree import Pairs, Selector, box_array, in_blocks, meeting, true_cells
from geomlib._engine.storage import columns_of
from geomlib.algorithms.outline import Candidates, Corners, Outline, Test
from geomlib.algorithms.polygons import locate_in_polygon
from geomlib.algorithms.rectangles import WHOLE_PLANE, bounding_box
from geomlib.algorithms.turns import turn_between
from geomlib.algorithms.vectors import projection
from geomlib.exact import XY, Box, Ends, Num, Sign, Truth
from geomlib.exact.rational import LARGEST_FLOAT, approximate
from geomlib.exact.rows import ints_as_floats, map_numbers, row_count, take
from geomlib.exact.values import estimate_error

BLOCK = 2**14  # edges of a batch that are passed on at once, so that the work stays in the cache
MANY_CORNERS = 128  # past this, a polygon of a batch may be worth a tree of its own
FEW_CORNERS = 18  # of both shapes: up to here, estimating every pair is quicker than boxes
ESTIMATES = 2**17  # made at once, so that the work stays in the cache

Found: TypeAlias = Iterator[tuple[np.ndarray, XY, Ends]]  # rows, with a corner and an edge each


class Edges(Outline):
    """An `Outline` whose every answer comes from `search`, as pairs of a row and an edge."""

    size: int  # edges to a polygon
    rows: int | None = None  # polygons in a batch
    _block = BLOCK

    @abstractmethod
    def take(self, rows: np.ndarray) -> Self: ...

    @abstractmethod
    def edge_table(self) -> Ends:
        """All edges, in arrays of shape (edges, polygons)."""

    @abstractmethod
    def edges_at(self, rows: np.ndarray, positions: np.ndarray) -> Ends: ...

    @cached_property
    def _edge_boxes(self) -> Box:
        return bounding_box(*map_numbers(approximate, self.edge_table()))

    def search(self, count: int, select: Selector, along: Any = None) -> Iterator[Pairs]:
        """In blocks, the edges whose boxes `select` picks for each of so many queries.

        `along` may give the queries' segments or lines, and whether they are bounded.
        """
        picked = select(np.arange(count), [*chain(*self._edge_boxes)])
        return in_blocks(*true_cells(np.broadcast_to(picked, (self.size, count)).T), self._block)

    def near(self, box: Box, along: Ends | None = None) -> tuple[int | None, Iterator[Pairs]]:
        """The number of rows, or None for a single question; and the edges in each row's box."""
        count = row_count((box, along)) if self.rows is None else self.rows
        queries = 1 if count is None else count
        path = along and (along, box is not WHOLE_PLANE)
        return count, self.search(queries, meeting(box), path)

    def any_edge(self, box: Box, test: Test, *arguments: Any, along: Ends | None = None) -> Truth:
        return self.count(box, [test], arguments, along)[0] > 0

    def any_two_edges(self, other: Any, meet: Test) -> Truth:
        first, second = (self, other) if self.goes_before(other) else (other, self)
        count, blocks = first.near(second.box)
        found = np.zeros(1 if count is None else count, bool)
        for rows, positions in blocks:
            edges, polygons = first.edges_at(rows, positions), second.take(rows)
            for k, j in polygons.near(bounding_box(*edges), edges)[1]:
                found[rows.take(k)[meet(polygons.edges_at(k, j), take(edges, k))]] = True
                if found.all():  # two combs cross far more often than they have edges
                    return count is None or found
        return found.item() if count is None else found

    def goes_before(self, other: Edges) -> bool:
        """In a search within a search, the outer one should give the longer arrays."""
        return self.rows is not None or (other.rows is None and self.size >= other.size)

    def count_on_ray(self, p: XY, *tests: Test) -> Num:
        return self.count((p, (inf, p[1])), tests, (p,))

    def count(self, box: Box, tests: Sequence[Test], arguments: Any, along: Any = None) -> Num:
        count, blocks = self.near(box, along)
        totals = np.zeros((len(tests), 1 if count is None else count), np.int64)
        for rows, positions in blocks:
            edges, rest = self.edges_at(rows, positions), take(arguments, rows)
            for total, test in zip(totals, tests):
                np.add.at(total, rows.compress(test(edges, *rest)), 1)
        return totals[:, 0].tolist() if count is None else list(totals)

    def locate(self, p: XY) -> Num:
        return locate_in_polygon(p, self)

    @np.errstate(all="ignore")
    def nearest_edges(self, other: Any, within: Num = inf) -> Candidates:
        counts = self.rows, row_count(other) if type(other) is tuple else other.rows
        count = next((count for count in counts if count is not None), None)
        queries = 1 if count is None else count
        if type(other) is tuple:
            other = PolygonBatch.from_corners(other, queries)
        sizes = [abs(box_array(outline.box)).max(axis=0) for outline in (self, other)]
        largest = np.broadcast_to(np.maximum(*sizes), queries)
        if self.size + other.size <= FEW_CORNERS:
            return count, _by_estimates(self, other, estimate_error(largest))
        return count, _by_boxes(self, other, _Bounds(largest, within))

    def nearest_corners(self, line: Ends, is_ray: bool) -> Candidates:
        count = row_count(line) if self.rows is None else self.rows
        blocks = self.search(1 if count is None else count, meeting(WHOLE_PLANE))
        return count, ((rows, self.edges_at(rows, i)[0], take(line, rows)) for rows, i in blocks)


class PolygonBatch(Edges):
    """Some rows of a batch of polygons. Query i goes to polygon i."""

    rows: int

    def __init__(self, columns: XY, chosen: np.ndarray, box: Box) -> None:
        """The columns hold closed rings, in arrays of shape (corners + 1, polygons)."""
        self._columns, self._chosen, self.box = columns, chosen, box
        self.size, self.rows = len(columns[0]) - 1, len(chosen)
        self._block = BLOCK // (self.size // 32 + 1)  # each edge may take a copy of a ring

    @classmethod
    def from_corners(cls, corners: Corners, count: int) -> PolygonBatch:
        """Points, segments or boxes, as rings of one, two or four corners."""
        xs, ys = (
            ints_as_floats(np.array([np.broadcast_to(n, count) for n in (*numbers, numbers[0])]))
            for numbers in zip(*corners)
        )
        return cls((xs, ys), np.arange(count), ((xs.min(0), ys.min(0)), (xs.max(0), ys.max(0))))

    def take(self, rows: np.ndarray) -> PolygonBatch:
        return PolygonBatch(self._columns, self._chosen.take(rows), take(self.box, rows))

    @cached_property
    def _rings(self) -> XY:
        xs, ys = (ints_as_floats(column.take(self._chosen, axis=1)) for column in self._columns)
        return xs, ys

    def edge_table(self) -> Ends:
        xs, ys = self._rings
        return (xs[:-1], ys[:-1]), (xs[1:], ys[1:])

    def edges_at(self, rows: np.ndarray, positions: np.ndarray) -> Ends:
        starts = positions * self.rows + rows
        return take(self._rings, starts), take(self._rings, starts + self.rows)

    def any_ring(self, box: Box, test: Test, *arguments: Any) -> Truth:
        first_corners = tuple(ints_as_floats(n[0].take(self._chosen)) for n in self._columns)
        return test(first_corners, *arguments)


def _by_estimates(a: Edges, b: Edges, slack: np.ndarray) -> Found:
    """Here and in `_by_boxes`, where b is a point the corners of a need no measuring."""
    for everyone, errors in in_blocks(np.arange(len(slack)), slack, ESTIMATES // (a.size * b.size)):
        pair = a.take(everyone), b.take(everyone)
        ways = [pair[::-1], pair] if b.size > 1 else [pair[::-1]]
        squares = [_rough_squares(*way) for way in ways]
        least = np.min([table.min(axis=0) for table in squares], axis=0)
        too_far = (np.sqrt(least) + errors) ** 2  # NaN and infinity rule nothing out
        for (one, other), table in zip(ways, squares):
            cells, rows = true_cells(~(table > too_far))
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
