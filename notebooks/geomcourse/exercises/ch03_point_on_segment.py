"""The exercises of chapter 3."""

import math
from fractions import Fraction
from itertools import groupby, pairwise
from typing import Any

from geomcourse import Checker, combinations, grid
from geomcourse.checker.cases import Case
from geomlib import Circle, Line, Point, Segment, distance, dot, intersects
from geomlib.figures import BLUE, GREEN, RED, arrow, draw

check = Checker()

NEAR_MISS = Point(0, 0), Point(4001, 2), Point(2000, 1)
# Beside a segment, in line but past either end, and on it.
AROUND = [(Point(0, 0), Point(4, 4), Point(*p)) for p in [(1, 3), (6, 6), (-1, -1), (1, 1)]]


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


def draw_legs(ax: Any, first: float, second: float) -> None:
    start, turn = Point(0, 0), Point(first, 0)
    draw(Circle(turn, second), color=GREEN, fill=False, dashed=True, label="where it can end")
    arrow(start, turn, color=BLUE, label="first")
    arrow(turn, turn + Point(0.6, 0.8) * second, color=GREEN, label="second")
    draw(start, label="start")


@check.exercise(
    lambda: combinations(range(6), range(6)), examples=[(5, 2), (2, 5)], scene=draw_legs
)
def distance_range(first: float, second: float) -> tuple[float, float]:
    return abs(first - second), first + second


def draw_trip(ax: Any, a: Point, b: Point, p: Point) -> None:
    draw(Segment(a, p), Segment(p, b), color=RED, dashed=True, linewidth=1.6)
    draw_stop(ax, a, b, p)


def same_detour(actual: Any, expected: float, a: Point, b: Point, p: Point) -> bool:
    """A small detour is a difference of large lengths, so its rounding error is theirs."""
    return math.isclose(actual, expected, abs_tol=1e-12 * (distance(a, p) + distance(p, b)))


@check.exercise(
    stops,
    examples=[(Point(1, 1), Point(9, 1), Point(*p)) for p in [(5, 4), (11, 1), (3, 1)]] + AROUND,
    accepts=same_detour,
    scene=draw_trip,
)
def my_detour(a: Point, b: Point, p: Point) -> float:
    if intersects(p, Segment(a, b)):
        return 0
    return float(distance(a, p) + distance(p, b) - distance(a, b))


def small_map() -> list[Case]:
    """Hits whose detours round either way, and misses that are ever narrower."""
    origin = Point(0, 0)
    steps = [Point(1, 1), Point(2, 1), Point(1, 3)]
    hits = [(origin, n * step, k * step) for step in steps for n in (7, 33) for k in range(n + 1)]
    misses = [(origin, Point(2 * n - 1, 2 * n - 3), Point(n, n - 1)) for n in range(2, 51)]
    return [*combinations(*[grid(0, 2)] * 3, limit=200), *hits, *misses]


@check.exercise(
    small_map, examples=AROUND, without=["halves", "negatives", "large"], scene=draw_trip
)
def costs_nothing(a: Point, b: Point, p: Point) -> bool:
    return bool(intersects(p, Segment(a, b)))


@check.exercise(stops, examples=AROUND, scene=draw_stop)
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
    examples=[(Point(0, 0), Point(4, 3), Point(*p)) for p in [(1, 7), (5, 0)]],
    accepts=near_enough,
    scene=draw_course,
)
def distance_to_line(a: Point, b: Point, p: Point) -> float:
    return float(distance(p, Line(a, b)))


@check.exercise(stops, given=lambda a, b, p: a != b, examples=AROUND, scene=draw_stop)
def progress(a: Point, b: Point, p: Point) -> Fraction | None:
    if not intersects(p, Segment(a, b)):
        return None
    return Fraction(dot(b - a, p - a)) / Fraction(dot(b - a, b - a))


@check.exercise(stops, examples=[(Point(1, 0), Point(1, 2), Point(1, 4))], scene=draw_stop)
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


@check.exercise(
    tracks,
    examples=[([Point(0, 0), Point(1, 1), Point(3, 3), Point(4, 2), Point(5, 1)],)],
    scene=draw_track,
)
def turning_points(track: list[Point]) -> list[Point]:
    moves = [p for p, _ in groupby(track)]
    triples = zip(moves, moves[1:], moves[2:])
    return [track[0], *(p for a, p, b in triples if not intersects(p, Segment(a, b))), track[-1]]
