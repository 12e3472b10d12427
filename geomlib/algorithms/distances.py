"""How far apart two shapes are, given that they do not meet (chapter 7).

They are then closest between a corner of one and an edge of the other.
"""

from collections.abc import Callable
from math import inf

import numpy as np

from geomlib.algorithms.lengths import Ruler, point_sign, point_to_line, point_to_point
from geomlib.algorithms.lines import parameter_of, point_at
from geomlib.algorithms.outline import Candidates, Corners, Outline, SingleOutline
from geomlib.algorithms.turns import ahead
from geomlib.algorithms.vectors import dot, vector
from geomlib.exact import XY, Box, Ends, Num
from geomlib.exact.rational import approximate, rational
from geomlib.exact.rows import branch, choose, greatest, least, take, unbatch


def point_to_segment(p: XY, segment: Ends, ruler: Ruler) -> Num:
    """Beside the segment, the distance to its line. Otherwise, the distance to the nearer end."""
    a, b = segment
    past_a, before_b = ahead(a, b, p) > 0, ahead(b, a, p) > 0
    to_nearer_end = point_to_point, p, choose(past_a, b, a), ruler
    return branch(past_a & before_b, (point_to_line, p, segment, ruler), to_nearer_end)


def point_to_ray(p: XY, ray: Ends, ruler: Ruler) -> Num:
    to_start = point_to_point, p, ray[0], ruler
    return branch(ahead(*ray, p) > 0, (point_to_line, p, ray, ruler), to_start)


def point_to_box(p: XY, box: Box, ruler: Ruler) -> Num:
    x, y = (least(greatest(n, low), high) for n, low, high in zip(p, *box))
    return point_to_point(p, (x, y), ruler)


def to_outline(shape: Outline | Corners, polygon: Outline, ruler: Ruler) -> Num:
    """From a ring of corners, which may be a segment, or another outline to the nearest edge."""
    # A comparison can skip all that is further than the reach.
    within = sum(abs(approximate(r)) for r in ruler.reach) if ruler.to_point is point_sign else inf
    return _least(point_to_segment, polygon.nearest_edges(shape, within), ruler)


def point_to_outline(p: XY, polygon: Outline, ruler: Ruler) -> Num:
    return to_outline((p,), polygon, ruler)


def line_to_outline(line: Ends, polygon: Outline, ruler: Ruler, is_ray: bool) -> Num:
    """The line misses the polygon, so it passes closest to a corner. A ray may start closer."""
    from_corner = point_to_ray if is_ray else point_to_line
    to_corner = _least(from_corner, polygon.nearest_corners(line, is_ray), ruler)
    return least(point_to_outline(line[0], polygon, ruler), to_corner) if is_ray else to_corner


@np.errstate(all="ignore")
def _least(measure: Callable[..., Num], pairs: Candidates, ruler: Ruler) -> Num:
    count, blocks = pairs
    best = np.full(1 if count is None else count, inf)
    for rows, corners, edges in blocks:
        values = measure(corners, edges, take(ruler, rows))
        np.minimum.at(best, rows, values.astype(float, copy=False))
    return best.item() if count is None else best


@np.errstate(all="ignore")
def closest_pair(a: SingleOutline, b: SingleOutline) -> Ends:
    """A point on each outline, in Fractions. Squared distances decide where floats cannot."""
    of_a, pairs = set(a.corners), []
    for _, corners, edges in a.nearest_edges(b)[1]:
        for p, edge in unbatch((corners, edges)):
            foot = point_at(edge, parameter_of(p, edge, 0, 1))
            pairs.append((rational(p), foot) if p in of_a else (foot, rational(p)))
    return min(reversed(pairs), key=lambda pair: dot(vector(*pair), vector(*pair)))
