"""The shapes that a few numbers give: segments, lines, rays, rectangles and disks."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Self

from geomlib._engine.storage import broadcast_parts, freeze
from geomlib.algorithms.outline import edges_of
from geomlib.algorithms.rectangles import bounding_box, box_corners
from geomlib.exact import XY, Num
from geomlib.exact.reading import at_index, read_numbers
from geomlib.exact.rows import map_numbers
from geomlib.exact.values import halfway
from geomlib.shapes.base import Shape, first_fault
from geomlib.shapes.point import Point, read_point
from geomlib.typing import Numbers, NumbersLike, PointLike


class _TwoPoints(Shape):
    __slots__ = ()
    _dimension = 1

    def __init__(self, start: PointLike, end: PointLike) -> None:
        ends = read_point(start, "start"), read_point(end, "end")
        self._parts, self._batch_shape = broadcast_parts(ends, "start and end")

    @property
    def start(self) -> Point:
        return Point._of(self._parts[0], self._batch_shape)

    @property
    def end(self) -> Point:
        return Point._of(self._parts[1], self._batch_shape)

    @property
    def _corners(self) -> Sequence[XY]:
        return tuple(self._parts)


class Segment(_TwoPoints):
    """The points from `start` to `end`. With zero length it behaves as a point.

    >>> Segment((0, 0), (3, 4)).end
    Point(3, 4)
    >>> Segment([(0, 0), (1, 1)], [(5, 0), (5, 1)])
    <Segment batch of 2>
    """

    __slots__ = ()

    def _geometry(self) -> tuple[str, Any]:
        return "LineString", self._parts


class _Endless(_TwoPoints):
    __slots__ = ()
    _bounded = False

    def __init__(self, start: PointLike, end: PointLike) -> None:
        super().__init__(start, end)
        (ax, ay), (bx, by) = self._parts
        if (index := first_fault((ax == bx) & (ay == by))) is not None:
            raise ValueError(
                f"{at_index('start and end', index)} are the same point, which gives no "
                f"direction; a {self._kind.__name__} needs two different points (a Segment may "
                "have zero length)"
            )


class Line(_Endless):
    """The infinite line through two different points.

    >>> Line((0, 0), (1, 1))
    Line((0, 0), (1, 1))
    """

    __slots__ = ()


class Ray(_Endless):
    """From `start` through `end`, and on for ever.

    >>> Ray((0, 0), [(1, 0), (0, 1)])
    <Ray batch of 2>
    """

    __slots__ = ()


class Rect(Shape):
    """An axis-aligned rectangle, from any two opposite corners.

    >>> Rect((4, 0), (0, 3))
    Rect((0, 0), (4, 3))
    """

    __slots__ = ()
    _dimension = 2

    def __init__(self, corner: PointLike, opposite: PointLike) -> None:
        corners = read_point(corner, "corner"), read_point(opposite, "opposite")
        corners, self._batch_shape = broadcast_parts(corners, "corner and opposite", copy=False)
        self._parts = map_numbers(freeze, bounding_box(*corners))

    @classmethod
    def from_size(
        cls, x: NumbersLike, y: NumbersLike, width: NumbersLike, height: NumbersLike
    ) -> Self:
        """From one corner and sizes of either sign. With floats, the far corner is rounded.

        >>> Rect.from_size(5, 5, -3, -3)
        Rect((2, 2), (5, 5))
        """
        given = {"x": x, "y": y, "width": width, "height": height}
        numbers = tuple(read_numbers(value, name) for name, value in given.items())
        (x, y, width, height), _ = broadcast_parts(numbers, "x, y, width and height", copy=False)
        return cls(Point(x, y), Point(x, y) + Point(width, height))

    @property
    def low(self) -> Point:
        """The lower left corner."""
        return Point._of(self._parts[0], self._batch_shape)

    @property
    def high(self) -> Point:
        """The upper right corner."""
        return Point._of(self._parts[1], self._batch_shape)

    @property
    def width(self) -> Numbers:
        return (self.high - Point(self.low.x, 0)).x

    @property
    def height(self) -> Numbers:
        return (self.high - Point(0, self.low.y)).y

    @property
    def center(self) -> Point:
        return Point(*[halfway(low, high) for low, high in zip(*self._parts)])

    @property
    def vertices(self) -> tuple[Point, ...]:
        """The four corners, counter-clockwise from `low`."""
        return tuple(Point._of(xy, self._batch_shape) for xy in self._corners)

    @property
    def edges(self) -> tuple[Segment, ...]:
        """The four sides, counter-clockwise from the bottom."""
        return tuple(Segment._of(edge, self._batch_shape) for edge in edges_of(self._corners))

    @property
    def _corners(self) -> Sequence[XY]:
        return box_corners(self._parts)

    def _geometry(self) -> tuple[str, Any]:
        low, high = self._parts
        if low[0] == high[0] or low[1] == high[1]:
            return ("Point", low) if low == high else ("LineString", (low, high))
        return "Polygon", ((*box_corners(self._parts), low),)


class Circle(Shape):
    """A disk: the rim and all within it. With radius 0 it behaves as a point.

    >>> Circle((0, 0), "0.1").radius
    Fraction(1, 10)
    """

    __slots__ = ()
    _dimension = 2

    def __init__(self, center: PointLike, radius: NumbersLike) -> None:
        parts = read_point(center, "center"), read_numbers(radius, "radius")
        if (index := first_fault(parts[1] < 0)) is not None:
            raise ValueError(f"{at_index('radius', index)} is negative; give 0 or more")
        self._parts, self._batch_shape = broadcast_parts(parts, "center and radius")

    @property
    def center(self) -> Point:
        return Point._of(self._parts[0], self._batch_shape)

    @property
    def radius(self) -> Numbers:
        return self._parts[1]

    @property
    def _core(self) -> Point:
        return self.center

    @property
    def _radii(self) -> tuple[Num]:
        return (self._parts[1],)
