"""A distance that can be compared exactly, although it is a square root.

Every distance comes down to one of two measurements: from a point to a point, which is
√(dx² + dy²), or from a point to a line, which is a triangle's doubled area over its base.

A `Distance` holds the coordinates, and measures only when it is asked something. To compare it with
r, it takes the exact sign of d² - r², which needs no root. To give a float, `minus` takes the root.
A `reach` is a tuple of radii and tolerances. It stands for their sum, which floats would round.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from operator import add
from typing import Any, NamedTuple

from geomlib.algorithms.turns import doubled_area
from geomlib.exact import XY, Ends, Num, Sign, Truth
from geomlib.exact.rows import branch, least, take
from geomlib.exact.signs import exact_sign
from geomlib.exact.values import accurate, length_formula, root

Reach = tuple[Num, ...]


def _total(reach: Reach) -> tuple[Num, Num]:
    return reduce(add, reach), sum(map(abs, reach))


def point_excess(px: Num, py: Num, qx: Num, qy: Num, *reach: Num) -> tuple[Num, Num]:
    """|p - q|² - r², and its magnitude."""
    dx, dy, (r, size) = px - qx, py - qy, _total(reach)
    square = dx * dx + dy * dy
    return square - r * r, abs(square) + size * size


def line_excess(*numbers: Num) -> tuple[Num, Num]:
    """(d² - r²)·|b - a|², where d is the distance from p to the line ab; and its magnitude."""
    ax, ay, bx, by, px, py = numbers[:6]
    (area, area_size), (r, size) = doubled_area(ax, ay, bx, by, px, py), _total(numbers[6:])
    dx, dy = bx - ax, by - ay
    rx, ry, x_size, y_size = r * dx, r * dy, size * abs(dx), size * abs(dy)
    value = area * area - (rx * rx + ry * ry)
    return value, area_size * area_size + x_size * x_size + y_size * y_size


# A gap is d - r, where that is known to be positive. Subtracting would lose digits, so both
# formulas use d - r = (d² - r²) / (d + r).


@length_formula
def point_gap(px: Num, py: Num, qx: Num, qy: Num, *reach: Num) -> Num:
    dx, dy = px - qx, py - qy
    distance = root(dx * dx + dy * dy)
    if not reach:
        return distance
    return accurate(point_excess, 2, px, py, qx, qy, *reach) / (distance + sum(reach))


@length_formula
def line_gap(ax: Num, ay: Num, bx: Num, by: Num, px: Num, py: Num, *reach: Num) -> Num:
    dx, dy = bx - ax, by - ay
    base = root(dx * dx + dy * dy)
    area = abs(accurate(doubled_area, 2, ax, ay, bx, by, px, py))
    if not reach:
        return area / base
    excess = accurate(line_excess, 4, ax, ay, bx, by, px, py, *reach)
    return excess / (area + base * sum(reach)) / base


class Formulas(NamedTuple):
    """The two measurements: as `SIGNS` for a comparison, or as `GAPS` for a float."""

    to_point: Callable[..., Num]
    to_line: Callable[..., Num]


SIGNS = Formulas(exact_sign(point_excess), exact_sign(line_excess))
GAPS = Formulas(point_gap, line_gap)


class Distance:
    """`d <= r`, `d < r`, `d >= r` and `d > r` are exact, for any number r."""

    def __init__(self, measure: Callable[..., Num], *arguments: Any) -> None:
        """`measure(formulas, reach, *arguments)` applies one of the two formulas."""
        self._measure, self._arguments = measure, arguments

    def measure(self, formulas: Formulas, reach: Reach) -> Num:
        return self._measure(formulas, reach, *self._arguments)

    def take(self, rows: Any) -> Distance:
        return Distance(self._measure, *take(self._arguments, rows))

    def compare(self, *reach: Num) -> Sign:
        """Below, at or above 0 as the distance is to the reach, whose sum must not be negative."""
        return self.measure(SIGNS, reach)

    def minus(self, *reach: Num) -> Num:
        """The distance less the reach, as a float. It must be known to be positive."""
        return self.measure(GAPS, reach)

    def __le__(self, r: Num) -> Truth:
        return r >= 0 and self.compare(r) <= 0

    def __lt__(self, r: Num) -> Truth:
        return r > 0 and self.compare(r) < 0

    def __ge__(self, r: Num) -> Truth:
        return r <= 0 or self.compare(r) >= 0

    def __gt__(self, r: Num) -> Truth:
        return r < 0 or self.compare(r) > 0


def point_to_point(p: XY, q: XY) -> Distance:
    def measure(formulas: Formulas, reach: Reach, p: XY, q: XY) -> Num:
        return formulas.to_point(*p, *q, *reach)

    return Distance(measure, p, q)


def point_to_line(p: XY, line: Ends) -> Distance:
    def measure(formulas: Formulas, reach: Reach, p: XY, a: XY, b: XY) -> Num:
        return formulas.to_line(*a, *b, *p, *reach)

    return Distance(measure, p, *line)


def if_else(condition: Truth, then: Distance, otherwise: Distance) -> Distance:
    def measure(formulas: Formulas, reach: Reach, condition: Truth, *both: Distance) -> Num:
        return branch(condition, *[(Distance.measure, d, formulas, reach) for d in both])

    return Distance(measure, condition, then, otherwise)


def shortest(*distances: Distance) -> Distance:
    def measure(formulas: Formulas, reach: Reach, *distances: Distance) -> Num:
        return reduce(least, [distance.measure(formulas, reach) for distance in distances])

    return Distance(measure, *distances)
