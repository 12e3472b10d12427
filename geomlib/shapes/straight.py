"""Segments, lines and rays: the shapes that two points give."""

from collections.abc import Sequence
from typing import Any

from geomlib._engine.storage import broadcast_parts
from geomlib.exact import XY
from geomlib.exact.reading import at_index
from geomlib.shapes.base import Shape, first_fault
from geomlib.shapes.point import Point, read_point
from geomlib.typing import PointLike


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
