"""One polygon's edges: a loop, a table or a `BoxTree`, by the size of the question."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, chain, groupby, pairwise
from math import inf
from operator import itemgetter
from typing import Any

import numpy as np

from geomlib._engine.boxtree import (
    BoxTree,
    Pairs,
    Selector,
    Sieve,
    Strips,
    box_array,
    good_tree,
    meeting,
    sorted_tree,
    true_cells,
    typical_size,
)
from geomlib._engine.grid import Grid
from geomlib._engine.nearest import Hull, least_of
from geomlib._engine.outlines import Edges, edges_reaching
from geomlib._engine.storage import FEW_EDGES, Ring, columns_of, points_of
from geomlib.algorithms.convexity import convex_corners, without_dents
from geomlib.algorithms.outline import Corners, Nearest, SingleOutline, Test, edges_of
from geomlib.algorithms.polygons import locate_in_polygon
from geomlib.algorithms.rectangles import bounding_box, boxes_meet, point_in_box
from geomlib.algorithms.segments import segment_meets_box, segments_meet
from geomlib.algorithms.simplicity import find_fault
from geomlib.algorithms.tiling import merge_convex, triangles, untangled
from geomlib.exact import XY, Box, Ends, Num, Truth
from geomlib.exact.rational import approximate, floats_around, is_plain, rounding_error
from geomlib.exact.rows import branch, map_numbers, row_count, take, unbatch
from geomlib.exact.signs import FEW_ROWS

SMALL_LOOP = 1000  # queries times edges: up to here, a Python loop beats starting NumPy
SMALL_TABLE = 2**16  # and up to here, comparing all their boxes beats the tree
MANY_POINTS = 2000  # from here on, and from one an edge, a grid saves more than it costs to make
SWAP_AXES_GAIN = 4  # rays run upward if they then cross this many times fewer edges
FEW_RINGS = 4  # up to here, asking about each is quicker than searching for those in a box


class OnePolygon(Edges, SingleOutline):
    """The rings of one polygon, and all that has been worked out about them."""

    def __init__(self, rings: Sequence[Ring]) -> None:
        self._rings = rings
        self.size = sum(map(len, rings))
        self._points_asked = 0
        if self.size <= FEW_EDGES:
            xs, ys = zip(*self.corners)
            self.box = (min(xs), min(ys)), (max(xs), max(ys))
        else:
            columns = self._corner_columns
            self.box = tuple(columns.min(axis=1).tolist()), tuple(columns.max(axis=1).tolist())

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
        ring = self.rings[0]
        if len(self._rings) > 1 or not (depth := rounding_error(ring)):
            return self.convex_corners
        return convex_corners(without_dents(ring, depth))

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
    def _corner_columns(self) -> Any:
        rings = [columns_of(ring) for ring in self._rings]
        return np.hstack(rings) if len(rings) > 1 else rings[0]

    @cached_property
    def _ring_starts(self) -> list[int]:
        """The position of each hole's first corner."""
        return list(accumulate(map(len, self._rings[:-1])))

    def _following(self, values: np.ndarray) -> np.ndarray:
        """From a value for each corner, the value at the next corner of its ring."""
        spans = pairwise(accumulate(map(len, self._rings), initial=0))
        return np.concatenate(
            [part for i, j in spans for part in (values[i + 1 : j], values[i : i + 1])]
        )

    @cached_property
    def edge_columns(self) -> Any:
        xs, ys = self._corner_columns
        return (xs, ys), (self._following(xs), self._following(ys))

    @cached_property
    def is_plain(self) -> bool:
        return is_plain(self._corner_columns)

    @cached_property
    def _edges_with_boxes(self) -> list[tuple[Ends, Box]]:
        return [(edge, bounding_box(*edge)) for edge in self.edges]

    @cached_property
    def _edge_boxes(self) -> Box:
        return bounding_box(*map_numbers(approximate, self.edge_columns))

    @cached_property
    def _tree(self) -> tuple[BoxTree, np.ndarray | None]:
        """And the edge at each leaf, unless they are in ring order."""
        return good_tree(box_array(self._edge_boxes))

    @cached_property
    def _strips(self) -> Strips:
        tree, order = self._tree
        return Strips(self.edge_columns if order is None else take(self.edge_columns, order), tree)

    @cached_property
    def _hull(self) -> Hull:
        return Hull(self.corners)

    @cached_property
    def _ring_corners(self) -> OnePolygon:
        """A corner of each ring, as an edge of no length."""
        return OnePolygon([(ring[0],) for ring in self.rings])

    @cached_property
    def _grid(self) -> Grid:
        return Grid(self.box, self.edge_columns, self._locate_by_shorter_ray)

    @cached_property
    def _half_turned(self) -> OnePolygon:
        return OnePolygon(np.split(-self._corner_columns.T, self._ring_starts))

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

    def corners_at(self, rows: np.ndarray, positions: np.ndarray) -> Any:
        return take(self.edge_columns[0], positions)

    def edges_at(self, rows: np.ndarray, positions: np.ndarray) -> Any:
        return take(self.edge_columns, positions)

    def search(
        self, count: int, select: Selector, along: Any = None, cost: int = 1
    ) -> Iterator[Pairs]:
        if count * self.size * cost <= SMALL_TABLE:
            picked = select(None, [side[:, None] for side in chain(*self._edge_boxes)])
            rows, positions = true_cells(np.broadcast_to(picked, (self.size, count)).T)
            return iter([(rows, positions)] if len(rows) else [])
        tree, order = self._tree
        found = tree.search(count, select, along and self._sieve(*along))
        return found if order is None else ((rows, order.take(leaves)) for rows, leaves in found)

    def _sieve(self, line: Ends, bounded: bool) -> Sieve | None:
        if not self.is_plain or not all(map(is_plain, chain(*line))):
            return None
        ends = box_array(line)

        def sift(level: int, queries: np.ndarray, nodes: np.ndarray) -> np.ndarray:
            return self._strips.may_meet(level, nodes, ends.take(queries, axis=1), bounded)

        return sift

    def _few_near(self, box: Box, along: Ends | None = None) -> list[Ends] | None:
        """`near` as a list, for one question that few edges are near; otherwise None."""
        if type((along or box)[0][1]) is np.ndarray:
            return None
        if self.size <= FEW_EDGES:
            return [edge for edge, its_box in self._edges_with_boxes if boxes_meet(its_box, box)]
        if self.size > SMALL_TABLE or len(self._rings) > 1 or not self.is_plain:
            return None
        xs, ys = self._corner_columns
        level = edges_reaching(ys, box[0][1], box[1][1]).nonzero()[0]
        if len(level) > FEW_ROWS:
            return None
        ends = [*[(i, i + 1) for i in level.tolist()], (-1, 0)]
        return [((xs.item(i), ys.item(i)), (xs.item(j), ys.item(j))) for i, j in ends]

    def _loop_is_quicker(self, queries: int) -> bool:
        """Starting a query costs as much as passing over some 15 edges."""
        return self.size <= FEW_EDGES and queries * (self.size + 15) <= SMALL_LOOP

    def any_edge(self, box: Box, test: Test, *arguments: Any, along: Ends | None = None) -> Truth:
        if (edges := self._few_near(box, along)) is None:
            return super().any_edge(box, test, *arguments, along=along)
        return any(test(edge, *arguments) for edge in edges)

    def any_two_edges(self, other: Any, meet: Test) -> Truth:
        if other.rows is not None or max(self.size, other.size) > FEW_EDGES:
            return super().any_two_edges(other, meet)
        near = self._few_near(other.box) or ()
        return any(other.any_edge(bounding_box(*edge), meet, edge) for edge in near)

    def any_ring(self, box: Box, test: Test, *arguments: Any) -> Truth:
        if len(self._rings) <= FEW_RINGS:
            return super().any_ring(box, test, *arguments)
        return self._ring_corners.any_edge(box, lambda e, *rest: test(e[0], *rest), *arguments)

    def nearest_corner(
        self, line: Ends, measure: Callable[..., Num], *arguments: Any, is_ray: bool = False
    ) -> Nearest:
        count = row_count(line) or 0
        if is_ray or min(count, self.size) <= FEW_EDGES:
            return super().nearest_corner(line, measure, *arguments)
        rows = np.arange(count)
        candidates = (
            (rows, (i, 0 * i), self.corners_at(rows, i), line) for i in self._hull.extremes(line)
        )
        return least_of(candidates, count, measure, arguments)

    def count(self, box: Box, tests: Sequence[Test], *arguments: Any) -> Sequence[Num]:
        if (edges := self._few_near(box)) is None:
            return super().count(box, tests, *arguments)
        return [sum([test(edge, *arguments) for edge in edges]) for test in tests]

    def count_on_ray(self, p: XY, *tests: Test) -> Sequence[Num]:
        if (is_plain(p[0]) and is_plain(p[1])) or not self.is_plain:
            return super().count_on_ray(p, *tests)
        # Fractions are slow. Take the smallest box of floats around p: for an edge that misses it,
        # every point of the box gives the same answers, so its corner can stand in for p.
        (left, right), (bottom, top) = floats_around(p[0]), floats_around(p[1])

        def with_floats(test: Test) -> Test:
            return lambda edge, p, box: (
                branch(segment_meets_box(edge, box), (test, edge, p), (test, edge, box[0])) > 0
            )

        box, ray = ((left, bottom), (right, top)), ((left, bottom), (inf, top))
        counts = self.count(ray, list(map(with_floats, tests)), p, box)
        in_range = point_in_box(p, self.box)  # a p too large for any float has no box around it
        return [count * in_range for count in counts]

    def locate(self, p: XY) -> Num:
        count = row_count(p) or 0
        if count < MANY_POINTS and count * self.size <= SMALL_TABLE:
            return super().locate(p)
        with np.errstate(all="ignore"):
            if self._transposed:
                return self._transposed.locate((p[1], p[0]))
            self._points_asked += count
            if count < MANY_POINTS or self._points_asked < self.size:
                return super().locate(p)
            return self._grid.locate(p)

    def _locate_by_shorter_ray(self, p: XY) -> Any:
        """For points in the left half, turning everything round gives a ray that meets less."""
        left, _, right, _ = box_array(self.box)[:, 0]
        turned = locate_in_polygon, (-p[0], -p[1]), self._half_turned
        return branch(p[0] < left / 2 + right / 2, turned, (locate_in_polygon, p, self))

    def corner_of_each_ring(self, target: Box) -> Corners:
        """Of two polygons' leftmost corners, one is outside the other's box and needs no ray."""
        return [
            min(r) if type(r) is tuple else points_of(r[[r[:, 0].argmin()]])[0] for r in self._rings
        ]

    def edges_where(self, box: Box, test: Test, *arguments: Any) -> list[Ends]:
        if (few := self._few_near(box)) is not None:
            return [edge for edge in few if test(edge, *arguments)]
        found = [np.empty(0, np.intp)]
        with np.errstate(all="ignore"):
            for rows, positions in self.near(box)[1]:
                found.append(positions[test(self.edges_at(rows, positions), *arguments)])
        return list(unbatch(take(self.edge_columns, np.sort(np.concatenate(found)))))

    def edges_meeting(self, segments: Sequence[Ends]) -> Iterator[tuple[int, Ends]]:
        if self._loop_is_quicker(len(segments)):
            for i, segment in enumerate(segments):
                for edge in self.edges_where(bounding_box(*segment), segments_meet, segment):
                    yield i, edge
            return
        starts, ends = (tuple(columns_of(points)) for points in zip(*segments, strict=True))
        for rows, positions in self.near(bounding_box(starts, ends), (starts, ends))[1]:
            edges = self.edges_at(rows, positions)
            met = segments_meet(take((starts, ends), rows), edges).nonzero()[0]
            yield from zip(rows[met].tolist(), unbatch(take(edges, met)), strict=True)

    def self_contacts(self) -> Iterator[tuple[int, int]]:
        edges, following = self.edge_columns, self._following(np.arange(self.size))
        for i, j in self.near(bounding_box(*edges), edges)[1]:
            apart = (i < j) & (following[i] != j) & (following[j] != i)
            i, j = i[apart], j[apart]
            met = segments_meet(take(edges, i), take(edges, j))
            yield from zip(i[met].tolist(), j[met].tolist(), strict=True)

    def ask_each(self, question: Callable[..., Any], points: Corners) -> list[Any]:
        if len(points) <= 2 or self._loop_is_quicker(len(points)):
            return [question(point, self) for point in points]
        with np.errstate(all="ignore"):
            return list(unbatch(question(tuple(columns_of(points)), self)))

    def ring_outlines(self) -> list[OnePolygon]:
        return [OnePolygon([ring]) for ring in self._rings] if len(self._rings) > 1 else [self]

    @np.errstate(all="ignore")
    def holes_in_boxes(self) -> Iterator[tuple[int, list[int]]]:
        corners, ends = approximate(self._corner_columns), (np.minimum, np.maximum)
        boxes = np.vstack([end.reduceat(corners, self._ring_starts, axis=1) for end in ends])
        order = sorted_tree(boxes, typical_size(boxes))[1] + 1
        # With its low and high corners swapped, a box "meets" just the boxes that it lies in.
        tree, select = BoxTree(boxes[[2, 3, 0, 1]]), meeting((tuple(boxes[:2]), tuple(boxes[2:])))
        pairs = (unbatch((order[i], order[j])) for i, j in tree.search(len(order), select))
        groups = groupby(((i, j) for i, j in chain.from_iterable(pairs) if i != j), itemgetter(0))
        return ((outer, [inner for _, inner in group]) for outer, group in groups)
