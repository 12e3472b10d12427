"""Shrink, move and enlarge an exercise's cases, to try halves, negatives and large values.

A case is changed as a whole, so shapes that touched still touch. The new numbers are exact.
"""

import contextlib
import itertools
import math
from collections.abc import Callable, Collection, Iterator, Sequence
from enum import Enum
from fractions import Fraction
from numbers import Real
from typing import Any

from geomcourse.checker.cases import Case
from geomcourse.checker.matching import parts
from geomlib import Circle, Point, Polygon, Shape

# The scales and shifts of each kind, used in turn. At a scale of 1000, a product of four
# coordinates is still exact in floats.
KINDS: dict[str, list[tuple[Fraction | int, tuple[int, int]]]] = {
    "halves": [(Fraction(1, 2), (0, 0))],
    "negatives": [(1, (-1, -1)), (1, (-2, -3)), (1, (-20, -30))],
    "large": [(1000, (0, 0))],
}
CASES_OF_A_KIND = 40
_HAIR = Fraction(1, 10**9)


class _UnknownValue(Exception):
    """A value, such as an array, in which coordinates cannot be told from other numbers."""


def varied(
    cases: Sequence[Case], lengths: Collection[int], without: Collection[str]
) -> Iterator[Case]:
    """Variations on a sample of the cases. `lengths` are the places of the numbers to scale."""
    step = max(len(KINDS), len(cases) // CASES_OF_A_KIND)
    for offset, (kind, moves) in enumerate(KINDS.items()):
        if kind in without:
            continue
        sample = cases[-1 - offset :: -step][::-1] or cases
        for case, (scale, shift) in zip(sample, itertools.cycle(moves)):
            with contextlib.suppress(_UnknownValue):
                if (moved := _moved(case, lengths, scale, shift)) != case:
                    yield moved


def _moved(case: Case, lengths: Collection[int], scale: Any, shift: tuple[int, int]) -> Case:
    return _changed(
        case, lengths, lambda p: _exact_point(p) * scale + shift, lambda r: _exact_number(r) * scale
    )


def in_floats(case: Case, lengths: Collection[int]) -> Case:
    """The case as a learner would type it: 0.5 for a half, and 1 for a whole."""
    return _with_numbers(case, lengths, _typed_number)


def in_fractions(case: Case, lengths: Collection[int]) -> Case:
    """The case with each float replaced by its exact value."""
    return _with_numbers(case, lengths, _exact_number)


def stretched(case: Case, lengths: Collection[int]) -> Iterator[Case]:
    """The case with each argument's radius or length a hair shorter, and a hair longer."""
    for place, factor in itertools.product(range(len(case)), (1 - _HAIR, 1 + _HAIR)):
        with contextlib.suppress(_UnknownValue):
            other = _changed(case, lengths, lambda p: p, factor.__mul__)[place]
            if other != case[place]:
                yield (*case[:place], other, *case[place + 1 :])


def _is_finite(value: Any) -> bool:
    return isinstance(value, Real) and math.isfinite(value)


def _typed_number(number: Any) -> Any:
    if number == int(number):
        return int(number)
    return float(number) if float(number) == number else number  # A third stays exact.


def _exact_number(number: Any) -> Any:
    exact = Fraction(number)
    return exact.numerator if exact.denominator == 1 else exact


def _exact_point(p: Point) -> Point:
    return Point(_exact_number(p.x), _exact_number(p.y))


def _with_numbers(case: Case, lengths: Collection[int], number: Callable[[Any], Any]) -> Case:
    try:
        return _changed(case, lengths, lambda p: Point(number(p.x), number(p.y)), number)
    except _UnknownValue:
        return case


def _changed(
    case: Case,
    lengths: Collection[int],
    point: Callable[[Point], Point],
    length: Callable[[Any], Any],
) -> Case:
    """The case with `point` applied to each of its points, and `length` to each length."""

    def change(value: Any) -> Any:
        if value is None or isinstance(value, Real | str | Enum):
            return value
        if type(value) in (list, tuple, set, frozenset):
            return type(value)(map(change, value))
        if type(value) is dict:
            return dict(map(change, value.items()))
        if not isinstance(value, Shape) or value.batch_shape != ():
            raise _UnknownValue
        match value:
            case Point():
                return point(value)
            case Circle():
                return Circle(point(value.center), length(value.radius))
            case Polygon():
                return Polygon(change(value.vertices), change(value.holes))
        return type(value)(*change(parts(value)))

    return tuple(
        length(x) if place in lengths and _is_finite(x) else change(x)
        for place, x in enumerate(case)
    )
