"""Convex rings: recognising one, and wrapping one around points."""

from collections.abc import Iterable, Sequence
from itertools import compress

from geomlib.algorithms.distances import point_to_segment
from geomlib.algorithms.lengths import Distance, point_to_point
from geomlib.algorithms.outline import edges_of, with_neighbours
from geomlib.algorithms.segments import point_on_segment
from geomlib.algorithms.turns import orientation
from geomlib.exact import XY
from geomlib.exact.rational import ROUNDING


def hull_corners(points: Iterable[XY]) -> list[XY]:
    """The convex hull's corners, counter-clockwise: one or two of them if it is flat."""
    ordered = sorted(dict.fromkeys(points))
    lower, upper = _left_turning_chain(ordered), _left_turning_chain(ordered[::-1])
    return lower + upper[1:-1]


def _left_turning_chain(ordered: list[XY]) -> list[XY]:
    """Andrew's monotone chain: drop points until every turn is to the left."""
    chain: list[XY] = []
    for point in ordered:
        while len(chain) >= 2 and orientation(chain[-2], chain[-1], point) <= 0:
            chain.pop()
        chain.append(point)
    return chain


def true_corners(ring: Sequence[XY]) -> list[XY]:
    """The ring without vertices in the middle of a straight side."""
    return [b for a, b, c in with_neighbours(ring) if a == c or not point_on_segment(b, (a, c))]


def convex_corners(ring: Sequence[XY]) -> list[XY] | str:
    """The corners, counter-clockwise and two if it is flat; or else why it is not convex."""
    bends = with_neighbours(ring)
    turns = [orientation(a, b, c) for a, b, c in bends]
    if not any(turns):
        return [min(ring), max(ring)]
    # The least vertex is on the hull, so it turns the way that the ring runs.
    way = turns[ring.index(min(ring))] or next(filter(None, turns))
    laps = 0
    for (a, b, c), side in zip(bends, turns):
        if side == -way or (side == 0 and (a < b) != (b < c)):
            return f"has a reflex vertex at {b}"
        laps += a > b < c
    if laps > 1:
        return "winds round more than once, as a pentagram does"
    corners = list(compress(ring, turns))
    return corners if way > 0 else corners[:1] + corners[:0:-1]


def without_dents(ring: Sequence[XY]) -> Sequence[XY]:
    """The ring less each vertex that is within rounding of the next one, or of the hull's side."""
    depth = ROUNDING * max([abs(n) for p in ring for n in p if type(n) is float], default=0.0)
    if not depth:
        return ring
    apart = [a for a, b in edges_of(ring) if Distance(point_to_point, a, b) > depth]
    ring = apart if len(set(apart)) > 2 else ring
    hull, start = set(hull_corners(ring)), ring.index(min(ring))
    kept = [ring[start]]
    passed: list[XY] = []
    for corner in (*ring[start + 1 :], *ring[: start + 1]):
        if corner in hull:
            side = kept[-1], corner
            kept += [p for p in passed if Distance(point_to_segment, p, side) > depth] + [corner]
            passed = []
        else:
            passed.append(corner)
    return kept[:-1]
