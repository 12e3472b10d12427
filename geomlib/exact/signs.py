"""The exact sign of a polynomial, at little more than the cost of evaluating it in floats.

The polynomial is written once and run on ever more exact kinds of number until its sign is sure.

The float filter rests on this. A polynomial takes raw coordinates, and starts from their sums
and differences. Each float operation is off by a factor 1 ± u at most, u = 2⁻⁵³, so a term that
passes through k roundings is off by about ku of its size. No polynomial has k above 12, which
leaves the error below 16u times the magnitude. A product that underflows is off by 2⁻¹⁰⁷⁵
instead; products are only ever added or squared, so `FLOOR` covers that. Overflow makes the
bound infinite or NaN, and every comparison with it fails.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import repeat
from typing import Any

import numpy as np

from geomlib.exact import Num, Polynomial, Sign, wide
from geomlib.exact.rational import integers

FLOAT_ERROR = 2.0**-49  # 16u
FLOOR = 2.0**-1000
FEW_ROWS = 24  # up to here, a Python loop is quicker than starting NumPy

all_plain = frozenset({int, float}).issuperset


def exact_sign(polynomial: Polynomial) -> Callable[..., Sign]:
    """A function of the polynomial's arguments that gives its sign: -1, 0 or 1."""

    def sign(*numbers: Num) -> Sign:
        if all_plain(map(type, numbers)):
            value, magnitude = polynomial(*numbers)
            if type(value) is int:
                return (value > 0) - (value < 0)
            bound = FLOAT_ERROR * magnitude + FLOOR
            if value > bound:
                return 1
            if value < -bound:
                return -1
        elif np.ndarray in map(type, numbers):
            return _signs(sign, polynomial, numbers)
        value, _ = polynomial(*integers(numbers)[0])
        return (value > 0) - (value < 0)

    return sign


def all_floats(numbers: Sequence[Num]) -> bool:
    """Whether NumPy's float arithmetic can take these without rounding them first."""
    return all(
        n.dtype == float if type(n) is np.ndarray else type(n) in (int, float) for n in numbers
    )


def each_row(numbers: Sequence[Num]) -> Iterator[tuple[Any, ...]]:
    columns = [n.tolist() if type(n) is np.ndarray else repeat(n) for n in numbers]
    return zip(*columns, strict=False)


def table_of(numbers: Sequence[Num], rows: np.ndarray) -> np.ndarray:
    """The chosen rows of a batch of floats, each as a column."""
    table = np.empty((len(numbers), len(rows)))
    for line, number in zip(table, numbers, strict=True):
        line[:] = number.take(rows) if type(number) is np.ndarray else number
    return table


@np.errstate(all="ignore")
def _signs(sign: Callable[..., Sign], polynomial: Polynomial, numbers: Sequence[Num]) -> Sign:
    if not all_floats(numbers):
        return np.array([sign(*row) for row in each_row(numbers)], np.int8)
    value, magnitude = polynomial(*[n if type(n) is np.ndarray else float(n) for n in numbers])
    signs = _sure_signs(value, FLOAT_ERROR * magnitude + FLOOR)
    rows = (signs == 0).nonzero()[0]
    table = table_of(numbers, rows)
    if len(rows) > FEW_ROWS:  # again, at twice the precision
        closer, bound = wide.evaluate(polynomial, table)
        signs[rows] = _sure_signs(closer.rounded(), bound)
        # A bound of zero means that every term has a zero factor.
        unsure = ((signs[rows] == 0) & (bound > 0)) | ~wide.in_range(table)
        rows, table = rows[unsure], table[:, unsure]
    signs[rows] = [sign(*row) for row in table.T.tolist()]
    return signs


def _sure_signs(value: Num, bound: Num) -> np.ndarray:
    """Zero stands for "not sure"."""
    signs: np.ndarray = (value > bound).view(np.int8) - (value < -bound).view(np.int8)
    return signs
