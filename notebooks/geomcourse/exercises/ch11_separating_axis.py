"""The exercises of chapter 11."""

import functools
import math
from fractions import Fraction
from typing import Any

from geomcourse import Checker, combinations, grid
from geomcourse.checker.cases import Case
from geomcourse.scenes.common import Corners, draw_pair
from geomlib import (
    Circle,
    Line,
    Point,
    Polygon,
    Rect,
    Segment,
    convex_hull,
    distance,
    dot,
    intersects,
)
from geomlib.figures import arrow, draw

check = Checker()


def ring_of(*pairs: tuple[float, float]) -> list[Point]:
    return [Point(*pair) for pair in pairs]


TRIANGLE = ring_of((0, 0), (3, 1), (1, 3))
NEIGHBOUR = ring_of((3, 4), (4, -1), (6, 3))  # Only its first edge lets light past TRIANGLE.


@functools.cache
def convex_rings(low: int, high: int) -> list[list[Point]]:
    """The corners of convex polygons on a grid, in both windings and from any first corner."""
    rings = []
    for i, points in enumerate(combinations(*[grid(low, high)] * 4, limit=60)):
        if isinstance(hull := convex_hull(points), Polygon):
            ring = list(hull.vertices)[:: 1 if i % 2 else -1]
            rings.append(ring[i % 3 :] + ring[: i % 3])
    return rings


def draw_two(ax: Any, a: Corners, b: Corners) -> None:
    draw_pair(a, b)


def draw_axis(ax: Any, a: Corners, b: Corners, n: Point) -> None:
    draw_pair(a, b)
    arrow((0, 0), n, label="n")


def draw_disk(ax: Any, corners: Corners, center: Point, radius: float) -> None:
    draw_pair(corners, Circle(center, radius))
    draw(center)


def draw_shade(ax: Any, corners: Corners, n: Point, p: Point) -> None:
    draw(Polygon(corners))
    draw(p, label="p")
    arrow((0, 0), n, label="n")


@check.exercise(
    lambda: combinations(convex_rings(0, 3), grid(-2, 2), grid(-1, 4), limit=200),
    given=lambda corners, n, p: n != Point(0, 0),
    examples=[(TRIANGLE, Point(2, 1), Point(*p)) for p in [(3, -1), (4, 2), (-2, 1), (2, 3)]],
    scene=draw_shade,
)
def in_shadow(corners: Corners, n: Point, p: Point) -> bool:
    return bool(intersects(Polygon(corners), Line(p, p + Point(-n.y, n.x))))


def draw_one(ax: Any, corners: Corners) -> None:
    draw(Polygon(corners))


def rings_with_parallel_edges() -> list[Case]:
    hexagon = [Point(*p) for p in [(0, 0), (1, 0), (2, 1), (2, 2), (1, 2), (0, 1)]]
    house = [Point(*p) for p in [(0, 0), (2, 0), (2, 1), (1, 3), (0, 2)]]
    return [(ring,) for ring in (*convex_rings(0, 2), *convex_rings(0, 3), hexagon, house)]


@check.exercise(rings_with_parallel_edges, scene=draw_one)
def count_axes(corners: Corners) -> int:
    steps = [edge.end - edge.start for edge in Polygon(corners).edges]
    return len({Fraction(u.y) / Fraction(u.x) if u.x else None for u in steps})


def pairs_and_axes() -> list[Case]:
    near, far = convex_rings(0, 2), convex_rings(2, 5)
    return combinations(near, far, grid(-2, 2), limit=150) + combinations(
        far, near, grid(-2, 2), limit=150
    )


@check.exercise(
    pairs_and_axes,
    given=lambda a, b, n: n != Point(0, 0),
    examples=[(TRIANGLE, NEIGHBOUR, Point(*n)) for n in [(5, 1), (-5, -1), (1, 2)]],
    scene=draw_axis,
)
def gap_width(a: Corners, b: Corners, n: Point) -> float:
    spans = [[(dot(n, p), 0) for p in ring] for ring in (a, b)]
    return float(distance(*(Segment(min(s), max(s)) for s in spans)) / math.hypot(*n))


def close_pairs() -> list[Case]:
    pairs = combinations(convex_rings(0, 3), convex_rings(1, 4), limit=150)
    # Just one edge of each pair separates it, and that edge comes at every place in either list.
    wedge, tip = [Point(0, 0), Point(4, 0), Point(0, 4)], [Point(3, 2), Point(6, 3), Point(4, 4)]
    gem = [Point(0, 0), Point(4, -1), Point(4, 0), Point(0, 4), Point(-1, 2)]
    pairs += [(ring[i:] + ring[:i], tip) for ring in (wedge, gem) for i in range(len(ring))]
    return pairs + [(b, a) for a, b in pairs]


TELLING_PAIRS = [
    (TRIANGLE, NEIGHBOUR),  # The gap is on an edge of b.
    (TRIANGLE, ring_of((1, 4), (2, -1), (5, 3))),  # They overlap.
    (NEIGHBOUR[1:] + NEIGHBOUR[:1], TRIANGLE),  # It is on the edge that closes the ring.
    (NEIGHBOUR[::-1], TRIANGLE),  # The other shadow comes first.
    (TRIANGLE, ring_of((2, 2), (5, 3), (3, 5))),  # They touch.
    (ring_of((-1, -1), (7, 0), (1, 6)), ring_of((2, 1), (4, 1), (2, 3))),  # One holds the other.
]


@check.exercise(close_pairs, examples=TELLING_PAIRS, scene=draw_two)
def my_sat(a: Corners, b: Corners) -> bool:
    return bool(intersects(Polygon(a), Polygon(b)))


@check.exercise(close_pairs, examples=TELLING_PAIRS, scene=draw_two)
def cars_collide(a: Corners, b: Corners) -> bool:
    return my_sat(a, b)


def polygons_and_disks() -> list[Case]:
    plank = list(Rect((0, 0), (12, 1)).vertices)
    square = list(Rect((0, 0), (2, 2)).vertices)
    wedge = [Point(0, 0), Point(1, 0), Point(0, 1)]
    return [
        *combinations([wedge, wedge[::-1]], [Point(1, 4)], [3]),  # only the nearest corner will do
        *combinations(convex_rings(0, 4), grid(-1, 5), range(3), limit=350),
        (plank, Point(-3, -3), 4),  # the axis between the two middles shows no gap
        *combinations([square], [Point(5, 6), Point(-4, -3), Point(6, 6), Point(7, 1)], [4, 5]),
    ]


@check.exercise(polygons_and_disks, scene=draw_disk)
def meets_disk(corners: Corners, center: Point, radius: float) -> bool:
    return bool(intersects(Polygon(corners), Circle(center, radius)))
