"""The exercises of chapter 20."""

import math
from typing import Any

from geomcourse import Checker, combinations, grid
from geomcourse.checker.cases import Case
from geomcourse.checker.variations import KINDS
from geomcourse.scenes.ch20_bounce_and_slide import FULL_BOUNCE, SLIDE, Respond, draw_flight, flight
from geomlib import Circle, Line, Point, Polygon, Segment, cross, dot, intersects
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
    examples=[(Point(1, 7), 1, Point(1, -2))],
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
    examples=[(Point(4, -2), Point(0, 1), 0.5), (Point(1, -2), Point(0.6, 0.8), 0.5)],
    without=KINDS,
)
def bounce(v: Point, n: Point, e: Any) -> Point:
    return _rounded(cross(n, v) * Point(-n.y, n.x) - e * dot(v, n) * n)


def _rounded(v: Point, digits: int = 10) -> Point:
    """The checker allows rounding round a zero, so a zero must not come out as 1e-17."""
    return Point(round(float(v.x), digits), round(float(v.y), digits))


FLOOR = [Segment((-2, 0), (10, 0))]
RAMP = [Segment((-2, 0), (4, 0)), Segment((4, 0), (12, 6))]
WEDGE = [Segment((0, 0), (12, 0)), Segment((12, 0), (0, 5))]
CORRIDOR = [*FLOOR, Segment((10, 5), (-2, 5))]
BLOCK = list(Polygon([(4, -3), (4, 0), (7, 0), (7, -3)]).edges)
ROOM = list(Polygon([(0, 0), (7, 0), (11, 3), (9, 8), (0, 7)]).edges)


def throws() -> list[Case]:
    """The odd velocities keep impacts off the frame's end, where rounding would decide."""
    starts = [Point(3, 1), Point(2, 4), Point(7, 4)]
    velocities = [4 * step + Point(0.375, -0.625) for step in grid(-2, 2)]
    return combinations(starts, [1], velocities, [ROOM], [SLIDE, FULL_BOUNCE], limit=40)


def draw_throw(
    ax: Any, p: Point, r: float, v: Point, walls: list[Segment], respond: Respond
) -> None:
    path, _ = flight(p, r, v, walls, respond)
    draw(*walls, color=BLUE, linewidth=3)
    draw(Circle(p, r), color=GREY)
    arrow(p, p + v, color=GREY, dashed=True, label="v")
    draw_flight(path, r)
    draw(Circle(path[-1], r), color=ORANGE, label="should end here")


def _ends_alike(actual: Any, expected: tuple[Point, Point], *case: Any) -> bool:
    p, v = actual
    return max(math.dist(p, expected[0]), math.dist(v, expected[1])) < 1e-5


@check.exercise(
    throws,
    accepts=_ends_alike,
    scene=draw_throw,
    examples=[
        (Point(0, 2), 1, Point(4, 1), FLOOR, SLIDE),  # nothing in the way
        (Point(0, 5), 1, Point(4, -2), FLOOR, SLIDE),  # the floor is too far for this frame
        (Point(0, 3), 1, Point(6, -4), FLOOR, FULL_BOUNCE),
        (Point(0, 2), 1, Point(8, -4), FLOOR, SLIDE),
        (Point(0, 1), 1, Point(4, -2), FLOOR, SLIDE),  # resting
        (Point(0, 1), 1, Point(3, 2), FLOOR, SLIDE),  # jumping off
        (Point(0, 1), 1, Point(8, 0), RAMP, SLIDE),  # the floor must not hide the ramp
        (Point(0, 3), 1, Point(8, -7), CORRIDOR, FULL_BOUNCE),  # a third hit would be too late
        (Point(0, 0.5), 1, Point(6, 0), BLOCK, FULL_BOUNCE),  # a corner
        (Point(2, 2), 1, Point(9, -2), WEDGE, SLIDE),
    ],
)
def my_move(
    p: Point, r: float, v: Point, walls: list[Segment], respond: Respond
) -> tuple[Point, Point]:
    path, velocity = flight(p, r, v, walls, respond)
    return _rounded(path[-1], 6), _rounded(velocity, 6)


@check.exercise(
    lambda: combinations(grid(0, 2), grid(0, 4), [1, 2], limit=300),
    examples=[(Point(1, 1), Point(4, 5), 2)],
)
def pull(p: Point, magnet: Point, strength: float) -> Point:
    return ORIGIN if p == magnet else (magnet - p) * (strength / math.dist(p, magnet))


def draw_pass(ax: Any, p: Point, q: Point, center: Point, reach: float) -> None:
    draw(Circle(center, reach), color=GREY)
    draw(Segment(p, q), color=ORANGE)
    draw(p, q, center, label=["p", "q", "center"])


@check.exercise(
    lambda: combinations(grid(0, 4), grid(0, 4), grid(1, 2), [1, 2], limit=300),
    scene=draw_pass,
    examples=[(Point(0, 0), Point(6, 2), Point(3, 1.5), 1)],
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
