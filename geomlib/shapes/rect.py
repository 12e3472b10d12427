"""The axis-aligned rectangle."""

from collections.abc import Sequence
from typing import Any, Self

from geomlib._engine.storage import broadcast_parts, freeze
from geomlib.algorithms.outline import edges_of
from geomlib.algorithms.rectangles import bounding_box, box_corners
from geomlib.exact import XY
from geomlib.exact.reading import read_numbers
from geomlib.exact.rows import map_numbers
from geomlib.exact.values import halfway
from geomlib.shapes.base import Shape
from geomlib.shapes.point import Point, read_point
from geomlib.shapes.straight import Segment
from geomlib.typing import Numbers, NumbersLike, PointLike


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
