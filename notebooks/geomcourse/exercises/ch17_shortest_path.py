"""The exercises of chapter 17. Their answers come from brute force, not the lesson's search."""

import functools
import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any

import numpy as np

from geomcourse import Checker, combinations, grid
from geomcourse.checker.cases import Case
from geomcourse.checker.matching import matches
from geomcourse.scenes.ch17_shortest_path import GALLERY, ROOM, Route
from geomlib import Point, Polygon, Segment, covers, distance, dot, is_simple
from geomlib.figures import GREEN, ORANGE, draw, legend, num

check = Checker()

ELBOW = Polygon([(0, 0), (4, 0), (4, 2), (2, 2), (2, 4), (0, 4)])
PILLAR = Polygon([(0, 0), (6, 0), (6, 6), (0, 6)], [[(2, 5), (2, 2), (4, 2)]])
SLANTED = Polygon([(0, 0), (6, 0), (6, 1), (3, 2), (6, 4), (0, 6)])
TWO_PILLARS = Polygon(PILLAR.vertices, [*PILLAR.holes, [(3, 5), (4, 4), (4, 5)]])


@functools.lru_cache(maxsize=4096)
def _leg(plan: Polygon, p: Point, q: Point) -> float:
    return math.dist(p, q) if covers(plan, Segment(p, q)) else math.inf


def walking_distances(plan: Polygon, start: Point) -> dict[Point, float]:
    """To every vertex, jutting or not: allow one more leg at a time, until no more can help."""
    points = [start, *(edge.start for edge in plan.edges)]
    legs = np.array([[_leg(plan, p, q) for q in points[1:]] for p in points])
    best = legs[0]
    for _ in points:
        best = (best[:, None] + legs[1:]).min(axis=0)
    return dict(zip(points, [0.0, *best.tolist()]))


def draw_bend(ax: Any, a: Point, q: Point, b: Point) -> None:
    draw(Segment(a, q), Segment(q, b), color=ORANGE)
    draw(Segment(a, b), color=GREEN, dashed=True)
    draw(a, q, b, label=list("aqb"))


@check.exercise(lambda: combinations(*[grid(0, 3)] * 3, limit=200), scene=draw_bend)
def saving(a: Point, q: Point, b: Point) -> float:
    if covers(Segment(a, b), q):
        return 0  # The roots would leave a rounding error, which a learner's need not match.
    return math.dist(a, q) + math.dist(q, b) - math.dist(a, b)


def settled_nodes() -> list[Case]:
    cases = combinations(*[grid(0, 4)] * 4, *[(0, 1, 2.5, 4, 3000)] * 3, (1, 2, 3), limit=200)
    return [([a, b, c][:count], lengths[:count], q) for a, b, c, q, *lengths, count in cases]


def draw_offers(ax: Any, points: Sequence[Point], lengths: Sequence[float], q: Point) -> None:
    draw([Segment(p, q) for p in points], color=ORANGE, dashed=True)
    draw(*points, q, label=[*map(num, lengths), "q"])


@check.exercise(settled_nodes, scene=draw_offers)
def best_offer(points: Sequence[Point], lengths: Sequence[float], q: Point) -> float:
    return min(length + math.dist(p, q) for p, length in zip(points, lengths))


def routes() -> list[Case]:
    stops = [Point(x, y) for x, y in [(0, 0), (4, 0), (2, 2), (0, 4), (4, 2), (2, 4), (3, 3)]]
    lists = [combinations(*[stops] * count, limit=60) for count in (1, 2, 3, 4)]
    return [(ELBOW, list(route)) for some in lists for route in some]


def draw_route(ax: Any, plan: Polygon, route: Sequence[Point]) -> None:
    draw(plan)
    draw([Segment(p, q) for p, q in pairwise(route)], color=ORANGE, linewidth=3)
    draw(route, label=[str(i) for i in range(len(route))])


@check.exercise(routes, scene=draw_route)
def route_length(plan: Polygon, route: Sequence[Point]) -> float | None:
    length = sum(_leg(plan, p, q) for p, q in pairwise([route[0], *route]))
    return length if length < math.inf else None


def journeys() -> list[Case]:
    west, east = [Point(1, y) for y in (2, 3, 4)], [Point(x, y) for x in (4, 5) for y in (2, 3, 4)]
    return [
        *combinations([ELBOW], *[[Point(1, 1), Point(4, 1), Point(1, 4)]] * 2),
        *combinations([PILLAR], west, east),
        *combinations([PILLAR], east, west),
        (TWO_PILLARS, Point(1, 3), Point(5, 3)),  # The goal does better than its first two offers.
    ]


def draw_journey(ax: Any, plan: Polygon, start: Point, goal: Point) -> None:
    draw(plan)
    if route := my_shortest_route(plan, start, goal):
        draw([Segment(p, q) for p, q in pairwise(route)], color=GREEN, dashed=True)
        legend({"a shortest route": GREEN})
    draw(start, goal, label=["start", "goal"])


@check.exercise(
    journeys,
    given=lambda plan, start, goal: start != goal,
    scene=draw_journey,
)
def walking_distance(plan: Polygon, start: Point, goal: Point) -> float:
    return min(far + _leg(plan, p, goal) for p, far in walking_distances(plan, start).items())


def is_as_short(
    actual: Any, expected: Route | None, plan: Polygon, start: Point, goal: Point
) -> bool:
    if expected is None:
        return actual is None
    route = [Point(*p) for p in actual]
    length, shortest = route_length(plan, route), route_length(plan, expected)
    return (route[0], route[-1]) == (start, goal) and matches(shortest, length)


def trips() -> list[Case]:
    spots = [Point(1, 1), Point(0, 4), Point(2, 2), Point(4, 1), Point(3, 3), Point(5, 5)]
    return combinations([ELBOW, SLANTED, TWO_PILLARS], spots, spots, limit=30)


@check.exercise(
    trips,
    given=lambda plan, start, goal: bool(covers(plan, start)),
    examples=[
        (ELBOW, Point(4, 1), Point(1, 4)),
        (ROOM, Point(1, 3), Point(11, 3)),  # The goal's first offer is not its best.
        (ROOM, Point(1, 3), Point(9, 7)),
        (ROOM, Point(11, 3), Point(1, 3)),
        (TWO_PILLARS, Point(1, 3), Point(5, 3)),
        (ROOM, Point(1, 3), Point(3, 7)),
        (ROOM, Point(1, 3), Point(5, 2)),
        (GALLERY, Point(1, 8), Point(15, 4)),
    ],
    accepts=is_as_short,
    scene=draw_journey,
)
def my_shortest_route(plan: Polygon, start: Point, goal: Point) -> Route | None:
    if not covers(plan, goal):
        return None
    far, route = walking_distances(plan, start), [goal]
    while route[0] != start:
        earlier = [p for p in far if p not in route]
        route.insert(0, min(earlier, key=lambda p: far[p] + _leg(plan, p, route[0])))
    return route


def escapes() -> list[Case]:
    starts = [2 * p + (1, 1) for p in grid(0, 2)]
    slanted_doors = [Segment((6, 4), (0, 6)), Segment((6, 1), (3, 2))]
    return [
        *combinations([ELBOW], starts, [Segment((0, 0), (4, 0)), Segment((0, 4), (2, 4))]),
        (ELBOW, Point(1, 0), Segment((0, 0), (4, 0))),
        *combinations([PILLAR], starts, [Segment((6, 1), (6, 6)), Segment((6, 3), (6, 4))]),
        *combinations([SLANTED], starts, slanted_doors),
    ]


def draw_escape(ax: Any, plan: Polygon, start: Point, door: Segment) -> None:
    draw(plan)
    draw(door, color=GREEN, linewidth=6, label="door")
    draw(start, label="start")


@check.exercise(
    escapes,
    given=lambda plan, start, door: (
        door.start != door.end and all([is_simple(plan), covers(plan, start), covers(plan, door)])
    ),
    scene=draw_escape,
)
def escape_distance(plan: Polygon, start: Point, door: Segment) -> float:
    a, b = (Point(Fraction(end.x), Fraction(end.y)) for end in (door.start, door.end))
    lengths = []
    for p, far in walking_distances(plan, start).items():
        along = dot(Point(Fraction(p.x), Fraction(p.y)) - a, b - a)
        t = min(max(Fraction(along) / dot(b - a, b - a), Fraction(0)), Fraction(1))
        if _leg(plan, p, a + t * (b - a)) < math.inf:
            lengths.append(far + distance(p, door))
    return float(min(lengths))
