"""The exercises of chapter 20."""

import math
from typing import Any

from geomcourse import Checker, combinations, grid
from geomcourse.checker.variations import KINDS
from geomlib import Circle, Line, Point, Segment, cross, dot, intersects
from geomlib.figures import BLUE, GREEN, GREY, ORANGE, PURPLE, arrow, draw

check = Checker()

ORIGIN = Point(0, 0)
NORMALS = [Point(0, 1), Point(1, 0), Point(-1, 0), Point(0.6, 0.8), Point(-0.8, -0.6)]
# A normal of length 1 cannot be scaled or moved, so these bring their own halves and large values.
VELOCITIES = [*grid(-2, 2), Point(0.5, -1.5), Point(-3000, -1000)]


def draw_fall(ax: Any, p: Point, r: float, v: Point) -> None:
    draw(Line((0, 0), (1, 0)), color=BLUE, label="floor")
    draw(Circle(p, r), color=ORANGE)
    arrow(p, p + v, color=GREEN, label="v")


@check.exercise(
    lambda: combinations(grid(0, 5), [1, 2], grid(-3, 1), limit=300),
    given=lambda p, r, v: p.y >= r and v.y < 0,
    scene=draw_fall,
)
def time_to_floor(p: Point, r: float, v: Point) -> Any:
    return (p.y - r) / -v.y


def draw_arrival(ax: Any, v: Point, n: Point, e: Any) -> None:
    draw(Line(ORIGIN, (n.y, -n.x)), color=BLUE, label="wall")
    arrow(-v, ORIGIN, color=GREEN, label="v")
    arrow(ORIGIN, n, color=PURPLE, label="n")


@check.exercise(
    lambda: combinations(VELOCITIES, NORMALS, [0, 0.5, 1]),
    given=lambda v, n, e: dot(v, n) < 0,
    scene=draw_arrival,
    without=KINDS,
)
def bounce(v: Point, n: Point, e: Any) -> Point:
    return _rounded(cross(n, v) * Point(-n.y, n.x) - e * dot(v, n) * n)


def _rounded(v: Point) -> Point:
    """The checker allows rounding round a zero, so a zero must not come out as 1e-17."""
    return Point(round(float(v.x), 10), round(float(v.y), 10))


@check.exercise(lambda: combinations(grid(0, 2), grid(0, 4), [1, 2], limit=300))
def pull(p: Point, magnet: Point, strength: float) -> Point:
    return ORIGIN if p == magnet else (magnet - p) * (strength / math.dist(p, magnet))


def draw_pass(ax: Any, p: Point, q: Point, center: Point, reach: float) -> None:
    draw(Circle(center, reach), color=GREY)
    draw(Segment(p, q), color=ORANGE)
    draw(p, q, center, label=["p", "q", "center"])


@check.exercise(
    lambda: combinations(grid(0, 4), grid(0, 4), grid(1, 2), [1, 2], limit=300), scene=draw_pass
)
def passes(p: Point, q: Point, center: Point, reach: float) -> bool:
    return bool(intersects(Segment(p, q), Circle(center, reach)))


def draw_two_balls(ax: Any, u: Point, v: Point, n: Point) -> None:
    draw(Circle(ORIGIN, 1), Circle(2 * n, 1), color=[BLUE, ORANGE])
    arrow(ORIGIN, u, color=BLUE, label="u")
    arrow(2 * n, 2 * n + v, color=ORANGE, label="v")


@check.exercise(
    lambda: combinations(VELOCITIES, VELOCITIES, NORMALS, limit=300),
    scene=draw_two_balls,
    without=KINDS,
)
def collide(u: Point, v: Point, n: Point) -> tuple[Point, Point]:
    handed_over = max(dot(u - v, n), 0) * n
    return _rounded(u - handed_over), _rounded(v + handed_over)
