"""One polygon's edges: a loop, a table or a `BoxTree`, by the size of the question."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from itertools import accumulate, chain, groupby
from math import inf
from operator import itemgetter
from typing import Any

import numpy as np

from geomlib._engine import boxtree
from geomlib._engine.boxtree import BoxTree, EdgeTree, Pairs, Selector, box_array, meeting
from geomlib._engine.grid import Grid
from geomlib._engine.outlines import Edges, extreme_corners
from geomlib._engine.storage import FEW_EDGES, Ring, columns_of, points_of
from geomlib.algorithms.convexity import convex_corners, hull_corners, without_dents
from geomlib.algorithms.outline import Candidates, Corners, SingleOutline, Test, edges_of
from geomlib.algorithms.rectangles import bounding_box, boxes_meet, point_in_box
from geomlib.algorithms.segments import segment_meets_box, segments_meet
from geomlib.algorithms.simplicity import find_fault
from geomlib.algorithms.tiling import merge_convex, triangles, untangled
from geomlib.exact import XY, Box, Ends, Num, Truth
from geomlib.exact.rational import approximate, floats_around, is_plain
from geomlib.exact.rows import branch, map_numbers, row_count, take, unbatch
from geomlib.exact.signs import FEW_ROWS

SMALL_TABLE = 2**16  # queries times edges: up to here, comparing all their boxes beats the tree
MANY_POINTS = 2000  # from here on, and from one an edge, a grid saves more than it costs to make
SWAP_AXES_GAIN = 4  # rays run upward if they then cross this many times fewer edges


class OnePolygon(Edges, SingleOutline):
    """The rings of one polygon, and all that has been worked out about them."""

    def __init__(self, rings: Sequence[Ring]) -> None:
        self._rings = rings
        *self._ring_starts, self.size = accumulate(map(len, rings))  # where each hole starts
        columns = [columns_of(ring) for ring in rings]
        self._corner_columns: Any = np.hstack(columns) if len(rings) > 1 else columns[0]
        low, high = self._corner_columns.min(axis=1), self._corner_columns.max(axis=1)
        self.box = tuple(low.tolist()), tuple(high.tolist())

    @cached_property
    def rings(self) -> list[tuple[XY, ...]]:
        return [points_of(ring) for ring in self._rings]

    @cached_property
    def corners(self) -> list[XY]:
        return list(chain(*self.rings))

    @cached_property
    def edges(self) -> list[Ends]:
        return [edge for ring in self.rings for edge in edges_of(ring)]

    @cached_property
    def convex_corners(self) -> list[XY] | str:
        return "has a hole" if len(self._rings) > 1 else convex_corners(self.rings[0])

    @cached_property
    def convex_corners_but_for_rounding(self) -> list[XY] | str:
        if len(self._rings) > 1 or not isinstance(self.convex_corners, str):
            return self.convex_corners
        return convex_corners(without_dents(self.rings[0]))

    @cached_property
    def tiles(self) -> list[Corners]:
        """Convex rings that make up the polygon. An edge that is traced twice is a ring of two."""
        if not isinstance(self.convex_corners, str):
            return [self.convex_corners]
        edges, doubled = untangled(self) if self.fault else (self.edges, [])
        return merge_convex(triangles(edges)) + list(doubled)

    @cached_property
    def diagonals(self) -> set[Ends]:
        """The edges, each way round, that two tiles share."""
        edges = {edge for tile in self.tiles if len(tile) > 2 for edge in edges_of(tile)}
        return {(p, q) for p, q in edges if (q, p) in edges}

    @cached_property
    def tile_table(self) -> tuple[np.ndarray, np.ndarray]:
        """The tiles' corners, as parts with no length or radius; and where each tile starts."""
        x, y = approximate(columns_of(list(chain(*self.tiles))))
        return np.array([x, y, x, y, 0 * x]), np.cumsum([0, *map(len, self.tiles[:-1])])

    @cached_property
    def fault(self) -> str | None:
        return find_fault(self)

    @cached_property
    def crossing(self) -> str | None:
        return find_fault(self, may_touch=True)

    @cached_property
    def _following(self) -> np.ndarray:
        """For each corner, the position of the next one in its ring."""
        following = np.arange(1, self.size + 1)
        following[np.array([*self._ring_starts, self.size]) - 1] = [0, *self._ring_starts]
        return following

    @cached_property
    def edge_columns(self) -> Any:
        return tuple(self._corner_columns), take(tuple(self._corner_columns), self._following)

    @cached_property
    def _edges_with_boxes(self) -> list[tuple[Ends, Box]]:
        return [(edge, bounding_box(*edge)) for edge in self.edges]

    @cached_property
    def _tree(self) -> EdgeTree:
        return EdgeTree(self.edge_columns, box_array(map_numbers(np.ravel, self._edge_boxes)))

    @cached_property
    def _ring_corners(self) -> OnePolygon:
        """As edges of no length. Of two leftmost corners, one is outside the other's box."""
        rings = [r if type(r) is tuple else points_of(r[[r[:, 0].argmin()]]) for r in self._rings]
        return OnePolygon([(min(ring),) for ring in rings])

    @cached_property
    def _grid(self) -> Grid:
        return Grid(self.box, self.edge_columns)

    @cached_property
    def _transposed(self) -> OnePolygon | None:
        """With x and y swapped, if rays then cross far fewer edges, as over a row of holes."""
        (ax, ay), (bx, by) = map_numbers(approximate, self.edge_columns)
        upward, sideways = abs(bx - ax).sum() / np.ptp(ax), abs(by - ay).sum() / np.ptp(ay)
        if not sideways > SWAP_AXES_GAIN * upward:
            return None
        return OnePolygon(np.split(self._corner_columns[::-1].T, self._ring_starts))

    def take(self, rows: np.ndarray) -> OnePolygon:
        return self

    def edge_table(self) -> Ends:
        (ax, ay), (bx, by) = self.edge_columns
        return (ax[:, None], ay[:, None]), (bx[:, None], by[:, None])

    def edges_at(self, rows: np.ndarray, positions: np.ndarray) -> Any:
        return take(self.edge_columns, positions)

    def search(self, count: int, select: Selector, along: Any = None) -> Iterator[Pairs]:
        if count * self.size <= SMALL_TABLE:
            return super().search(count, select)
        tree, sift = self._tree, None
        if along and all(map(is_plain, chain([self._corner_columns], *along[0]))):
            sift = partial(tree.may_meet, box_array(along[0]), along[1])
        return ((rows, tree.order.take(leaf)) for rows, leaf in tree.search(count, select, sift))

    def _few_near(self, box: Box) -> list[Ends] | None:
        """For one question, the edges that may be in the box if they are few; otherwise None."""
        if self.size <= FEW_EDGES:
            return [edge for edge, its_box in self._edges_with_boxes if boxes_meet(its_box, box)]
        xs, ys = self._corner_columns
        if self.size > SMALL_TABLE or self._ring_starts or not is_plain(ys):
            return None
        below, above = ys < approximate(box[0][1]), ys > approximate(box[1][1])
        level = np.flatnonzero(~(below[:-1] & below[1:] | above[:-1] & above[1:])).tolist()
        if len(level) > FEW_ROWS:
            return None
        return [((xs.item(i), ys.item(i)), (xs.item(i + 1), ys.item(i + 1))) for i in (*level, -1)]

    def count(self, box: Box, tests: Sequence[Test], arguments: Any, along: Any = None) -> Num:
        if type((along or box)[0][1]) is np.ndarray or (near := self._few_near(box)) is None:
            return super().count(box, tests, arguments, along)
        return [sum([test(edge, *arguments) for edge in near]) for test in tests]

    def any_ring(self, box: Box, test: Test, *arguments: Any) -> Truth:
        return self._ring_corners.any_edge(box, lambda e, *rest: test(e[0], *rest), *arguments)

    def nearest_corners(self, line: Ends, is_ray: bool) -> Candidates:
        """A line that misses the polygon is nearest to a corner of its hull; a ray may not be."""
        count = row_count(line) or 0
        if is_ray or min(count, self.size) <= FEW_EDGES:
            return super().nearest_corners(line, is_ray)
        corners = extreme_corners(hull_corners(self.corners), line, count)
        return count, ((np.arange(count), corner, line) for corner in corners)

    def count_on_ray(self, p: XY, *tests: Test) -> Num:
        if (is_plain(p[0]) and is_plain(p[1])) or not is_plain(self._corner_columns):
            return super().count_on_ray(p, *tests)
        # Fractions are slow. Take the smallest box of floats around p: for an edge that misses it,
        # every point of the box gives the same answers, so its corner can stand in for p.
        (left, right), (bottom, top) = floats_around(p[0]), floats_around(p[1])

        def with_floats(test: Test) -> Test:
            return lambda edge, p, box: (
                branch(segment_meets_box(edge, box), (test, edge, p), (test, edge, box[0])) > 0
            )

        box, ray = ((left, bottom), (right, top)), ((left, bottom), (inf, top))
        counts = self.count(ray, list(map(with_floats, tests)), (p, box))
        in_range = point_in_box(p, self.box)  # a p too large for any float has no box around it
        return [count * in_range for count in counts]

    def locate(self, p: XY) -> Num:
        count = row_count(p) or 0
        if count < MANY_POINTS and count * self.size <= SMALL_TABLE:
            return super().locate(p)
        with np.errstate(all="ignore"):
            if self._transposed:
                return self._transposed.locate((p[1], p[0]))
            if count < max(MANY_POINTS, min(self.size, SMALL_TABLE)):
                return super().locate(p)
            return self._grid.locate(p, super().locate)

    def edges_near(self, box: Box) -> list[Ends]:
        found = sorted(i for _, positions in self.near(box)[1] for i in positions.tolist())
        return [self.edges[i] for i in found]

    def edges_met(self, segments: Sequence[Ends]) -> list[list[Ends]]:
        found: list[list[Ends]] = [[] for _ in segments]
        starts, ends = (tuple(columns_of(points)) for points in zip(*segments, strict=True))
        for rows, positions in self.near(bounding_box(starts, ends), (starts, ends))[1]:
            edges = self.edges_at(rows, positions)
            met = segments_meet(take((starts, ends), rows), edges).nonzero()[0]
            for i, edge in zip(rows[met].tolist(), unbatch(take(edges, met)), strict=True):
                found[i].append(edge)
        return found

    def self_contacts(self) -> Iterator[tuple[int, int]]:
        edges, following = self.edge_columns, self._following
        for i, j in self.near(bounding_box(*edges), edges)[1]:
            apart = (i < j) & (following[i] != j) & (following[j] != i)
            i, j = i[apart], j[apart]
            met = segments_meet(take(edges, i), take(edges, j))
            yield from zip(i[met].tolist(), j[met].tolist(), strict=True)

    def ask_each(self, question: Callable[..., Any], points: Corners) -> list[Any]:
        if len(points) <= FEW_ROWS:
            return [question(point, self) for point in points]
        with np.errstate(all="ignore"):
            return list(unbatch(question(tuple(columns_of(points)), self)))

    def ring_outlines(self) -> list[OnePolygon]:
        return [OnePolygon([ring]) for ring in self._rings] if len(self._rings) > 1 else [self]

    @np.errstate(all="ignore")
    def holes_in_boxes(self) -> Iterator[tuple[int, list[int]]]:
        corners, ends = approximate(self._corner_columns), (np.minimum, np.maximum)
        boxes = np.vstack([end.reduceat(corners, self._ring_starts, axis=1) for end in ends])
        order = boxtree.sort_boxes(boxes, boxes) + 1
        # With its low and high corners swapped, a box "meets" just the boxes that it lies in.
        tree, select = BoxTree(boxes[[2, 3, 0, 1]]), meeting((tuple(boxes[:2]), tuple(boxes[2:])))
        pairs = (unbatch((order[i], order[j])) for i, j in tree.search(len(order), select))
        groups = groupby(((i, j) for i, j in chain.from_iterable(pairs) if i != j), itemgetter(0))
        return ((outer, [inner for _, inner in group]) for outer, group in groups)
