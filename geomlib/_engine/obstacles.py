"""The shapes that rays and bodies are cast against, and which lie in the way of one body."""

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from heapq import heapify, heappop, heappush
from itertools import accumulate
from math import prod
from typing import Any

import numpy as np

from geomlib._engine.batches import Operand, corners_of, operand
from geomlib._engine.broad_phase import ShapeGroups
from geomlib._engine.tables import BOUNDS, in_tables
from geomlib.algorithms import float_rings
from geomlib.algorithms.collisions import Body
from geomlib.algorithms.outline import edges_of
from geomlib.exact.rational import approximate
from geomlib.exact.rows import ints_as_floats
from geomlib.shapes import Circle, Line, Point, Polygon, Ray, Segment, Shape

PART_KINDS = Segment, Circle, Line, Ray
PART_BOUNDS = np.array([BOUNDS.get(kind, (0, 1)) for kind in PART_KINDS]).T


def _parts_of(group: Shape) -> np.ndarray:
    """The two ends and the radius of each part, in an array of shape (5, members, parts)."""
    shape = operand(group, slice(0, prod(group._batch_shape)))
    if shape.kind is Polygon:
        (px, py), (qx, qy) = shape.core.edge_table()
    else:
        corners = corners_of(shape)
        edges = edges_of(corners)[: len(corners) if len(corners) > 2 else 1]
        (px, py), (qx, qy) = np.array(edges).transpose(1, 2, 0, 3)
    columns = np.broadcast_arrays(px, py, qx, qy, sum(shape.radii))
    return ints_as_floats(np.array([column.T for column in columns], order="C"))


class Obstacles:
    """Single shapes and flat batches. The parts of each shape lie together, in a run.

    The group with the most parts comes first. A game passes its map again on each frame, so what is
    worked out about that group is kept on it, and lasts as long as the caller's shape does.
    """

    @np.errstate(all="ignore")
    def __init__(self, shapes: Sequence[Shape]) -> None:
        self._shapes, self.groups = shapes, ShapeGroups(shapes)
        pairs = [pair for pair in zip(self.groups.groups, self.groups.members) if len(pair[1])]
        pairs.sort(key=lambda pair: (not pair[0]._bounded, -pair[0]._kept("parts", _parts_of).size))
        self._ordered, self.largest = pairs, pairs[0][0] if pairs else None
        tables = [group._kept("parts", _parts_of) for group, _ in pairs]
        numbers = [table.reshape(5, -1) for table in tables] or [np.empty((5, 0))]
        self.numbers = np.hstack(numbers) if len(numbers) > 1 else numbers[0]
        self.rough, self.largest_size = approximate(self.numbers), numbers[0].shape[1]

        # For each run: the shape's position among all, how many parts it has, and their kind.
        self.positions = np.concatenate([np.empty(0, np.intp), *[members for _, members in pairs]])
        self.counts = self._for_each_run([table.shape[2] for table in tables])
        self.starts = self.counts.cumsum() - self.counts
        kinds = [Circle if g._radii else Segment if g._bounded else g._kind for g, _ in pairs]
        self.kinds = self._for_each_run(list(map(PART_KINDS.index, kinds)))
        self.is_bounded = self.kinds < PART_KINDS.index(Line)

    def _for_each_run(self, values: list[int]) -> np.ndarray:
        """From a value for each group."""
        return np.array(values, np.intp).repeat([len(members) for _, members in self._ordered])

    @cached_property
    def runs(self) -> np.ndarray:
        """The run that each part is in."""
        return np.arange(len(self.counts)).repeat(self.counts)

    @cached_property
    def has_inside(self) -> Any:
        """For each run, whether it is the outline of an area."""
        return self._for_each_run([g._core._dimension for g, _ in self._ordered]) == 2

    @cached_property
    def is_convex(self) -> np.ndarray:
        """For each run, whether its shape surely is."""
        return np.hstack([[], *[g._kept("convex", _are_convex) for g, _ in self._ordered]]) > 0

    def parts(self, kind: type[Shape], positions: np.ndarray) -> Operand:
        px, py, qx, qy, radius = self.numbers.take(positions, axis=1)
        if kind is Circle:
            return Operand(Point, (px, py), (radius,))
        return Operand(kind, ((px, py), (qx, qy)), ())

    @cached_property
    def _first_positions(self) -> list[int]:
        return list(accumulate([prod(shape._batch_shape) for shape in self._shapes], initial=0))

    def member(self, position: int) -> Shape:
        i = bisect(self._first_positions, position) - 1
        shape: Shape = self._shapes[i]
        return shape[position - self._first_positions[i]] if shape._batch_shape else shape

    def along(self, soonest: Callable[..., Any]) -> Iterator[tuple[float, int, Shape, Body]]:
        """The convex pieces that `sweeps.soonest_touches` leaves, in its order, with their shapes.

        A concave polygon is cut into tiles only when its turn comes.
        """
        waiting = [(*found, -1) for found in soonest(self.rough, self.starts, self.is_bounded)]
        heapify(waiting)
        concave: dict[int, Shape] = {}
        while waiting:
            distance, run, tile = heappop(waiting)
            position = self.positions.item(run)
            shape = concave.get(run) or self.member(position)
            if tile >= 0:
                outline = shape._outline
                yield distance, position, shape, Body(outline.tiles[tile], 0, outline.diagonals)
            elif isinstance(corners := shape._convex_corners(), str):
                concave[run] = shape
                for distance, tile in soonest(*shape._outline.tile_table, True):
                    heappush(waiting, (distance, run, tile))
            else:
                yield distance, position, shape, Body(corners, sum(shape._radii))


def _are_convex(group: Shape) -> Any:
    if group._kind is not Polygon:
        return np.ones(len(group))
    return in_tables(lambda _, ring: float_rings.is_convex(ring), 1, "a", [group]).ravel()
