"""Run a formula in floats on tables of a batch's corners. Rows that it cannot settle go singly."""

from collections.abc import Callable, Sequence
from math import inf, nan, prod
from typing import Any

import numpy as np

from geomlib._engine.batches import Operand, ask_singly, edge_table, operand, own_rows
from geomlib._engine.outlines import MANY_CORNERS
from geomlib._engine.storage import common_shape
from geomlib.algorithms import float_rings
from geomlib.exact.rational import ROUNDING, is_plain
from geomlib.exact.rows import or_else, take
from geomlib.exact.values import estimate_error
from geomlib.shapes import Line, Point, Polygon, Ray, Shape

Formula = Callable[..., Any]

ASK = -2.0  # in place of an area, or of a normal's x
TABLE = 2**15  # pairs of corners taken at once, so that the work stays in the cache
LARGEST_TABLE = 2**20  # for one row. Past this, a walk round both rings is quicker
BOUNDS: dict[Any, Any] = {Line: (-inf, inf), Ray: (0, inf)}  # of t along an edge, if not 0 to 1


def ring_table(shape: Operand, count: int) -> np.ndarray:
    """The core as a closed ring, of shape (2, corners + 1, rows); NaN where floats will not do."""
    xs, ys = edge_table(shape, count)[0]
    table = np.full((2, len(xs) + 1, count), nan)
    if all(map(is_plain, (xs, ys, *shape.radii))):
        table[0, :-1], table[1, :-1], table[0, -1], table[1, -1] = xs, ys, xs[0], ys[0]
        largest = abs(table).max(axis=(0, 1)) + sum(shape.radii)
        table[..., (estimate_error(largest) == inf) & (largest > 0)] = nan
    return table


@np.errstate(all="ignore")
def in_tables(
    formula: Formula, exactly: Formula, shapes: Sequence[Shape], wanted: Any = True, width: int = 1
) -> np.ndarray:
    """So many numbers for each row that is wanted, along the first axis; and 0 for the others."""
    batch_shape = common_shape([shape._batch_shape for shape in shapes], "a and b")
    answers = np.zeros((width, prod(batch_shape)))
    rows = np.flatnonzero(np.broadcast_to(wanted, batch_shape))
    size = prod([getattr(operand(shape).core, "size", 4) for shape in shapes]) if len(rows) else 1
    has_holes = any(s._kind is Polygon and not s._batch_shape and s._parts[1:] for s in shapes)
    step = max(TABLE // size, 1)
    if has_holes or size > LARGEST_TABLE:
        answers[:, rows], rows = ASK, rows[:0]
    for start in range(0, len(rows), step):
        block = rows[start : start + step]
        operands = [operand(shape, own_rows(shape, batch_shape, block)) for shape in shapes]
        tables = [ring_table(each, len(block)) for each in operands]
        answers[:, block] = formula(*operands, *tables)
    answers = answers.reshape(width, *batch_shape)
    for index, numbers in ask_singly(exactly, answers[0] == ASK, *shapes):
        np.moveaxis(answers, 0, -1)[index] = numbers
    return answers


def area_rows(shape: Operand, ring: np.ndarray) -> np.ndarray:
    areas, is_sure = float_rings.signed_areas(ring, _radius(shape))

    def is_simple(columns: np.ndarray) -> Any:
        return len(ring[0]) <= MANY_CORNERS and ~float_rings.meets_itself(ring[..., columns])

    if shape.kind is Polygon:
        is_settled = (float_rings.winding(ring) != 0) | ~is_sure
        is_sure &= or_else(is_settled, is_simple, np.arange(len(areas)))
    return np.where(is_sure, abs(areas), ASK)


def overlap_rows(a: Operand, b: Operand, of_a: np.ndarray, of_b: np.ndarray) -> np.ndarray:
    is_sure = np.isfinite(of_a[0, 0] + of_b[0, 0])
    return np.where(is_sure, float_rings.overlap_areas(of_a, of_b), ASK)


def _radius(shape: Operand) -> np.ndarray:
    return np.asarray(sum(shape.radii) if all(map(is_plain, shape.radii)) else 0, float)


def contact_rows(meet: Formula, a: Operand, b: Operand, of_a: np.ndarray, of_b: np.ndarray) -> Any:
    """The normal, depth and point; NaN if they are apart. `meet` decides where rounding could."""
    b_is_center = b.kind is Point and bool(b.radii or a.kind is Point)
    origin = (of_a if a.radii and not b_is_center else of_b)[:, 0].copy()
    rings = [of_a - origin[:, None], of_b - origin[:, None]]  # errors now follow the shapes' size
    radii = _radius(a), _radius(b)
    extent = np.maximum(*[abs(ring).max(axis=(0, 1)) for ring in rings]) + sum(radii)
    slack = 8 * ROUNDING * extent
    margin = slack + ROUNDING * abs(origin).max(axis=0)  # it also spans a dent made by rounding

    is_sure = extent > 0
    for i, shape in enumerate((a, b)):
        if shape.kind._dimension == 2:
            area, _ = float_rings.signed_areas(rings[i])
            is_sure &= abs(area) > 4 * margin * extent
            rings[i] = np.where(area < 0, rings[i][:, ::-1], rings[i])
        if shape.kind is Polygon and shape.core.rows:  # a single one has been checked
            is_sure &= float_rings.winding(rings[i]) > 0

    answers = np.full((5, len(extent)), nan)
    if a.radii or b.radii:
        (i, center), kind = ((0, 1), a.kind) if b_is_center else ((1, 0), b.kind)
        bounds = BOUNDS.get(kind, (0, 1))
        answers = float_rings.circle_contacts(rings[i], bounds, radii[center], radii[i], margin)
        answers[:2] *= 1 if b_is_center else -1
    elif a.kind._bounded and b.kind._bounded and a.kind._dimension + b.kind._dimension >= 2:
        answers = float_rings.ring_contacts(rings[0], rings[1], slack)
    answers[3:] += origin

    depth = answers[2]
    apart = depth < -margin
    if len(close := (~(abs(depth) > margin) & is_sure).nonzero()[0]):
        apart[close] = ~meet(*take((a, b), close))
        depth[close] *= depth[close] > slack[close]
    is_sure &= apart | np.isfinite(answers).all(axis=0)
    return np.where(is_sure, np.where(apart, nan, answers + 0.0), ASK)
