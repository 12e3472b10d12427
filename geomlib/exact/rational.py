"""Arithmetic with no rounding, and the one rounding at the end of a construction."""

import sys
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import chain, islice
from math import inf, isqrt, lcm
from operator import mul, sub
from typing import TypeAlias

import numpy as np

from geomlib.exact import XY, Num, Polynomial
from geomlib.exact.reading import LARGEST_PLAIN_INT

Finish: TypeAlias = Callable[[Num], int | float | Fraction]  # gives a result its final type

LARGEST_FLOAT = sys.float_info.max
FEW_FRACTIONS = 64  # up to here, their common denominator is short enough to be quick
ROUNDING = 2.0**-50  # of the largest coordinate: how far a few float operations may move a point


def integers(numbers: Sequence[Num]) -> tuple[list[int], int]:
    """The numerators of the numbers over one common denominator, and that denominator."""
    ratios = [number.as_integer_ratio() for number in numbers]
    common = lcm(*[bottom for _, bottom in ratios])
    return [top * (common // bottom) for top, bottom in ratios], common


def rational(point: XY) -> XY:
    return Fraction(point[0]), Fraction(point[1])


def scaled_up(*rings: Sequence[XY]) -> tuple[list[list[XY]], int]:
    """The points in exact numbers, times a factor that makes them whole; and that factor.

    Ints are quicker than Fractions, but many Fractions stay, as one denominator would be huge.
    """
    numbers = [number for ring in rings for point in ring for number in point]
    if len(numbers) > FEW_FRACTIONS and Fraction in map(type, numbers):
        return [list(map(rational, ring)) for ring in rings], 1
    whole, factor = integers(numbers)
    points = zip(whole[::2], whole[1::2], strict=True)
    return [list(islice(points, len(ring))) for ring in rings], factor


def exact_sum(a: Num, b: Num) -> Num:
    return Fraction(a) + Fraction(b)


def exact_value(polynomial: Polynomial, degree: int, numbers: Sequence[Num]) -> Fraction:
    whole, common = integers(numbers)
    return Fraction(polynomial(*whole)[0], common**degree)


def signed_area(ring: Sequence[XY]) -> Fraction:
    """The shoelace formula: positive when the ring runs counter-clockwise."""
    whole, common = integers([*chain.from_iterable(ring)])
    xs, ys = whole[::2], whole[1::2]
    rises = map(sub, ys[1:] + ys[:1], ys[-1:] + ys[:-1])  # at vertex i, y[i + 1] - y[i - 1]
    return Fraction(sum(map(mul, xs, rises)), 2 * common * common)


def square_root(square: int | Fraction) -> Fraction:
    """The root, exact if it is rational and otherwise good to 100 bits."""
    top, bottom = square.as_integer_ratio()
    return Fraction(isqrt(top * bottom << 200), bottom << 100)


def surd(a: Num, b: Num, square: Num, divisor: Num = 1) -> Num:
    """(a + b·√square) / divisor for exact arguments: a Fraction if rational, else a float."""
    (a, b, square, divisor), common = integers((a, b, square, divisor))
    a, square, divisor = a * common << 100, square * common << 200, divisor * common << 100
    root = isqrt(square)  # exact, or else good to 100 bits
    if root * root == square or not b:
        return Fraction(a + b * root, divisor)
    if a * b < 0:  # the terms would cancel, but those of the conjugate do not
        return float_quotient(a * a - b * b * square, (a - b * root) * divisor)
    return float_quotient(a + b * root, divisor)


def surd_sign(a: Num, b: Num, square: Num) -> int:
    """The sign of a + b·√square. Mapping v to v·|v| keeps order and removes the root."""
    difference = a * abs(a) + b * abs(b) * square
    return int(difference > 0) - int(difference < 0)


def nearest_float(number: Num) -> float:
    """Correctly rounded, so infinite beyond the range of floats."""
    try:
        return float(number)
    except OverflowError:
        return inf if number > 0 else -inf


def as_float(number: Num) -> float:
    return number if type(number) is float else float_quotient(*number.as_integer_ratio())


def float_quotient(top: int | Fraction, bottom: int | Fraction) -> float:
    """Python rounds a quotient of ints correctly, and need not first reduce it as a Fraction."""
    try:
        return top / bottom + 0.0  # the sum turns -0.0 into 0.0
    except OverflowError:
        raise ValueError(
            "the result is too large for a float; scale the input down, or ask for Fractions "
            "with exact=True or exact input"
        ) from None


def as_exact(number: Num) -> Num:
    """An int where that is plainer than a Fraction. Floats, which are square roots, stay."""
    whole = type(number) is Fraction and number.denominator == 1
    return number.numerator if whole and abs(number.numerator) <= LARGEST_PLAIN_INT else number


def approximate(number: Num) -> Num:
    """The nearest finite floats. This keeps order, so boxes that met still meet."""
    if type(number) is np.ndarray:
        if number.dtype != object:
            return number.astype(float, copy=False)
        rounded = np.fromiter(map(nearest_float, number.flat), float, number.size)
        return rounded.clip(-LARGEST_FLOAT, LARGEST_FLOAT).reshape(number.shape)
    return max(-LARGEST_FLOAT, min(nearest_float(number), LARGEST_FLOAT))


def number_array(numbers: list[Num]) -> np.ndarray:
    """Numbers that have been read already, as floats unless that would round one."""
    return np.fromiter(
        numbers, object if Fraction in set(map(type, numbers)) else float, len(numbers)
    )


def is_plain(number: Num) -> bool:
    """Whether floats hold the number, or all of the array, without rounding."""
    return number.dtype != object if type(number) is np.ndarray else type(number) is not Fraction


@np.errstate(all="ignore")
def floats_around(number: Num) -> tuple[Num, Num]:
    """The greatest float not above the number, and the next one, within the range of floats."""
    near = approximate(number)
    below: Num = np.where(near > number, np.nextafter(near, -LARGEST_FLOAT), near)
    above = np.nextafter(below, LARGEST_FLOAT)
    return (below, above) if type(number) is np.ndarray else (below.item(), above.item())


def has_float(numbers: Num) -> bool:
    """Whether there is a float anywhere in nested tuples of numbers and arrays."""
    if type(numbers) is tuple:
        return any(map(has_float, numbers))
    if type(numbers) is np.ndarray:
        kind = numbers.dtype.kind
        return kind == "f" or (kind == "O" and float in map(type, numbers.flat))
    return type(numbers) is float


def finish_for(numbers: Num, exact: bool = False) -> Finish:
    """Constructions follow their input: any float in, floats out."""
    return Fraction if exact else as_float if has_float(numbers) else as_exact
