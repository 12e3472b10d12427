"""Small inputs for the exercises. A tiny grid is crowded, so degenerate cases come for free."""

import itertools
import math
import random
from collections.abc import Iterable, Iterator
from numbers import Real
from typing import Any

import numpy as np

from geomcourse.checker.matching import parts
from geomlib import Point, Segment, Shape

Case = tuple[Any, ...]


def grid(low: int, high: int) -> list[Point]:
    """The points with whole coordinates from `low` to `high`, both included."""
    return [Point(x, y) for x, y in itertools.product(range(low, high + 1), repeat=2)]


def segments(low: int, high: int) -> list[Segment]:
    """Every segment between two grid points, those of zero length too."""
    return [Segment(start, end) for start, end in itertools.product(grid(low, high), repeat=2)]


def combinations(*pools: Iterable[Any], limit: int = 1000) -> list[Case]:
    """Each way to take one item from every pool, or a fixed sample if there are over `limit`."""
    lists = [list(pool) for pool in pools]
    if math.prod(map(len, lists)) <= limit:
        return list(itertools.product(*lists))
    # Only random() is promised to give the same numbers in every version of Python.
    draw = random.Random(0).random
    return [tuple(pool[int(draw() * len(pool))] for pool in lists) for _ in range(limit)]


def size(case: Case) -> tuple[int, Any, int]:
    """A sort key that puts first the cases with the fewest, smallest and least negative numbers."""
    numbers = list(_numbers(case))
    return len(numbers), sum(map(abs, numbers)), sum(number < 0 for number in numbers)


def is_degenerate(case: Case) -> bool:
    """Whether two of its points coincide. Such a case is a poor first picture of a mistake."""
    points = list(_points(case))
    return len(set(points)) < len(points)


def _points(value: Any) -> Iterator[Point]:
    if isinstance(value, list | tuple):
        for item in value:
            yield from _points(item)
    elif isinstance(value, Shape) and value.batch_shape == ():
        yield from [value] if isinstance(value, Point) else _points(parts(value))


def extent(case: Case) -> float:
    """The size of the largest coordinate or other number in a case, and at least 1."""
    return float(max([1, *map(abs, _numbers(case))]))


def _numbers(value: Any) -> Iterator[Any]:
    if isinstance(value, Real):
        yield value
    elif isinstance(value, np.ndarray):
        yield from value.ravel().tolist()
    elif isinstance(value, Shape):
        yield from _numbers(parts(value))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _numbers(item)
