"""Reading the verbs' arguments, and the errors for those that a verb cannot take."""

from collections.abc import Iterable, Mapping
from math import prod
from typing import Any, TypeAlias

import numpy as np

from geomlib._engine.obstacles import Obstacles
from geomlib.algorithms.collisions import Body
from geomlib.exact import Num
from geomlib.exact.reading import describe, geometry_of, read_number
from geomlib.geojson import rows_of, shapes_in
from geomlib.shapes import Circle, Line, Point, Polygon, Ray, Rect, Segment, Shape, as_point
from geomlib.typing import PointLike, SupportsGeoInterface

ShapeLike: TypeAlias = Shape | PointLike | SupportsGeoInterface
ShapesLike: TypeAlias = Shape | Iterable[Any] | SupportsGeoInterface

BOUNDED_KINDS = Polygon, Rect, Circle, Segment, Point
KINDS = *BOUNDED_KINDS, Line, Ray


def as_shape(value: Any, name: str) -> Shape:
    """Another library's geometry as our shape; an (x, y) pair, or an array of them, as a Point."""
    if isinstance(value, Shape):
        return value
    if (geometry := geometry_of(value)) and geometry["type"] != "MultiPoint":
        shapes = shapes_in(geometry, name)
        if len(shapes) == 1:
            return shapes[0]
        if not shapes:
            raise ValueError(f"{name} is an empty {geometry['type']}, so there is no shape to test")
        raise TypeError(
            f"{name} is a {geometry['type']} that makes {len(shapes)} shapes, but must be one; "
            f"loop over from_geojson({name}), or give [{name}] to intersecting_pairs"
        )
    first = value[0] if type(value) in (list, tuple) and value else None
    if isinstance(first, Shape) and first._kind is not Point:
        raise TypeError(
            f"{name} is a list of shapes; pass one shape or a batch built from arrays, loop over "
            "the list, or find those that meet with intersecting_pairs"
        )
    return as_point(value, name)


def two_shapes(a: Any, b: Any, lists_pair_up: bool = False) -> tuple[Shape, Shape]:
    """Bare pairs on both sides are refused where they probably mean segments or rings.

    If `lists_pair_up`, two lists of points are a usual thing to give, unless both have two points.
    """
    shapes = as_shape(a, "a"), as_shape(b, "b")
    if type(a) in (tuple, list) and type(b) in (tuple, list):
        several = [value for value in (a, b) if _holds_bare_pairs(value)]
        segments = [value for value in several if len(value) == 2]
        one_point = () in [shape._batch_shape for shape in shapes]
        if len(segments if lists_pair_up else several) == 2 or (
            one_point and tuple in map(type, segments)
        ):
            raise _unclear_pairs("a and b are both")
    return shapes


def _holds_bare_pairs(value: Any) -> bool:
    return type(value) in (tuple, list) and bool(value) and type(value[0]) in (tuple, list)


def _unclear_pairs(subject: str) -> TypeError:
    return TypeError(
        f"{subject} bare pairs, which could be points or the corners of a shape; "
        "write Segment(start, end), Polygon(vertices), or Point(xs, ys) for many points"
    )


def shape_rows(value: Any, name: str) -> tuple[list[Shape], np.ndarray | None]:
    """Single shapes and flat batches; and each shape's row, unless every row is one shape."""
    if isinstance(value, Shape) or _is_table_of_points(value):
        batch = as_shape(value, name)
        if not batch._batch_shape:
            raise TypeError(f"{name} is a single shape, but must be a batch or a list of shapes")
        return [_flat(batch, name)], None
    rows, name = rows_of(value, name)
    if rows is None:
        fault = f"{name} must be a batch or a list of shapes, not {describe(value)}"
        if isinstance(value, Mapping) or geometry_of(value):
            fault += "; of a dict take its .values(), and put one geometry in a list"
        raise TypeError(fault)
    if all(issubclass(kind, Shape) for kind in set(map(type, rows))):
        return [_flat(s, f"{name}[{i}]") if s._batch_shape else s for i, s in enumerate(rows)], None
    shapes: list[Shape] = []
    counts: list[int] = []  # of the shapes in each row
    for i, item in enumerate(rows):
        if isinstance(item, Shape):  # a batch stands for its members
            shapes.append(_flat(item, f"{name}[{i}]"))
            counts += [1] * prod(item._batch_shape)
        else:
            parts = _parts_of_row(item, f"{name}[{i}]")
            shapes += parts
            counts.append(len(parts))
    plain = counts.count(1) == len(counts)
    return shapes, None if plain else np.arange(len(counts), dtype=np.int64).repeat(counts)


def read_obstacles(value: Any, name: str) -> Obstacles:
    """Like `shape_rows`, but one shape counts as a list of one."""
    if type(value) is tuple and len(value) == 2 and _holds_bare_pairs(value):
        raise _unclear_pairs(f"{name} is")
    return Obstacles(*shape_rows([value] if _is_one_shape(value) else value, name))


def _is_one_shape(value: Any) -> bool:
    if isinstance(value, Shape):
        return not value._batch_shape
    if geometry := geometry_of(value):
        return "features" not in geometry
    is_flat = hasattr(value, "__len__") and getattr(value, "ndim", 1) == 1
    is_pair = is_flat and len(value) == 2 and not isinstance(value, Mapping)
    return is_pair and all(map(np.isscalar, value))


def _is_table_of_points(value: Any) -> bool:
    if not hasattr(value, "__array__") or hasattr(value, "geometry"):
        return False
    array = np.asarray(value)
    return array.dtype != object or array.ndim != 1


def _parts_of_row(item: Any, name: str) -> list[Shape]:
    if item is None:  # as geopandas marks a missing geometry
        return []
    if _holds_bare_pairs(item):
        raise _unclear_pairs(f"{name} is")
    return shapes_in(geometry, name) if (geometry := geometry_of(item)) else [single(item, name)]


def _flat(batch: Shape, name: str) -> Shape:
    if len(batch._batch_shape) > 1:
        raise ValueError(
            f"{name} has batch shape {batch._batch_shape}, but a batch must have one dimension "
            "here; build it from flat arrays"
        )
    return batch


def single(value: Any, name: str, *kinds: type[Shape]) -> Shape:
    """One shape, of one of the kinds if any are named."""
    shape = of_kind(value, name, *kinds) if kinds else as_shape(value, name)
    if shape._batch_shape:
        raise TypeError(f"{name} is a batch, but must be a single shape here; loop over the batch")
    return shape


def of_kind(value: Any, name: str, *kinds: type[Shape]) -> Shape:
    if isinstance(value, Shape) or Point in kinds or geometry_of(value):
        value = shape = as_shape(value, name)
        if shape._kind in kinds:
            return shape
    given = f"a {type(value).__name__}" if isinstance(value, Shape) else describe(value)
    raise TypeError(f"{name} must be a {' or '.join(k.__name__ for k in kinds)}, not {given}")


def refuse_exact_batch(exact: bool, needed: str) -> None:
    if exact:
        raise ValueError(f"exact=True needs {needed}, as a batch gives floats; loop over it")


def read_tolerance(value: Any) -> Num:
    tolerance = read_number(value, "tolerance")
    if tolerance < 0:
        raise ValueError(f"tolerance is {value}, but is a distance; give 0 or more")
    return tolerance


def is_concave(shape: Shape) -> bool:
    """By more than rounding."""
    return isinstance(shape._convex_corners(), str)


def body_of(shape: Shape, name: str) -> Body:
    corners = shape._convex_corners()
    if isinstance(corners, str):
        raise ValueError(
            f"{name} must be convex, but {corners}; split it with convex_parts or take its "
            "convex_hull (intersects, covers and distance take any polygon)"
        )
    return Body(corners, sum(shape._radii))
