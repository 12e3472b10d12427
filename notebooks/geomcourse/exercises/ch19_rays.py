"""The exercises of chapter 19."""

import math
from typing import Any

from geomcourse import Checker, combinations, grid, segments
from geomcourse.checker.cases import Case
from geomlib import Line, Point, Segment, dot, intersection, intersects, orientation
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
