"""The point, which is also the vector, and reading arguments as points."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from geomlib._engine.storage import FEW_EDGES, Ring, broadcast_parts, common_shape, points_of
from geomlib.exact import XY, Num
from geomlib.exact.reading import read_numbers, read_pairs, read_xy
from geomlib.exact.values import operate, vector_length
from geomlib.shapes.base import Shape
from geomlib.typing import Floats, Numbers, NumbersLike, PointLike

_REFLECTED = {
    np.add: "__radd__",
    np.subtract: "__rsub__",
    np.multiply: "__rmul__",
    np.matmul: "__rmatmul__",
}


class Point(Shape):
    """A point, and also a vector. `Point(xs, ys)` is a batch.

    >>> x, y = Point(1, 2) + 2 * Point("0.5", 1)
    >>> x, y
    (2, 4)
    >>> Point([0, 1, 2], 5)[-1]
    Point(2, 5)
    """

    __slots__ = ()
    _dimension = 0

    def __init__(self, x: NumbersLike, y: NumbersLike) -> None:
        xy = read_numbers(x, "x"), read_numbers(y, "y")
        self._parts, self._batch_shape = broadcast_parts(xy, "x and y")

    @property
    def x(self) -> Numbers:
        return self._parts[0]

    @property
    def y(self) -> Numbers:
        return self._parts[1]

    @property
    def _corners(self) -> Sequence[XY]:
        return (self._parts,)

    def __len__(self) -> int:
        return self._batch_shape[0] if self._batch_shape else 2

    def __iter__(self) -> Iterator[Any]:
        return super().__iter__() if self._batch_shape else iter(self._parts)

    def __getitem__(self, index: Any) -> Any:
        return super().__getitem__(index) if self._batch_shape else self._parts[index]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        if copy is False:
            raise ValueError("a Point cannot be viewed as an array without a copy")
        return np.asarray(np.stack(self._parts, axis=-1), dtype)

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
        """`array * point` and its like are our operators. Elsewhere a Point is an array."""
        if method == "__call__" and not options and not isinstance(inputs[0], Point):
            if ufunc in (np.equal, np.not_equal):
                return ufunc is np.not_equal
            if reflected := _REFLECTED.get(ufunc):
                return getattr(self, reflected)(inputs[0])
        outputs = options.get("out", ())
        if any(isinstance(output, Shape) for output in outputs):
            return NotImplemented
        dtype = float if outputs and outputs[0].dtype.kind == "f" else None  # rounds Fractions
        arrays = [np.asarray(each, dtype) if isinstance(each, Point) else each for each in inputs]
        return getattr(ufunc, method)(*arrays, **options)

    def __rmatmul__(self, matrix: Any) -> Any:
        """The matrix times each point, as an array."""
        return (matrix @ np.asarray(self)[..., None])[..., 0][()]

    def __abs__(self) -> Floats:
        length: Floats = vector_length(*self._parts)
        return length

    def _apply(self, operation: Callable[[Num, Num], Num], other: XY) -> Point:
        x, y = self._parts
        if self._batch_shape and type(other[0]) is np.ndarray:
            common_shape([self._batch_shape, other[0].shape], "the operands")
        return Point(operate(operation, x, other[0]), operate(operation, y, other[1]))

    def __add__(self, other: PointLike) -> Point:
        return self._apply(operator.add, read_point(other, "the vector added"))

    __radd__ = __add__

    def __sub__(self, other: PointLike) -> Point:
        return self._apply(operator.sub, read_point(other, "the vector subtracted"))

    def __rsub__(self, other: PointLike) -> Point:
        return -self + other

    def __neg__(self) -> Point:
        return Point(0 - self.x, 0 - self.y)

    def __mul__(self, factor: NumbersLike) -> Point:
        if isinstance(factor, Shape):
            raise TypeError("a Point is scaled by a number; for two vectors use dot or cross")
        number = read_numbers(factor, "the factor")
        return self._apply(operator.mul, (number, number))

    __rmul__ = __mul__

    def __truediv__(self, divisor: NumbersLike) -> Point:
        if isinstance(divisor, Shape):
            raise TypeError("a Point is divided by a number, not by another shape")
        number = read_numbers(divisor, "the divisor")
        if np.any(number == 0):
            raise ZeroDivisionError("a Point cannot be divided by zero")
        return self._apply(operator.truediv, (number, number))

    def _geometry(self) -> tuple[str, Any]:
        return "Point", self._parts


def read_point(value: Any, name: str) -> XY:
    if type(value) is not tuple and isinstance(value, Shape):
        if value._kind is not Point:
            raise TypeError(f"{name} must be a point such as (x, y), not a {type(value).__name__}")
        xy: XY = value._parts
        return xy
    return read_xy(value, name)


def as_point(value: Any, name: str) -> Point:
    """An argument as a Point. It may share the caller's arrays, so it must not be kept."""
    xy = read_point(value, name)
    return Point._of(xy, xy[0].shape if type(xy[0]) is np.ndarray else ())


def read_points(value: Any, name: str) -> Ring:
    """Several points: a tuple of pairs if they are few, otherwise an array."""
    if (type(value) is list or type(value) is tuple) and len(value) <= FEW_EDGES:
        try:
            points = tuple([read_point(point, name) for point in value])
            if np.ndarray not in [type(x) for x, _ in points]:
                return points
        except (TypeError, ValueError):
            pass  # read as an array, the error says which point is at fault
    elif type(value) is np.ndarray and value.ndim == 2 and len(value) <= FEW_EDGES:
        return points_of(read_pairs(value, name))
    elif isinstance(value, Iterator):
        return read_points(list(value), name)
    elif isinstance(value, Shape) and value._kind is not Point:
        raise TypeError(f"{name} must be points, not a {type(value).__name__}; try its .vertices")
    array = read_pairs(value, name)
    if array.ndim == 3 and array.shape[1] == 1:  # a contour from OpenCV
        return read_points(array[:, 0], name)
    if array.ndim < 2:
        raise ValueError(f"{name} must be a list of (x, y) points, not a single point")
    return array
