"""The first hit of each of a batch of rays or moving circles, among the parts that lie near it."""

from collections.abc import Callable
from math import inf
from typing import Any, NamedTuple

import numpy as np

from geomlib._engine.batches import Operand
from geomlib._engine.boxtree import expand_runs, least_in_groups, packed
from geomlib._engine.obstacles import PART_KINDS, Obstacles
from geomlib._engine.outlines import MANY_CORNERS
from geomlib._engine.ray_grid import Rays
from geomlib.algorithms import sweeps
from geomlib.algorithms.allowance import PADDING, TOUCH
from geomlib.algorithms.floors import MOST_FLOORS
from geomlib.algorithms.rays import hit_on_disk, hit_on_edge
from geomlib.algorithms.sweeps import SHALLOW
from geomlib.algorithms.vectors import dot, moved, vector
from geomlib.exact import XY, Ends, Truth
from geomlib.exact.rational import approximate, is_plain
from geomlib.exact.rows import joined, or_else, take
from geomlib.shapes import Ray, Shape


class Hits(NamedTuple):
    rows: np.ndarray
    position: np.ndarray  # of the shape
    part: np.ndarray  # -1 for a ray that starts in the shape
    parameter: np.ndarray
    normal: XY
    cosine: np.ndarray  # which tells the edge in front, as `hit_on_edge` says

    def firsts(self) -> "Hits":
        chosen = least_in_groups(self.rows, self.parameter, self.cosine, self.position)
        return Hits(*take(self, chosen))


def first_hits(ends: Ends, obstacles: Obstacles, meet: Callable[..., Any]) -> Hits:
    """One for each ray that has any."""
    rays = Rays(obstacles, ends[0], ends, 0.0)
    rows, runs = rays.holders(meet)
    (dx, dy), zeros = take(rays.heading, rows), np.zeros(len(rows))
    inside = Hits(rows, obstacles.positions[runs], 0 * rows - 1, zeros, (0 - dx, 0 - dy), zeros)
    found = [tuple(inside)]
    limits = np.full(rays.count, inf)
    limits[rows] = -1
    for block in rays.ahead(limits):
        kinds = obstacles.kinds.take(obstacles.runs.take(block[1]))
        for number in np.bincount(kinds).nonzero()[0]:
            kind, (rows, parts) = PART_KINDS[number], take(block, (kinds == number).nonzero()[0])
            met = meet(Operand(Ray, take(ends, rows), ()), obstacles.parts(kind, parts))
            rows, parts = rows[met], parts[met]
            ray, way = take((ends, rays.heading), rows)
            _, core, radii = obstacles.parts(kind, parts)
            hit = hit_on_disk(ray, way, (core, *radii)) if radii else hit_on_edge(ray, way, core)
            positions = obstacles.positions.take(obstacles.runs.take(parts))
            found.append(tuple(Hits(rows, positions, parts, *hit).firsts()))
    return Hits(*joined(found)).firsts()


class Touches(NamedTuple):
    rows: np.ndarray
    parts: np.ndarray
    distance: np.ndarray  # that the circle travels; for one that starts in an overlap, the gap
    normal: XY


class MovingCircles:
    """The searches of `first_impact` for a batch, with the float formulas of `sweeps`.

    A row is left in doubt if it has a graze, a tie or anything else that rounding could decide, and
    the verb gives that row to the exact code.
    """

    def __init__(self, rays: Rays) -> None:
        self.rays, self.obstacles = rays, rays.obstacles
        self.in_doubt, self._is_convex = np.zeros(rays.count, bool), self.obstacles.winding != 0

    def first_touches(self, meet: Callable[..., Any]) -> Touches:
        """One for each circle that has any."""
        rays, contacts = self.rays, self._contacts(meet)
        numbers = contacts.distance, self._approach(contacts), rays.radius.take(contacts.rows)
        presses, in_doubt, distance = sweeps.press_at_start(*numbers, rays.slack)
        self._doubt(contacts.rows, in_doubt)
        self._floors = take(contacts, (~presses).nonzero()[0])
        counts = np.bincount(self._floors.rows, minlength=rays.count)
        self.in_doubt |= counts > MOST_FLOORS
        self._floors_of = counts.cumsum() - counts, counts * ~self.in_doubt
        presses[presses] = ~self._is_under_a_floor(contacts.rows[presses], contacts.parts[presses])
        found = [tuple(take(contacts._replace(distance=distance), presses.nonzero()[0]))]

        limits = np.where(self.in_doubt | np.isnan(rays.heading[0]), -1, inf)
        limits[contacts.rows[presses]] = -1
        for rows, parts in rays.ahead(limits, self._is_under_a_floor):
            is_flat = ~self.obstacles.has_inside[self._runs(parts)]
            clearance = 2 * float(PADDING) * rays.largest * is_flat
            distance, normal = sweeps.touch_ahead(rays.pairs(rows, parts), clearance, rays.slack)
            found.append(take((rows, parts, distance, normal), (distance < inf).nonzero()[0]))
        hits = Touches(*joined(found))
        return self._nearest(hits.rows, hits, rays.slack / np.fmax(self._approach(hits), SHALLOW))

    def _runs(self, parts: np.ndarray) -> np.ndarray:
        return self.obstacles.runs.take(parts)

    def _doubt(self, rows: np.ndarray, condition: Truth) -> None:
        self.in_doubt[rows[condition]] = True

    def _approach(self, touches: Touches) -> Any:
        return -dot(touches.normal, take(self.rays.heading, touches.rows))

    def _nearest(self, groups: np.ndarray, found: Touches, margin: Any) -> Touches:
        """One of each group, in order. Of those that tie with one normal, the first shape's."""
        least = np.full(groups.max(initial=0) + 1, inf)
        np.minimum.at(least, groups, found.distance)
        ties = (found.distance - margin <= least.take(groups)).nonzero()[0]
        groups, found = take((groups, found), ties)
        winners = least_in_groups(groups, self.obstacles.positions.take(self._runs(found.parts)))
        winner_of = np.full(len(least), -1)
        winner_of[groups.take(winners)] = winners
        change = vector(found.normal, take(found.normal, winner_of.take(groups)))
        self._doubt(found.rows, ~(dot(change, change) <= SHALLOW**4))
        return Touches(*take(found, winner_of[winner_of >= 0]))

    def _contacts(self, meet: Callable[..., Any]) -> Touches:
        """For each shape that a circle starts in or against: the gap, and the shortest way out."""
        rays, obstacles = self.rays, self.obstacles
        rows, runs = rays.holders(meet)
        counts = obstacles.counts[runs] * obstacles.has_inside[runs]
        self._doubt(rows, counts > MANY_CORNERS)
        held, parts = expand_runs(obstacles.starts[runs], counts * (counts <= MANY_CORNERS))
        rows, parts = joined([(rows[held], parts), *rays.at_start()])
        foot = sweeps.foot_after(pairs := rays.pairs(rows, parts), 0)
        edges = Touches(rows, parts, foot.distance, foot.normal)
        is_near = (foot.distance - pairs.reach <= rays.slack) | (np.arange(len(rows)) < len(held))
        edges = take(edges, is_near.nonzero()[0])
        shapes = np.unique(packed(edges.rows, self._runs(edges.parts)), return_inverse=True)[1]
        rows, parts, distance, normal = self._nearest(shapes, edges, 2 * rays.slack)

        # Floats may put a centre on the wrong side of an edge that it all but lies on.
        px, py, qx, qy, radius = obstacles.rough.take(parts, axis=1)
        sides = ((px, py), (qx, qy)), take(rays.starts, rows), normal
        self._doubt(rows, ~or_else(distance > rays.slack, sweeps.is_on_side, *sides))
        sign = np.ones(len(rows))
        sign[shapes[: len(held)]] = -1
        gap = sign * distance - radius - rays.radius.take(rows)
        self._doubt(rows, (gap < -rays.slack) & ~self._is_convex[self._runs(parts)])
        return Touches(rows, parts, gap, moved((0, 0), normal, sign))

    def _is_under_a_floor(self, rows: np.ndarray, parts: np.ndarray) -> np.ndarray:
        """Which parts belong to a shape that the circle starts on, or lie no higher than that."""
        obstacles, (which, floors) = self.obstacles, expand_runs(*take(self._floors_of, rows))
        floor, parts = take(self._floors, floors), parts.take(which)
        runs, own = self._runs(parts), self._runs(floor.parts)
        is_own = (runs == own) & self._is_convex[runs]
        # A circle that is sunk would still meet this part, if more of its shape is higher.
        is_sunk, counts = floor.distance < -self.rays.slack, obstacles.counts[runs]
        is_whole = is_sunk & ~is_own & self._is_convex[runs] & (counts <= MANY_CORNERS)
        firsts = np.where(is_whole, obstacles.starts[runs], parts)
        each, parts = expand_runs(firsts, np.where(is_whole, counts, 1))
        on, _, gap, normal = take(floor, each)
        height = sweeps.height_over(self.rays.pairs(on, parts, False), normal, gap)
        is_lower = np.bincount(each, height > float(TOUCH) * self.rays.largest, len(runs)) == 0
        is_lower &= obstacles.is_bounded[runs] & (obstacles.rough[4].take(floor.parts) == 0)
        self._doubt(floor.rows, is_lower & is_sunk & ~is_own & ~is_whole)
        return np.bincount(which, is_own | is_lower, len(rows)) > 0


@np.errstate(all="ignore")
def first_impacts(
    obstacles: Obstacles, movers: Shape, velocity: Shape, batch_shape: Any, meet: Callable[..., Any]
) -> tuple[Any, np.ndarray]:
    """The flat rows that have an impact; their times, points, normals and shapes; and the doubt."""
    numbers = *movers._core._parts, sum(movers._radii), *velocity._parts
    x, y, radius, vx, vy = (np.broadcast_to(approximate(n), batch_shape).ravel() for n in numbers)
    in_floats = len(x) > 0 and all(map(is_plain, (*numbers, obstacles.numbers)))
    in_doubt = (vx != 0) | (vy != 0) | (not in_floats)
    found = [(np.empty(0, np.intp), x[:0], (x[:0], x[:0]), (x[:0], x[:0]), obstacles.rows[:0])]
    # The grid is grown by the largest radius, so circles far larger than the rest go apart.
    sizes = np.frexp(np.fmax(radius / np.median(radius), 1))[1] // 4 if in_floats else x[:0]
    for size in np.unique(sizes):
        rows = (in_doubt & (sizes == size)).nonzero()[0]
        starts, way = take(((x, y), ((0 * x, 0 * x), (vx, vy))), rows)
        if (rays := Rays(obstacles, starts, way, radius[rows])).slack < inf and len(rows):
            circles = MovingCircles(rays)
            own, parts, length, normal = circles.first_touches(meet)
            point = sweeps.point_of_touch(rays.pairs(own, parts), rays.radius[own], length, normal)
            time = np.maximum(length, 0) / np.hypot(*take(way[1], own))
            index = obstacles.rows[obstacles.positions[obstacles.runs[parts]]]
            found.append((rows[own], time, moved(take(starts, own), point), normal, index))
            in_doubt[rows] = circles.in_doubt
    return joined(found), in_doubt.reshape(batch_shape)
