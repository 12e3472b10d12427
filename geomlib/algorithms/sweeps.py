"""Many rays or moving circles against edges and disks, in floats (chapters 19 and 20).

A moving circle is a ray with a radius, and a disk is an edge with a radius and no length. So there
is one question: when does a ray come within a distance of an edge? Each array has a row for each
such pair. The slack is a length that bounds the rounding; what it leaves in doubt is marked.
"""

from math import inf, nan
from typing import Any, NamedTuple

import numpy as np

from geomlib.algorithms.allowance import TOUCH
from geomlib.algorithms.collisions import Body, between_cores
from geomlib.algorithms.float_rings import Foot, foot_on_edge
from geomlib.algorithms.floors import Floor
from geomlib.algorithms.rays import parameter_at_disk
from geomlib.algorithms.turns import orientation
from geomlib.algorithms.vectors import cross, dot, moved, vector
from geomlib.exact import XY, Ends, Num, Truth
from geomlib.exact.rational import approximate
from geomlib.exact.rows import take
from geomlib.exact.values import estimate_error, unit_vector

SHALLOW = 2.0**-16  # a sine. Floats cannot be trusted with a circle that comes in at less


class Pairs(NamedTuple):
    """Edges from p to q, each seen from the start of a ray."""

    p: XY
    q: XY
    heading: XY  # of unit length
    reach: Num  # the radius of the ray plus that of the edge
    bounds: XY = (0, 1)  # of the parameter along the edge, which may be a line or a ray


def bounds_on_hit(pairs: Pairs, winding: Num, slack: float) -> tuple[np.ndarray, Num, Num]:
    """The rows that may hit first, a distance before which they do not, and one by which they have.

    Where the edge's ring has a known winding, an edge that faces away is hidden by the others.
    """
    sides = cross(pairs.heading, pairs.p), cross(pairs.heading, pairs.q)
    clear_by = np.maximum(np.minimum(*sides), -np.maximum(*sides)) - pairs.reach
    rows = ((clear_by <= slack) & ((sides[1] - sides[0]) * winding <= slack)).nonzero()[0]
    p, q, heading, reach, (p_side, q_side) = take((*pairs[:4], sides), rows)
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


def height_over(pairs: Pairs, normal: XY, gap: Num) -> Num:
    """How far the edge reaches above the floor that has this normal and gap."""
    return np.maximum(dot(normal, pairs.p), dot(normal, pairs.q)) + pairs.reach + gap


def foot_after(pairs: Pairs, distance: Num) -> Foot:
    start = moved(pairs.p, pairs.heading, -distance)
    return foot_on_edge(start, vector(pairs.p, pairs.q), *pairs.bounds)


def is_on_side(edge: Ends, start: XY, normal: XY) -> Truth:
    """Whether the normal is the edge's, and points to the side that the start is exactly on."""
    step = vector(*edge)
    return orientation(*edge, start) * cross(step, normal) > (1 - SHALLOW**2) * np.hypot(*step)


def press_at_start(gap: Num, sine: Num, radius: Num, slack: float) -> tuple[Truth, Truth, Num]:
    """Whether a circle presses on what it starts against, whether that is in doubt, and where."""
    presses, slides, is_sunk = sine >= SHALLOW, abs(sine) < SHALLOW, gap < -slack
    in_doubt = slides & ((sine > float(TOUCH) / 2) | (radius == 0))
    in_doubt |= presses & ~is_sunk & ((gap >= radius * sine**2 * SHALLOW) | (radius == 0))
    return presses, in_doubt, np.where(is_sunk, gap, np.maximum(gap, 0) / sine)


def touch_ahead(pairs: Pairs, clearance: Num, slack: float) -> tuple[Num, XY]:
    """For rays that start clear: the distance, `inf` for a miss; and the normal, NaN if in doubt.

    Go to where the ray comes within reach of the edge's line. If it is beside the edge there, that
    is the hit. If not, it can only hit the disk around the nearer end. A point stops short of an
    edge by the clearance. A graze or a shallow angle is in doubt.
    """
    heading, reach = pairs.heading, pairs.reach
    line = foot_on_edge(pairs.p, vector(pairs.p, pairs.q), -inf, inf)
    sine = -dot(line.normal, heading)
    closes_in = line.is_beside & (sine > 0) & (line.distance > reach)
    to_line = np.where(closes_in, (line.distance - reach) / sine, 0)
    foot = foot_after(pairs, to_line)
    distance = np.where(closes_in & foot.is_beside, to_line, inf)
    distance -= np.where(closes_in & (reach == 0), np.minimum(clearance / sine, to_line), 0)
    normal, in_doubt = np.array(line.normal), (distance < inf) & (sine < SHALLOW)
    distance[in_doubt] -= slack / sine[in_doubt]

    # The nearer end, along the ray and to its left.
    x, y = to_line + dot(heading, foot.point), cross(heading, foot.point)
    rows = ((abs(y) < reach - slack) & (x > 0) & ~foot.is_beside).nonzero()[0]
    (dx, dy), (x, y), radius = take((heading, (x, y), reach), rows)
    distance[rows] = parameter_at_disk(((0, 0), (1, 0)), ((x, y), radius))
    x = distance[rows] - x
    normal[:, rows] = np.array([x * dx + y * dy, x * dy - y * dx]) / np.hypot(x, y)
    may_graze = (distance == inf) | (reach <= slack)
    for end in pairs.p, pairs.q:
        abreast = dot(heading, end)
        grazes = may_graze & (abs(abs(cross(heading, end)) - reach) <= slack) & (abreast >= -slack)
        distance[grazes] = np.minimum(distance, abreast - reach - slack)[grazes]
        in_doubt |= grazes
    normal[:, in_doubt] = nan
    return distance, tuple(normal)


def point_of_touch(pairs: Pairs, radius: Num, distance: Num, normal: XY) -> XY:
    """From the start of the ray. A negative distance is the gap of an overlap."""
    center = moved((0, 0), pairs.heading, np.maximum(distance, 0))
    core = moved(center, normal, -np.clip(pairs.reach + distance, 0, pairs.reach))
    return between_cores(center, core, radius, pairs.reach - radius)


@np.errstate(all="ignore")
def soonest_touches(
    mover: Body, heading: XY, floors: list[Floor], rounds: bool, *obstacles: Any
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
    soonest, ahead_or_aside = np.fmax(-overlaps[0] - slack, 0), overlaps[1:4]
    depths = np.array([0, 0, *[approximate(floor.depth) for floor in floors]])[:, None]
    slides = (overlaps[2:] - depths <= (float(TOUCH) / 2 * size if rounds else -slack)).any(axis=0)
    has_width = np.ptp(own[2]) + radius > slack  # or else it needs what it grazes, to find seams
    passes = (ahead_or_aside.min(axis=0) < -slack) | (slides & (soonest > 0) & has_width)
    return list(zip(soonest[~passes].tolist(), (~passes).nonzero()[0].tolist()))
