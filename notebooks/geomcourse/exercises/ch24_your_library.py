"""The problems of the mixed review."""

import random
from collections.abc import Callable
from itertools import combinations as pairs_of
from typing import Any

from geomcourse import Checker, combinations, grid
from geomcourse.checker.cases import Case
from geomcourse.scenes import ch24_your_library as scenes
from geomlib import (
    Circle,
    Line,
    Location,
    Point,
    Polygon,
    area,
    convex_hull,
    covers,
    intersects,
    locate,
    orientation,
)

check = Checker()


def drawn(make: Callable[[random.Random], Case], count: int = 150) -> Callable[[], list[Case]]:
    """The same random cases every time."""
    return lambda: [make(random.Random(seed)) for seed in range(count)]


def spots(rng: random.Random, count: int, size: int = 6) -> list[Point]:
    return [Point(rng.randint(0, size), rng.randint(0, size)) for _ in range(count)]


POSTS = Point(2, 4), Point(6, 5)
SHOTS = [
    ((3, 1), (5, 7)),  # scores
    ((5, 1), (8, 7)),  # goes wide
    ((3, 1), (4, 3)),  # falls short
    ((5, 7), (3, 1)),  # comes from behind
    ((4, 1), (7, 7)),  # hits a post
    ((3, 1), (4, 4.5)),  # stops on the line
]


@check.exercise(
    lambda: combinations(*[grid(0, 3)] * 4, limit=700),
    given=lambda before, after, left, right: left != right,
    examples=[(Point(*before), Point(*after), *POSTS) for before, after in SHOTS],
    scene=scenes.shot,
)
def is_goal(before: Point, after: Point, left: Point, right: Point) -> bool:
    goes_in = orientation(left, right, before) < 0 < orientation(left, right, after)
    return bool(
        goes_in and orientation(before, after, right) < 0 < orientation(before, after, left)
    )


def table(rng: random.Random) -> Case:
    start, target, *others = spots(rng, rng.randint(2, 5), size=12)
    return Circle(start, rng.randint(1, 2)), target, [Circle(p, rng.randint(1, 3)) for p in others]


@check.exercise(
    drawn(table, 300),
    given=lambda ball, target, others: not any(intersects(ball, other) for other in others),
    examples=[
        (Circle((0, 0), 1), Point(8, 0), [Circle((4, 4), 1), Circle(center, radius)])
        for center, radius in [((4, -3), 1), ((4, -2.5), 2), ((12, 0), 1), ((4, -2), 1)]
    ],
    scene=scenes.rolling,
)
def rolls_clear(ball: Circle, target: Point, others: list[Circle]) -> bool:
    return not scenes.touched(ball, target, others)


def estate(rng: random.Random) -> Case:
    fences = [fence for fence in scenes.FENCES if rng.random() < 0.7]
    a, b = (Point(rng.randint(0, 18), rng.randint(0, 10)) for _ in "ab")
    return a, b, fences


@check.exercise(
    drawn(estate, 500),
    given=lambda a, b, fences: all(
        locate(p, fence) != Location.BOUNDARY for p in (a, b) for fence in fences
    ),
    examples=[
        (Point(*a), Point(*b), scenes.FENCES)
        for a, b in [((4, 5), (16, 5)), ((0, 5), (11, 5)), ((4, 5), (8, 5)), ((13, 5), (4, 5))]
    ],
    scene=scenes.estate,
)
def fences_to_climb(a: Point, b: Point, fences: list[Polygon]) -> int:
    return sum(bool(covers(fence, a) != covers(fence, b)) for fence in fences)


def flocks(rng: random.Random) -> Case:
    shift = Point(rng.randint(-2, 2), rng.randint(-2, 2))
    sheep, goats = (spots(rng, rng.randint(1, 5), size=4) for _ in range(2))
    return sheep, [p + shift for p in goats]


@check.exercise(
    drawn(flocks, 200),
    examples=[
        (scenes.SHEEP, scenes.GOATS),
        (scenes.SHEEP, [*scenes.GOATS, Point(2, 3)]),
        (scenes.SHEEP, [Point(0, 0), Point(9, 6)]),
        (scenes.SHEEP, [Point(2, 3)]),
    ],
    scene=scenes.flocks,
)
def can_fence_off(sheep: list[Point], goats: list[Point]) -> bool:
    return not intersects(convex_hull(sheep), convex_hull(goats))


def farm(rng: random.Random) -> Case:
    return convex_hull(spots(rng, 5, size=8)), *spots(rng, 2, size=8)


def is_near_enough(actual: Any, expected: float, field: Polygon, a: Point, b: Point) -> bool:
    return bool(abs(actual - expected) <= 1e-6 * area(field))


@check.exercise(
    drawn(farm, 50),
    given=lambda field, a, b: isinstance(field, Polygon) and a != b,
    accepts=is_near_enough,
    examples=[(scenes.FIELD, Point(2, 2), b) for b in [Point(6, 4), Point(3, 2), Point(2, -6)]],
    scene=scenes.wells,
)
def area_served(field: Polygon, a: Point, b: Point) -> float:
    return float(sum(area(part) for part in scenes.nearer_part(field, a, b)))


def corridor(rng: random.Random) -> Case:
    width = rng.randint(4, 9)
    sensors = [
        Circle((rng.randint(0, 8), rng.randint(0, width)), rng.choice([1, 1, 2, 2, 3]))
        for _ in range(rng.randint(0, 6))
    ]
    return *scenes.walls(width), sensors


def sensors_at(*centers: tuple[int, int]) -> Case:
    return *scenes.walls(12), [Circle(center, 2) for center in centers]


@check.exercise(
    drawn(corridor),
    examples=[
        sensors_at((0, 1), (5, 4), (0, 8), (5, 11)),  # a zigzag leads through
        sensors_at((4, 8), (2, 11), (0, 1), (2, 4), (5, 5)),  # a chain, listed out of order
        sensors_at((0, 2), (0, 6), (0, 10)),  # a chain that only touches
        sensors_at((0, 11), (0, 8), (3, 6), (6, 8), (9, 7), (10, 4), (10, 1)),  # it doubles back
    ],
    scene=scenes.corridor,
)
def can_sneak_past(south: Line, north: Line, sensors: list[Circle]) -> bool:
    group = {shape: {shape} for shape in [south, north, *sensors]}
    for first, second in pairs_of(group, 2):
        if intersects(first, second):
            joined = group[first] | group[second]
            group |= dict.fromkeys(joined, joined)
    return north not in group[south]
