"""Which algorithm serves which pair of shapes. Each pair is written once, and mirrored here.

The table holds cores only. A circle is its centre, with its radius added to the tolerance.
"""

from collections.abc import Callable
from functools import reduce
from operator import or_

from geomlib._engine.batches import Operand, corners_of
from geomlib.algorithms import distances, lengths, lines, polygons, rays, rectangles, segments
from geomlib.algorithms.lengths import Ruler, gap_beyond, point_to_point, sign_beyond
from geomlib.algorithms.outline import edges_of
from geomlib.exact import Num, Truth
from geomlib.exact.rows import branch, choose, least, or_else
from geomlib.shapes import Line, Point, Polygon, Ray, Rect, Segment, Shape, unsupported

MEET: dict[tuple[type[Shape], type[Shape]], Callable[..., Truth]] = {
    (Point, Point): segments.points_coincide,
    (Point, Segment): segments.point_on_segment,
    (Point, Line): lines.point_on_line,
    (Point, Ray): rays.point_on_ray,
    (Point, Rect): rectangles.point_in_box,
    (Point, Polygon): polygons.point_in_polygon,
    (Segment, Segment): segments.segments_meet,
    (Segment, Line): lines.segment_meets_line,
    (Segment, Ray): rays.segment_meets_ray,
    (Segment, Rect): segments.segment_meets_box,
    (Segment, Polygon): polygons.segment_meets_polygon,
    (Line, Line): lines.lines_meet,
    (Line, Ray): rays.line_meets_ray,
    (Line, Rect): rectangles.line_meets_box,
    (Line, Polygon): polygons.line_meets_polygon,
    (Ray, Ray): rays.rays_meet,
    (Ray, Rect): rays.ray_meets_box,
    (Ray, Polygon): rays.ray_meets_polygon,
    (Rect, Rect): rectangles.boxes_meet,
    (Rect, Polygon): polygons.box_meets_polygon,
    (Polygon, Polygon): polygons.polygons_meet,
}
FROM_POINT: dict[type[Shape], Callable[..., Num]] = {
    Point: point_to_point,
    Segment: distances.point_to_segment,
    Line: lengths.point_to_line,
    Ray: distances.point_to_ray,
    Rect: distances.point_to_box,
    Polygon: distances.point_to_outline,
}


def _in_order(a: Operand, b: Operand) -> tuple[Operand, Operand]:
    """As the table has them."""
    if (a.kind, b.kind) in MEET:
        return a, b
    if (b.kind, a.kind) in MEET:
        return b, a
    raise unsupported(a.kind, b.kind)


def _apart(a: Operand, b: Operand, ruler: Ruler) -> Num:
    """Cores that do not meet are nearest at a corner of one. A ray's only corner is its start."""
    if a.kind is Point:
        return FROM_POINT[b.kind](a.core, b.core, ruler)
    if b.kind is Polygon and a.kind._bounded:
        return distances.to_outline(a.core if a.kind is Polygon else corners_of(a), b.core, ruler)
    if b.kind is Polygon:
        return distances.line_to_outline(a.core, b.core, ruler, is_ray=a.kind is Ray)
    ways = [(one, other) for one, other in ((a, b), (b, a)) if one.kind is not Line] or [(a, b)]
    ends = [(p, to) for s, to in ways for p in corners_of(s)[: None if s.kind._bounded else 1]]
    return reduce(least, [FROM_POINT[to.kind](p, to.core, ruler) for p, to in ends])


def meet(a: Operand, b: Operand, tolerance: Num = 0) -> Truth:
    """The cores meet, or the radii and the tolerance span the distance between them."""
    a, b = _in_order(a, b)
    cores_meet = MEET[a.kind, b.kind](a.core, b.core)
    if not (reach := a.radii + b.radii + ((tolerance,) if tolerance else ())):
        return cores_meet
    return or_else(cores_meet, lambda *rows: _apart(*rows) <= 0, a, b, sign_beyond(*reach))


def distance(a: Operand, b: Operand) -> Num:
    ruler = gap_beyond(*a.radii, *b.radii)
    return branch(meet(a, b), (lambda: 0.0,), (_apart, *_in_order(a, b), ruler))


def locate(point: Operand, shape: Operand, tolerance: Num) -> Num:
    """0 within the tolerance of the boundary; otherwise 1 inside and -1 outside."""
    p, core = point.core, shape.core
    if shape.kind is Polygon:
        if not tolerance:
            return core.locate(p)
        return core.locate(p) * (distances.point_to_outline(p, core, sign_beyond(tolerance)) > 0)
    if shape.kind is Rect:
        sides = [Operand(Segment, side, ()) for side in edges_of(corners_of(shape))]
        on_a_side = reduce(or_, [meet(point, side, tolerance) for side in sides])
        return choose(on_a_side, 0, choose(meet(point, shape), 1, -1))
    met = meet(point, shape, tolerance)
    if shape.kind is Point and shape.radii:
        sign = point_to_point(p, core, sign_beyond(*shape.radii, -tolerance))
        inside = (shape.radii[0] > tolerance) & (sign < 0)
    elif shape.kind._dimension < 2 and not shape.radii:
        inside = False
    else:
        raise unsupported(Point, shape.kind)
    return choose(inside, 1, choose(met, 0, -1))
