"""The exercises of chapter 1."""

import math
from fractions import Fraction
from typing import Any

from geomcourse import Checker, combinations, grid
from geomcourse.checker.cases import Case
from geomlib import Line, Point, Segment, ccw, convex_hull, cross, dot, intersects
from geomlib.figures import BLUE, arrow, draw

check = Checker()

A, B = Point(1, 1), Point(3, 2)
# Left, right, behind, beyond, between the ends, and at each end.
AROUND = [(A, B, Point(*p)) for p in [(2, 3), (3, 0), (-1, 0), (5, 3), (2, 1.5), (3, 2), (1, 1)]]
TRIANGLES = [(A, Point(6, 2), Point(3, 5)), (A, Point(3, 5), Point(6, 2))]


def draw_triangle(ax: Any, *points: Point) -> None:
    draw(convex_hull(points[:3]), color=BLUE)
    draw(*points, label=list("abcp"[: len(points)]))


def draw_river(ax: Any, a: Point, b: Point, p: Point, q: Point) -> None:
    draw(Line(a, b), color=BLUE)
    draw(a, b, p, q, label=list("abpq"))


def draw_robot(ax: Any, a: Point, b: Point, p: Point) -> None:
    arrow(a, b, color=BLUE)
    draw(a, b, p, label=list("abp"))


@check.exercise(
    lambda: combinations(grid(-1, 1), grid(-1, 1), [0, 1, 2, -1, 0.5, 0.25]),
    examples=[(A, Point(5, 3), t) for t in (0.5, 0.25, 2, -1)],
)
def point_along(a: Point, b: Point, t: float) -> Point:
    return (1 - t) * a + t * b


@check.exercise(
    lambda: combinations(*[grid(-1, 1)] * 3),
    given=lambda a, b, p: a != b,
    examples=[*AROUND[:5], (A, B, Point(0, 3))],
    scene=draw_robot,
)
def is_ahead(a: Point, b: Point, p: Point) -> bool:
    return bool(dot(b - a, p - a) > 0)


@check.exercise(
    lambda: combinations(*[grid(0, 2)] * 3),
    examples=[*AROUND, (A, A, Point(4, 3))],
    scene=draw_robot,
)
def my_ccw(a: Point, b: Point, p: Point) -> int:
    return int(ccw(a, b, p))


def near_enough(actual: Any, expected: Fraction, *corners: Point) -> bool:
    """Heron's formula takes the root of its rounding error, so a flat triangle gets some area."""
    a, b, c = corners
    return math.isclose(actual, expected, abs_tol=1e-6 * (dot(b - a, b - a) + dot(c - a, c - a)))


@check.exercise(
    lambda: combinations(*[grid(0, 1)] * 3) + combinations(*[grid(-2, 3)] * 3, limit=400),
    examples=TRIANGLES,
    accepts=near_enough,
    scene=draw_triangle,
)
def triangle_area(a: Point, b: Point, c: Point) -> Fraction:
    return abs(Fraction(cross(b - a, c - a))) / 2


@check.exercise(
    lambda: combinations(*[grid(0, 1)] * 4) + combinations(*[grid(-1, 2)] * 4, limit=800),
    given=lambda a, b, p, q: a != b,
    examples=[
        (A, B, Point(*p), Point(*q))
        for p, q in [((2, 3), (4, 4)), ((2, 3), (3, 0)), ((5, 1), (3, 0)), ((-1, 0), (5, 3))]
    ],
    scene=draw_river,
)
def same_bank(a: Point, b: Point, p: Point, q: Point) -> bool:
    return not intersects(Line(a, b), Segment(p, q))


def triangles_and_points() -> list[Case]:
    """Crowded grids give flat triangles; only roomy ones have points strictly inside."""
    corners = [4 * corner for corner in grid(0, 1)]
    return [
        *combinations(*[grid(0, 1)] * 4),
        *combinations(*[grid(0, 2)] * 4, limit=400),
        *combinations(corners, corners, corners, grid(0, 4), limit=400),
    ]


@check.exercise(
    triangles_and_points,
    examples=[(*corners, Point(*p)) for p in [(3, 3), (6, 4), (2, 3)] for corners in TRIANGLES],
    scene=draw_triangle,
)
def in_triangle(a: Point, b: Point, c: Point, p: Point) -> bool:
    return bool(intersects(p, convex_hull([a, b, c])))
