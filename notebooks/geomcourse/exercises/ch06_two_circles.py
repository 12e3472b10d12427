"""The exercises of chapter 6."""

import math
from typing import Any

from geomcourse import Checker, combinations, grid
from geomcourse.checker.cases import Case
from geomlib import (
    Circle,
    Point,
    Relation,
    covers,
    cross,
    distance,
    dot,
    intersects,
    orientation,
    relation,
)
from geomlib.figures import BLUE, GREEN, ORANGE, draw

check = Checker()


def circle_pairs() -> list[Case]:
    firsts = [Circle(center, r) for center in [(0, 0), (1, 2)] for r in (1, 2, 3, 5)]
    return combinations(firsts, [Circle(o, r) for o in grid(0, 4) for r in (1, 2, 3)])


def pairs_and_a_near_miss() -> list[Case]:
    """The last pair's distance, as a float, rounds to the sum of its radii."""
    return [*circle_pairs(), (Circle((0, 0), 10**8), Circle((2 * 10**8, 1), 10**8))]


BIG = Circle((0, 0), 3)
# Separate, crossing, nested, and the two tangents.
EXAMPLES = [
    (BIG, Circle(center, r))
    for center, r in [((6, 2), 2), ((4, 1), 2), ((1, 1), 1), ((4, 3), 2), ((2, 0), 1)]
]
SMALL_ONE_FIRST = [(b, a) for a, b in EXAMPLES[2:]]


@check.exercise(circle_pairs, examples=[*EXAMPLES, *SMALL_ONE_FIRST, (BIG, BIG)])
def my_relate(a: Circle, b: Circle) -> Relation:
    return relation(a, b)


@check.exercise(pairs_and_a_near_miss, examples=EXAMPLES)
def circles_meet(a: Circle, b: Circle) -> bool:
    return bool(intersects(a, b))


@check.exercise(lambda: [(b.center, a) for a, b in circle_pairs() if b.radius == 1])
def reach_needed(lamp: Point, island: Circle) -> float:
    return float(distance(lamp, island.center)) + float(island.radius)


@check.exercise(circle_pairs, examples=EXAMPLES)
def gap(a: Circle, b: Circle) -> float:
    return float(distance(a, b))


@check.exercise(circle_pairs, examples=[*EXAMPLES, *SMALL_ONE_FIRST])
def holds(a: Circle, b: Circle) -> bool:
    return bool(covers(a, b))


def readings() -> list[Case]:
    """Three beacons round a boat, each a whole distance from it."""
    steps = [(1, 0), (0, 2), (-2, 0), (0, -1), (3, 4), (-4, 3), (4, -3), (-5, -12)]
    return [
        tuple(Circle(boat + step, round(math.hypot(*step))) for step in three)
        for boat, *three in combinations(grid(0, 2), steps, steps, steps, limit=300)
    ]


def draw_readings(ax: Any, *circles: Circle) -> None:
    colors = [BLUE, ORANGE, GREEN]
    draw(*circles, color=colors, fill=False)
    draw(*(circle.center for circle in circles), color=colors, label=list("abc"), marker="^")


@check.exercise(
    readings,
    given=lambda a, b, c: orientation(a.center, b.center, c.center) != 0,
    scene=draw_readings,
)
def find_boat(a: Circle, b: Circle, c: Circle) -> Point:
    """Where two common chords cross, which needs no square root."""
    u, v = b.center - a.center, c.center - a.center
    along_u, along_v = (dot(w, w) + a.radius**2 - k.radius**2 for w, k in [(u, b), (v, c)])
    x, y = along_u * v - along_v * u
    step: Point = Point(y, -x) / (2 * cross(u, v))
    return a.center + step
