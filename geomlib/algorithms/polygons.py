"""Polygons of any form: ray casting, and what follows from it edge by edge (chapter 8)."""

from geomlib.algorithms.lines import point_on_line, segment_meets_line
from geomlib.algorithms.outline import Outline
from geomlib.algorithms.rectangles import WHOLE_PLANE, bounding_box, boxes_meet, point_in_box
from geomlib.algorithms.segments import point_between, segment_meets_box, segments_meet
from geomlib.algorithms.turns import orientation
from geomlib.exact import XY, Box, Ends, Num, Truth
from geomlib.exact.rows import and_then, choose, or_else


def ray_crosses_edge(edge: Ends, p: XY) -> Truth:
    """Whether the ray from p to the right crosses the edge.

    An edge includes its lower end but not its upper one, so a ray through a vertex counts as if
    it ran just above.
    """
    (a, b), y = edge, p[1]
    side = orientation(a, b, p)
    upward = (a[1] <= y) & (y < b[1]) & (side > 0)
    downward = (b[1] <= y) & (y < a[1]) & (side < 0)
    return upward | downward


def edge_holds_point(edge: Ends, p: XY) -> Truth:
    """`point_on_segment` with the line first, since the edges near a ray often span p."""
    return and_then(point_on_line(p, edge), point_between, p, edge)


def locate_in_polygon(p: XY, polygon: Outline) -> Num:
    """0 on an edge; otherwise +1 (inside) for an odd number of crossings, -1 for an even one."""
    crossings, edges_at_p = polygon.count_on_ray(p, ray_crosses_edge, edge_holds_point)
    return choose(edges_at_p > 0, 0, choose(crossings % 2 == 1, 1, -1))


def point_in_polygon(p: XY, polygon: Outline) -> Truth:
    near = point_in_box(p, polygon.box)
    return and_then(near, lambda p, polygon: polygon.locate(p) >= 0, p, polygon)


def line_meets_polygon(line: Ends, polygon: Outline) -> Truth:
    return polygon.any_edge(WHOLE_PLANE, segment_meets_line, line, along=line)


# A connected shape that meets no edge lies wholly inside or wholly outside, so it is enough to
# test one of its points. Each function below first rules out shapes whose boxes are apart.


def segment_meets_polygon(segment: Ends, polygon: Outline) -> Truth:
    def meets_an_edge(segment: Ends, polygon: Outline) -> Truth:
        return polygon.any_edge(bounding_box(*segment), segments_meet, segment, along=segment)

    def meet(segment: Ends, polygon: Outline) -> Truth:
        return or_else(point_in_polygon(segment[0], polygon), meets_an_edge, segment, polygon)

    return and_then(boxes_meet(bounding_box(*segment), polygon.box), meet, segment, polygon)


def box_meets_polygon(box: Box, polygon: Outline) -> Truth:
    def meet(box: Box, polygon: Outline) -> Truth:
        meets_an_edge = polygon.any_edge(box, segment_meets_box, box)
        return or_else(meets_an_edge, point_in_polygon, box[0], polygon)

    return and_then(boxes_meet(box, polygon.box), meet, box, polygon)


def polygons_meet(a: Outline, b: Outline) -> Truth:
    """A ring of one has a corner in the other, or two edges meet."""

    def has_corner_in(a: Outline, b: Outline) -> Truth:
        return a.any_ring(b.box, point_in_polygon, b)

    def meet(a: Outline, b: Outline) -> Truth:
        nested = or_else(has_corner_in(a, b), has_corner_in, b, a)
        return or_else(nested, lambda a, b: a.any_two_edges(b, segments_meet), a, b)

    return and_then(boxes_meet(a.box, b.box), meet, a, b)
