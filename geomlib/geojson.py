"""Shapes from GeoJSON, as RFC 7946 defines it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from geomlib._engine.storage import Ring, first_three, points_of, read_ring
from geomlib.exact.reading import describe, geometry_of
from geomlib.shapes import Point, Polygon, Segment, Shape, read_point, read_points

MAX_NESTING = 100

_COLLECTIONS = {"FeatureCollection": "features", "GeometryCollection": "geometries"}
_GEOMETRIES = ("Point", "LineString", "Polygon")


@overload
def from_geojson(obj: Any, return_index: Literal[False] = False) -> list[Shape]: ...
@overload
def from_geojson(
    obj: Any, return_index: Literal[True]
) -> tuple[list[Shape], NDArray[np.int64]]: ...
def from_geojson(obj: Any, return_index: bool = False) -> Any:
    """The shapes in a GeoJSON mapping, in anything with `__geo_interface__`, or in a list of those.

    Collections and multi-parts are flattened in order, and a LineString gives its Segments.
    Null and empty geometries give nothing, and heights are dropped. `return_index=True` adds each
    shape's row: the position of its feature, or of its item in the list.

    >>> road = {"type": "LineString", "coordinates": [[0, 0, 12], [1, 0, 15], [1, 1, 9]]}
    >>> from_geojson(road)
    [Segment((0, 0), (1, 0)), Segment((1, 0), (1, 1))]
    >>> from_geojson([None, road], return_index=True)[1].tolist()
    [1, 1]
    """
    rows, path = rows_of(obj, "obj")
    named = [(obj, path)] if rows is None else _items(rows, path)
    parts = [[] if rows and row is None else shapes_in(row, place) for row, place in named]
    shapes = [shape for part in parts for shape in part]
    if not return_index:
        return shapes
    return shapes, np.arange(len(parts), dtype=np.int64).repeat([len(part) for part in parts])


def rows_of(obj: Any, path: str) -> tuple[list[Any] | None, str]:
    """A FeatureCollection's features, a GeoDataFrame's geometries or a list's items; and where."""
    if isinstance(obj, Shape | str | bytes | set | frozenset):
        return None, path
    if hasattr(obj, "__array__"):
        obj = getattr(obj, "geometry", obj)
    if (geometry := geometry_of(obj)) and geometry["type"] == "FeatureCollection":
        place = f"{path}['features']"
        return list(_array(_member(geometry, "features", path), place)), place
    has_rows = isinstance(obj, Iterable) and not (geometry or isinstance(obj, Mapping))
    return list(obj) if has_rows else None, path


def shapes_in(obj: Any, path: str, depth: int = 0) -> list[Shape]:
    if depth > MAX_NESTING:
        raise ValueError(f"the GeoJSON is nested past the limit of {MAX_NESTING}; flatten it")
    obj = getattr(obj, "__geo_interface__", obj)
    if type(obj) is not dict and not isinstance(obj, Mapping):
        raise TypeError(
            f"{path} must be a GeoJSON mapping or have __geo_interface__, not {describe(obj)}; "
            "read GeoJSON text with json.loads first"
        )
    kind = _member(obj, "type", path)
    if not isinstance(kind, str):
        raise TypeError(f"{path}['type'] must be a string, not {describe(kind)}")
    if kind == "Feature":
        geometry = _member(obj, "geometry", path)
        return [] if geometry is None else shapes_in(geometry, f"{path}['geometry']", depth + 1)
    if key := _COLLECTIONS.get(kind):
        members = _items(_member(obj, key, path), f"{path}[{key!r}]")
        return [shape for member, place in members for shape in shapes_in(member, place, depth + 1)]
    if (single := kind.removeprefix("Multi")) in _GEOMETRIES or kind == "LinearRing":
        whole = _member(obj, "coordinates", path), f"{path}['coordinates']"
        parts = [whole] if single == kind else _items(*whole)
        return [shape for part in parts for shape in _geometry(single, *part)]
    raise ValueError(
        f"{path} has type {kind!r}, which is not GeoJSON; the types are Feature, "
        f"{', '.join([*_COLLECTIONS, *_GEOMETRIES])} and the Multi forms of the last three"
    )


def _geometry(kind: str, coordinates: Any, path: str) -> Iterator[Shape]:
    if not len(_array(coordinates, path)):
        return
    if kind == "Point":
        yield Point(*_position(coordinates, path))
    elif kind == "Polygon":
        yield from _polygon([_positions(*ring) for ring in _items(coordinates, path)], path)
    elif len(coordinates) < 2:
        raise ValueError(f"{path} has one position, but a {kind} needs two or more")
    else:
        yield from map(Segment._of, pairwise(points_of(_positions(coordinates, path))))


def _polygon(rings: list[Ring], path: str) -> Iterator[Shape]:
    """Simplifying can collapse a ring. That leaves a point or segment, and of a hole, nothing."""
    shell, *holes = rings
    holes = [hole for hole in holes if len(first_three(hole)) == 3]
    corners = first_three(shell)
    if len(corners) == 3:
        yield Polygon._of(tuple([read_ring(ring, path) for ring in (shell, *holes)]))
    elif holes:
        raise ValueError(f"{path} has a hole, but its outer ring has fewer than three points")
    elif corners:
        yield Segment(*corners) if len(corners) == 2 else Point(*corners[0])


def _positions(positions: Any, path: str) -> Ring:
    with suppress(TypeError, ValueError):  # one by one, heights are dropped and a fault is placed
        points = read_points(_array(positions, path), path)
        if type(points) is tuple or np.shape(positions[:1]) == (1, 2):
            return points
    return tuple([_position(*item) for item in _items(positions, path)])


def _position(position: Any, path: str) -> tuple[Any, Any]:
    if len(_array(position, path)) < 2:
        raise ValueError(f"{path} must be a position [x, y], not {describe(position)}")
    x, y = read_point((position[0], position[1]), path)
    if type(x) is np.ndarray:
        raise ValueError(f"{path} must be a position [x, y], but is nested one level too deep")
    return x, y


def _member(obj: Mapping[str, Any], key: str, path: str) -> Any:
    if key not in obj:
        raise ValueError(f"{path} has no {key!r} member, which GeoJSON requires here")
    return obj[key]


def _array(value: Any, path: str) -> Any:
    if isinstance(value, str | bytes) or not (isinstance(value, Sequence) or np.ndim(value)):
        raise TypeError(
            f"{path} must be a list, not {describe(value)}; a position is [x, y], a ring is a "
            "list of positions, and a Polygon is a list of rings"
        )
    return value


def _items(value: Any, path: str) -> list[tuple[Any, str]]:
    return [(item, f"{path}[{i}]") for i, item in enumerate(_array(value, path))]
