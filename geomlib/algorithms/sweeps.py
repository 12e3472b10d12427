"""Many rays or moving circles against edges and disks, in floats (chapters 19 and 20).

A moving circle is a ray with a radius, and a disk is an edge with a radius and no length. So there
is one question: when does a ray come within a distance of an edge? Each array has a row for each
such pair. The slack is a length that bounds the rounding; what it leaves in doubt is marked.
"""

from math import inf, nan
from typing import Any, NamedTuple

import numpy as np

from geomlib.algorithms.collisions import Body, between_cores
from geomlib.algorithms.float_rings import Foot, foot_on_edge
from geomlib.algorithms.floors import Floor
from geomlib.algorithms.rays import parameter_at_disk
from geomlib.algorithms.vectors import cross, dot, moved, vector
from geomlib.exact import XY, Num, Truth
from geomlib.exact.rational import approximate
from geomlib.exact.rows import take
from geomlib.exact.values import estimate_error, unit_vector


class Pairs(NamedTuple):
    """Edges from p to q, each seen from the start of a ray."""

    p: XY
    q: XY
    heading: XY  # of unit length
    edge_radius: Num
    ray_radius: Num
    bounds: XY = (0, 1)  # of the parameter along the edge, which may be a line or a ray

    @property
    def reach(self) -> Num:
        return self.edge_radius + self.ray_radius


class Touch(NamedTuple):
    distance: Num  # that the ray travels; for one that starts in an overlap, minus the depth
    normal: XY  # NaN if it is in doubt
    point: XY  # from the start of the ray


def bounds_on_hit(pairs: Pairs, slack: float) -> tuple[np.ndarray, Num, Num]:
    """The rows that may hit, a distance before which they do not, and one by which they have."""
    sides = cross(pairs.heading, pairs.p), cross(pairs.heading, pairs.q)
    clear_by = np.maximum(np.minimum(*sides), -np.maximum(*sides)) - pairs.reach
    rows = (clear_by <= slack).nonzero()[0]
    p, q, heading, reach, (p_side, q_side) = take((*pairs[:3], pairs.reach, sides), rows)
    ends = dot(heading, p), dot(heading, q)
    slope = (ends[1] - ends[0]) / (p_side - q_side)
    crossing, stretch = ends[0] + p_side * slope, 1 + abs(slope)
    spread = (reach + slack) * stretch
    soonest = np.fmax(crossing - spread, np.minimum(*ends) - reach - slack)
    latest = np.fmin(crossing + spread, np.maximum(*ends) + reach + slack)
    ahead, clear_by = (latest >= 0).nonzero()[0], clear_by.take(rows)
    # A ray that crosses the edge itself has hit it by then, whatever its radius.
    latest = np.where(clear_by + reach < -slack, crossing + slack * stretch, latest)
    latest[~((clear_by < -slack) & (soonest > 0))] = inf
    return rows.take(ahead), soonest.take(ahead), latest.take(ahead)


def overlap_along(pairs: Pairs, normal: XY) -> Num:
    """As `Passage.overlap_along`."""
    return np.maximum(dot(normal, pairs.p), dot(normal, pairs.q)) + pairs.reach


def _foot_after(pairs: Pairs, distance: Num) -> Foot:
    start = moved(pairs.p, pairs.heading, -distance)
    return foot_on_edge(start, vector(pairs.p, pairs.q), *pairs.bounds)


def touch_at_start(pairs: Pairs, is_inside: Truth) -> Touch:
    """With the gap as its distance. A ray may start inside the polygon that the edge belongs to."""
    foot, sign = _foot_after(pairs, 0), np.where(is_inside, -1, 1)
    point = between_cores((0, 0), foot.point, pairs.ray_radius * ~is_inside, pairs.edge_radius)
    normal = sign * foot.normal[0], sign * foot.normal[1]
    return Touch(sign * foot.distance - pairs.reach, normal, point)


def touch_ahead(pairs: Pairs, clearance: Num, shallow: float, slack: float) -> Touch:
    """For rays that start clear, with `inf` for a miss. A graze or a shallow angle is in doubt.

    Go to where the ray comes within reach of the edge's line. If it is beside the edge there, that
    is the hit. If not, it can only hit the disk around the nearer end. A point stops short of an
    edge by the clearance.
    """
    heading, reach = pairs.heading, pairs.reach
    line = foot_on_edge(pairs.p, vector(pairs.p, pairs.q), -inf, inf)
    sine = -dot(line.normal, heading)
    closes_in = line.is_beside & (sine > 0) & (line.distance > reach)
    to_line = np.where(closes_in, (line.distance - reach) / sine, 0)
    foot = _foot_after(pairs, to_line)
    core = moved(foot.point, heading, to_line)
    distance = np.where(closes_in & foot.is_beside, to_line, inf)
    distance -= np.where(closes_in & (reach == 0), np.minimum(clearance / sine, to_line), 0)
    normal = np.array(line.normal)
    in_doubt = (distance < inf) & (sine < shallow)
    distance[in_doubt] -= slack / sine[in_doubt]

    hits_end = (abs(cross(heading, core)) < reach - slack) & (dot(heading, core) > 0)
    if len(rows := (hits_end & ~foot.is_beside).nonzero()[0]):
        way, disk = take(heading, rows), take((core, reach), rows)
        distance[rows] = parameter_at_disk(((0, 0), way), disk)
        outward = np.array(vector(disk[0], moved((0, 0), way, distance[rows])))
        normal[:, rows] = outward / np.hypot(*outward)
    may_graze = (distance == inf) | (reach <= slack)
    for end in pairs.p, pairs.q:
        abreast = dot(heading, end)
        grazes = may_graze & (abs(abs(cross(heading, end)) - reach) <= slack) & (abreast >= -slack)
        distance[grazes] = np.minimum(distance, abreast - reach - slack)[grazes]
        in_doubt |= grazes
    normal[:, in_doubt] = nan
    return Touch(distance, tuple(normal), moved(core, tuple(normal), pairs.edge_radius))


@np.errstate(all="ignore")
def soonest_touches(
    mover: Body, heading: XY, floors: list[Floor], touch: float, *obstacles: Any
) -> list[tuple[float, int]]:
    """For one body of any form: each obstacle that it may touch, after a distance that is clear.

    It goes by their shadows along the path, across it, and on the normals of the floors. The
    obstacles are a table of edges, the column at which each starts, and which of them are bounded.
    """
    (edges, starts, is_bounded), (x, y) = obstacles, heading
    corners, radius = approximate(np.array(mover.corners).T), approximate(mover.radius)
    axes = np.array([(-x, -y), (x, y), (-y, x), (y, -x), *[unit_vector(f.normal) for f in floors]])
    own, shadows = axes @ corners, np.maximum(axes @ edges[:2], axes @ edges[2:4]) + edges[4]
    overlaps = np.maximum.reduceat(shadows, starts, axis=1) - own.min(axis=1)[:, None] + radius
    size = np.fmax(np.maximum.reduceat(abs(edges).max(axis=0), starts), abs(corners).max() + radius)
    slack = np.where(is_bounded, estimate_error(size), inf)
    soonest = np.fmax(-overlaps[0] - slack, 0)
    depths = np.array([0, 0, *[approximate(floor.depth) for floor in floors]])[:, None]
    slides = (overlaps[2:] - depths <= np.where(touch, touch / 2 * size, -slack)).any(axis=0)
    has_width = np.ptp(own[2]) + radius > slack  # or else it needs what it grazes, to find seams
    passes = (overlaps[1:4] < -slack).any(axis=0) | (slides & (soonest > 0) & has_width)
    return list(zip(soonest[~passes].tolist(), (~passes).nonzero()[0].tolist()))
