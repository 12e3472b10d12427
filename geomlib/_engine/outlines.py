"""The search for a polygon's edges near a box, and the edges of a batch of polygons."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, reduce
from math import inf
from typing import Any, Self

import numpy as np

from geomlib._engine import nearest
from geomlib._engine.boxtree import Pairs, Selector, box_array, in_blocks, meeting, true_cells
from geomlib.algorithms.outline import Corners, Nearest, Outline, Test
from geomlib.algorithms.polygons import locate_in_polygon
from geomlib.algorithms.rectangles import WHOLE_PLANE, bounding_box
from geomlib.exact import XY, Box, Ends, Num, Truth
from geomlib.exact.rational import approximate
from geomlib.exact.rows import greatest, ints_as_floats, least, or_else, row_count, take

BLOCK = 2**14  # edges of a batch that are passed on at once, so that the work stays in the cache
MANY_CORNERS = 128  # past this, a polygon of a batch may be worth a tree of its own


class Edges(Outline):
    """An `Outline` whose every answer comes from `search`, as pairs of a row and an edge."""

    size: int  # edges to a polygon
    rows: int | None = None  # polygons in a batch

    @abstractmethod
    def take(self, rows: np.ndarray) -> Self: ...

    @abstractmethod
    def edge_table(self) -> Ends:
        """All edges, in arrays of shape (edges, polygons)."""

    @abstractmethod
    def corners_at(self, rows: np.ndarray, positions: np.ndarray) -> XY: ...

    @abstractmethod
    def edges_at(self, rows: np.ndarray, positions: np.ndarray) -> Ends: ...

    @abstractmethod
    def corner_of_each_ring(self, target: Box) -> Corners:
        """Any will do, so these are the quickest to test against a shape in the target box."""

    @abstractmethod
    def search(
        self, count: int, select: Selector, along: Any = None, cost: int = 1
    ) -> Iterator[Pairs]:
        """In blocks, the edges whose boxes `select` picks for each of so many queries.

        `along` may give the queries' segments or lines, and whether they are bounded. `cost` is the
        time that `select` takes, as a multiple of the time to see whether two boxes meet.
        """

    def near(self, box: Box, along: Ends | None = None) -> tuple[int | None, Iterator[Pairs]]:
        """The number of rows, or None for a single question; and the edges in each row's box."""
        count = row_count((box, along)) if self.rows is None else self.rows
        queries = 1 if count is None else count
        path = along and (along, box is not WHOLE_PLANE)
        return count, self.search(queries, meeting(box), path)

    def any_edge(self, box: Box, test: Test, *arguments: Any, along: Ends | None = None) -> Truth:
        count, blocks = self.near(box, along)
        return _any_in_each_row(
            count,
            (rows[test(self.edges_at(rows, i), *take(arguments, rows))] for rows, i in blocks),
        )

    def any_two_edges(self, other: Any, meet: Test) -> Truth:
        first, second = (self, other) if self.goes_before(other) else (other, self)
        count, blocks = first.near(second.box)

        def rows_that_meet() -> Iterator[np.ndarray]:
            for rows, positions in blocks:
                edges, polygons = first.edges_at(rows, positions), second.take(rows)
                for k, j in polygons.near(bounding_box(*edges), edges)[1]:
                    yield rows.take(k)[meet(polygons.edges_at(k, j), take(edges, k))]

        return _any_in_each_row(count, rows_that_meet())

    def goes_before(self, other: Edges) -> bool:
        """In a search within a search, the outer one should give the longer arrays."""
        return self.rows is not None or (other.rows is None and self.size >= other.size)

    def count_on_ray(self, p: XY, *tests: Test) -> Sequence[Num]:
        return self.count((p, (inf, p[1])), tests, p)

    def count(self, box: Box, tests: Sequence[Test], *arguments: Any) -> Sequence[Num]:
        count, blocks = self.near(box)
        totals = np.zeros((len(tests), 1 if count is None else count), np.int64)
        for rows, positions in blocks:
            edges, rest = self.edges_at(rows, positions), take(arguments, rows)
            for total, test in zip(totals, tests):
                np.add.at(total, rows.compress(test(edges, *rest)), 1)
        return totals[:, 0].tolist() if count is None else list(totals)

    def any_ring(self, box: Box, test: Test, *arguments: Any) -> Truth:
        found = False
        for corner in self.corner_of_each_ring(box):
            found = or_else(found, test, corner, *arguments)
        return found

    def locate(self, p: XY) -> Num:
        return locate_in_polygon(p, self)

    def nearest_edge(
        self,
        other: Any,
        measure: Callable[..., Num],
        *arguments: Any,
        within: tuple[Num, ...] | None = None,
    ) -> Nearest:
        counts = self.rows, row_count(other) if type(other) is tuple else other.rows
        count = next((count for count in counts if count is not None), None)
        if type(other) is tuple:
            other = PolygonBatch.from_corners(other, 1 if count is None else count)
        return nearest.nearest_edges(self, other, count, measure, arguments, within)

    def nearest_corner(
        self, line: Ends, measure: Callable[..., Num], *arguments: Any, is_ray: bool = False
    ) -> Nearest:
        count = row_count(line) if self.rows is None else self.rows
        blocks = self.search(1 if count is None else count, meeting(WHOLE_PLANE))
        candidates = (
            (rows, (i, 0 * i), self.corners_at(rows, i), take(line, rows)) for rows, i in blocks
        )
        return nearest.least_of(candidates, count, measure, arguments)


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
        low, high = (tuple(reduce(end, n[:-1]) for n in (xs, ys)) for end in (least, greatest))
        batch = cls((xs, ys), np.arange(count), (low, high))
        batch._rings = xs, ys
        return batch

    def take(self, rows: np.ndarray) -> PolygonBatch:
        return PolygonBatch(self._columns, self._chosen.take(rows), take(self.box, rows))

    @cached_property
    def _rings(self) -> XY:
        xs, ys = (ints_as_floats(column.take(self._chosen, axis=1)) for column in self._columns)
        return xs, ys

    def edge_table(self) -> Ends:
        xs, ys = self._rings
        return (xs[:-1], ys[:-1]), (xs[1:], ys[1:])

    def corners_at(self, rows: np.ndarray, positions: np.ndarray) -> Any:
        return take(self._rings, positions * self.rows + rows)

    def edges_at(self, rows: np.ndarray, positions: np.ndarray) -> Ends:
        return self.corners_at(rows, positions), self.corners_at(rows, positions + 1)

    def near(self, box: Box, along: Ends | None = None) -> tuple[int | None, Iterator[Pairs]]:
        in_x, in_y = map(edges_reaching, self._rings, *box)
        return self.rows, in_blocks(*true_cells(in_x & in_y)[::-1], step=self._block)

    def search(
        self, count: int, select: Selector, along: Any = None, cost: int = 1
    ) -> Iterator[Pairs]:
        positions, rows = true_cells(select(None, _edge_boxes(self._rings)))
        return in_blocks(rows, positions, step=self._block)

    @np.errstate(all="ignore")
    def corner_of_each_ring(self, target: Box) -> Corners:
        """The corner nearest to the target's middle is the most likely to be inside."""
        (xs, ys), (left, bottom, right, top) = self._rings, box_array(target)
        offsets = np.empty((2, self.size, self.rows), np.float32)  # it is only a guess
        np.subtract(approximate(xs[:-1]), (left + right) / 2, out=offsets[0])
        np.subtract(approximate(ys[:-1]), (bottom + top) / 2, out=offsets[1])
        squares = np.einsum("ijk,ijk->jk", offsets, offsets)
        return [self.corners_at(np.arange(self.rows), squares.argmin(axis=0))]


def edges_reaching(corners: np.ndarray, low: Num, high: Num) -> np.ndarray:
    """Which edges reach into an interval on one axis. It is quicker than making their boxes."""
    corners, low, high = map(approximate, (corners, low, high))
    below, above = corners < low, corners > high
    reaching: np.ndarray = ~(below[:-1] & below[1:] | above[:-1] & above[1:])
    return reaching


def _any_in_each_row(count: int | None, blocks_of_rows: Iterator[np.ndarray]) -> Truth:
    """Which rows turn up. Once all have, no more blocks are worked out."""
    found = np.zeros(1 if count is None else count, bool)
    for rows in blocks_of_rows:
        found[rows] = True
        if found.all():
            break
    return found.item() if count is None else found


def _edge_boxes(rings: Sequence[np.ndarray]) -> tuple[np.ndarray, ...]:
    """Left, bottom, right and top, each of shape (edges, polygons)."""
    xs, ys = map(approximate, rings)
    low, high = bounding_box((xs[:-1], ys[:-1]), (xs[1:], ys[1:]))
    return *low, *high
