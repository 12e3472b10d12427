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
from geomlib.algorithms.allowance import CLEARANCE, TOUCH
from geomlib.algorithms.rays import hit_on_disk, hit_on_edge
from geomlib.algorithms.turns import orientation
from geomlib.algorithms.vectors import cross, dot, moved, vector
from geomlib.exact import XY, Ends, Truth
from geomlib.exact.rational import approximate, is_plain
from geomlib.exact.rows import joined, take
from geomlib.shapes import Ray, Shape

SHALLOW = 2.0**-16  # a sine. Floats cannot be trusted with a circle that comes in at less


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
    """Pairs of a circle and a part, with the fields of `sweeps.Touch`."""

    rows: np.ndarray
    parts: np.ndarray
    distance: np.ndarray
    normal: XY
    point: XY


class MovingCircles:
    """`first_impact` in floats, for the ordinary positions.

    A row is left in doubt if it has a graze, a tie or anything else that rounding could decide, and
    the verb gives that row to the exact code.
    """

    def __init__(self, rays: Rays, meet: Callable[..., Any]) -> None:
        self.rays, self.obstacles, self._meet = rays, rays.obstacles, meet
        self.in_doubt = np.zeros(rays.count, bool)

    def first_touches(self) -> Touches:
        """One for each circle that has any. Its distance is negative if it starts in an overlap."""
        rays, contacts = self.rays, self._contacts()
        rows, gap, radius = contacts.rows, contacts.distance, rays.radius.take(contacts.rows)
        sine, is_sunk = self._approach(contacts), gap < -rays.slack
        presses, slides = sine >= SHALLOW, abs(sine) < SHALLOW
        self._doubt(rows, is_sunk & ~self.obstacles.is_convex[self._runs(contacts.parts)])
        self._doubt(rows, slides & ((sine > float(TOUCH) / 2) | (radius == 0)))
        self._doubt(rows, presses & ~is_sunk & (gap >= radius * sine**2 * SHALLOW))
        self._doubt(rows, presses & ~is_sunk & (radius == 0))
        self._set_floors(take(contacts, (~presses).nonzero()[0]))
        at_once = contacts._replace(distance=np.where(is_sunk, gap, np.maximum(gap, 0) / sine))
        at_once = take(at_once, presses.nonzero()[0])
        at_once = take(at_once, (~self._is_under_a_floor(*at_once[:2])).nonzero()[0])
        found = [tuple(at_once)]

        limits = np.where(self.in_doubt | np.isnan(rays.heading[0]), -1, inf)
        limits[at_once.rows] = -1
        for rows, parts in rays.ahead(limits, self._is_under_a_floor):
            is_flat = ~self.obstacles.has_inside[self._runs(parts)]
            clearance = 2 * float(CLEARANCE) * rays.largest * is_flat
            touch = sweeps.touch_ahead(rays.pairs(rows, parts), clearance, SHALLOW, rays.slack)
            found.append(take((rows, parts, *touch), (touch.distance < inf).nonzero()[0]))
        hits = Touches(*joined(found))
        return self._nearest(hits.rows, hits, rays.slack / np.fmax(self._approach(hits), SHALLOW))

    def _runs(self, parts: np.ndarray) -> np.ndarray:
        return self.obstacles.runs.take(parts)

    def _doubt(self, rows: np.ndarray, condition: Truth) -> None:
        self.in_doubt[rows[condition]] = True

    def _approach(self, touches: Touches) -> Any:
        return -dot(touches.normal, take(self.rays.heading, touches.rows))

    def _nearest(self, groups: np.ndarray, found: Touches, margin: Any) -> Touches:
        """One of each group. Of those that tie at one place, it is that of the first shape."""
        least = np.full(groups.max(initial=0) + 1, inf)
        np.minimum.at(least, groups, found.distance)
        ties = (found.distance - margin <= least.take(groups)).nonzero()[0]
        groups, found = groups.take(ties), take(found, ties)
        winners = least_in_groups(groups, self.obstacles.positions.take(self._runs(found.parts)))
        winner_of = np.empty(len(least), np.intp)
        winner_of[groups.take(winners)] = winners
        winner = take(found, winner_of.take(groups))
        for own, other in (found.normal, winner.normal), (found.point, winner.point):
            change = vector(own, other)
            self._doubt(found.rows, ~(dot(change, change) <= SHALLOW**4 * dot(own, own)))
        return Touches(*take(found, winners))

    def _contacts(self) -> Touches:
        """For each shape that a circle starts in or against: the gap, and the shortest way out."""
        rays, obstacles = self.rays, self.obstacles
        rows, runs = rays.holders(self._meet)
        rows, runs = take((rows, runs), obstacles.has_inside[runs].nonzero()[0])
        held, counts = packed(rows, runs), obstacles.counts[runs]
        self._doubt(rows, counts > MANY_CORNERS)
        which, parts = expand_runs(obstacles.starts[runs], counts * (counts <= MANY_CORNERS))
        rows, parts = joined([(rows[which], parts), *rays.at_start()])
        edges = Touches(rows, parts, *sweeps.touch_at_start(rays.pairs(rows, parts), np.False_))
        is_near = (edges.distance <= rays.slack) | (np.arange(len(rows)) < len(which))
        rows, parts, *_ = edges = take(edges, is_near.nonzero()[0])
        shapes = np.unique(packed(rows, self._runs(parts)), return_inverse=True)[1]
        rows, parts, gap, normal, _ = self._nearest(shapes, edges, 2 * rays.slack)

        # Floats may put a centre on the wrong side of an edge that it all but lies on.
        px, py, qx, qy, edge_radius = obstacles.rough.take(parts, axis=1)
        side = orientation((px, py), (qx, qy), take(rays.starts, rows))
        is_close = gap + edge_radius + rays.radius.take(rows) <= rays.slack
        step = qx - px, qy - py
        is_beside = side * cross(step, normal) > (1 - SHALLOW**2) * np.hypot(*step)
        self._doubt(rows, is_close & ~is_beside)
        is_inside = np.isin(packed(rows, self._runs(parts)), held)
        contacts = Touches(rows, parts, *sweeps.touch_at_start(rays.pairs(rows, parts), is_inside))
        return Touches(*take(contacts, rows.argsort()))

    def _set_floors(self, floors: Touches) -> None:
        """As in `first_impact`, only the deepest of each kind lets a circle pass other shapes."""
        side = cross(take(self.rays.heading, floors.rows), floors.normal) > 0
        kinds = 4 * floors.rows + 2 * side + (self._approach(floors) < -SHALLOW)
        self._floors, self._is_deepest = floors, np.zeros(len(side), bool)
        self._is_deepest[least_in_groups(kinds, floors.distance)] = True
        counts = np.bincount(floors.rows, minlength=self.rays.count)
        self._floors_of = counts.cumsum() - counts, counts

    def _is_under_a_floor(self, rows: np.ndarray, parts: np.ndarray) -> np.ndarray:
        """Which parts belong to a surface that the circle starts on, or lie no higher than it."""
        obstacles, passed = self.obstacles, np.zeros(len(rows), bool)
        which, floors = expand_runs(*take(self._floors_of, rows))
        runs = self._runs(parts.take(which))
        is_own = (runs == self._runs(self._floors.parts.take(floors))) & obstacles.is_convex[runs]
        passed[which[is_own]] = True
        rest = (~passed[which] & self._is_deepest[floors] & obstacles.is_bounded[runs]).nonzero()[0]
        if len(rest) and len(rest := rest[self._is_lower(floors[rest], parts[which[rest]])]):
            # A circle that is sunk would still meet this part, if more of its shape is higher.
            which, floors, runs = take((which, floors, runs), rest)
            is_sunk, counts = (
                self._floors.distance[floors] < -self.rays.slack,
                obstacles.counts[runs],
            )
            is_small = obstacles.is_convex[runs] & (counts <= MANY_CORNERS)
            self._doubt(rows[which], is_sunk & ~is_small)
            each, parts = expand_runs(obstacles.starts[runs], counts * (is_sunk & is_small))
            passed[np.delete(which, each[~self._is_lower(floors[each], parts)])] = True
        return passed

    def _is_lower(self, floors: np.ndarray, parts: np.ndarray) -> Any:
        rows, gap, normal = take((self._floors.rows, *self._floors[2:4]), floors)
        height = sweeps.overlap_along(self.rays.pairs(rows, parts), normal) + gap
        return height <= float(TOUCH) * self.rays.largest


@np.errstate(all="ignore")
def first_impacts(
    obstacles: Obstacles, movers: Shape, velocity: Shape, batch_shape: Any, meet: Callable[..., Any]
) -> tuple[np.ndarray, ...]:
    """The flat rows that have an impact; their times, points, normals and shapes; and the doubt."""
    numbers = *movers._core._parts, sum(movers._radii), *velocity._parts
    x, y, radius, vx, vy = (np.broadcast_to(approximate(n), batch_shape).ravel() for n in numbers)
    in_floats = len(x) > 0 and all(map(is_plain, (*numbers, obstacles.numbers)))
    in_doubt, none = (vx != 0) | (vy != 0) | (not in_floats), np.empty(0, np.intp)
    found = [(none, x[:0], (x[:0], x[:0]), (x[:0], x[:0]), none)]
    # The grid is grown by the largest radius, so circles far larger than the rest go apart.
    sizes = np.frexp(np.fmax(radius / np.median(radius), 1))[1] // 4 if in_floats else none
    for size in np.unique(sizes):
        rows = (in_doubt & (sizes == size)).nonzero()[0]
        starts, way = take(((x, y), ((0 * x, 0 * x), (vx, vy))), rows)
        if (rays := Rays(obstacles, starts, way, radius[rows])).slack < inf and len(rows):
            circles = MovingCircles(rays, meet)
            own, parts, distance, normal, point = circles.first_touches()
            time = np.maximum(distance, 0) / np.hypot(*take(way[1], own))
            position = obstacles.positions.take(obstacles.runs.take(parts))
            found.append((rows[own], time, moved(take(starts, own), point), normal, position))
            in_doubt[rows] = circles.in_doubt
    rows, time, point, normal, position = joined(found)
    points, normals = np.transpose(point), np.transpose(normal) + 0.0
    return rows, time, points, normals, position.astype(np.int64), in_doubt.reshape(batch_shape)
