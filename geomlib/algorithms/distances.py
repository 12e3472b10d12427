"""How far apart two shapes are, given that they do not meet (chapter 7).

They are then closest between a corner of one and an edge of the other.
"""

from typing import Any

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
from geomlib.algorithms.outline import Corners, Outline, SingleOutline
from geomlib.algorithms.rectangles import closest_in_box
from geomlib.algorithms.turns import ahead
from geomlib.algorithms.vectors import dot, moved, projection, vector
from geomlib.exact import XY, Box, Ends, Num
from geomlib.exact.rational import rational
from geomlib.exact.rows import choose, unbatch


def point_to_segment(p: XY, segment: Ends) -> Distance:
    """Beside the segment, the distance to its line. Otherwise, the distance to the nearer end."""
    a, b = segment
    past_a, before_b = ahead(a, b, p) > 0, ahead(b, a, p) > 0
    nearer_end = choose(past_a, b, a)
    return if_else(past_a & before_b, point_to_line(p, segment), point_to_point(p, nearer_end))


def point_to_box(p: XY, box: Box) -> Distance:
    return point_to_point(p, closest_in_box(p, box))


def box_to_box(a: Box, b: Box) -> Distance:
    """Clamping any point of b into a gives a point of a that is nearest to b."""
    return point_to_box(closest_in_box(b[0], a), b)


def to_outline(shape: Outline | Corners, polygon: Outline) -> Distance:
    """From a segment, a ring of corners or another outline to the polygon's nearest edge."""

    def measure(formulas: Formulas, reach: Reach, shape: Any, polygon: Outline) -> Num:
        def one_pair(corner: XY, edge: Ends, reach: Reach) -> Num:
            return point_to_segment(corner, edge).measure(formulas, reach)

        within = reach if formulas is SIGNS else None  # a comparison can skip all that is further
        return polygon.nearest_edge(shape, one_pair, reach, within=within).value

    return Distance(measure, shape, polygon)


def point_to_outline(p: XY, polygon: Outline) -> Distance:
    return to_outline((p,), polygon)


def line_to_outline(line: Ends, polygon: Outline, is_ray: bool = False) -> Distance:
    """The line misses the polygon, so it passes closest to a corner. A ray may start closer."""
    from_corner = point_to_ray if is_ray else point_to_line

    def measure(formulas: Formulas, reach: Reach, line: Ends, polygon: Outline) -> Num:
        def one_corner(corner: XY, line: Ends, reach: Reach) -> Num:
            return from_corner(corner, line).measure(formulas, reach)

        return polygon.nearest_corner(line, one_corner, reach, is_ray=is_ray).value

    to_corner = Distance(measure, line, polygon)
    return shortest(point_to_outline(line[0], polygon), to_corner) if is_ray else to_corner


def point_to_ray(p: XY, ray: Ends) -> Distance:
    return if_else(ahead(*ray, p) > 0, point_to_line(p, ray), point_to_point(p, ray[0]))


def closest_on_segment(p: XY, segment: Ends) -> XY:
    """In Fractions."""
    start, end = map(rational, segment)
    step = vector(start, end)
    return moved(start, step, projection(vector(start, rational(p)), step))


def squared_length(pair: Ends) -> Num:
    gap = vector(*pair)
    return dot(gap, gap)


def closest_pair(a: SingleOutline, b: SingleOutline) -> Ends:
    """A point on each outline, in Fractions. Squared distances decide where floats cannot."""

    def squares(*rows: Any) -> np.ndarray:
        pairs = [(rational(p), closest_on_segment(p, edge)) for p, edge in unbatch(rows)]
        return np.array(list(map(squared_length, pairs)), object)

    _, i, j = a.nearest_edge(b, squares)
    (p, _), (q, _) = s, t = a.edges[i], b.edges[j]
    pairs = (rational(p), closest_on_segment(p, t)), (closest_on_segment(q, s), rational(q))
    return min(pairs, key=squared_length)
