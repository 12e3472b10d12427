"""Run an algorithm over shapes, broadcasting batches as NumPy does, a chunk at a time."""

from collections.abc import Callable, Iterator, Sequence
from math import prod
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from geomlib._engine.outlines import MANY_CORNERS, Edges, PolygonBatch
from geomlib._engine.storage import common_shape
from geomlib.algorithms.rectangles import box_corners
from geomlib.exact import Ends, Num
from geomlib.exact.reading import at_index
from geomlib.exact.rows import ints_as_floats, map_numbers
from geomlib.shapes import Point, Polygon, Rect, Shape

CHUNK = 16384  # rows; the temporaries then stay in the cache
CHUNK_FOR_ONE_POLYGON = 131072  # its grid or tree passes on few rows, and in its own blocks
OWN_TURN = 300  # corners plus rows: past this, a large polygon of a batch is taken by itself

Answer = TypeVar("Answer")
Element = TypeVar("Element", bound=np.generic)


class Operand(NamedTuple):
    """A shape, or some rows of a batch, as the algorithms take it."""

    kind: type[Shape]  # of the core
    core: Any  # its numbers, or a polygon's outline
    radii: tuple[Num, ...]


def corners_of(shape: Operand) -> Any:
    """For any core but a polygon."""
    if shape.kind is Point:
        return (shape.core,)
    return box_corners(shape.core) if shape.kind is Rect else shape.core


def edge_table(shape: Operand, count: int) -> Ends:
    """Of the core, in arrays of shape (edges, rows). A single polygon has one row."""
    is_polygon = shape.kind is Polygon
    edges: Edges = shape.core if is_polygon else PolygonBatch.from_corners(corners_of(shape), count)
    return edges.edge_table()


def operand(shape: Shape, rows: slice | np.ndarray = slice(0)) -> Operand:
    """A single shape, or some rows of a batch, counted as if it were flat."""
    core, radii = shape._core, shape._radii
    if not shape._batch_shape:
        return Operand(
            core._kind, core._outline if isinstance(core, Polygon) else core._parts, radii
        )
    if not isinstance(core, Polygon):
        return Operand(
            core._kind, *map_numbers(lambda n: _flat_rows(n, rows), (core._parts, radii))
        )
    columns = map_numbers(lambda column: column.reshape(len(column), -1), core._parts[0])
    box = map_numbers(lambda side: _flat_rows(side, rows), core._box)
    return Operand(Polygon, PolygonBatch(columns, np.r_[rows], box), radii)


def _flat_rows(array: np.ndarray, rows: slice | np.ndarray) -> np.ndarray:
    if array.ndim == 1 or array.flags.c_contiguous:
        return ints_as_floats(np.ascontiguousarray(array.reshape(-1)[rows]))
    return ints_as_floats(array.flat[rows])


def corner_count(shape: Shape) -> int:
    """Per polygon of a batch; 0 for anything else."""
    return len(shape._parts[0][0]) - 1 if shape._kind is Polygon and shape._batch_shape else 0


def chunk_size(*shapes: Shape) -> int:
    if corners := max(map(corner_count, shapes)):
        return min(CHUNK_FOR_ONE_POLYGON // 2, 32 * CHUNK // corners + 1)
    return CHUNK_FOR_ONE_POLYGON if Polygon in [shape._kind for shape in shapes] else CHUNK


def broadcast(
    algorithm: Callable[..., Answer],
    dtype: type[Element],
    names: str,
    shapes: Sequence[Shape],
    *rest: Any,
) -> Answer | NDArray[Element]:
    """`algorithm(*operands, *rest)`: once for single shapes, and otherwise for every row."""
    if not any(shape._batch_shape for shape in shapes):
        return algorithm(*map(operand, shapes), *rest)
    batch_shape = common_shape([shape._batch_shape for shape in shapes], names)
    result: NDArray[Element] = np.empty(batch_shape, dtype)
    for index, chosen in _turns(shapes, batch_shape) if result.size else ():
        part, step = result[(*index, ...)], chunk_size(*chosen)
        flat: Any = part.reshape(-1) if part.flags.c_contiguous else part.flat  # views
        for start in range(0, part.size, step):
            rows = slice(start, min(start + step, part.size))
            operands = [operand(shape, own_rows(shape, part.shape, rows)) for shape in chosen]
            with np.errstate(all="ignore"):
                flat[rows] = algorithm(*operands, *rest)
    return result


def _turns(shapes: Sequence[Shape], batch_shape: tuple[int, ...]) -> Iterator[tuple[Any, Any]]:
    """Parts of the result, with their shapes: all at once, or large polygons one by one."""
    polygons = max(shapes, key=corner_count)
    corners, rows_each = corner_count(polygons), prod(batch_shape) // prod(polygons._batch_shape)
    if corners <= MANY_CORNERS or corners + rows_each <= OWN_TURN:
        yield (), shapes
        return
    own = (1,) * (len(batch_shape) - len(polygons._batch_shape)) + polygons._batch_shape
    for position in np.ndindex(own):
        index = tuple(i if n > 1 else slice(None) for i, n in zip(position, own, strict=True))
        chosen = [part_at(shape, index) for shape in shapes]
        chosen = [part_at(s, (0,) * len(own)) if prod(s._batch_shape) == 1 else s for s in chosen]
        yield index, chosen


def own_rows(shape: Shape, batch_shape: tuple[int, ...], rows: Any) -> Any:
    """Which of the shape's own rows stand at these rows of the result."""
    own = shape._batch_shape
    if own in (batch_shape, ()):
        return rows
    index = np.unravel_index(np.r_[rows], batch_shape)[-len(own) :]
    return np.asarray(np.ravel_multi_index(index, own, mode="clip"))


def part_at(shape: Shape, index: tuple[int | slice, ...]) -> Shape:
    """The members of the shape that broadcasting puts at this index of the result."""
    own = shape._batch_shape
    if not own:
        return shape
    axes = zip(index[-len(own) :], own, strict=True)
    share = tuple(0 if n == 1 and type(i) is int else i for i, n in axes)
    return shape._select(share) if int in map(type, share) else shape


def ask_singly(
    verb: Callable[..., Any], rows: np.ndarray, *shapes: Shape
) -> Iterator[tuple[tuple[int, ...], Any]]:
    """For the rows that are marked, the index and the verb's answer for the single shapes there."""
    for index in map(tuple, np.argwhere(rows).tolist()):
        try:
            yield index, verb(*[part_at(shape, index) for shape in shapes])
        except ValueError as error:
            raise ValueError(f"{at_index('in the batch', index)}, {error}") from None
