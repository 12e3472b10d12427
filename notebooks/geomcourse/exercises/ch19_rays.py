"""The exercises of chapter 19."""

import math
from fractions import Fraction
from typing import Any

from geomcourse import Checker, combinations, grid, segments
from geomcourse.checker.cases import Case, extent
from geomcourse.checker.matching import matches
from geomlib import (
    Line,
    Point,
    Ray,
    Segment,
    cross,
    dot,
    intersection,
    intersects,
    orientation,
)
from geomlib.figures import BLUE, GREEN, GREY, arrow, draw

check = Checker()

FLOOR = Line((0, 0), (1, 0))


def walls_on(low: int, high: int) -> list[Segment]:
    return [wall for wall in segments(low, high) if wall.start != wall.end]


def side(wall: Segment, p: Point) -> int:
    return int(orientation(wall.start, wall.end, p))


def draw_step(ax: Any, u: Point, lam: Any) -> None:
    draw(Segment((0, 0), lam * u), color=GREY, dashed=True)
    arrow((0, 0), u, label="u")


@check.exercise(
    lambda: combinations(grid(-2, 4), [0, 1, 2, 0.5]),
    given=lambda u, lam: u != Point(0, 0),
    scene=draw_step,
)
def hit_distance(u: Point, lam: Any) -> float:
    return math.hypot(*(lam * u))


def _exact(p: Point) -> Point:
    return Point(Fraction(p.x), Fraction(p.y))


def _hits(start: Point, u: Point, walls: list[Segment]) -> list[tuple[Any, Segment]]:
    start, u = _exact(start), _exact(u)
    return [
        (float(dot(point - start, u) / dot(u, u)), wall)
        for wall in walls
        if cross(u, _exact(wall.end) - _exact(wall.start)) != 0
        for point in intersection(Ray(start, start + u), wall, exact=True)
        if isinstance(point, Point)
    ]


def is_a_first_hit(
    actual: Any, expected: Any, start: Point, u: Point, walls: list[Segment]
) -> bool:
    """Any wall will do that is hit at the least λ, or within rounding of it."""
    if expected is None:
        return actual is None
    scale = extent((start, u, walls))
    lam, wall = actual
    point = _exact(start) + expected[0] * _exact(u)
    is_there = intersects(point, wall, tolerance=1e-12 * scale)
    return wall in walls and bool(is_there) and matches(expected[0], lam, scale)


def draw_cast(ax: Any, start: Point, u: Point, walls: list[Segment]) -> None:
    draw(Ray(start, start + u), color=GREY, dashed=True, linewidth=1)
    draw(*walls, color=BLUE, label=[f"walls[{i}]" for i in range(len(walls))])
    arrow(start, start + u, color=GREEN, label="u")
    draw(start, label="start")


def casts() -> list[Case]:
    pairs = [list(pair) for pair in combinations(walls_on(0, 4), walls_on(0, 4), limit=100)]
    choices = [[], *[[wall] for wall in walls_on(1, 2)], *pairs]
    return combinations(grid(0, 3), grid(-1, 2), choices, limit=250)


NEAR, FAR = Segment((5, 1), (5, 5)), Segment((8, 2), (6, 6))
CORNER = [Segment((4.5, 0.2), (4.1, 3.3)), Segment((4.1, 3.3), (0.6, 3.4))]


@check.exercise(
    casts,
    given=lambda start, u, walls: u != Point(0, 0),
    examples=[
        *[
            (Point(1, 1), Point(2, 1), walls)
            for walls in (
                [NEAR],
                [FAR, NEAR],
                [NEAR, FAR],
                [Segment((3, 3), (2, 5)), FAR],  # The ray passes one end of a wall,
                [Segment((2, 5), (3, 3)), FAR],  # and then the other.
                [Segment((0, -1), (-1, 2)), NEAR],
                [Segment((2, 3), (6, 5)), FAR],
                [Segment((5, 3), (6, 1)), FAR],
                [Segment((6, 1), (5, 3)), FAR],
            )
        ],
        # In floats, μ puts each of these rays past the ends of both walls.
        (Point(0.1, 1.2), Point(4.0, 2.1), CORNER),
        (Point(0.3, 0.7), Point(3.8, 2.6), CORNER),
    ],
    accepts=is_a_first_hit,
    scene=draw_cast,
)
def my_first_hit(start: Point, u: Point, walls: list[Segment]) -> tuple[Any, Segment] | None:
    return min(_hits(start, u, walls), key=lambda hit: hit[0], default=None)


def draw_ray_and_wall(ax: Any, u: Point, wall: Segment) -> None:
    draw(wall, color=BLUE, label="wall")
    middle = (wall.start + wall.end) / 2
    arrow(middle - u, middle, color=GREEN, label="u")


@check.exercise(
    lambda: combinations(grid(-2, 2), walls_on(0, 3), limit=200),
    given=lambda u, wall: side(wall, wall.start + u) != 0,
    scene=draw_ray_and_wall,
)
def facing_normal(u: Point, wall: Segment) -> Point:
    v = wall.end - wall.start
    return Point(v.y, -v.x) * (side(wall, wall.start + u) / math.hypot(*v))


def draw_lamp_over_floor(ax: Any, lamp: Point, wall: Segment) -> None:
    draw(FLOOR, color=GREY, label="floor")
    draw(wall, color=BLUE, label="wall")
    draw(lamp, label="lamp")


def crossing(a: Point, b: Point, line: Line) -> Any:
    return intersection(Line(a, b), line)[0]


@check.exercise(
    lambda: combinations(grid(2, 5), walls_on(0, 3), limit=250),
    given=lambda lamp, wall: all(0 <= end.y < lamp.y for end in (wall.start, wall.end)),
    scene=draw_lamp_over_floor,
)
def shadow_on_floor(lamp: Point, wall: Segment) -> tuple[Any, Any]:
    low, high = sorted(crossing(lamp, end, FLOOR).x for end in (wall.start, wall.end))
    return low, high


def sightings() -> list[Case]:
    pairs = [list(pair) for pair in combinations(walls_on(0, 3), walls_on(0, 3), limit=60)]
    choices = [[], *[[wall] for wall in walls_on(1, 2)], *pairs]
    return combinations(grid(0, 3), grid(0, 3), choices, limit=500)


@check.exercise(
    sightings,
    given=lambda guard, thief, walls: guard != thief and all(side(w, guard) != 0 for w in walls),
    examples=[(Point(1, 1), Point(3, 2), [wall]) for wall in (NEAR, Segment((2, 0), (2, 3)))],
)
def can_see(guard: Point, thief: Point, walls: list[Segment]) -> bool:
    return not any(intersects(Segment(guard, thief), wall) for wall in walls)


@check.exercise(
    lambda: combinations(grid(0, 3), grid(0, 3), walls_on(0, 3), limit=500),
    given=lambda laser, sensor, mirror: side(mirror, laser) * side(mirror, sensor) > 0,
)
def bank_shot(laser: Point, sensor: Point, mirror: Segment) -> Any:
    v = mirror.end - mirror.start
    foot = mirror.start + v * dot(v, sensor - mirror.start) / dot(v, v)
    met = intersection(Segment(laser, 2 * foot - sensor), mirror)
    return met[0] if met else None
