"""The exercises of chapter 13."""

import math
from typing import Any

from geomcourse import Checker, combinations, grid
from geomcourse.checker.cases import Case, extent
from geomcourse.exercises.ch11_separating_axis import convex_rings, draw_axis, draw_disk, ring_of
from geomcourse.scenes.ch13_penetration import draw_moved
from geomcourse.scenes.common import Corners, draw_pair
from geomlib import Circle, Point, Polygon, Rect, Shape, dot, penetration
from geomlib.figures import GREEN, arrow, draw

check = Checker()
ROUNDING = 1e-9
RAMP = ring_of((0, 0), (6, 0), (6, 3))
CRATE = ring_of((2, 1), (4, 1), (4, 3), (2, 3))


def frees(move: Any, best: Point | None, a: Shape, b: Circle | Corners) -> bool:
    """Whether a move is as short as the best, and leaves no overlap. There may be several such."""
    if move is None or best is None:
        return move is best
    step = Point(*move)
    moved = (
        Circle(b.center + step, b.radius)
        if isinstance(b, Circle)
        else Polygon([p + step for p in b])
    )
    left = penetration(a, moved) or (0, 0)
    miss = max(math.hypot(*left), abs(math.hypot(*step) - math.hypot(*best)))
    return miss < ROUNDING * extent((a, b))


@check.exercise(
    lambda: combinations(grid(-2, 2), convex_rings(0, 3), convex_rings(1, 4), limit=100),
    given=lambda n, a, b: n != Point(0, 0),
    examples=[(Point(*n), RAMP, CRATE) for n in [(-1, 2), (0, -3)]],
    scene=lambda ax, n, a, b: draw_axis(ax, a, b, n),
)
def distance_out(n: Point, a: Corners, b: Corners) -> float:
    return float(max(dot(n, p - q) for p in a for q in b)) / math.hypot(*n)


def box_pairs() -> list[Case]:
    boxes = [Rect.from_size(*p, *size) for p in grid(-1, 2) for size in grid(1, 3)]
    return combinations(boxes, boxes, limit=100)


@check.exercise(box_pairs, examples=[(Rect((0, 0), (4, 2)), Rect((5, 3), (6, 5)))])
def box_difference(a: Rect, b: Rect) -> Rect:
    moves = [tuple(p - q) for p in a.vertices for q in b.vertices]
    return Rect(min(moves), max(moves))


def disks() -> list[Case]:
    small = [Circle(center, radius) for center in grid(0, 1) for radius in (1, 2)]
    large = [Circle(center, radius) for center in grid(0, 5) for radius in (1, 3)]
    return (
        combinations(small, small)
        + combinations(small, large, limit=200)
        + [(Circle((0, 0), 2), Circle((3, 4), 3))]
    )


def draw_disks(ax: Any, a: Circle, b: Circle) -> None:
    draw_pair(a, b)
    draw(a.center, b.center, markersize=4)
    if (push := penetration(a, b)) is not None:
        draw(Circle(b.center + push, b.radius), color=GREEN, fill=False, dashed=True)
        arrow(b.center, b.center + push, color=GREEN)


@check.exercise(
    disks, examples=[(Circle((0, 0), 4), Circle((3, 4), 3))], accepts=frees, scene=draw_disks
)
def push_disks(a: Circle, b: Circle) -> Point | None:
    return penetration(a, b)


def draw_push(ax: Any, a: Corners, b: Corners) -> None:
    draw_pair(a, b)
    if (push := my_push(a, b)) is not None:
        draw_moved(Polygon(b), push)


polygon_exercise = check.exercise(
    lambda: combinations(convex_rings(0, 3), convex_rings(1, 4), limit=60),
    examples=[
        (RAMP, CRATE),
        (RAMP[::-1], CRATE),  # The normals point the other way.
        (CRATE, RAMP),  # The way out is a normal of b.
        (RAMP, [q + (-2, 1) for q in CRATE]),  # They are apart.
        (RAMP, [q + (0, 1) for q in CRATE]),  # They touch.
        (ring_of((0, 0), (10, 0), (10, 10), (0, 10)), [q + (-1, 3) for q in CRATE]),
    ],
    accepts=lambda move, best, a, b: frees(move, best, Polygon(a), b),
    scene=draw_push,
)


@polygon_exercise
def my_push(a: Corners, b: Corners) -> Point | None:
    return penetration(Polygon(a), Polygon(b))


@polygon_exercise
def shove(a: Corners, b: Corners) -> Point | None:
    return my_push(a, b)


def polygons_and_balls() -> list[Case]:
    wedge = [Point(0, 0), Point(4, 0), Point(0, 4)]
    return combinations([wedge], grid(-1, 3), [1]) + combinations(
        convex_rings(0, 5), grid(-1, 5), [1, 2], limit=100
    )


@check.exercise(
    polygons_and_balls,
    accepts=lambda move, best, corners, center, radius: frees(
        move, best, Polygon(corners), Circle(center, radius)
    ),
    scene=draw_disk,
)
def push_ball(corners: Corners, center: Point, radius: float) -> Point | None:
    return penetration(Polygon(corners), Circle(center, radius))
