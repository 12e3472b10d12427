"""What the lessons take from geomlib, in plain Python. The take-home module starts with this."""

import functools
import math
from collections import namedtuple
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any


class Point(namedtuple("Point", "x y")):
    """A point, and also a vector. Dividing whole numbers gives exact Fractions."""

    def __add__(self, other: Any) -> "Point":
        return Point(self.x + other[0], self.y + other[1])

    def __sub__(self, other: Any) -> "Point":
        return Point(self.x - other[0], self.y - other[1])

    def __mul__(self, number: Any) -> "Point":
        return Point(self.x * number, self.y * number)

    def __truediv__(self, number: Any) -> "Point":
        number = Fraction(number) if isinstance(number, int) else number
        return Point(self.x / number, self.y / number)

    def __neg__(self) -> "Point":
        return Point(-self.x, -self.y)

    def __abs__(self) -> float:
        return math.hypot(self.x, self.y)

    __radd__, __rmul__ = __add__, __mul__


class Segment(namedtuple("Segment", "start end")):
    """The straight path between two points, with both its ends."""

    def __new__(cls, start: Any, end: Any) -> Any:
        return super().__new__(cls, Point(*start), Point(*end))


class Line(Segment):
    """The endless line through two points."""


class Circle(namedtuple("Circle", "center radius")):
    """A circle, with its inside."""

    def __new__(cls, center: Any, radius: Any) -> Any:
        return super().__new__(cls, Point(*center), radius)


class Rect(namedtuple("Rect", "low high")):
    """An upright rectangle, from any two opposite corners."""

    def __new__(cls, corner: Any, opposite: Any) -> Any:
        low, high = Point(*map(min, corner, opposite)), Point(*map(max, corner, opposite))
        return super().__new__(cls, low, high)


class Polygon:
    """A ring of vertices, and a ring for each hole."""

    def __init__(self, vertices: Iterable[Any], holes: Iterable[Any] = ()) -> None:
        rings = [[Point(*p) for p in ring] for ring in [vertices, *holes]]
        # Drop each vertex that the next one repeats.
        rings = [[p for p, q in zip(ring, ring[1:] + ring[:1]) if p != q] for ring in rings]
        self.vertices, self.holes = tuple(rings[0]), tuple(map(tuple, rings[1:]))
        self.edges = tuple(Segment(p, q) for r in rings for p, q in zip(r, r[1:] + r[:1]))


def distance(p: Point, q: Point) -> float:
    """The distance between two points."""
    return math.dist(p, q)


def without_rounding(test: Callable[..., int]) -> Callable[..., int]:
    """Give a test its points in Fractions. Later chapters rely on signs that are never wrong."""

    @functools.wraps(test)
    def exact_test(*points: Point) -> int:
        if any(isinstance(number, float) for point in points for number in point):
            points = tuple(Point(Fraction(x), Fraction(y)) for x, y in points)
        return test(*points)

    return exact_test
