"""The search for a polygon's edges near a box, and the edges of a batch of polygons."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from math import inf
from typing import Any, Self

import numpy as np

from geomlib._engine import nearest
from geomlib._engine.boxtree import Pairs, Selector, in_blocks, meeting
from geomlib.algorithms.outline import Candidates, Corners, Outline, Test
from geomlib.algorithms.polygons import locate_in_polygon
from geomlib.algorithms.rectangles import WHOLE_PLANE, bounding_box
from geomlib.exact import XY, Box, Ends, Num, Truth
from geomlib.exact.rational import approximate
from geomlib.exact.rows import ints_as_floats, map_numbers, row_count, take

BLOCK = 2**14  # edges of a batch that are passed on at once, so that the work stays in the cache
MANY_CORNERS = 128  # past this, a polygon of a batch may be worth a tree of its own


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
        rows, positions = np.broadcast_to(picked, (self.size, count)).T.nonzero()
        return in_blocks(rows, positions, self._block)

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

    def nearest_edges(self, other: Any, within: Num = inf) -> Candidates:
        counts = self.rows, row_count(other) if type(other) is tuple else other.rows
        count = next((count for count in counts if count is not None), None)
        queries = 1 if count is None else count
        if type(other) is tuple:
            other = PolygonBatch.from_corners(other, queries)
        return count, nearest.nearest_edges(self, other, queries, within)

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
