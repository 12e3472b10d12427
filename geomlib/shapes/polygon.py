"""The polygon, which may have holes."""

from collections.abc import Iterable, Iterator
from typing import Any, Self

import numpy as np

from geomlib._engine.storage import Ring, freeze, points_of, polygon_columns, read_ring
from geomlib.algorithms.outline import edges_of
from geomlib.exact import XY, Box
from geomlib.exact.rational import signed_area
from geomlib.exact.reading import describe, geometry_of
from geomlib.exact.rows import map_numbers
from geomlib.shapes.base import Shape
from geomlib.shapes.point import Point, read_points
from geomlib.shapes.straight import Segment
from geomlib.typing import PointsLike


class Polygon(Shape):
    """Its edges, and all points from which a ray crosses them an odd number of times.

    The winding, the first vertex and any closing or repeated vertices make no difference.
    An array of shape (n, k, 2) gives a batch of n polygons, without holes.

    >>> triangle = Polygon([(0, 0), (4, 0), (0, 3), (0, 0)])
    >>> triangle
    Polygon([(0, 0), (4, 0), (0, 3)])
    >>> triangle == Polygon([(0, 3), (4, 0), (0, 0)])
    True
    """

    __slots__ = ()
    _dimension = 2

    def __init__(self, vertices: PointsLike, holes: Iterable[PointsLike] = ()) -> None:
        if not isinstance(holes, Iterable):
            raise TypeError(f"holes must be a list of rings of vertices, not {describe(holes)}")
        shell, *own_holes = _rings_of(vertices)
        points = read_points(shell, "vertices")
        inner = [*own_holes, *[ring for hole in holes for ring in _rings_of(hole)]]
        named = [(hole, f"holes[{i}]") for i, hole in enumerate(inner)]
        if type(points) is np.ndarray and points.ndim > 2:
            if named:
                raise ValueError("a batch of polygons cannot have holes; use a list of Polygons")
            self._parts, self._batch_shape = polygon_columns(points), points.shape[:-2]
        else:
            inner = [read_ring(read_points(hole, name), name) for hole, name in named]
            self._parts, self._batch_shape = (read_ring(points, "vertices"), *inner), ()

    @property
    def vertices(self) -> tuple[Point, ...] | Any:
        """The outer ring as a tuple of Points; for a batch, a Point batch of shape (n, k)."""
        if self._batch_shape:
            xs, ys = (np.moveaxis(column[:-1], 0, -1) for column in self._parts[0])
            return Point._of((xs, ys), xs.shape)
        return tuple(map(Point._of, points_of(self._parts[0])))

    @property
    def holes(self) -> tuple[tuple[Point, ...], ...]:
        inner = () if self._batch_shape else self._parts[1:]
        return tuple(tuple(map(Point._of, points_of(ring))) for ring in inner)

    @property
    def edges(self) -> tuple[Segment, ...] | Any:
        """The Segments of all rings as a tuple; for a batch, a Segment batch of shape (n, k)."""
        if self._batch_shape:
            xs, ys = (np.moveaxis(column, 0, -1) for column in self._parts[0])
            ends = (xs[..., :-1], ys[..., :-1]), (xs[..., 1:], ys[..., 1:])
            return Segment._of(ends, ends[0][0].shape)
        return tuple(Segment._of(e) for ring in self._parts for e in edges_of(points_of(ring)))

    def _rings(self) -> Any:
        return self._parts

    @property
    def _box(self) -> Box:
        return self._parts[1] if self._batch_shape else self._outline.box

    def _convex_corners(self) -> list[XY] | str:
        return self._outline.convex_corners_but_for_rounding

    def __iter__(self) -> Iterator[Any]:
        if len(self._batch_shape) != 1:
            return super().__iter__()
        xs, ys = (column[:-1].T.tolist() for column in self._parts[0])
        return (self._of((read_ring(tuple(zip(x, y)), "vertices"),)) for x, y in zip(xs, ys))

    def _select(self, index: tuple[Any, ...]) -> Self:
        rows = index[0] if len(index) == 1 else None
        if type(rows) is np.ndarray and rows.ndim and rows.dtype.kind == "i":
            # As after `intersecting_pairs`. These polygons need no second reading.
            rows = rows.astype(np.intp, copy=False)
            rings = map_numbers(lambda n: freeze(n.take(rows, axis=1)), self._parts[0])
            box = map_numbers(lambda n: freeze(n.take(rows, axis=0)), self._parts[1])
            return self._of((rings, box), box[0][0].shape)
        vertices: Any = self.vertices
        return type(self)(vertices[(*index, slice(None))])

    def _identity(self) -> Any:
        if self._batch_shape:
            return tuple(self)
        shell, *holes = map(_canonical, map(points_of, self._parts))
        return shell, *sorted(holes)

    def _arguments(self) -> str:
        shell, *holes = map(_ring_repr, self._parts)
        return f"{shell}, holes=[{', '.join(holes)}]" if holes else shell

    def _geometry(self) -> tuple[str, Any]:
        rings = []
        for position, ring in enumerate(map(points_of, self._parts)):
            closed = (*ring, ring[0])
            # RFC 7946 wants the outer ring counter-clockwise and the holes clockwise.
            rings.append(closed if (signed_area(ring) >= 0) == (position == 0) else closed[::-1])
        return "Polygon", tuple(rings)


def _rings_of(value: Any) -> list[Any]:
    """The rings of another library's polygon, or the points of its line. Otherwise, `[value]`."""
    geometry = None if isinstance(value, Shape) else geometry_of(value)
    kind, rings = (geometry["type"], geometry.get("coordinates", ())) if geometry else (None, [])
    if kind in ("LineString", "LinearRing"):
        rings = [rings]
    elif kind == "MultiPolygon" and len(rings) == 1:
        rings = rings[0]
    elif kind != "Polygon":
        return [value]
    return [[position[:2] for position in ring] for ring in rings] or [[]]


def _canonical(ring: tuple[XY, ...]) -> tuple[XY, ...]:
    """The same vertex order whichever way round the ring was given, and from wherever."""
    least, ways = min(ring), (ring, ring[::-1])
    return min(way[i:] + way[:i] for way in ways for i, p in enumerate(way) if p == least)


def _ring_repr(ring: Ring) -> str:
    if len(ring) <= 40:
        return repr(list(points_of(ring)))
    return f"{repr(list(points_of(ring[:3])))[:-1]}, ... {len(ring) - 3} more]"
