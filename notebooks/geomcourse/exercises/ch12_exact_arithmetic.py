"""The exercises of chapter 12."""

import math
from decimal import Decimal
from fractions import Fraction
from typing import Any, NoReturn

from geomcourse import Checker, combinations, grid
from geomcourse.checker.cases import Case
from geomlib import Circle, Line, Point, intersects, line_parameters, locate, orientation
from geomlib.figures import BLUE, ORANGE, arrow, draw

check = Checker()

CLEAR = Fraction(1, 10**12)
# Most of these exercises are about the last digits of floats, which scaling or moving would change.
OTHER_NUMBERS = ["halves", "negatives", "large"]


def sums() -> list[Case]:
    bigs, smalls = [0.0, 0.5, 1.0, 24.0, -24.0, 1e20], [1.0, 0.5, 1e-15, -1e-15, 1e-20, -1e-20]
    return combinations(bigs, smalls)


@check.exercise(sums, without=OTHER_NUMBERS)
def is_lost(big: float, small: float) -> bool:
    return math.fsum([big, small]) == big


class _NoFraction(float):
    def as_integer_ratio(self) -> NoReturn:  # Fraction(x) calls this.
        raise ValueError("floats can be trusted in this case, so it must not use fractions")


class FloatsOnly(Point):
    """A point that refuses to become fractions. Its sign alone cannot show that a filter works."""

    x: Any = None
    y: Any = None

    def __init__(self, x: float, y: float) -> None:
        super().__init__(x, y)
        self.x, self.y = _NoFraction(x), _NoFraction(y)

    def __repr__(self) -> str:
        return repr(Point(self.x, self.y))


def turn(*pairs: tuple[float, float]) -> Case:
    """Three points, which must stay floats if their two products differ by a clear margin."""
    (ax, ay), (bx, by), (px, py) = pairs
    left, right = (bx - ax) * (py - ay), (by - ay) * (px - ax)
    is_clear = abs(left - right) > CLEAR * (abs(left) + abs(right))
    return tuple((FloatsOnly if is_clear else Point)(float(x), float(y)) for x, y in pairs)


def turns() -> list[Case]:
    """Points in line as decimals, some nudged off it, at three scales; and the lesson's speck."""
    rows = combinations(
        grid(-9, 9),
        grid(-4, 4),
        (-2, 2, 3),
        (0, 0, 0, 1e-10, -0.1),
        (1e-7, 0.1, 1e7 / 3),
        limit=400,
    )
    cases = [
        turn(*(p * unit for p in (a, a + v, a + steps * v + (0, nudge))))
        for a, v, steps, nudge, unit in rows
    ]
    speck = [0.5 + step * 2.0**-53 for step in range(40, 60, 3)]
    return cases + [turn(a, (12, 12), (24, 24)) for a in combinations(speck, speck)]


def draw_turn(ax: Any, a: Point, b: Point, p: Point) -> None:
    arrow(a, b, color=BLUE)
    draw(a, b, p, label=list("abp"))


@check.exercise(
    turns,
    examples=[
        turn((1, 1), (4, 2), (2, 4)),
        turn((1, 1), (4, 2), (3, -1)),
        turn((0.1, 0.1), (0.5, 1.3), (0.2, 0.4)),  # The junction, where floats say left.
        turn((-0.1, 0.1), (-0.5, 1.3), (-0.2, 0.4)),  # Both products are negative.
        turn((0, 0), (1, 1), (2, 2)),
        turn((0, 0), (1e-6, 0), (1e-6, 1e-6)),  # Clear, although it is below any likely EPS.
    ],
    scene=draw_turn,
    without=OTHER_NUMBERS,
)
def my_filtered_orientation(a: Point, b: Point, p: Point) -> int:
    return int(orientation(a, b, p))


def draw_line_and_point(ax: Any, a: Point, b: Point, p: Point, tolerance: float) -> None:
    draw(Line(a, b), color=BLUE)
    draw(a, b, p, label=list("abp"))


@check.exercise(
    lambda: combinations(grid(0, 2), grid(0, 2), grid(-1, 3), (0, 0.5, 1, 2), limit=500),
    given=lambda a, b, p, tolerance: a != b,
    examples=[(Point(0, 0), Point(4, 3), Point(*p), 1) for p in [(2, 2), (3, 0), (1, 2), (0, 3)]],
    scene=draw_line_and_point,
)
def near_line(a: Point, b: Point, p: Point, tolerance: float) -> bool:
    return bool(intersects(p, Line(a, b), tolerance=tolerance))


def decimals() -> list[Case]:
    short = [str(n / 1000) for n in range(0, 1001, 25)] + ["3", "-2.5", "-0.3", "0.0625"]
    long = [str(2**53), str(2**53 + 1), "1e22", "1e23", "0.5000000000000000001"]
    # An exact float may need many more digits than the 17 that tell it from its neighbours.
    spelled_out = [str(Decimal(x)) for x in (2.0**-30, 0.1)] + ["0.10000000000000001"]
    return [(text,) for text in short + long + spelled_out]


@check.exercise(decimals)
def is_exact(text: str) -> bool:
    return Fraction(text) == float(text)


def draw_lines(ax: Any, a: Point, b: Point, c: Point, d: Point) -> None:
    draw(Line(a, b), color=BLUE)
    draw(Line(c, d), color=ORANGE, dashed=True)
    draw(a, b, c, d, label=list("abcd"))


def typed_parallels() -> list[Case]:
    """Lines that are parallel in tenths, which floats may or may not keep so, and some others."""
    starts, steps = grid(0, 4), grid(-2, 3)
    tenths = [
        (a, a + v, c, c + 2 * v) for a, c, v in combinations(starts, starts, steps, limit=400)
    ]
    tenths += combinations(*[starts] * 4, limit=100)
    return [tuple(Point(p.x / 10, p.y / 10) for p in case) for case in tenths] + [
        tuple(Point(-p.x / 10, p.y * 1000 / 3) for p in case) for case in tenths[::10]
    ]


@check.exercise(
    typed_parallels,
    given=lambda a, b, c, d: a != b and c != d,
    scene=draw_lines,
    without=OTHER_NUMBERS,
)
def parallel(a: Point, b: Point, c: Point, d: Point) -> bool:
    return line_parameters(Line(a, b), Line(c, d), exact=True) is None


def points_near_rims() -> list[Case]:
    """Right triangles typed as decimals, at three scales, and the same nudged off the rim."""
    triangles = [(3, 4, 5), (5, 12, 13), (8, 15, 17), (20, 21, 29), (0, 1, 1)]
    units = [Fraction(1, 10), Fraction(1, 1000), Fraction(10**4, 7)]
    stretches = [1, 1, 1, 1, Fraction(1, 2), 2, 1 + 2 * CLEAR, 1 - 2 * CLEAR]
    cases = combinations(triangles, units, stretches, grid(-2, 4), limit=600)
    return [
        (
            Point(float((c.x + x) * unit), float((c.y + y) * unit)),
            Circle((float(c.x * unit), float(c.y * unit)), float(r * unit * stretch)),
        )
        for (x, y, r), unit, stretch, c in cases
    ]


HARD_RIMS: list[Case] = [
    # The roundings pile up: floats give the wrong side, by nearly 2u of the magnitude.
    (Point(-1.52, 0.32), Circle((2.5, -0.17), 4.049753078892588)),
    (Point(-0.23, 1.23), Circle((1.82, 1.44), 2.060728026693479)),
    # The value and its bound are both 0.
    (Point(1.0, 1.0), Circle((1.0, 1.0), 0.0)),
]


def never_wrong(actual: Any, expected: int | None, p: Point, circle: Circle) -> bool:
    return expected is None if actual is None else bool(0 != actual == -locate(p, circle))


@check.exercise(lambda: points_near_rims() + HARD_RIMS, accepts=never_wrong, without=OTHER_NUMBERS)
def sure_side(p: Point, circle: Circle) -> int | None:
    square = sum((Fraction(s) - Fraction(t)) ** 2 for s, t in zip(p, circle.center))
    rim = Fraction(circle.radius) ** 2
    return -int(locate(p, circle)) if abs(square - rim) > CLEAR * (square + rim) else None
