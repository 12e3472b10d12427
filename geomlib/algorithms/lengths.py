"""A distance that can be compared exactly, although it is a square root.

Every distance d comes down to one of two measurements: from a point to a point, which is
√(dx² + dy²), or from a point to a line, which is a triangle's doubled area over its base.

Each is made with a `Ruler`. `sign_beyond(r)` gives the exact sign of d - r, from d² - r², which
needs no root. `gap_beyond(r)` gives d - r as a float. The `reach` r is a tuple of radii and
tolerances, and stands for their sum, which floats would round.
"""

from collections.abc import Callable
from functools import reduce
from operator import add
from typing import Any, NamedTuple

from geomlib.algorithms.turns import doubled_area
from geomlib.exact import XY, Ends, Num, Truth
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


point_sign, line_sign = exact_sign(point_excess), exact_sign(line_excess)


class Ruler(NamedTuple):
    to_point: Callable[..., Num]
    to_line: Callable[..., Num]
    reach: Reach


def sign_beyond(*reach: Num) -> Ruler:
    """The reach must not add up to less than 0."""
    return Ruler(point_sign, line_sign, reach)


def gap_beyond(*reach: Num) -> Ruler:
    """The distance must be known to be greater than the reach."""
    return Ruler(point_gap, line_gap, reach)


def point_to_point(p: XY, q: XY, ruler: Ruler) -> Num:
    return ruler.to_point(*p, *q, *ruler.reach)


def point_to_line(p: XY, line: Ends, ruler: Ruler) -> Num:
    return ruler.to_line(*line[0], *line[1], *p, *ruler.reach)


class Distance:
    """For `d = Distance(point_to_point, p, q)`, d <= r, d < r, d >= r and d > r are exact."""

    def __init__(self, measure: Callable[..., Num], *shapes: Any) -> None:
        self._measure, self._shapes = measure, shapes

    def _sign(self, r: Num) -> Num:
        return self._measure(*self._shapes, sign_beyond(r)) if r >= 0 else 1

    def __le__(self, r: Num) -> Truth:
        return self._sign(r) <= 0

    def __lt__(self, r: Num) -> Truth:
        return self._sign(r) < 0

    def __ge__(self, r: Num) -> Truth:
        return self._sign(r) >= 0

    def __gt__(self, r: Num) -> Truth:
        return self._sign(r) > 0
