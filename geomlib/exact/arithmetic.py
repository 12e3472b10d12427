"""Vector arithmetic on any mix of number types, rounded once at most."""

from collections.abc import Callable
from fractions import Fraction

import numpy as np

from geomlib.exact import Num
from geomlib.exact.rational import finish_for, has_float
from geomlib.exact.reading import read_numbers
from geomlib.exact.signs import all_plain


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
    if all_plain((type(a), type(b))) and has_float((a, b)):
        return operator(a, b)
    if np.ndarray in (type(a), type(b)) and np.asarray(a).dtype != object != np.asarray(b).dtype:
        with np.errstate(all="ignore"):
            result = operator(np.asarray(a, float), np.asarray(b, float))
        if has_float((a, b)):
            return result
        if (abs(result) < 2.0**53).all() and type(operator(1, 1)) is int:  # ints, not divided
            return result.astype(np.int64)
    return calculate(operator, a, b)
