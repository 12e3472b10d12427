"""What lies wholly inside a polygon: cut edges wherever they are met, and test the midpoints.

Between two neighbouring cuts nothing changes, so the exact midpoint speaks for the whole piece.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from geomlib.bulk.outlines import SingleOutline
from geomlib.exact import XY, Ends, Truth
from geomlib.lines import contact_parameters, point_at
from geomlib.nearness import COMPARE, point_to_segment
from geomlib.polygons import TOUCH, cast_ray, point_in_polygon
from geomlib.predicates import Reach, total_sign
from geomlib.rectangles import point_in_box
from geomlib.segments import segments_meet


def cuts(segments: Sequence[Ends], *polygons: SingleOutline) -> list[list[Fraction]]:
    """For each segment, in order: 0, 1 and the parameters between them where an edge meets it."""
    found = [{Fraction(0), Fraction(1)} for _ in segments]
    for polygon in polygons:
        for i, j in polygon.contacts(segments, segments_meet):
            places = contact_parameters(segments[i], polygon.edges[j])
            found[i].update(t for t in places if 0 < t < 1)
    return [sorted(places) for places in found]


def midpoints(segment: Ends, places: Sequence[Fraction]) -> list[XY]:
    return [point_at(segment, (s + t) / 2) for s, t in pairwise(places)]


def polygon_covers_segment(polygon: SingleOutline, segment: Ends) -> bool:
    """Cut at the crossings, sort, and test the midpoints."""
    if not all(point_in_polygon(end, polygon) for end in segment):
        return False
    if segment[0] == segment[1]:
        return True
    [places] = cuts([segment], polygon)
    return all(polygon.ask_each(point_in_polygon, midpoints(segment, places)))


def filled_sides(score: int) -> tuple[bool, bool]:
    """From `cast_ray` at a piece's midpoint: whether each side of the piece is filled.

    The ray speaks for the side that a small step to the right (or else up) reaches. Getting to
    the other side crosses every edge that runs along the piece.
    """
    edges_along, crossings = divmod(score, TOUCH)
    return crossings % 2 == 1, (crossings + edges_along) % 2 == 1


def regions(a: SingleOutline, b: SingleOutline) -> Iterator[tuple[bool, bool]]:
    """(in a, in b) for each piece of edge and each area that the two polygons make in b's box.

    Every area borders some piece, so looking to both sides of every piece visits them all.
    """
    edges = list({(min(edge), max(edge)) for edge in a.edges_in(b.box) + b.edges})
    pieces = zip(edges, cuts(edges, a, b), strict=True)
    points = [point for edge, places in pieces for point in midpoints(edge, places)]
    for in_a, in_b in zip(a.ask_each(cast_ray, points), b.ask_each(cast_ray, points), strict=True):
        yield in_a >= TOUCH or in_a % 2 == 1, in_b >= TOUCH or in_b % 2 == 1
        yield from zip(filled_sides(in_a), filled_sides(in_b), strict=True)


def polygon_covers_polygon(a: SingleOutline, b: SingleOutline) -> bool:
    if not all(point_in_box(corner, a.box) for corner in b.box):
        return False
    if not all(a.ask_each(point_in_polygon, [start for start, _ in b.edges])):
        return False
    apart = not any(a.contacts(b.edges, segments_meet))
    if apart and not any(b.ask_each(point_in_polygon, a.anchors(b.box))):
        return True  # a's outline stays clear of b, so b's vertices speak for all of it
    return all(in_a for in_a, in_b in regions(a, b) if in_b)


def polygon_covers_disk(polygon: SingleOutline, center: XY, radius: Reach) -> bool:
    """The centre is inside, and no piece of edge that borders the outside enters the disk."""

    def enters(edge: Ends) -> Truth:
        return point_to_segment(center, edge, radius, COMPARE) < 0

    if not point_in_polygon(center, polygon):
        return False
    if total_sign(*radius) <= 0:
        return True
    for edge in polygon.edges_where(enters):
        [places] = cuts([edge], polygon)
        for (s, t), middle in zip(pairwise(places), midpoints(edge, places), strict=True):
            borders_outside = not all(filled_sides(cast_ray(middle, polygon)))
            if borders_outside and enters((point_at(edge, s), point_at(edge, t))):
                return False
    return True
