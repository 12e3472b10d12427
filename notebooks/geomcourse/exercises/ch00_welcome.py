"""The practice exercise of the welcome."""

from typing import Any

from geomcourse import Checker, combinations, grid
from geomlib import Point, Segment
from geomlib.figures import GREEN, GREY, draw

check = Checker()


def draw_halfway(ax: Any, a: Point, b: Point) -> None:
    draw(Segment(a, b), color=GREY, dashed=True)
    draw(a, b, label=["a", "b"])
    draw((a + b) / 2, color=GREEN, label="expected")


@check.exercise(
    lambda: combinations(grid(-1, 2), grid(-1, 2)),
    given=lambda a, b: a != b,
    scene=draw_halfway,
    examples=[(Point(1, 3), Point(7, 5))],
)
def midpoint(a: Point, b: Point) -> Point:
    return (a + b) / 2
