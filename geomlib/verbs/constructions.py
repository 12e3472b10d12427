"""Verbs that make numbers, points and shapes.

Exact numbers in, exact numbers out; any float in, the correctly rounded float out;
`exact=True` gives Fractions regardless. Irrational results are always floats.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, overload

import numpy as np

from geomlib._engine.batches import Operand, broadcast
from geomlib._engine.storage import common_shape, points_of
from geomlib.algorithms import lines
from geomlib.algorithms.convexity import hull_corners
from geomlib.algorithms.turns import dot_product, doubled_area
from geomlib.exact import XY, Num, Polynomial
from geomlib.exact.rational import Finish, as_float, finish_for, nearest_float
from geomlib.exact.reading import geometry_of
from geomlib.exact.values import product_of_vectors, rounded_quotients
from geomlib.geojson import shapes_in
from geomlib.shapes import Line, Point, Polygon, Ray, Segment, Shape, as_point, read_points
from geomlib.typing import Number, Numbers, Pair, PointLike, PointsLike
from geomlib.verbs.arguments import ShapeLike, of_kind, refuse_exact_batch


def finished(point: XY, finish: Finish) -> XY:
    """A float among exact results is a square root, which no Fraction can hold."""
    x, y = point
    return (x if type(x) is float else finish(x)), (y if type(y) is float else finish(y))


def finished_time(time: Fraction, finish: Finish) -> Number:
    """Friction wears a float velocity down to nearly nothing, so a time may be infinite."""
    return nearest_float(time) if finish is as_float else finish(time)


def _coordinates(u: PointLike, v: PointLike) -> tuple[Num, ...]:
    u, v = as_point(u, "u"), as_point(v, "v")
    if u._batch_shape and v._batch_shape:
        common_shape([u._batch_shape, v._batch_shape], "u and v")
    return *u._parts, *v._parts


@overload
def dot(u: Pair, v: Pair) -> Number: ...
@overload
def dot(u: PointLike, v: PointLike) -> Numbers: ...
def dot(u: PointLike, v: PointLike) -> Any:
    """The dot product of two vectors. Broadcasts.

    >>> dot((1, 2), (3, 4))
    11
    """
    return product_of_vectors(dot_product, 0, 0, *_coordinates(u, v))


@overload
def cross(u: Pair, v: Pair) -> Number: ...
@overload
def cross(u: PointLike, v: PointLike) -> Numbers: ...
def cross(u: PointLike, v: PointLike) -> Any:
    """The signed area of the parallelogram on two vectors, positive if v is left of u. Broadcasts.

    >>> cross((1, 2), (3, 4))
    -2
    """
    return product_of_vectors(doubled_area, *_coordinates(u, v), 0, 0)


def line_parameters(
    l: ShapeLike, m: ShapeLike, exact: bool = False
) -> tuple[Numbers, Numbers] | None:
    """(λ, μ) with (1 - λ)·l.start + λ·l.end = μ·m.start + (1 - μ)·m.end; None for parallels.

    Note that μ runs from the *end* of m. Segments and rays stand for their lines.
    Broadcasts, to two float arrays with NaN for parallels.

    >>> line_parameters(Line((0, 0), (1, 1)), Line((0, 1), (2, 0)))
    (Fraction(2, 3), Fraction(2, 3))
    """
    l, m = both = of_kind(l, "l", Line, Ray, Segment), of_kind(m, "m", Line, Ray, Segment)
    if l._batch_shape or m._batch_shape:
        refuse_exact_batch(exact, "single lines")
        lam, mu = (
            broadcast(_parameter, np.float64, "l and m", both, top) for top in (lines.xi, lines.eta)
        )
        return lam, mu
    if (parameters := lines.line_parameters(l._parts, m._parts)) is None:
        return None
    finish = finish_for((l._parts, m._parts), exact)
    return finish(parameters[0]), finish(parameters[1])


def _parameter(l: Operand, m: Operand, top: Polynomial) -> np.ndarray:
    return rounded_quotients(top, lines.delta, (*l.core[0], *l.core[1], *m.core[0], *m.core[1]))


def convex_hull(points: PointsLike) -> Point | Segment | Polygon:
    """The smallest convex shape around the points: a Segment or a Point when it is flat.

    A Polygon has the corners only, counter-clockwise.

    >>> convex_hull([(0, 0), (1, 0), (2, 0), (1, 1), (1, 3)])
    Polygon([(0, 0), (2, 0), (1, 3)])
    """
    if not isinstance(points, Shape) and (geometry := geometry_of(points)):
        points = [p for shape in shapes_in(geometry, "points") for p in shape._outline.corners]
    ring = read_points(list(points) if isinstance(points, set | frozenset) else points, "points")
    if type(ring) is np.ndarray:
        ring = ring.reshape(-1, 2)
    if not len(ring):
        raise ValueError("points is empty, but a convex hull needs at least one point")
    return shape_of(hull_corners(points_of(ring)))


def shape_of(corners: Sequence[XY]) -> Point | Segment | Polygon:
    if len(corners) > 2:
        return Polygon._of((tuple(corners),))
    start, end = corners[0], corners[-1]
    return Point._of(start) if start == end else Segment._of((start, end))
