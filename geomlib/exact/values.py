"""Floats that can be trusted: lengths good to a few ulps, and arithmetic that rounds once."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import wraps
from math import hypot, inf, isfinite, nan, prod, sqrt, ulp
from typing import Any

import numpy as np

from geomlib.exact import XY, Ends, Num, Polynomial, rational, wide
from geomlib.exact.rational import exact_value, finish_for, has_float, is_plain, nearest_float
from geomlib.exact.reading import read_numbers
from geomlib.exact.signs import all_floats, all_plain, each_row, table_of

SMALL, LARGE = 2.0**-800, 2.0**800  # between these, underflow and overflow cost no digits


def estimate_error(largest: Num) -> Num:
    """A safe bound on the error of a length that plain floats give, by the largest coordinate.

    Rounding errs by less than 2⁻⁴⁸ of that. Where products leave the range of floats, it is `inf`.
    """
    return np.where((largest > 2.0**-300) & (largest < 2.0**300), 2.0**-44 * largest, inf)


def length_formula(formula: Callable[..., Num]) -> Callable[..., Num]:
    """Make a formula for a positive length hold for all numbers, and give a positive float.

    The formula cancels only inside `accurate`. That and `root` give NaN where floats will not
    do, and then the same formula runs on Fractions.
    """

    @wraps(formula)
    def length(*numbers: Num) -> Num:
        if all_plain(map(type, numbers)):
            if 0 < (result := formula(*numbers)) < inf:
                return result
        elif np.ndarray in map(type, numbers):
            return lengths(numbers)
        return max(nearest_float(formula(*map(Fraction, numbers))), ulp(0.0))

    @np.errstate(all="ignore")
    def lengths(numbers: Sequence[Num]) -> np.ndarray:
        if not all_floats(numbers):
            return np.array([length(*row) for row in each_row(numbers)], float)
        results: np.ndarray = formula(*numbers)
        rows = (~(results > 0) | (results == inf)).nonzero()[0]
        if len(rows):
            results[rows] = [length(*row) for row in table_of(numbers, rows).T.tolist()]
        return results

    return length


def root(square: Num) -> Num:
    if type(square) is np.ndarray:
        if len(square) and not (square.min() > SMALL and square.max() < LARGE):
            square = np.where((square > SMALL) & (square < LARGE), square, nan)
        return np.sqrt(square)
    if type(square) is Fraction:
        return rational.square_root(square)
    return sqrt(square) if SMALL < square < LARGE else nan


def accurate(polynomial: Polynomial, degree: int, *numbers: Num) -> Num:
    """The polynomial's value to a few ulps, however its terms cancel."""
    value, magnitude = polynomial(*numbers)
    if type(value) is float:
        if not SMALL < magnitude < LARGE:
            return nan
        if magnitude > 3 * abs(value):
            value = float(exact_value(polynomial, degree, numbers))
        return value if abs(value) > SMALL else nan
    if type(value) is np.ndarray:
        rows = (~(magnitude + SMALL < 3 * abs(value))).nonzero()[0]
        if len(rows):
            closer, bound = wide.evaluate(polynomial, table_of(numbers, rows))
            estimate = closer.rounded()
            value[rows] = np.where(abs(estimate) > bound * 2.0**53 + SMALL, estimate, nan)
    return value


@np.errstate(all="ignore")
def rounded_quotients(top: Polynomial, bottom: Polynomial, numbers: Sequence[Num]) -> np.ndarray:
    """For each row of a batch, the float nearest to top / bottom, or NaN where bottom is 0."""

    def exactly(row: Sequence[Num]) -> float:
        above, below = (polynomial(*rational.integers(row)[0])[0] for polynomial in (top, bottom))
        return nearest_float(Fraction(above, below)) if below else nan

    if not all_floats(numbers):
        return np.array([exactly(row) for row in each_row(numbers)], float)
    table = np.array(np.broadcast_arrays(*numbers), float)
    (above, above_error), (below, below_error) = (wide.evaluate(p, table) for p in (top, bottom))
    divisor = below.rounded()
    guess = above.rounded() / divisor
    correction = (above - wide.Wide(guess) * below).rounded() / divisor
    error = 4 * (above_error + abs(guess) * below_error) / abs(divisor)
    quotients: np.ndarray = guess + (correction - error)
    # The rounding is sure when both ends of the error interval round alike.
    sure = (quotients == guess + (correction + error)) & (abs(divisor) > 4 * below_error)
    rows = (~(sure & wide.in_range(table))).nonzero()[0]
    quotients[rows] = [exactly(row) for row in table[:, rows].T.tolist()]
    return quotients


def unit_vector(u: XY) -> tuple[float, float]:
    """Of exact numbers. Dividing by the larger coordinate first keeps the floats in range."""
    size = max(abs(u[0]), abs(u[1]))
    x, y = rational.float_quotient(u[0], size), rational.float_quotient(u[1], size)
    length = hypot(x, y)
    return x / length, y / length


@np.errstate(all="ignore")
def directions(ends: Ends) -> XY:
    """For each row of a batch, the unit vector from one point to the other; NaN if they are one."""
    (ax, ay), (bx, by) = ends
    x, y = (bx - ax, by - ay) if all_floats((ax, ay, bx, by)) else np.full((2, len(ax)), nan)
    length = root(x * x + y * y)
    x, y = x / length + 0.0, y / length + 0.0
    for row in (np.isnan(length) & ((ax != bx) | (ay != by))).nonzero()[0].tolist():
        dx, dy = (Fraction(b.item(row)) - Fraction(a.item(row)) for a, b in zip(*ends))
        x[row], y[row] = unit_vector((dx, dy))
    return x, y


def calculate(formula: Callable[..., Num], *numbers: Num) -> Num:
    """The formula's exact value, finished to follow its input. Arrays broadcast."""
    finish = finish_for(numbers)

    def exactly(*row: Num) -> Num:
        return finish(formula(*map(Fraction, row)))

    if np.ndarray not in map(type, numbers):
        return exactly(*numbers)
    return read_numbers(np.frompyfunc(exactly, len(numbers), 1)(*numbers), "the result")


def operate(operator: Callable[[Num, Num], Num], a: Num, b: Num) -> Num:
    """`calculate` for one of + - * /, which float hardware already rounds correctly."""
    if all_plain((type(a), type(b))):
        result = operator(a, b)
        if type(result) is int or (float in (type(a), type(b)) and isfinite(result)):
            return result
    if np.ndarray in (type(a), type(b)) and is_plain(a) and is_plain(b):
        with np.errstate(all="ignore"):
            result = operator(np.asarray(a, float), np.asarray(b, float))
        if has_float((a, b)) and np.isfinite(result).all():
            return result
        if (abs(result) < 2.0**53).all() and type(operator(1, 1)) is int:  # ints, not divided
            return result.astype(np.int64)
    return calculate(operator, a, b)


@np.errstate(all="ignore")
def halfway(a: Num, b: Num) -> Num:
    """A float sum that does not overflow is rounded once, and halving it rounds no further."""
    if has_float((a, b)) and is_plain(a) and is_plain(b) and np.isfinite(total := a + b).all():
        return total / 2
    return calculate(lambda a, b: (a + b) / 2, a, b)


@np.errstate(all="ignore")
def vector_length(x: Num, y: Num) -> Any:
    """As a float, which is infinite beyond the range of floats."""
    if type(x) is not np.ndarray:
        return float(np.hypot(nearest_float(x), nearest_float(y)))
    if is_plain(x) and is_plain(y):
        return np.hypot(x, y)
    return np.frompyfunc(vector_length, 2, 1)(x, y).astype(float)


def product_of_vectors(polynomial: Polynomial, *numbers: Num) -> Num:
    """`calculate` for a polynomial of degree two, without Fractions where that can be done."""
    if np.ndarray not in map(type, numbers):
        return finish_for(numbers)(exact_value(polynomial, 2, numbers))
    if not all(map(is_plain, numbers)):
        return calculate(lambda *row: polynomial(*row)[0], *numbers)
    shape = np.broadcast_shapes(*map(np.shape, numbers))
    columns = [np.broadcast_to(number, shape).flat for number in numbers]
    result = np.empty(prod(shape))
    for start in range(0, len(result), 8192):
        chunk = [column[start : start + 8192].astype(float) for column in columns]
        # As a quotient over 1·1, which has the same degree.
        result[start : start + 8192] = rounded_quotients(
            lambda *row: polynomial(*row[:-1]), lambda *row: (row[-1] * row[-1], 1.0), [*chunk, 1]
        )
    if has_float(numbers) and np.isfinite(result).all():
        return result.reshape(shape)
    if (abs(result) < 2.0**53).all():
        return result.astype(np.int64).reshape(shape)
    return calculate(lambda *row: polynomial(*row)[0], *numbers)
