"""What lies wholly inside a polygon: cut at the edges, and test the midpoints (chapter 9).

A piece between two neighbouring cuts is all inside or all outside, so its exact midpoint decides.
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice, pairwise

from geomlib.algorithms.distances import point_to_segment
from geomlib.algorithms.lengths import Distance
from geomlib.algorithms.lines import contact_parameters, point_at
from geomlib.algorithms.outline import Outline, SingleOutline
from geomlib.algorithms.polygons import edge_holds_point, point_in_polygon, ray_crosses_edge
from geomlib.algorithms.rectangles import grown_box, point_in_box
from geomlib.algorithms.segments import segments_meet
from geomlib.algorithms.turns import turn_between
from geomlib.exact import XY, Ends, Num, Truth

Filled = tuple[Truth, Truth, Truth]


def cuts(segment: Ends, edges: Iterable[Ends]) -> list[Num]:
    """In order: 0, 1 and the parameters between them at which the edges meet the segment."""
    places = {t for edge in edges for t in contact_parameters(segment, edge) if 0 < t < 1}
    return [0, *sorted(places), 1]


def midpoints(segment: Ends, places: Sequence[Num]) -> list[XY]:
    return [point_at(segment, Fraction(s + t, 2)) for s, t in pairwise(places)]


def polygon_covers_segment(polygon: SingleOutline, segment: Ends) -> bool:
    """Both ends are inside, and so is the midpoint of each piece between two cuts."""
    start, end = segment
    if not (point_in_polygon(start, polygon) and point_in_polygon(end, polygon)):
        return False
    [edges] = polygon.edges_met([segment])
    if not edges or start == end:
        return True
    return all(polygon.ask_each(point_in_polygon, midpoints(segment, cuts(segment, edges))))


def filled_at(middle: XY, polygon: Outline) -> Filled:
    """Whether the polygon holds a piece's midpoint, the area on one side, and that on the other.

    The ray decides the side that a small step to the right (or else up) reaches. Getting to the
    other side crosses every edge that runs along the piece.
    """
    crossings, along = polygon.count_on_ray(middle, ray_crosses_edge, edge_holds_point)
    one_side, other_side = crossings % 2 == 1, (crossings + along) % 2 == 1
    return (along > 0) | one_side, one_side, other_side


def regions(a: SingleOutline, b: SingleOutline) -> Iterator[tuple[Filled, Filled]]:
    """`filled_at` in a and in b, for each piece of edge that the two polygons make in b's box.

    Every area borders some piece, so looking to both sides of every piece visits them all.
    """
    near = a.edges_near(b.box)
    firsts = {_undirected((ring[0], ring[1])) for ring in a.rings + b.rings}
    for edges in growing_runs({_undirected(edge) for edge in near + b.edges}):
        points = []
        for edge, of_a, of_b in zip(edges, a.edges_met(edges), b.edges_met(edges), strict=True):
            if edge in firsts or not _meets_only_its_neighbours(edge, of_a, of_b):
                points += midpoints(edge, cuts(edge, of_a + of_b))
        yield from zip(a.ask_each(filled_at, points), b.ask_each(filled_at, points), strict=True)


def growing_runs(edges: Iterable[Ends]) -> Iterator[list[Ends]]:
    """One edge, then two, then four: a caller that has seen enough has paid for little more."""
    rest, length = iter(edges), 1
    while run := list(islice(rest, length)):
        yield run
        length *= 2


def _undirected(edge: Ends) -> Ends:
    return edge if edge[0] < edge[1] else (edge[1], edge[0])


def _meets_only_its_neighbours(edge: Ends, of_a: list[Ends], of_b: list[Ends]) -> bool:
    """Such an edge borders the same areas as they do, so it need not be tested."""
    met = set(map(_undirected, of_a or of_b))
    return (
        len(met) == 3
        and all(sum(end in other for other in met) == 2 for end in edge)
        and (not of_b or met == set(map(_undirected, of_b)))
    )


def polygon_covers_polygon(a: SingleOutline, b: SingleOutline) -> bool:
    """Every region that is in b is in a. The tests before that only save time."""
    if not (point_in_box(b.box[0], a.box) and point_in_box(b.box[1], a.box)):
        return False
    if not a.any_two_edges(b, segments_meet):  # so each ring is wholly inside or wholly outside
        if not all(a.ask_each(point_in_polygon, [ring[0] for ring in b.rings])):
            return False
        if not a.any_ring(b.box, point_in_polygon, b):
            return True
    elif not all(a.ask_each(point_in_polygon, b.corners)):
        return False
    return all(in_a for of_a, of_b in regions(a, b) for in_a, in_b in zip(of_a, of_b) if in_b)


def polygon_covers_disk(polygon: SingleOutline, center: XY, radius: Num) -> bool:
    """The centre is inside, and no piece of edge that borders the outside enters the disk."""

    def enters(edge: Ends) -> Truth:
        return Distance(point_to_segment, center, edge) < radius

    if not point_in_polygon(center, polygon):
        return False
    if radius <= 0:
        return True
    for edge in filter(enters, polygon.edges_near(grown_box((center, center), radius))):
        [met] = polygon.edges_met([edge])
        if sum(turn_between(edge, other) == 0 for other in met) == 1:
            return False  # no other edge runs along it, so one of its sides is outside
        places = cuts(edge, met)
        for (s, t), middle in zip(pairwise(places), midpoints(edge, places), strict=True):
            borders_outside = not all(filled_at(middle, polygon))
            if borders_outside and enters((point_at(edge, s), point_at(edge, t))):
                return False
    return True
