"""How a shape's numbers are stored: rings, and the arrays of a batch."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, TypeAlias

import numpy as np

from geomlib.algorithms.outline import edges_of
from geomlib.exact import XY, Box, Num
from geomlib.exact.rational import number_array
from geomlib.exact.reading import at_index
from geomlib.exact.rows import ints_as_floats, map_numbers

Ring: TypeAlias = Any  # a tuple of (x, y) pairs or, when they are many, an array of them

FEW_EDGES = 96  # up to here, a Python loop is quicker than starting NumPy


def freeze(number: Num) -> Num:
    if type(number) is np.ndarray:
        number.flags.writeable = False
    return number


def common_shape(shapes: Sequence[tuple[int, ...]], names: str) -> tuple[int, ...]:
    try:
        return np.broadcast_shapes(*shapes)
    except ValueError:
        raise ValueError(
            f"{names} have batch shapes {' and '.join(map(str, dict.fromkeys(shapes)))}, which do "
            "not broadcast; make their lengths equal, or index one with [:, None] for all pairs"
        ) from None


def broadcast_parts(parts: Any, names: str, copy: bool = True) -> tuple[Any, tuple[int, ...]]:
    """The parts with all their numbers in read-only arrays of one shape, and that shape."""
    leaders = [part[0] if type(part) is tuple else part for part in parts]  # y is shaped like x
    if np.ndarray not in map(type, leaders):
        return parts, ()
    shape = common_shape([np.shape(leader) for leader in leaders], names)
    parts = map_numbers(lambda n: np.int64(n) if type(n) is int else n, parts)  # never 32 bits
    if copy:
        parts = map_numbers(lambda n: freeze(np.array(n, order="C")), parts)
    return map_numbers(lambda n: np.broadcast_to(n, shape), parts), shape


def points_of(ring: Ring) -> tuple[XY, ...]:
    return ring if type(ring) is tuple else tuple(zip(*ring.T.tolist(), strict=True))


def columns_of(points: Ring) -> Any:
    """The x and y of the points, as the two rows of an array."""
    if type(points) is not np.ndarray:
        points = number_array(list(chain.from_iterable(points))).reshape(-1, 2)
    return np.ascontiguousarray(ints_as_floats(points).T)


def first_three(ring: Ring) -> list[XY]:
    """Its first three distinct points, or as many as it has."""
    corners = list(dict.fromkeys(points_of(ring[:3])))
    return corners if len(corners) == 3 else list(dict.fromkeys(points_of(ring)))[:3]


def _check_corners(ring: Ring, name: str) -> None:
    if len(first_three(ring)) < 3:
        raise ValueError(
            f"{name} has fewer than three distinct points, so it is no polygon; "
            "add vertices, or use a Segment or a Point"
        )


def read_ring(points: Ring, name: str) -> Ring:
    """A ring without its closing and repeated vertices."""
    if type(points) is not tuple and points.ndim != 2:
        raise ValueError(f"{name} must be one ring of (x, y) points, but has shape {points.shape}")
    _check_corners(points, name)
    if type(points) is tuple:
        return tuple([a for a, b in edges_of(points) if a != b])
    columns = np.array(points.T, order="C")
    moves = np.append((columns[:, :-1] != columns[:, 1:]).any(0), any(points[-1] != points[0]))
    return freeze(columns if moves.all() else columns.compress(moves, axis=1)).T


def polygon_columns(vertices: np.ndarray) -> tuple[XY, Box]:
    """A batch of polygons as closed rings, vertex by vertex along axis 0, and their boxes."""
    *batch_shape, count, _ = vertices.shape
    if count < 3:
        _check_corners((), "vertices")
    rows = vertices.reshape(-1, count, 2)
    columns = np.empty((2, count + 1, len(rows)), vertices.dtype)
    for start in range(0, len(rows), 1024):  # blocks that fit the cache transpose faster
        columns[:, :count, start : start + 1024] = rows[start : start + 1024].T
    columns[:, count] = columns[:, 0]

    first, second, third = columns[:, 0], columns[:, 1], columns[:, 2]
    alike = (first == second).all(0) | (first == third).all(0) | (second == third).all(0)
    for index in map(tuple, np.argwhere(alike.reshape(batch_shape)).tolist()):
        _check_corners(vertices[index], at_index("vertices", index))

    columns = freeze(columns).reshape(2, count + 1, *batch_shape)
    low, high = freeze(columns.min(axis=1)), freeze(columns.max(axis=1))
    return (columns[0], columns[1]), ((low[0], low[1]), (high[0], high[1]))
