"""Verbs that ask how shapes lie. All their answers are exact."""

from collections.abc import Callable
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from geomlib._engine.batches import broadcast
from geomlib._engine.broad_phase import find_pairs
from geomlib.algorithms import circle_and_polygon, circles, containment, rays, turns
from geomlib.algorithms.lengths import Distance, point_to_point
from geomlib.answers import Ccw, Location, Relation
from geomlib.exact import Num
from geomlib.exact.rational import exact_sum
from geomlib.shapes import Circle, Line, Point, Polygon, Ray, Rect, Shape, as_point, unsupported
from geomlib.typing import Bools, Codes, Floats, NumberLike, Pair, PointLike
from geomlib.verbs import pairs
from geomlib.verbs.arguments import (
    ShapeLike,
    ShapesLike,
    as_shape,
    read_tolerance,
    shape_rows,
    single,
    two_shapes,
)


def _of_three_points(algorithm: Callable[..., Num], names: str, *points: PointLike) -> Any:
    shapes, listed = list(map(as_point, points, names)), ", ".join(names)
    return broadcast(lambda a, b, c: algorithm(a.core, b.core, c.core), np.int8, listed, shapes)


@overload
def orientation(a: Pair, b: Pair, c: Pair) -> int: ...
@overload
def orientation(a: PointLike, b: PointLike, c: PointLike) -> int | Codes: ...
def orientation(a: PointLike, b: PointLike, c: PointLike) -> Any:
    """+1 if a → b → c turns left, -1 if it turns right, 0 if collinear. Broadcasts.

    >>> orientation((0, 0), (4, 0), (1, 1))
    1
    >>> orientation((0, 0), (3, 1), ("0.3", "0.1"))
    0
    """
    return _of_three_points(turns.orientation, "abc", a, b, c)


@overload
def ccw(a: Pair, b: Pair, p: Pair) -> Ccw: ...
@overload
def ccw(a: PointLike, b: PointLike, p: PointLike) -> Ccw | Codes: ...
def ccw(a: PointLike, b: PointLike, p: PointLike) -> Any:
    """Where p lies, seen along a → b, as one of the five values of `Ccw`. Broadcasts.

    If a equals b, every other point is `BEYOND`.

    >>> ccw((0, 0), (4, 0), (5, 0))
    <Ccw.BEYOND: -2>
    >>> ccw((0, 0), (4, 0), [(2, 1), (2, 0), (-1, 0)])
    array([1, 0, 2], dtype=int8)
    """
    answer = _of_three_points(turns.ccw, "abp", a, b, p)
    return Ccw(answer) if type(answer) is int else answer


def intersects(a: ShapeLike, b: ShapeLike, tolerance: NumberLike = 0) -> Bools:
    """Whether the shapes share a point, or come within `tolerance` of each other. Broadcasts.

    >>> from geomlib import Segment
    >>> intersects(Segment((0, 0), (2, 2)), Segment((0, 2), (2, 0)))
    True
    >>> intersects(Circle((0, 0), 1), [(1, 0), (2, 0)])
    array([ True, False])
    >>> intersects((0.3, 0.1), Segment((0, 0), (3, 1)), tolerance=1e-9)
    True
    """
    return broadcast(pairs.meet, np.bool_, "a and b", two_shapes(a, b), read_tolerance(tolerance))


def distance(a: ShapeLike, b: ShapeLike) -> Floats:
    """The shortest distance, good to a few ulps, and 0 only if they intersect. Broadcasts.

    >>> distance((3, 4), Circle((0, 0), 1))
    4.0
    """
    return broadcast(pairs.distance, np.float64, "a and b", two_shapes(a, b, lists_pair_up=True))


def locate(point: PointLike, shape: ShapeLike, tolerance: NumberLike = 0) -> Location | Codes:
    """The point's `Location`: `BOUNDARY` if within `tolerance` of the boundary. Broadcasts.

    Points, segments and lines have no inside.

    >>> locate((2, 1), Rect((0, 0), (2, 2)))
    <Location.BOUNDARY: 0>
    """
    shapes = as_point(point, "point"), as_shape(shape, "shape")
    answer = broadcast(pairs.locate, np.int8, "point and shape", shapes, read_tolerance(tolerance))
    return answer if isinstance(answer, np.ndarray) else Location(answer)


def covers(a: ShapeLike, b: ShapeLike) -> Bools:
    """Whether all of b lies in a, boundary included. Broadcasts where b is points.

    >>> covers(Rect((0, 0), (2, 2)), Circle((1, 1), 1))
    True
    >>> from geomlib import Segment
    >>> covers(Polygon([(0, 0), (4, 0), (1, 1), (0, 4)]), Segment((3, 0), (0, 3)))
    False
    """
    a, b = two_shapes(a, b)
    if b._kind is Point:
        return intersects(a, b)
    a, b = single(a, "a"), single(b, "b")
    if any(b._radii):
        return _covers_disk(a, b)
    outer, inner = a._outline, b._outline
    if not b._bounded and a._kind is not Line:
        if a._kind is b._kind is Ray:
            return rays.point_on_ray(b._parts[0], a._parts) and rays.same_way(a._parts, b._parts)
        if a._bounded or (a._kind is Ray and b._kind is Line):
            return False
        raise unsupported(a._kind, b._kind)
    if a._kind is Polygon:
        if inner.size <= 2:
            return containment.polygon_covers_segment(outer, (inner.corners[0], inner.corners[-1]))
        return containment.polygon_covers_polygon(outer, inner)
    # This shape has given its convex corners, so it holds all between points that it holds.
    return bool(np.all(intersects(a, Point._of(inner.edge_columns[0], (inner.size,)))))


def _covers_disk(a: Shape, b: Shape) -> bool:
    if b._kind is not Circle:
        raise unsupported(a._kind, b._kind)
    center, radius = b._parts
    if a._kind is Circle:
        return bool(
            Distance(point_to_point, center, a._parts[0]) <= exact_sum(a._parts[1], -radius)
        )
    outline = a._outline
    if a._radii or (not a._bounded and a._dimension == 2):
        raise unsupported(a._kind, b._kind)
    return outline.size >= 3 and containment.polygon_covers_disk(outline, center, radius)


def relation(circle: Shape, other: ShapeLike, tolerance: NumberLike = 0) -> Relation:
    """How a circle lies relative to another circle, or to a polygon or rectangle.

    Distances that differ by `tolerance` or less count as equal.

    >>> relation(Circle((0, 0), 1), Circle((3, 0), 2))
    Relation.TANGENT_OUTSIDE
    >>> relation(Circle((1, 1), 1), Polygon([(0, 0), (2, 0), (2, 2), (0, 2)]))
    Relation.INCIRCLE
    """
    disk = single(circle, "circle", Circle)._parts
    other, tolerance = single(other, "other", Circle, Polygon, Rect), read_tolerance(tolerance)
    if other._kind is Circle:
        return circles.relate_circles(disk, other._parts, tolerance)
    return circle_and_polygon.relate_circle_to_polygon(disk, other._outline, tolerance)


def intersecting_pairs(
    a: ShapesLike, b: ShapesLike | None = None, tolerance: NumberLike = 0
) -> NDArray[np.int64]:
    """The indices (i, j), in order, for which a[i] intersects b[j]. Without b: a[j], for i < j.

    Each argument is a batch, a list of shapes of any kinds, a FeatureCollection or a GeoDataFrame.
    A batch in a list stands for its members, in order. A feature or a shapely geometry is one row,
    however many parts it has. Shapes within `tolerance` of each other count as intersecting.

    >>> from geomlib import Segment
    >>> intersecting_pairs([Circle((0, 0), 1), Rect((5, 5), (6, 6)), Segment((0, 0), (5, 5))])
    array([[0, 2],
           [1, 2]])
    >>> intersecting_pairs([(0, 0), (3, 4), (9, 9)], tolerance=5)
    array([[0, 1]])
    """
    tolerance = read_tolerance(tolerance)
    first = shape_rows(a, "a")
    return find_pairs(first, first if b is None else shape_rows(b, "b"), pairs.meet, tolerance)


def is_convex(shape: ShapeLike) -> bool:
    """Whether the outline turns one way only and goes round once. Only a polygon can fail.

    >>> is_convex(Polygon([(0, 0), (4, 0), (1, 1), (0, 4)]))
    False
    """
    return not isinstance(single(shape, "shape")._outline.convex_corners, str)


def is_simple(shape: ShapeLike) -> bool:
    """Whether no ring meets itself, and the holes lie inside and apart, but for single points.

    Only a polygon can fail.

    >>> is_simple(Polygon([(0, 0), (2, 2), (2, 0), (0, 2)]))
    False
    """
    shape = single(shape, "shape")
    return shape._outline.fault is None if isinstance(shape, Polygon) else is_convex(shape)
