"""The exercises of chapter 21."""

import math
from typing import Any

from geomcourse import Checker, combinations, grid
from geomcourse.checker.cases import Case, extent
from geomcourse.checker.matching import ROUNDING, matches
from geomcourse.scenes import ch21_gjk as scenes
from geomcourse.scenes.common import ORIGIN, draw_pair, middle
from geomlib import (
    Circle,
    Point,
    Polygon,
    Segment,
    closest_points,
    convex_hull,
    distance,
    dot,
    intersects,
    time_of_impact,
)
from geomlib.figures import BLUE, GREEN, INK, ORANGE, arrow, draw

check = Checker()

ROCK, ROVER = list(scenes.ROCK.vertices), list(scenes.ROVER.vertices)
OUTLINES = [
    [(0, 0)],
    [(0, 0), (2, 1)],
    [(0, 2), (0, 0)],
    [(0, 0), (3, 0), (1, 2)],
    [(2, 2), (2, 0), (0, 0), (0, 2)],
    [(1, 0), (3, 1), (3, 3), (1, 4), (0, 2)],
]


def shapes(*offsets: Point) -> list[list[Point]]:
    return [[offset + p for p in outline] for outline in OUTLINES for offset in offsets]


def pairs_and_vectors(limit: int) -> list[Case]:
    return combinations(shapes(Point(2, 2)), shapes(*grid(0, 6)), grid(-4, 4), limit=limit)


def draw_disk(ax: Any, disk: Circle, d: Point) -> None:
    draw(disk, color=BLUE)
    arrow(disk.center, disk.center + d, color=INK, label="d")


def draw_direction(ax: Any, a: list[Point], b: list[Point], d: Point) -> None:
    draw_pair(a, b)
    arrow(ORIGIN, d, color=INK, label="d")


def draw_move(ax: Any, a: list[Point], b: list[Point], move: Point) -> None:
    draw_pair(a, b)
    start = middle(Polygon(b)) if len(b) > 2 else b[0]
    arrow(start, start + move, color=INK)
    draw(convex_hull([q + move for q in b]), color=ORANGE, dashed=True, fill=False)


def draw_ball(ax: Any, a: list[Point], ball: Circle) -> None:
    draw(convex_hull(a), color=BLUE, label="a")
    draw(ball, color=ORANGE, label="ball")


def disks(centers: list[Point]) -> list[Circle]:
    return [Circle(center, radius) for center in centers for radius in (1, 2, 3)]


@check.exercise(
    lambda: combinations(disks(grid(0, 2)), grid(-3, 4), limit=300),
    given=lambda disk, d: d != ORIGIN,
    scene=draw_disk,
    examples=[(Circle((2, 1), 2), Point(3, 4))],
)
def disk_support(disk: Circle, d: Point) -> Point:
    return disk.center + d * (disk.radius / math.hypot(d.x, d.y))


def _is_as_far(actual: Any, expected: Point, a: list[Point], b: list[Point], d: Point) -> bool:
    """Where corners tie, any of them is right."""
    tied = [p - q for p in a for q in b if dot(d, p - q) == dot(d, expected)]
    return any(matches(corner, actual, extent((a, b))) for corner in tied)


@check.exercise(
    lambda: pairs_and_vectors(200),
    given=lambda a, b, d: d != ORIGIN,
    accepts=_is_as_far,
    scene=draw_direction,
    examples=[(ROCK, ROVER, Point(3, 1))],
)
def far_corner(a: list[Point], b: list[Point], d: Point) -> Point:
    return max((p - q for p in a for q in b), key=lambda w: dot(d, w))


def draw_gap(ax: Any, a: list[Point], b: list[Point]) -> None:
    draw_pair(a, b)
    if pair := my_gjk(a, b):
        draw(Segment(*pair), color=GREEN, dashed=True)


def _is_as_close(actual: Any, expected: Any, a: list[Point], b: list[Point]) -> bool:
    """Between parallel edges, many pairs are closest."""
    if actual is None or expected is None:
        return actual is expected
    on_a, on_b = (Point(*p) for p in actual)
    misses = [distance(on_a, convex_hull(a)), distance(on_b, convex_hull(b))]
    misses.append(abs(math.dist(on_a, on_b) - math.dist(*expected)))
    return bool(max(misses) <= ROUNDING * extent((a, b)))


def _box(x: float, y: float, right: float, top: float) -> list[Point]:
    return [Point(x, y), Point(right, y), Point(right, top), Point(x, top)]


@check.exercise(
    lambda: combinations(shapes(Point(2, 2)), shapes(*grid(0, 5)), limit=70),
    accepts=_is_as_close,
    scene=draw_gap,
    examples=[
        *((ROCK, [q + step for q in ROVER]) for step in [(0, 0), (-4, -3), (-2, -2), (2, -3)]),
        (_box(0, 0, 3, 2), _box(1, 4, 5, 6)),
        (_box(0, 0, 6, 5), _box(2, 2, 3, 3)),
        ([Point(0.1, 0.8), Point(0.7, 0.2)], [ORIGIN]),  # These two need exact arithmetic.
        (_box(1.3, 0.5, 2.3, 1.5), _box(1.5, 0.5, 2.5, 1.5)),
    ],
)
def my_gjk(a: list[Point], b: list[Point]) -> tuple[Point, Point] | None:
    hulls = convex_hull(a), convex_hull(b)
    return None if intersects(*hulls) else closest_points(*hulls)


@check.exercise(
    lambda: combinations(shapes(Point(2, 2)), disks(grid(0, 8)), limit=80),
    given=lambda a, ball: not intersects(convex_hull(a), ball),
    scene=draw_ball,
    examples=[(ROCK, Circle((7, 6), 2))],
)
def nearest_on_ball(a: list[Point], ball: Circle) -> Point:
    return closest_points(convex_hull(a), ball)[1]


@check.exercise(
    lambda: pairs_and_vectors(60), scene=draw_move, examples=[(ROCK, ROVER, Point(-9, 1))]
)
def passing_distance(a: list[Point], b: list[Point], move: Point) -> float:
    return float(distance(convex_hull(a), convex_hull([*b, *(q + move for q in b)])))


@check.exercise(
    lambda: pairs_and_vectors(100),
    scene=draw_move,
    without=["halves"],
    examples=[(ROCK, ROVER, Point(-3, -1))],
)
def first_touch(a: list[Point], b: list[Point], velocity: Point) -> Any:
    return time_of_impact(convex_hull(a), convex_hull(b), velocity)
