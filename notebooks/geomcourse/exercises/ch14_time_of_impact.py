"""The exercises of chapter 14."""

import math
from typing import Any

from geomcourse import Checker, combinations, grid
from geomcourse.checker.cases import Case
from geomcourse.exercises.ch11_separating_axis import convex_rings, ring_of
from geomcourse.scenes.common import Corners, draw_pair
from geomlib import Circle, Line, Point, Polygon, crossings, dot, intersects, time_of_impact
from geomlib.figures import GREEN, ORANGE, PURPLE, arrow, draw

check = Checker()
WEDGE = ring_of((0, 0), (4, 0), (0, 4))
BLOCK = ring_of((6, 3), (7, 3), (7, 4), (6, 4))


def draw_two_moving(ax: Any, a: Corners, u: Point, b: Corners, v: Point) -> None:
    draw_moving(ax, a, b, v)
    arrow(a[0], a[0] + u, color=PURPLE, label="u")


def draw_moving(ax: Any, a: Corners | Circle, b: Corners | Circle, v: Point) -> None:
    draw_pair(a, b)
    start = b.center if isinstance(b, Circle) else b[0]
    arrow(start, start + v, color=GREEN, label="v")


def draw_sliding(ax: Any, corners: Corners, n: Point, v: Point, t: float) -> None:
    draw(Polygon(corners))
    arrow((0, 0), n, label="n")
    arrow(corners[0], corners[0] + v, color=GREEN, label="v")


@check.exercise(
    lambda: combinations(convex_rings(0, 2), grid(-1, 2), grid(-2, 1), [0, 1, 2, 0.5], limit=150),
    given=lambda corners, n, v, t: n != Point(0, 0),
    examples=[(WEDGE, Point(2, 1), Point(-3, 1), 2)],
    scene=draw_sliding,
)
def shadow_at(corners: Corners, n: Point, v: Point, t: float) -> tuple[float, float]:
    places = [dot(n, p + t * v) for p in corners]
    return float(min(places)), float(max(places))


@check.exercise(
    lambda: combinations(convex_rings(0, 3), convex_rings(1, 4), grid(-2, 2), limit=100),
    given=lambda a, b, v: v != Point(0, 0) and bool(intersects(Polygon(a), Polygon(b))),
    scene=draw_moving,
)
def parting_time(a: Corners, b: Corners, v: Point) -> Any:
    # Play the flight backwards, from a time by which b has certainly left.
    late = math.ceil(max(dot(v, p - q) for p in a for q in b) / dot(v, v))
    back: Any = time_of_impact(Polygon(a), Polygon([q + late * v for q in b]), -v)
    return late - back


def draw_flight(ax: Any, a: Corners, b: Corners, v: Point) -> None:
    draw_moving(ax, a, b, v)
    if time := my_impact(a, b, v):
        draw(Polygon([q + time * v for q in b]), color=ORANGE, fill=False, dashed=True)


@check.exercise(
    lambda: combinations(convex_rings(0, 3), convex_rings(2, 5), grid(-3, 1), limit=70),
    examples=[
        (WEDGE, BLOCK, Point(-3, -1)),
        (BLOCK, WEDGE, Point(3, 1)),  # The last gap to close is on a normal of b.
        (WEDGE, BLOCK, Point(-2, -5)),  # A near miss: each axis has a window, but they share none.
        (WEDGE, BLOCK, Point(3, 1)),  # They met in the past.
        (WEDGE, BLOCK, Point(-2, 0)),  # One shadow stands still, and overlaps.
        (WEDGE, [q + (0, 2) for q in BLOCK], Point(-2, 0)),  # It stands still, and has a gap.
        (WEDGE, BLOCK, Point(-1, -2)),  # A graze.
        (WEDGE, [q + (0, 1) for q in BLOCK], Point(-2, 0)),  # It stands still, and touches.
        (WEDGE, [q - (5, 2) for q in BLOCK], Point(2, 1)),  # They overlap already.
        (WEDGE, [q - (4, 1) for q in BLOCK], Point(1, 1)),  # They touch, and b is leaving.
        (WEDGE, BLOCK, Point(0, 0)),
        (WEDGE, [q - (5, 2) for q in BLOCK], Point(0, 0)),
    ],
    scene=draw_flight,
)
def my_impact(a: Corners, b: Corners, v: Point) -> Any:
    return time_of_impact(Polygon(a), Polygon(b), v)


def journeys() -> list[Case]:
    wedge = [Point(0, 0), Point(2, 0), Point(0, 2)]
    others = [[p + (x, 0) for p in wedge] for x in (1, 2, 3)]  # overlapping, touching, apart
    velocities = [Point(0, 0), Point(1, 0)]
    return combinations([wedge], velocities, others, velocities) + combinations(
        convex_rings(0, 2), grid(-1, 2), convex_rings(2, 5), grid(-2, 1), limit=120
    )


@check.exercise(
    journeys, examples=[(WEDGE, Point(1, 1), BLOCK, Point(-2, 0))], scene=draw_two_moving
)
def meeting_time(a: Corners, u: Point, b: Corners, v: Point) -> Any:
    return my_impact(a, b, v - u)


def short_flights() -> list[Case]:
    box = [Point(0, 0), Point(1, 0), Point(1, 1), Point(0, 1)]
    beside, corner = ([p + step for p in box] for step in [(2, 0), (2, 1)])
    return [
        *combinations(
            [box], [beside, corner], [Point(x, y) for x in (-4, -2, -1, 1) for y in (0, 2)]
        ),
        *combinations(convex_rings(0, 2), convex_rings(2, 5), grid(-6, 1), limit=120),
    ]


@check.exercise(short_flights, scene=draw_moving)
def hits_this_frame(a: Corners, b: Corners, v: Point) -> bool:
    time = my_impact(a, b, v)
    return time is not None and bool(time <= 1)


def shots() -> list[Case]:
    targets = [Circle((0, 0), 1), Circle((1, 0), 2)]
    near = [Circle(center, 1) for center in [(1, 0), (2, 0), (3, 0), (3, 2)]]
    far = [Circle(center, radius) for center in grid(1, 5) for radius in (1, 2)]
    return combinations(targets, near, grid(-1, 1)) + combinations(
        targets, far, grid(-3, 1), limit=200
    )


def draw_shot(ax: Any, a: Circle, b: Circle, v: Point) -> None:
    draw_moving(ax, a, b, v)
    if time := ball_impact(a, b, v):
        draw(Circle(b.center + time * v, b.radius), color=ORANGE, fill=False, dashed=True)


@check.exercise(
    shots, examples=[(Circle((4, 2), 1), Circle((0, 0), 1), Point(3, 1))], scene=draw_shot
)
def ball_impact(a: Circle, b: Circle, v: Point) -> float | None:
    if intersects(a, b):
        return 0
    if v == Point(0, 0):
        return None
    hits = crossings(Circle(a.center, a.radius + b.radius), Line(b.center, b.center + v))
    if not hits or dot(hits[0] - b.center, v) < 0:
        return None
    return round(math.dist(hits[0], b.center) / math.hypot(*v), 12)
