"""The exercises of chapter 3."""

import math
from fractions import Fraction
from itertools import groupby, pairwise
from typing import Any

from geomcourse import Checker, combinations, grid
from geomcourse.checker.cases import Case
from geomlib import Line, Point, Segment, distance, dot, intersects
from geomlib.figures import BLUE, arrow, draw

check = Checker()

NEAR_MISS = Point(0, 0), Point(4001, 2), Point(2000, 1)


def draw_stop(ax: Any, a: Point, b: Point, p: Point) -> None:
    draw(Segment(a, b), color=BLUE)
    draw(a, b, p, label=list("abp"))


def draw_track(ax: Any, track: list[Point]) -> None:
    for start, end in pairwise(track):
        arrow(start, end, color=BLUE)
    visits = {p: ", ".join(str(i) for i, q in enumerate(track) if q == p) for p in track}
    draw(*visits, label=list(visits.values()))


def stops() -> list[Case]:
    """A whole tiny grid, longer segments in each direction, and three that defeat any EPS."""
    origin = Point(0, 0)
    in_line = [(origin, 3 * step, k * step) for step in grid(-1, 1) for k in range(-1, 5)]
    return [
        *combinations(*[grid(0, 2)] * 3),
        *in_line,
        NEAR_MISS,
        (origin, Point(2_000_001, 2), Point(1_000_000, 1)),
        (origin, Point(6_000_000, 6_000_000), Point(1_000_000, 1_000_000)),
    ]


@check.exercise(stops, scene=draw_stop)
def is_stopover(a: Point, b: Point, p: Point) -> bool:
    return bool(intersects(p, Segment(a, b))) and p not in (a, b)


def draw_course(ax: Any, a: Point, b: Point, p: Point) -> None:
    draw(Line(a, b), color=BLUE)
    draw(a, b, p, label=list("abp"))


def near_enough(actual: Any, expected: float, a: Point, b: Point, p: Point) -> bool:
    """A height found by Pythagoras takes the root of its rounding error, so allow for that."""
    return math.isclose(actual, expected, abs_tol=1e-7 * (distance(a, p) + distance(b, p)))


@check.exercise(
    lambda: combinations(*[grid(0, 1)] * 3) + combinations(*[grid(0, 4)] * 3, limit=200),
    given=lambda a, b, p: a != b,
    accepts=near_enough,
    scene=draw_course,
)
def distance_to_line(a: Point, b: Point, p: Point) -> float:
    return float(distance(p, Line(a, b)))


@check.exercise(stops, given=lambda a, b, p: a != b, scene=draw_stop)
def progress(a: Point, b: Point, p: Point) -> Fraction | None:
    if not intersects(p, Segment(a, b)):
        return None
    return Fraction(dot(b - a, p - a)) / Fraction(dot(b - a, b - a))


@check.exercise(stops, scene=draw_stop)
def on_the_way(a: Point, b: Point, p: Point) -> bool:
    return bool(intersects(p, Segment(a, b)))


def tracks() -> list[Case]:
    """Tracks along one line pause and double back; those on a grid turn corners."""
    street = [Point(k, k) for k in range(3)]
    pools = [[street] * n for n in range(2, 6)] + [[grid(0, 2)] * n for n in (3, 4, 6)]
    a, b, p = NEAR_MISS
    speeding_up = [a, Point(1, 1), Point(3, 3)]
    gentle_turns = [[a, Point(2, 1), Point(3, 3)], [a, p, b]]
    sampled = [track for pool in pools for track in combinations(*pool, limit=250)]
    return [(list(track),) for track in [*sampled, speeding_up, *gentle_turns]]


@check.exercise(tracks, scene=draw_track)
def turning_points(track: list[Point]) -> list[Point]:
    moves = [p for p, _ in groupby(track)]
    triples = zip(moves, moves[1:], moves[2:])
    return [track[0], *(p for a, p, b in triples if not intersects(p, Segment(a, b))), track[-1]]
