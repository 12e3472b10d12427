"""The practice exercise of the welcome."""

from geomcourse import Checker, combinations, grid
from geomlib import Point

check = Checker()


@check.exercise(
    lambda: combinations(grid(-1, 2), grid(-1, 2)),
    given=lambda a, b: a != b,
    examples=[(Point(2, 1), Point(6, 3))],
)
def midpoint(a: Point, b: Point) -> Point:
    return (a + b) / 2
