"""The shapes that rays and bodies are cast against, and which lie in the way of one body."""

from bisect import bisect
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property, partial
from heapq import heapify, heappop, heappush
from itertools import accumulate
from math import prod
from typing import Any

import numpy as np

from geomlib._engine.batches import Operand, edge_table, operand
from geomlib._engine.broad_phase import ShapeGroups
from geomlib._engine.tables import BOUNDS, in_tables
from geomlib.algorithms import float_rings
from geomlib.algorithms.allowance import EXACT, allowance_for
from geomlib.algorithms.clipping import stretch_in_the_way
from geomlib.algorithms.collisions import Body
from geomlib.algorithms.floors import Floor
from geomlib.algorithms.passages import Passage, Queue
from geomlib.algorithms.sweeps import soonest_touches
from geomlib.algorithms.vectors import dot
from geomlib.exact import XY
from geomlib.exact.rational import approximate, rational
from geomlib.exact.values import unit_vector
from geomlib.shapes import Circle, Line, Point, Polygon, Ray, Segment, Shape

PART_KINDS = Segment, Circle, Line, Ray
PART_BOUNDS = np.array([BOUNDS.get(kind, (0, 1)) for kind in PART_KINDS]).T


def _parts_of(group: Shape) -> np.ndarray:
    """The two ends and the radius of each part, in an array of shape (5, members, parts)."""
    shape = operand(group, slice(0, count := prod(group._batch_shape)))
    (px, py), (qx, qy) = edge_table(shape, count)
    columns = np.broadcast_arrays(px, py, qx, qy, sum(shape.radii))
    edges = slice(None if len(px) > 2 else 1)  # the ring of a segment runs along it twice
    return np.array([column[edges].T for column in columns], order="C")


class Obstacles:
    """Single shapes and flat batches. The parts of each shape lie together, in a run.

    The group with the most parts comes first. A game passes its map again on each frame, so what is
    worked out about that group is kept on it, and lasts as long as the caller's shape does.
    """

    @np.errstate(all="ignore")
    def __init__(self, shapes: Sequence[Shape], rows: np.ndarray | None) -> None:
        self._shapes, self.groups = shapes, ShapeGroups(shapes)
        self._first_positions = [0, *accumulate(prod(shape._batch_shape) for shape in shapes)]
        self._members: dict[int, Shape] = {}
        self.rows = np.arange(self.groups.size, dtype=np.int64) if rows is None else rows
        pairs = [pair for pair in zip(self.groups.groups, self.groups.members) if len(pair[1])]
        pairs.sort(key=lambda pair: (not pair[0]._bounded, -pair[0]._kept("parts", _parts_of).size))
        self.in_order, sizes = [group for group, _ in pairs], [len(members) for _, members in pairs]
        tables = [group._kept("parts", _parts_of) for group in self.in_order]
        numbers = [table.reshape(5, -1) for table in tables] or [np.empty((5, 0))]
        self.numbers = np.hstack(numbers) if len(numbers) > 1 else numbers[0]
        self.rough, self.largest_size = approximate(self.numbers), numbers[0].shape[1]

        # For each run: the shape's position among all, how many parts it has, and their kind.
        self.positions = np.concatenate([np.empty(0, np.intp), *[members for _, members in pairs]])
        kinds = [Circle if g._radii else Segment if g._bounded else g._kind for g in self.in_order]
        self.kinds = np.array(list(map(PART_KINDS.index, kinds)), np.intp).repeat(sizes)
        self.counts = np.array([table.shape[2] for table in tables], np.intp).repeat(sizes)
        self.starts = self.counts.cumsum() - self.counts
        self.has_inside = np.repeat([g._core._dimension for g in self.in_order], sizes) == 2
        self.is_bounded = self.kinds < PART_KINDS.index(Line)
        self.runs = np.arange(len(self.counts)).repeat(self.counts)  # that each part is in

    @cached_property
    def winding(self) -> np.ndarray:
        """For each run: +1 if it is surely convex, -1 if it is so clockwise, and else 0."""
        return np.hstack([[], *[g._kept("winding", _windings) for g in self.in_order]])

    def parts(self, kind: type[Shape], positions: np.ndarray) -> Operand:
        px, py, qx, qy, radius = self.numbers.take(positions, axis=1)
        if kind is Circle:
            return Operand(Point, (px, py), (radius,))
        return Operand(kind, ((px, py), (qx, qy)), ())

    def member(self, position: int) -> Shape:
        if position not in self._members:
            i = bisect(self._first_positions, position) - 1
            shape, row = self._shapes[i], position - self._first_positions[i]
            self._members[position] = shape[row] if shape._batch_shape else shape
        return self._members[position]

    def passages(
        self, velocity: XY, rounds: Callable[..., bool], mover: Body, floors: list[Floor]
    ) -> Queue:
        """Each convex piece that floats cannot rule out. A polygon is tiled when it is reached.

        `rounds(*shapes)` says whether to allow for floats, in the mover or in those obstacles.
        """
        heading = unit_vector(rational(velocity))
        speed = dot(rational(heading), rational(velocity))
        soonest = partial(soonest_touches, mover, heading, floors, rounds())
        waiting = [(*found, -1) for found in soonest(self.rough, self.starts, self.is_bounded)]
        heapify(waiting)
        allowance = partial(allowance_for, mover, velocity, abs(self.rough).max(initial=0))
        while waiting:
            distance, run, tile = heappop(waiting)
            shape = self.member(index := self.positions.item(run))
            if tile >= 0:
                body = Body(shape._outline.tiles[tile], 0, shape._outline.diagonals)
            elif isinstance(corners := shape._convex_corners(), str):
                for distance, tile in soonest(*shape._outline.tile_table, True):
                    heappush(waiting, (distance, run, tile))
                continue
            else:
                body = Body(corners, sum(shape._radii))
            slack = allowance(body, shape._bounded) if rounds(shape) else EXACT
            if not shape._bounded:
                body = Body(stretch_in_the_way(shape._parts, shape._kind is Ray, mover, velocity))
            yield Fraction(distance) / speed, Passage(body, mover, velocity, slack, index)


def _windings(group: Shape) -> Any:
    if group._kind is not Polygon:
        return np.ones(len(group))
    return in_tables(lambda _, ring: float_rings.winding(ring), lambda _: 0, [group]).ravel()
