"""Which edges and disks each of many rays, or moving circles, may meet first.

The rays cross a grid together, a cell at a time, and each stops once it has surely hit something.
A few rays build no grid, and try everything. Floats only rule things out here.
"""

from collections.abc import Callable, Iterator
from itertools import chain, starmap
from math import frexp, inf, isqrt
from typing import Any, TypeAlias

import numpy as np

from geomlib._engine.boxtree import Pairs, box_array, expand_runs, packed, unpacked
from geomlib._engine.broad_phase import ShapeGroups, confirmed
from geomlib._engine.obstacles import PART_BOUNDS, Obstacles
from geomlib.algorithms import sweeps
from geomlib.algorithms.rectangles import bounding_box, grown_box, point_in_box
from geomlib.algorithms.vectors import moved
from geomlib.exact import XY, Ends, Num
from geomlib.exact.rational import approximate
from geomlib.exact.rows import joined, take
from geomlib.exact.values import directions, estimate_error
from geomlib.shapes import Point

FEW_RAYS = 8  # up to here, trying everything is quicker than making a grid
FEW_PAIRS = 2**13  # of a ray and a box: trying so many takes as long as starting two steps
RAYS = 2**14  # that walk together
PAIRS = 2**20  # the most in one step, which bounds the memory
CELLS_EACH = 16  # the most that a box may cover on average, before the grid is made coarser

# Pairs of a ray and a part that it may hit, and a distance before which it does not.
Found: TypeAlias = tuple[np.ndarray, np.ndarray, np.ndarray]


class CellGrid:
    """The boxes in each cell. The lines follow the boxes' quantiles, so clusters get more cells."""

    def __init__(self, boxes: np.ndarray, first_number: int, side: int, margin: float) -> None:
        low, high = boxes[:2] - margin, boxes[2:] + margin
        self.boxes, self.first_number = (tuple(low), tuple(high)), first_number
        self.low, self.high = low.min(axis=1, keepdims=True), high.max(axis=1, keepdims=True)
        centres = np.sort(boxes[:2] / 2 + boxes[2:] / 2, axis=1)
        while True:
            quantiles = centres[:, np.linspace(0, len(centres[0]), side + 1)[1:-1].astype(np.intp)]
            self.lines = [np.array([-inf, *np.unique(row), inf]) for row in quantiles]
            first, last = self._places(low), self._places(high)
            widths, heights = last[0] - first[0] + 1, last[1] - first[1] + 1
            counts = widths * heights
            if counts.sum(dtype=np.int64) <= CELLS_EACH * len(counts):
                break
            side = side * 2 // 3
        self.stride = len(self.lines[1]) - 1
        owners, places = expand_runs(0 * counts, counts)
        i, j = np.divmod(places, heights.take(owners))
        cells = (i + first[0].take(owners)) * self.stride + j + first[1].take(owners)
        self.members = owners.take(cells.argsort()) + first_number
        self.counts = np.bincount(cells, minlength=(len(self.lines[0]) - 1) * self.stride)
        self.starts = self.counts.cumsum() - self.counts
        self.step = int(np.clip(PAIRS // self.counts.max(), 1, RAYS))

    def _places(self, points: Any) -> list[np.ndarray]:
        """The column and the row of each point's cell."""
        return [lines[1:-1].searchsorted(n, "right") for lines, n in zip(self.lines, points)]

    def _in_cells(self, rows: np.ndarray, i: np.ndarray, j: np.ndarray) -> Pairs:
        which, places = expand_runs(*take((self.starts, self.counts), i * self.stride + j))
        return rows.take(which), self.members.take(places)

    def at_points(self, points: XY) -> Iterator[Pairs]:
        """Each point with the boxes that hold it, in blocks."""
        for start in range(0, len(points[0]), self.step):
            rows = np.arange(start, min(start + self.step, len(points[0])))
            rows, members = self._in_cells(rows, *self._places(take(points, rows)))
            held = point_in_box(take(points, rows), take(self.boxes, members - self.first_number))
            yield take((rows, members), held.nonzero()[0])

    def along(self, starts: XY, heading: XY, limits: np.ndarray, sift: Any) -> Iterator[Found]:
        """Each ray with what is left of the boxes in the cells that it crosses within its limit."""
        one, other = ((side - starts) / heading for side in (self.low, self.high))
        enter = np.minimum(one, other).max(axis=0, initial=0)
        leave = np.maximum(one, other).min(axis=0)
        crossing = (enter <= np.minimum(leave, limits)).nonzero()[0]
        for start in range(0, len(crossing), self.step):
            rows = crossing[start : start + self.step]
            i, j = self._places(moved(*take((starts, heading, enter), rows)))
            found = []
            while len(rows):
                found.append(sift(*self._in_cells(rows, i, j)))
                (x, y), (dx, dy) = take((starts, heading), rows)
                right, up = dx >= 0, dy >= 0
                to_x = (self.lines[0].take(i + right) - x) / dx
                to_y = (self.lines[1].take(j + up) - y) / dy
                end = np.minimum(limits.take(rows), leave.take(rows))
                going = (np.minimum(to_x, to_y) < end).nonzero()[0]
                sideways = to_x < to_y
                i = (i + sideways * (2 * right - 1)).take(going)
                j = (j + ~sideways * (2 * up - 1)).take(going)
                rows = rows.take(going)
            yield joined(found)


def _every_pair(rows: np.ndarray, first: int, last: int) -> Iterator[Pairs]:
    step = PAIRS // 16 // max(last - first, 1) + 1
    for start in range(0, len(rows) if first < last else 0, step):
        block = rows[start : start + step]
        yield block.repeat(last - first), np.tile(np.arange(first, last), len(block))


class Rays:
    """A flat batch of rays, each with a radius, and the search for the parts near them."""

    def __init__(self, obstacles: Obstacles, starts: XY, way: Ends, radius: Num) -> None:
        """The rays head as the segments `way` do."""
        self.obstacles, self._exact_starts, self.count = obstacles, starts, len(starts[0])
        self.starts, self.heading = tuple(map(approximate, starts)), directions(way)
        self.radius = approximate(radius)
        numbers = *self.starts, self.radius, obstacles.rough
        self.largest = max(np.max(abs(n), initial=0) for n in numbers)
        self.slack = float(estimate_error(2.0 ** min(frexp(self.largest)[1], 1000)))
        self._bounded = int(obstacles.counts[obstacles.is_bounded].sum())  # these parts come first
        self._uses_grid = self.count > FEW_RAYS and self.slack < inf and self._bounded > 0

    def pairs(self, rows: np.ndarray, parts: np.ndarray, with_bounds: bool = True) -> sweeps.Pairs:
        px, py, qx, qy, edge_radius = self.obstacles.rough.take(parts, axis=1)
        (x, y), heading, radius = take((self.starts, self.heading, self.radius), rows)
        pairs = sweeps.Pairs((px - x, py - y), (qx - x, qy - y), heading, edge_radius + radius)
        if with_bounds and not self.obstacles.is_bounded.all():
            kinds = self.obstacles.kinds.take(self.obstacles.runs.take(parts))
            pairs = pairs._replace(bounds=tuple(PART_BOUNDS.take(kinds, axis=1)))
        return pairs

    def _grids(
        self, name: str, boxes: Callable[[slice], np.ndarray], ends: tuple[int, int], margin: float
    ) -> Iterator[CellGrid]:
        """One for the largest group, which is kept on it; and one for the rest."""
        for first, last in (0, min(ends)), (min(ends), ends[1]):
            if size := last - first:
                # About a box to a cell, or fewer cells if there are few rays.
                side = isqrt(min(size, self.count * size // max(FEW_PAIRS, 1))) + 1
                kept = {} if first else self.obstacles.in_order[0]._kept(name, lambda _: {})
                if (side, margin) not in kept:
                    kept.clear()
                    kept[side, margin] = CellGrid(boxes(slice(first, last)), first, side, margin)
                yield kept[side, margin]

    def _part_grids(self) -> Iterator[CellGrid]:
        def boxes(parts: slice) -> np.ndarray:
            px, py, qx, qy, radius = self.obstacles.rough[:, parts]
            return box_array(grown_box(bounding_box((px, py), (qx, qy)), radius))

        margin = float(np.max(self.radius)) + 2 * self.slack
        return self._grids("grid", boxes, (self.obstacles.largest_size, self._bounded), margin)

    def holders(self, meet: Callable[..., Any]) -> Pairs:
        """Each ray with the runs of the shapes that hold its start."""
        groups, positions = self.obstacles.groups, self.obstacles.positions
        boxes, bounded = groups.boxes.take(positions, axis=1), int(self.obstacles.is_bounded.sum())
        blocks = [_every_pair(np.arange(self.count), bounded * self._uses_grid, len(positions))]
        if self._uses_grid:
            ends = self.obstacles.runs[self.obstacles.largest_size - 1] + 1, bounded
            grids = self._grids("shapes", lambda runs: boxes[:, runs], ends, 0)
            blocks += [grid.at_points(self.starts) for grid in grids]
        starts = ShapeGroups([Point._of(self._exact_starts, (self.count,))])
        found: list[Any] = [np.empty((2, 0), np.intp)]
        for rows, runs in chain(*blocks):
            left, bottom, right, top = boxes.take(runs, axis=1)
            near = point_in_box(take(self.starts, rows), ((left, bottom), (right, top)))
            if near.any():
                found += confirmed(starts, groups, (rows[near], positions[runs[near]]), meet)
        rows, held_by = np.hstack(found)
        return rows, np.take(positions.argsort(), np.asarray(held_by))

    def at_start(self) -> Iterator[Pairs]:
        """Each ray with the parts that may be within its radius, in blocks."""
        first, last = self._bounded * self._uses_grid, len(self.obstacles.runs)
        yield from _every_pair(np.arange(self.count), first, last)
        for grid in self._part_grids() if self._uses_grid else ():
            yield from grid.at_points(self.starts)

    def ahead(
        self, limits: np.ndarray, passes: Callable[..., np.ndarray] | None = None
    ) -> Iterator[Pairs]:
        """Each ray with the parts that it may hit first, in blocks; but for those that it `passes`.

        It lowers each ray's limit to a distance by which it has hit something. A ray whose limit is
        negative is left out.
        """
        winding = (self.obstacles.winding * self.obstacles.has_inside).take(self.obstacles.runs)

        def sift(rows: np.ndarray, parts: np.ndarray) -> Found:
            pairs = self.pairs(rows, parts, with_bounds=False)
            near, soonest, latest = sweeps.bounds_on_hit(pairs, winding.take(parts), self.slack)
            rows, parts, soonest, latest = unless_passed(rows[near], parts[near], soonest, latest)
            np.minimum.at(limits, rows, latest)
            return rows, parts, soonest

        def unless_passed(*columns: np.ndarray) -> Any:
            return take(columns, (~passes(*columns[:2])).nonzero()[0]) if passes else columns

        live, estimated = (limits >= 0).nonzero()[0], self._bounded * (self.slack < inf)
        yield from starmap(unless_passed, _every_pair(live, estimated, len(self.obstacles.runs)))
        if self._uses_grid:
            grids = self._part_grids()
            blocks = chain(*[grid.along(self.starts, self.heading, limits, sift) for grid in grids])
        else:
            blocks = chain(starmap(sift, _every_pair(live, 0, estimated)))
        for rows, parts, soonest in blocks:
            keys = np.sort(packed(rows, parts)[soonest <= limits.take(rows)])
            yield unpacked(keys[np.diff(keys, prepend=-1) > 0])  # a part may lie in several cells
