"""Circles: how one lies relative to another or to a polygon, and where its rim is met."""

from fractions import Fraction
from typing import TypeAlias

from geomlib.answers import Relation
from geomlib.bulk.single_outline import SingleOutline
from geomlib.containment import polygon_covers_disk
from geomlib.convexity import true_corners
from geomlib.exact import XY, Ends, Num, Truth
from geomlib.exact.rational import rational, surd, surd_sign
from geomlib.layout import edges_of
from geomlib.lines import parameter_of, point_at
from geomlib.nearness import COMPARE, point_to_segment
from geomlib.polygon_nearness import point_to_polygon
from geomlib.polygons import point_in_polygon
from geomlib.predicates import Reach, compare_point_distance, total_sign
from geomlib.separation import dot, vector

Disk: TypeAlias = tuple[XY, Num]


def within(p: XY, q: XY, reach: Reach) -> Truth:
    """distance ≤ reach. Squares lose the sign, so a negative reach is dealt with first."""
    return total_sign(*reach) >= 0 and compare_point_distance(p, q, reach) <= 0


def at_least(p: XY, q: XY, reach: Reach) -> Truth:
    """distance ≥ reach"""
    return total_sign(*reach) <= 0 or compare_point_distance(p, q, reach) >= 0


def relate_circles(first: Disk, second: Disk, tolerance: Num) -> Relation:
    """Walk down the number line of distances, past R + r and then R - r."""
    (p, r1), (q, r2) = first, second
    big, small = max(r1, r2), min(r1, r2)
    if not within(p, q, (big, small, tolerance)):
        return Relation.SEPARATE
    if within(p, q, (small, -big, tolerance)):
        return Relation.IDENTICAL
    if at_least(p, q, (big, small, -tolerance)):
        return Relation.TANGENT_OUTSIDE
    if not within(p, q, (big, -small, tolerance)):
        return Relation.CROSSING
    if at_least(p, q, (big, -small, -tolerance)):
        return Relation.TANGENT_INSIDE
    return Relation.NESTED


def relate_circle_to_polygon(disk: Disk, polygon: SingleOutline, tolerance: Num) -> Relation:
    """The corners say whether the circle holds the polygon; the edges say the rest."""
    center, radius = disk
    outer, inner = (radius, tolerance), (radius, -tolerance)
    rings = [true_corners(ring) for ring in polygon.rings]
    corners = [corner for ring in rings for corner in ring]
    if all(within(corner, center, outer) for corner in corners):
        on_rim = all(at_least(corner, center, inner) for corner in corners)
        return Relation.CIRCUMCIRCLE if on_rim else Relation.POLYGON_INSIDE
    if polygon_covers_disk(polygon, center, inner):
        sides = (side for ring in rings for side in edges_of(ring))
        touches_all = all(point_to_segment(center, side, outer, COMPARE) <= 0 for side in sides)
        return Relation.INCIRCLE if touches_all and radius > 0 else Relation.CIRCLE_INSIDE
    if point_in_polygon(center, polygon):
        return Relation.CROSSING
    if point_to_polygon(center, polygon, outer, COMPARE) > 0:
        return Relation.SEPARATE
    enters = radius > tolerance and point_to_polygon(center, polygon, inner, COMPARE) < 0
    return Relation.CROSSING if enters else Relation.TOUCHING


def points_either_side(middle: XY, direction: XY, square: Fraction) -> list[XY]:
    """middle ∓ direction·√square: two points, one, or none."""
    signs = (-1, 1) if square > 0 else (0,) if square == 0 else ()
    (x, y), (dx, dy) = middle, direction
    return [(surd(x, sign * dx, square), surd(y, sign * dy, square)) for sign in signs]


def rim_on_line(disk: Disk, line: Ends, bounded: bool) -> list[XY]:
    """Half a chord each way from the foot of the centre. If bounded, only where 0 ≤ t ≤ 1."""
    center, radius = disk
    t = parameter_of(center, line)
    foot, direction = point_at(line, t), vector(*line)
    drop = vector(center, foot)
    square = (Fraction(radius) ** 2 - dot(drop, drop)) / dot(direction, direction)
    points = points_either_side(foot, direction, square)
    return [
        point
        for sign, point in zip((-1, 1), points, strict=False)
        if not bounded or surd_sign(t, sign, square) >= 0 >= surd_sign(t - 1, sign, square)
    ]


def rim_on_rim(first: Disk, second: Disk) -> list[XY]:
    """The common chord is square to the line of centres, a fraction t of the way along it."""
    (p, r1), (q, r2) = first, second
    if p == q:
        if r1 == r2 != 0:
            raise ValueError(
                "the circles are identical, so their rims share every point; "
                "test for Relation.IDENTICAL first"
            )
        return [rational(p)] if r1 == r2 else []
    dx, dy = between = vector(p, q)
    d2, r1, r2 = dot(between, between), Fraction(r1), Fraction(r2)
    t = (d2 + r1**2 - r2**2) / (2 * d2)
    return points_either_side(point_at((p, q), t), (-dy, dx), r1**2 / d2 - t**2)


def rim_on_outline(disk: Disk, polygon: SingleOutline) -> list[XY]:
    """Edge by edge. A point that two edges share, such as a vertex, is given once."""
    center, radius = disk
    near = polygon.edges_where(lambda edge: point_to_segment(center, edge, (radius,), COMPARE) <= 0)
    points: list[XY] = []
    seen: set[XY] = set()
    for edge in near:
        # Rounding may make one edge's two points equal, but they remain two crossings.
        found = [point for point in rim_on_line(disk, edge, bounded=True) if point not in seen]
        points += found
        seen.update(found)
    return points
