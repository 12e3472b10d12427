"""The disk."""

from geomlib._engine.storage import broadcast_parts
from geomlib.exact import Num
from geomlib.exact.reading import at_index, read_numbers
from geomlib.shapes.base import Shape, first_fault
from geomlib.shapes.point import Point, read_point
from geomlib.typing import Numbers, NumbersLike, PointLike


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
