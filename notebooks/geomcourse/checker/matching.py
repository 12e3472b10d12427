"""Decide whether a learner's answer says the same as the expected one."""

import math
from collections.abc import Collection, Mapping, Sequence, Set
from decimal import Decimal
from enum import Enum
from numbers import Real
from typing import Any

import numpy as np

from geomlib import Circle, Line, Point, Polygon, Rect, Segment, Shape

ROUNDING = 1e-9


def parts(shape: Shape) -> tuple[Any, ...]:
    """The points and numbers that define a shape."""
    match shape:
        case Point():
            return shape.x, shape.y
        case Rect():
            return shape.low, shape.high
        case Circle():
            return shape.center, shape.radius
        case Polygon():
            return (*shape.vertices, *shape.holes)
    return shape.start, shape.end  # type: ignore[attr-defined]


def matches(expected: Any, actual: Any, scale: float = 1) -> bool:
    """Whether `actual` is `expected`, perhaps written another way.

    NumPy values stand for Python's, a sequence of its parts for a shape, and a float for a number
    that it misses only by rounding. An expected set takes its items in any order. `scale` is the
    size of the numbers that went in, which says how far rounding can miss a zero.

    >>> matches(Point("0.3", 2), [0.1 + 0.2, 2.0])
    True
    >>> matches(False, None)
    False
    """
    if isinstance(actual, np.generic | np.ndarray):
        actual = actual.tolist()
    if isinstance(expected, np.generic | np.ndarray):
        expected = expected.tolist()

    if isinstance(expected, Enum) and isinstance(actual, str):
        return expected.name == actual.upper().replace(" ", "_")
    if isinstance(expected, Real):
        return isinstance(actual, Real | Decimal) and _same_number(expected, actual, scale)
    if isinstance(expected, Shape) and expected.batch_shape == ():
        return _same_shape(expected, actual, scale)
    if isinstance(expected, Mapping):
        return isinstance(actual, Mapping) and matches(
            [expected[key] for key in expected] + [len(expected)],
            [actual.get(key, ...) for key in expected] + [len(actual)],
            scale,
        )
    if isinstance(expected, Set):
        return _same_in_any_order(
            expected, [*actual] if isinstance(actual, Set) else _items(actual), scale
        )
    if (wanted := _items(expected)) is not None:
        given = _items(actual)
        return (
            given is not None
            and len(given) == len(wanted)
            and all(matches(*pair, scale) for pair in zip(wanted, given))
        )
    return isinstance(actual, type(expected)) and bool(actual == expected)


def _same_number(expected: Any, actual: Any, scale: float) -> bool:
    if isinstance(expected, bool) or float not in (type(expected), type(actual)):
        return bool(expected == actual)
    # A relative test alone would refuse every rounded zero; an absolute one, pass any tiny answer.
    slack = ROUNDING * scale if expected == 0 else 0
    try:
        return math.isclose(expected, actual, rel_tol=ROUNDING, abs_tol=slack)
    except OverflowError:
        return False


def _same_shape(expected: Shape, actual: Any, scale: float) -> bool:
    if isinstance(actual, Shape) and actual.batch_shape == ():
        if type(actual) is not type(expected):
            return False
        actual = parts(actual)
    wanted = parts(expected)
    spellings = [wanted]
    if isinstance(expected, Segment | Line):
        spellings.append(wanted[::-1])
    if isinstance(expected, Polygon) and not expected.holes:
        rings = (wanted, wanted[::-1])
        spellings = [ring[i:] + ring[:i] for ring in rings for i in range(len(ring))]
    return any(matches(spelling, actual, scale) for spelling in spellings)


def _same_in_any_order(
    wanted: Collection[Any], given: Collection[Any] | None, scale: float
) -> bool:
    return (
        given is not None
        and len(given) == len(wanted)
        and all(any(matches(item, other, scale) for other in given) for item in wanted)
    )


def _items(value: Any) -> list[Any] | None:
    """The items of an ordered collection, a point or a batch; None for anything else."""
    ordered = isinstance(value, Sequence | Point) and not isinstance(value, str)
    if ordered or (isinstance(value, Shape) and value.batch_shape != ()):
        return list(value)
    return None
