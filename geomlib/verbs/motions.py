"""Moving and turning shapes."""

from collections.abc import Callable
from typing import Any, TypeVar, overload

import numpy as np

from geomlib._engine.storage import common_shape
from geomlib.exact import Num
from geomlib.exact.rational import approximate, is_plain
from geomlib.exact.reading import read_numbers
from geomlib.exact.values import product_of_vectors
from geomlib.shapes import Circle, Point, Polygon, Rect, Segment, Shape, as_point
from geomlib.typing import NumbersLike, PointLike
from geomlib.verbs.arguments import KINDS, ShapeLike, of_kind

AnyShape = TypeVar("AnyShape", bound=Shape)


@overload
def translate(shape: AnyShape, offset: PointLike) -> AnyShape: ...
@overload
def translate(shape: ShapeLike, offset: PointLike) -> Shape: ...
def translate(shape: ShapeLike, offset: PointLike) -> Shape:
    """The same kind of shape, moved by the offset. Broadcasts.

    >>> translate(Circle((0, 0), 1), (3, 4))
    Circle((3, 4), 1)
    >>> translate(Rect((0, 0), (1, 1)), [(0, 0), (5, 0)])
    <Rect batch of 2>
    """
    shape, offset = of_kind(shape, "shape", *KINDS), as_point(offset, "offset")
    return _mapped(shape, lambda p, *xy: p + Point._of(xy), offset._parts, "shape and offset")


@overload
def rotate(shape: Rect, degrees: NumbersLike, about: PointLike = ...) -> Polygon: ...
@overload
def rotate(shape: AnyShape, degrees: NumbersLike, about: PointLike = ...) -> AnyShape: ...
@overload
def rotate(shape: ShapeLike, degrees: NumbersLike, about: PointLike = ...) -> Shape: ...
def rotate(shape: ShapeLike, degrees: NumbersLike, about: PointLike = (0, 0)) -> Shape:
    """The shape turned counter-clockwise about a point. Quarter turns are exact. Broadcasts.

    A Rect comes back as a Polygon, or if it has no area as a Segment.

    >>> rotate(Rect((0, 0), (2, 1)), 90)
    Polygon([(0, 0), (0, 2), (-1, 2), (-1, 0)])
    """
    shape, pivot = of_kind(shape, "shape", *KINDS), as_point(about, "about")
    if isinstance(shape, Rect):
        shape = _as_polygon_or_segment(shape)
    numbers = *pivot._parts, *_cosine_and_sine(read_numbers(degrees, "degrees"))
    return _mapped(shape, _turned, numbers, "shape, degrees and about")


def _as_polygon_or_segment(rect: Rect) -> Shape:
    (left, bottom), (right, top) = rect._parts
    flat = (left == right) | (bottom == top)
    if np.size(flat) and np.all(flat):
        return Segment(rect.low, rect.high)
    if np.any(flat):
        raise ValueError(
            f"shape at index {np.argmax(flat)} is a Rect with no area, which makes no Polygon; "
            "rotate it apart from the rest"
        )
    corners: Any = rect.vertices
    return Polygon(np.stack(list(map(np.asarray, corners)), -2) if rect._batch_shape else corners)


def _cosine_and_sine(degrees: Num) -> tuple[Num, Num]:
    """Whole quarter turns are taken out first, so that they add no error and give ints."""
    angle = np.asarray(degrees if type(degrees) is np.ndarray else [degrees])
    angle = np.fmod(angle, 360) if is_plain(angle) else angle % 360
    quarters = np.rint(approximate(angle) / 90).astype(np.int64)
    rest = angle - 90 * quarters.astype(angle.dtype)
    c, s = (np.array(cycle, np.int64)[quarters % 4] for cycle in ([1, 0, -1, 0], [0, 1, 0, -1]))
    if rest.any():
        radians = np.radians(approximate(rest))
        cosine, sine = np.cos(radians), np.sin(radians)
        c, s = c * cosine - s * sine, s * cosine + c * sine
    return (c, s) if type(degrees) is np.ndarray else (c.item(), s.item())


def _turned_x(x: Num, y: Num, ax: Num, ay: Num, c: Num, s: Num, one: Num) -> tuple[Num, Num]:
    along, across, pivot = c * (x - ax), s * (y - ay), ax * one
    return pivot + (along - across), abs(pivot) + abs(along) + abs(across)


@np.errstate(all="ignore")
def _turned(p: Point, ax: Num, ay: Num, c: Num, s: Num) -> Point:
    """Turning y is turning x with the axes swapped, and so the other way round."""
    x, y = p._parts
    both = (x, y, ax, ay, c, s, 1), (y, x, ay, ax, c, -s, 1)
    if np.ndarray in map(type, both[0]) and np.all(c * s != 0) and all(map(is_plain, both[0])):
        # Plain floats will do, as no turn is a quarter, and so each sine is rounded anyway.
        return Point(*[_turned_x(*map(approximate, numbers))[0] for numbers in both])
    return Point(*[product_of_vectors(_turned_x, *numbers) for numbers in both])


def _mapped(
    shape: Shape, move: Callable[..., Point], numbers: tuple[Num, ...], names: str
) -> Shape:
    """The shape with each of its points p replaced by `move(p, *numbers)`."""
    shapes = [n.shape for n in numbers if type(n) is np.ndarray]
    if shapes:
        common_shape([shape._batch_shape, *shapes], names)
    if isinstance(shape, Point):
        return move(shape, *numbers)
    if isinstance(shape, Circle):
        return Circle(move(shape.center, *numbers), shape.radius)
    if not isinstance(shape, Polygon):
        points = [move(Point._of(xy, shape._batch_shape), *numbers) for xy in shape._parts]
        return _rebuilt(shape._kind, *points)
    if shapes and not shape._batch_shape and len(shape._parts) > 1:
        raise ValueError("a batch of polygons cannot have holes; loop over the offsets or angles")
    rings: Any = [shape.vertices] if shape._batch_shape else shape._parts
    per_vertex = [n[..., None] if type(n) is np.ndarray else n for n in numbers]
    shell, *holes = (np.asarray(move(as_point(ring, "shape"), *per_vertex)) for ring in rings)
    return _rebuilt(Polygon, shell, holes)


def _rebuilt(kind: Callable[..., Shape], *points: Any) -> Shape:
    """The shape was sound before it moved, so only rounding can have spoilt it."""
    try:
        return kind(*points)
    except ValueError as error:
        raise ValueError(
            "shape is too small for floats to tell its points apart where it ends up; keep it "
            "nearer to the origin, or use exact numbers"
        ) from error
