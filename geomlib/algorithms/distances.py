"""How far apart two shapes are, given that they do not meet (chapter 7).

They are then closest between a corner of one and an edge of the other.
"""

from collections.abc import Callable
from math import inf

import numpy as np

from geomlib.algorithms.lengths import (
    SIGNS,
    Distance,
    Formulas,
    Reach,
    if_else,
    point_to_line,
    point_to_point,
    shortest,
)
from geomlib.algorithms.lines import parameter_of, point_at
from geomlib.algorithms.outline import Candidates, Corners, Outline, SingleOutline
from geomlib.algorithms.turns import ahead
from geomlib.algorithms.vectors import dot, vector
from geomlib.exact import XY, Box, Ends, Num
from geomlib.exact.rational import approximate, rational
from geomlib.exact.rows import choose, greatest, least, take, unbatch


def point_to_segment(p: XY, segment: Ends) -> Distance:
    """Beside the segment, the distance to its line. Otherwise, the distance to the nearer end."""
    a, b = segment
    past_a, before_b = ahead(a, b, p) > 0, ahead(b, a, p) > 0
    nearer_end = choose(past_a, b, a)
    return if_else(past_a & before_b, point_to_line(p, segment), point_to_point(p, nearer_end))


def point_to_box(p: XY, box: Box) -> Distance:
    (x, y), ((left, bottom), (right, top)) = p, box
    return point_to_point(p, (least(greatest(x, left), right), least(greatest(y, bottom), top)))


def to_outline(shape: Outline | Corners, polygon: Outline) -> Distance:
    """From a point, a segment, a ring of corners or another outline to the nearest edge."""

    def measure(formulas: Formulas, reach: Reach, shape: Outline, polygon: Outline) -> Num:
        # A comparison can skip all that is further than the reach.
        within = sum([abs(approximate(r)) for r in reach]) if formulas is SIGNS else inf
        return _least(point_to_segment, polygon.nearest_edges(shape, within), formulas, reach)

    return Distance(measure, shape, polygon)


def point_to_outline(p: XY, polygon: Outline) -> Distance:
    return to_outline((p,), polygon)


def line_to_outline(line: Ends, polygon: Outline, is_ray: bool) -> Distance:
    """The line misses the polygon, so it passes closest to a corner. A ray may start closer."""
    from_corner = point_to_ray if is_ray else point_to_line

    def measure(formulas: Formulas, reach: Reach, line: Ends, polygon: Outline) -> Num:
        return _least(from_corner, polygon.nearest_corners(line, is_ray), formulas, reach)

    to_corner = Distance(measure, line, polygon)
    return shortest(point_to_outline(line[0], polygon), to_corner) if is_ray else to_corner


@np.errstate(all="ignore")
def _least(
    between: Callable[[XY, Ends], Distance], pairs: Candidates, formulas: Formulas, reach: Reach
) -> Num:
    count, blocks = pairs
    best = np.full(1 if count is None else count, inf)
    for rows, corners, edges in blocks:
        values = between(corners, edges).measure(formulas, take(reach, rows))
        np.minimum.at(best, rows, values.astype(float, copy=False))
    return best.item() if count is None else best


def point_to_ray(p: XY, ray: Ends) -> Distance:
    return if_else(ahead(*ray, p) > 0, point_to_line(p, ray), point_to_point(p, ray[0]))


@np.errstate(all="ignore")
def closest_pair(a: SingleOutline, b: SingleOutline) -> Ends:
    """A point on each outline, in Fractions. Squared distances decide where floats cannot."""
    of_a, pairs = set(a.corners), []
    for _, corners, edges in a.nearest_edges(b)[1]:
        for p, edge in unbatch((corners, edges)):
            foot = point_at(edge, parameter_of(p, edge, 0, 1))
            pairs.append((rational(p), foot) if p in of_a else (foot, rational(p)))
    return min(reversed(pairs), key=lambda pair: dot(vector(*pair), vector(*pair)))
