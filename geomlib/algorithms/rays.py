"""Rays: what one meets, how far along it, and which way that faces (chapter 19).

A ray is a pair of points. It starts at the first, and has the parameter t = 1 at the second.
"""

from geomlib.algorithms.circles import Disk, entry_parameter
from geomlib.algorithms.lengths import line_excess
from geomlib.algorithms.lines import delta, point_on_line, segment_meets_line, xi
from geomlib.algorithms.outline import Outline
from geomlib.algorithms.rectangles import WHOLE_PLANE, line_meets_box
from geomlib.algorithms.turns import ahead, dot_product, orientation, turn_between
from geomlib.exact import XY, Box, Ends, Num, Polynomial, Truth
from geomlib.exact.rows import and_then, branch, choose, least
from geomlib.exact.values import directions, length_formula, rounded_quotients


def point_on_ray(p: XY, ray: Ends) -> Truth:
    return point_on_line(p, ray) & (ahead(*ray, p) >= 0)


def line_meets_ray(line: Ends, ray: Ends) -> Truth:
    """The ray starts on the line, or heads towards it."""
    side = orientation(*line, ray[0])
    return (side == 0) | (side * turn_between(line, ray) < 0)


def segment_meets_ray(segment: Ends, ray: Ends) -> Truth:
    """Each meets the other's line. If those are one line, an end must not be behind the ray."""

    def crossing_or_ahead(segment: Ends, ray: Ends) -> Truth:
        an_end_is_ahead = (ahead(*ray, segment[0]) >= 0) | (ahead(*ray, segment[1]) >= 0)
        return line_meets_ray(segment, ray) & ((turn_between(segment, ray) != 0) | an_end_is_ahead)

    return and_then(segment_meets_line(segment, ray), crossing_or_ahead, segment, ray)


def rays_meet(first: Ends, second: Ends) -> Truth:
    """Each meets the other's line at a crossing, or one starts on the other."""
    crossing = line_meets_ray(first, second) & line_meets_ray(second, first)
    crossing = crossing & (turn_between(first, second) != 0)
    return crossing | point_on_ray(first[0], second) | point_on_ray(second[0], first)


def same_way(first: Ends, second: Ends) -> bool:
    """Whether two single rays are parallel, and do not point opposite ways."""
    return bool(
        turn_between(first, second) == 0 and (first[0] < first[1]) == (second[0] < second[1])
    )


def ray_meets_box(ray: Ends, box: Box) -> Truth:
    """Only x, y or the ray's normal could be a separating axis."""
    shadows_meet = True
    for start, end, low, high in zip(*ray, *box):
        shadows_meet = shadows_meet & ((low <= start) | (end > start))
        shadows_meet = shadows_meet & ((high >= start) | (end < start))
    return and_then(shadows_meet, line_meets_box, ray, box)


def ray_meets_polygon(ray: Ends, polygon: Outline) -> Truth:
    """A ray that starts inside has to leave, so it too meets an edge."""
    return polygon.any_edge(WHOLE_PLANE, segment_meets_ray, ray, along=ray)


# The rest is for batches of rays that are known to meet the edge or disk, and to start outside it.


def parameter_at_edge(ray: Ends, edge: Ends) -> Num:
    """λ = ξ/δ. A ray that runs along the edge arrives at its nearer end."""

    def crossing(ray: Ends, edge: Ends) -> Num:
        return rounded_quotients(xi, delta, (*ray[0], *ray[1], *edge[0], *edge[1]))

    def nearer_end(ray: Ends, edge: Ends) -> Num:
        return least(
            *[rounded_quotients(dot_product, _squared_length, (*ray[0], *ray[1], *p)) for p in edge]
        )

    return branch(turn_between(ray, edge) != 0, (crossing, ray, edge), (nearer_end, ray, edge))


def _squared_length(ax: Num, ay: Num, bx: Num, by: Num, *_: Num) -> tuple[Num, Num]:
    return dot_product(ax, ay, bx, by, bx, by)


def parameter_at_disk(ray: Ends, disk: Disk) -> Num:
    return length_formula(entry_parameter)(*ray[0], *ray[1], *disk[0], disk[1])


# Where a ray hits a corner, several edges tie, and the one in front gives the normal. To find it,
# follow each edge away from the hit, and take the cosine of its angle with the ray. The edge with
# the least cosine runs back furthest towards the ray's start, and so hides the others.


def hit_on_edge(ray: Ends, heading: XY, edge: Ends) -> tuple[Num, XY, Num]:
    """The parameter, the unit normal that faces the ray (end on, straight back) and that cosine."""
    (ux, uy), (dx, dy), turn = directions(edge), heading, turn_between(ray, edge)
    normal = choose(turn != 0, (0 - turn * uy, 0 + turn * ux), (0 - dx, 0 - dy))
    forward = ux * dx + uy * dy
    at_start, at_end = (point_on_line(p, ray) for p in edge)
    cosine = choose(at_start, forward, choose(at_end, -forward, -abs(forward)))
    return parameter_at_edge(ray, edge), normal, choose(turn != 0, cosine, 1.0)


def hit_on_disk(ray: Ends, heading: XY, disk: Disk) -> tuple[Num, XY, Num]:
    """Likewise. The centre lies half a chord beyond the hit, and its offset to one side."""
    (dx, dy), numbers = heading, (*ray[0], *ray[1], *disk[0], disk[1])

    def over_radius(polynomial: Polynomial) -> Num:
        def radius_squared(*n: Num) -> tuple[Num, Num]:  # times |b - a|², as the polynomial is
            value = _squared_length(*n)[0] * (n[6] * n[6])
            return value, abs(value)

        return abs(rounded_quotients(polynomial, radius_squared, numbers)) ** 0.5

    side = orientation(*ray, disk[0])
    sine = choose(side != 0, side * over_radius(lambda *n: line_excess(*n[:6], n[6] - n[6])), 0.0)
    cosine = choose(side != 0, over_radius(line_excess), 1.0)
    normal = sine * dy - cosine * dx + 0.0, 0 - sine * dx - cosine * dy
    return parameter_at_disk(ray, disk), normal, -abs(sine)
