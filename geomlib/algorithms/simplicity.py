"""Whether a polygon's rings are free of crossings, and its holes lie inside and apart."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate, chain

from geomlib.algorithms.containment import (
    cuts,
    growing_runs,
    midpoints,
    polygon_covers_polygon,
    regions,
)
from geomlib.algorithms.lines import contact_parameters, point_at, point_on_line
from geomlib.algorithms.outline import Outline, SingleOutline
from geomlib.algorithms.polygons import edge_holds_point, point_in_polygon, ray_crosses_edge
from geomlib.algorithms.turns import orientation
from geomlib.exact import XY, Ends, Num, Truth
from geomlib.exact.rational import approximate, signed_area


def find_fault(polygon: SingleOutline, may_touch: bool = False) -> str | None:
    """Why the polygon is not simple, and where; None if it is simple.

    With `may_touch`, its edges may also touch and run along each other, as a spike's two sides
    do. What is left is a true crossing, after which the area is not clear.
    """
    rings, ring_ends = polygon.ring_outlines(), list(accumulate(map(len, polygon.rings)))
    touched: dict[int, dict[Ends, Ends]] = {}  # in each ring, edges and one that each touches
    neighbours: set[tuple[int, int]] = set()  # rings that touch
    for i, j in polygon.self_contacts():
        s, t = polygon.edges[i], polygon.edges[j]
        first, second = bisect(ring_ends, i), bisect(ring_ends, j)
        if first == second:
            if _cross(s, t):
                return f"its outline crosses itself at {_place(s, t)}"
            if not may_touch:
                return f"its outline touches itself at {_place(s, t)}"
            touched.setdefault(first, {}).update({s: t, t: s})
        elif not may_touch and _overlap(s, t):
            return f"two of its rings run along each other at {_place(s, t)}"
        elif (first, second) not in neighbours:
            neighbours.add((first, second))
            if fault := _fault_between(rings, first, second):
                return fault
    # An edge that folds back on its neighbour touches a third one, unless all are neighbours.
    for ring in () if may_touch else polygon.rings:
        if len(ring) == 3 and orientation(*ring) == 0:
            return f"its outline folds back on itself at {_as_text(min(ring))}"
    for position, contacts in touched.items():
        if fault := _winding_fault(rings[position], contacts):
            return fault
    return _stray_hole(polygon, rings, neighbours)


def _fault_between(rings: Sequence[SingleOutline], first: int, second: int) -> str | None:
    """For two rings that touch. The outer ring is ring 0."""
    a, b = rings[first], rings[second]
    if first == 0:
        wrong = not polygon_covers_polygon(a, b)
    else:  # holes may share a piece of edge, but not the area to either side of it
        wrong = any((in_a[1] and in_b[1]) or (in_a[2] and in_b[2]) for in_a, in_b in regions(a, b))
    return _misplaced(rings, first, second) if wrong else None


def _stray_hole(
    polygon: SingleOutline, rings: Sequence[SingleOutline], neighbours: set[tuple[int, int]]
) -> str | None:
    """Of two rings that do not touch, one corner tells whether one lies in the other."""
    if len(rings) == 1:
        return None
    corners = [ring[0] for ring in polygon.rings]
    for outer, inner in chain([(0, list(range(1, len(rings))))], polygon.holes_in_boxes()):
        answers = rings[outer].ask_each(point_in_polygon, [corners[i] for i in inner])
        for i, inside in zip(inner, answers, strict=True):
            if inside != (outer == 0) and (min(outer, i), max(outer, i)) not in neighbours:
                return _misplaced(rings, outer, i)
    return None


def _misplaced(rings: Sequence[SingleOutline], other: int, hole: int) -> str:
    fault = f"overlaps holes[{other - 1}]" if other else "is not inside the outer ring"
    return f"holes[{hole - 1}], from {_as_text(rings[hole].rings[0][0])}, {fault}"


def _winding_fault(ring: SingleOutline, contacts: dict[Ends, Ends]) -> str | None:
    """A ring that only touches itself goes round each area once, always the same way, or never.

    Every area borders an edge that touches another, so only those edges are looked at.
    """
    allowed = {0, 1 if signed_area(ring.rings[0]) > 0 else -1}
    for edges in growing_runs(contacts):
        middles = {
            middle: edge
            for edge, met in zip(edges, ring.edges_met(edges), strict=True)
            for middle in midpoints(edge, cuts(edge, met))
        }
        for edge, both in zip(middles.values(), ring.ask_each(windings_at, list(middles))):
            if not allowed.issuperset(both):
                return f"its outline crosses itself near {_place(edge, contacts[edge])}"
    return None


def windings_at(middle: XY, ring: Outline) -> tuple[Num, Num]:
    """How often the ring goes counter-clockwise round each side of a piece, as in `filled_at`."""

    def rises(edge: Ends) -> Truth:
        """Or else runs left, so that the side which the ray does not decide is on its left."""
        (ax, ay), (bx, by) = edge
        return (ay < by) | ((ay == by) & (ax > bx))

    crossings, rising, along, rising_along = ring.count_on_ray(
        middle,
        ray_crosses_edge,
        lambda edge, p: ray_crosses_edge(edge, p) & rises(edge),
        edge_holds_point,
        lambda edge, p: edge_holds_point(edge, p) & rises(edge),
    )
    one_side = 2 * rising - crossings
    return one_side, one_side + 2 * rising_along - along


def _cross(s: Ends, t: Ends) -> bool:
    """Whether two edges that meet do so away from all four ends."""
    return not any(point_on_line(p, line) for ends, line in ((s, t), (t, s)) for p in ends)


def _overlap(s: Ends, t: Ends) -> bool:
    """Whether two edges share more than a point. Collinear points sort along their line."""
    return max(min(s), min(t)) < min(max(s), max(t)) and all(point_on_line(p, s) for p in t)


def _place(s: Ends, t: Ends) -> str:
    return _as_text(point_at(s, max(min(contact_parameters(s, t)), 0)))


def _as_text(point: XY) -> str:
    return f"({approximate(point[0]):.15g}, {approximate(point[1]):.15g})"
