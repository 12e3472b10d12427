"""Contacts and areas for a batch of polygons, in floats (chapters 13 and 15).

A ring is a table with a row for each corner, and a column for each polygon. The last row repeats
the first. The caller allows for rounding, and leaves what floats cannot settle to the exact code.
"""

from math import inf, nan
from typing import Any, NamedTuple

import numpy as np

from geomlib.algorithms.collisions import between_cores, wall_of
from geomlib.algorithms.segments import segments_meet
from geomlib.algorithms.turns import doubled_area
from geomlib.algorithms.vectors import cross, dot, moved, projection
from geomlib.exact import XY, Num, Truth
from geomlib.exact.rational import ROUNDING
from geomlib.exact.rows import take

CLEAR_CROSSING = 2.0**-10  # a sine: floats can place the crossing of segments at this angle
CANCELLING = 1 / 64  # an area this small beside its terms still has 14 digits


def signed_areas(ring: np.ndarray, radius: Num = 0) -> tuple[Num, Truth]:
    """From a fan of triangles, or of a disk about a point; and whether enough digits are left."""
    x, y = ring
    terms = doubled_area(x[:-2], y[:-2], x[1:-1], y[1:-1], x[0], y[0])
    doubled, magnitude = (table.sum(axis=0) for table in terms)
    is_sure = (abs(doubled) >= CANCELLING * magnitude) & np.isfinite(x[0])
    return doubled / 2 + np.pi * radius**2, is_sure


def winding(ring: np.ndarray) -> Num:
    """±1 for a convex ring, which turns only that way and goes to and fro only once; or else 0."""
    steps = edges = np.diff(ring, axis=1)
    if not (has_length := steps.any(axis=0)).all():  # at a repeated corner, use the edge before
        places = np.maximum.accumulate(np.where(has_length, np.c_[: len(steps[0])], -1))
        edges = np.take_along_axis(steps, np.where(places < 0, places[-1], places)[None], axis=1)
    turns = cross(tuple(np.roll(edges, 1, axis=1)), tuple(edges))
    goes_round_once = abs(steps).sum(axis=1) <= 2 * np.ptp(ring, axis=1) * (1 + 64 * ROUNDING)
    return goes_round_once.all(axis=0) * (1 * (turns.min(axis=0) >= 0) - (turns.max(axis=0) <= 0))


def meets_itself(ring: np.ndarray) -> Truth:
    """Whether any two edges meet that are not neighbours."""
    starts, ends = ring[:, :-1], ring[:, 1:]
    found = np.zeros(starts[0].size, bool)
    for offset in range(2, len(starts[0]) // 2 + 1):
        edges: Any = [np.roll(n, shift, axis=1) for shift in (0, offset) for n in (starts, ends)]
        p, q, r, s = (tuple(points.reshape(2, -1)) for points in edges)
        found |= segments_meet((p, q), (r, s))
    return found.reshape(starts[0].shape).any(axis=0)


def overlap_areas(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """For rings that do not cross themselves. An area that rounding could account for is 0.

    Take the area between each edge of a and each edge of b, as far as one is over the other. Add it
    if one is a top and the other a bottom, and else subtract it. That leaves twice the overlap.
    """
    count = a.shape[2]
    lefts, rights = ([end(r[0, :-1], r[0, 1:]) for r in (a, b)] for end in (np.minimum, np.maximum))
    left, right = np.maximum(lefts[0][:, None], lefts[1]), np.minimum(rights[0][:, None], rights[1])
    cells = np.flatnonzero(left < right)
    left, right = left.take(cells), right.take(cells)
    i = cells // lefts[1].size
    j = cells - i * lefts[1].size
    columns = j % count

    def edges(ring: np.ndarray, places: np.ndarray) -> tuple[Num, Num, Num, Num]:
        x, y = (n.take(places) for n in ring)
        return x, y, ring[0].take(places + count) - x, ring[1].take(places + count) - y

    (ax, ay, adx, ady), (bx, by, bdx, bdy) = edges(a, i * count + columns), edges(b, j)
    first, last = (ay - by + (x - ax) / adx * ady - (x - bx) / bdx * bdy for x in (left, right))
    total = abs(first) + abs(last)
    height = total / 2 - np.where((first > 0) != (last > 0), abs(first) * (abs(last) / total), 0)
    width = right - left
    signed = np.bincount(columns, np.copysign(height * width, adx * bdx), count)
    size = np.bincount(columns, (abs(ay - by) + abs(ady) + abs(bdy)) * width, count)
    return np.where(abs(signed) <= 4 * ROUNDING * size, 0, abs(signed) / 2)


class Foot(NamedTuple):
    """The point of an edge that is nearest to the origin."""

    point: XY
    distance: Num
    normal: XY  # of unit length, from there towards the origin
    is_beside: Truth  # or else it is an end


def foot_on_edge(start: XY, step: XY, low: Num = 0, high: Num = 1) -> Foot:
    """The edge is start + t·step, for t from low to high."""
    t = projection((-start[0], -start[1]), step, low, high)
    x, y = moved(start, step, t)
    length = np.sqrt(dot(step, step))
    is_beside, height = (low < t) & (t < high) & (length > 0), cross(start, step) / length
    distance = np.where(is_beside, abs(height), np.sqrt(x * x + y * y))
    length = np.copysign(length, height)
    nx = np.where(is_beside, -step[1] / length, -x / distance)
    ny = np.where(is_beside, step[0] / length, -y / distance)
    return Foot((x, y), distance, (nx, ny), is_beside)


def _first_least(table: np.ndarray, slack: Num) -> np.ndarray:
    """In each column, the flat position of the first value that ties for the least."""
    first = (table <= table.min(axis=0) + slack).argmax(axis=0)
    positions: np.ndarray = first * table.shape[1] + np.arange(table.shape[1])
    return positions


# Both kinds of contact give five rows: the normal, the depth and the point. Rings run
# counter-clockwise.


def circle_contacts(
    ring: np.ndarray, bounds: XY, own_radius: Num, other_radius: Num, slack: Num
) -> np.ndarray:
    """For a circle about the origin. The normal leaves the ring, and is NaN if its side is unclear.

    A line or ray is a ring of two, whose first edge runs between the bounds.
    """
    starts, steps = ring[:, :-1], np.diff(ring, axis=1)
    if len(starts[0]) == 2:
        starts, steps = starts[:, :1], steps[:, :1]
    feet = foot_on_edge(tuple(starts), tuple(steps), *bounds)
    edge = _first_least(feet.distance, 8 * ROUNDING * feet.distance.min(axis=0))
    foot, distance, normal, _ = take(tuple(feet), edge)
    inside = (cross(tuple(starts), tuple(steps)) >= 0).all(axis=0) & (len(starts[0]) > 2)
    sign = np.where(distance <= slack, nan, np.where(inside, -1, 1))
    depth = own_radius + other_radius - np.where(inside, -distance, distance)
    point = np.where(inside, 0, between_cores((0, 0), foot, own_radius, other_radius))
    return np.vstack([sign * normal[0], sign * normal[1], depth, point])


def ring_contacts(a: np.ndarray, b: np.ndarray, slack: Num) -> np.ndarray:
    """The nearest wall of the Minkowski difference, and the middle of the overlap's box."""
    normals, depths, low, high = [], [], [], []
    for ring, other, sign in (a, b, 1), (b, a, -1):
        edges: Any = ring[:, :-1, None], ring[:, 1:, None]
        (x, y), behind = wall_of(edges, tuple(other), sign)  # for each edge and each corner
        length = np.sqrt(x * x + y * y)
        normals.append((np.array([x, y]) / length)[:, :, 0])  # NaN at a repeated corner
        depths.append(np.fmin(behind.max(axis=1) / length[:, 0], inf))
        if len(ring[0]) > 3 or len(other[0]) == len(ring[0]):  # a flat ring clips only another
            ends = _behind_all_edges(other, behind, slack * length)
            low.append(np.fmin.reduce(np.minimum(*ends), axis=1))
            high.append(np.fmax.reduce(np.maximum(*ends), axis=1))
    depth = np.vstack(depths)
    wall = _first_least(depth, slack)
    nx, ny = (n.take(wall) for n in np.concatenate(normals, axis=1))
    point = (np.fmin.reduce(low) + np.fmax.reduce(high)) / 2
    if len(a[0]) == len(b[0]) == 3:  # a segment along the other's line may pass its end
        point[:, ~(abs(cross(normals[0][:, 0], normals[1][:, 0])) > CLEAR_CROSSING)] = nan
    return np.vstack([nx, ny, depth.take(wall), point])


def _behind_all_edges(ring: np.ndarray, behind: np.ndarray, slack: Num) -> list[np.ndarray]:
    """The ends of that part of each edge, from how far its corners are behind the other's edges."""
    drop = behind[:, :-1] - behind[:, 1:]
    outside = behind + slack
    outside *= outside < 0
    enter = np.fmax.reduce(outside[:, :-1] / drop, axis=0, initial=0)
    leave = 1 + np.fmin.reduce(outside[:, 1:] / drop, axis=0, initial=0)
    enter[enter > leave] = nan
    return [ring[:, :-1] + t * np.diff(ring, axis=1) for t in (enter, leave)]
