"""`and`, `or` and `if` for one shape or a batch, so that an algorithm is written once.

For one shape they short-circuit as Python's own do. For a batch they pass on only the rows that
still matter. Arguments are numbers, arrays and anything with `take`, or nested tuples of those.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from geomlib.exact import Num, Truth


def map_numbers(function: Callable[[Num], Any], parts: Any) -> Any:
    """Apply the function to each number or array in nested tuples."""
    if type(parts) is tuple:
        return tuple([map_numbers(function, part) for part in parts])
    return function(parts)


def unbatch(parts: Any) -> Iterable[Any]:
    """Nested tuples of arrays, as nested tuples of numbers for each row."""
    return zip(*map(unbatch, parts), strict=True) if type(parts) is tuple else parts.tolist()


def row_count(parts: Any) -> int | None:
    """The length of the arrays in nested tuples; None if there are only numbers."""
    if type(parts) is not tuple:
        return len(parts) if type(parts) is np.ndarray else None
    for part in parts:
        if (count := row_count(part)) is not None:
            return count
    return None


def ints_as_floats(array: np.ndarray) -> np.ndarray:
    """Floats hold our ints exactly, and cannot wrap around."""
    return array.astype(float) if array.dtype.kind == "i" else array


def take(value: Any, rows: np.ndarray) -> Any:
    if type(value) is tuple:
        return tuple([take(part, rows) for part in value])
    if isinstance(value, tuple):  # a named one
        return type(value)(*take(tuple(value), rows))
    return value.take(rows) if hasattr(value, "take") else value


def joined(blocks: Sequence[Any]) -> Any:
    """Blocks of rows, each in nested tuples of arrays, as one."""
    return tuple(map(joined, zip(*blocks))) if type(blocks[0]) is tuple else np.concatenate(blocks)


def and_then(condition: Truth, test: Callable[..., Truth], *arguments: Any) -> Truth:
    """`condition and test(*arguments)`"""
    if type(condition) is bool:
        return condition and test(*arguments)
    rows = condition.nonzero()[0]
    if len(rows) > 0.9 * len(condition):  # picking rows out would cost more than it saves
        return condition & test(*arguments)
    result = np.zeros(len(condition), bool)
    if len(rows):
        result[rows] = test(*take(arguments, rows))
    return result


def or_else(condition: Truth, test: Callable[..., Truth], *arguments: Any) -> Truth:
    """`condition or test(*arguments)`"""
    if type(condition) is bool:
        return condition or test(*arguments)
    return condition | and_then(~condition, test, *arguments)


def branch(condition: Truth, then: tuple[Any, ...], otherwise: tuple[Any, ...]) -> Num:
    """Make one of two calls, each given as `(function, *arguments)`. A batch gives floats."""
    if type(condition) is bool:
        function, *arguments = then if condition else otherwise
        return function(*arguments)
    result = np.empty(len(condition))
    for call, chosen in (then, condition), (otherwise, ~condition):
        rows = chosen.nonzero()[0]
        if len(rows) == len(result) > 0:
            result[:] = call[0](*call[1:])
        elif len(rows):
            result[rows] = call[0](*take(call[1:], rows))
    return result


def choose(condition: Truth, then: Any, otherwise: Any) -> Any:
    """`then if condition else otherwise`, for two small codes or two points."""
    if type(condition) is bool:
        return then if condition else otherwise
    if type(then) is not tuple:
        return np.where(condition, then, otherwise)
    # NumPy would give two Python ints its default integer, which may have only 32 bits.
    points = map_numbers(lambda n: float(n) if type(n) is int else n, (then, otherwise))
    return tuple([np.where(condition, a, b) for a, b in zip(*points)])


def least(a: Num, b: Num) -> Num:
    return np.minimum(a, b) if type(a) is np.ndarray or type(b) is np.ndarray else b if b < a else a


def greatest(a: Num, b: Num) -> Num:
    return np.maximum(a, b) if type(a) is np.ndarray or type(b) is np.ndarray else a if b < a else b
