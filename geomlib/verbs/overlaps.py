"""Verbs about what shapes share: their common parts and its area, and convex parts."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import partial
from math import pi
from typing import Any

import numpy as np

from geomlib._engine.storage import common_shape
from geomlib._engine.tables import area_rows, in_tables, overlap_rows
from geomlib.algorithms import circle_and_polygon, circles, clipping, rays
from geomlib.algorithms.convexity import hull_corners
from geomlib.algorithms.lines import contact_parameters, point_at
from geomlib.algorithms.outline import Corners
from geomlib.algorithms.rectangles import box_corners, boxes_meet
from geomlib.algorithms.turns import turn_between
from geomlib.exact.rational import Finish, as_float, finish_for, rational, signed_area
from geomlib.shapes import Circle, Line, Point, Polygon, Ray, Rect, Segment, Shape
from geomlib.typing import Numbers
from geomlib.verbs.arguments import (
    ShapeLike,
    as_shape,
    is_concave,
    of_kind,
    refuse_exact_batch,
    single,
)
from geomlib.verbs.constructions import finished, shape_of
from geomlib.verbs.questions import covers, intersecting_pairs, intersects, is_convex


def convex_parts(polygon: ShapeLike) -> tuple[Polygon, ...]:
    """Convex polygons that tile the polygon, on its own vertices. It may have holes.

    >>> convex_parts(Polygon([(0, 0), (4, 0), (1, 1), (0, 4)]))
    (Polygon([(0, 0), (1, 1), (0, 4)]), Polygon([(0, 0), (4, 0), (1, 1)]))
    """
    shape = single(polygon, "polygon", Polygon, Rect)
    if not isinstance(shape, Polygon):
        if len(shape._convex_corners()) < 4:
            raise ValueError("polygon is a Rect with no area, so no polygons tile it")
        return (Polygon(shape._corners),)
    outline = shape._outline
    if not isinstance(outline.convex_corners, str):
        return (shape,)
    parts = [tuple(tile) for tile in outline.tiles if len(tile) > 2]
    if not parts or not set(outline.corners).issuperset(p for part in parts for p in part):
        raise ValueError(
            f"polygon cannot be tiled on its own vertices, because {outline.fault}; list the "
            "vertices in order around the outline, or split it into simple polygons"
        )
    return tuple(Polygon._of((part,)) for part in parts)


def intersection(a: ShapeLike, b: ShapeLike, exact: bool = False) -> tuple[Shape, ...]:
    """The common part as a tuple of shapes, empty on a miss.

    It takes a point, segment, ray or line with anything, and gives the pieces in order along it.
    Rectangles and polygons with each other give convex pieces, whose insides do not overlap.

    >>> intersection(Segment((0, 0), (1, 1)), Segment((0, 1), (2, 0)))
    (Point(Fraction(2, 3), Fraction(2, 3)),)
    >>> intersection(Rect((0, 0), (3, 3)), Rect((1, 2), (5, 5)))
    (Rect((1, 2), (3, 3)),)
    """
    a, b = single(a, "a"), single(b, "b")
    finish = finish_for((a._parts, b._parts), exact)
    a, b = simplest(a), simplest(b)
    if a._dimension == b._dimension == 2:
        return _common_area(a, b, finish)
    if not intersects(a, b):
        return ()
    if not (a._bounded or b._bounded):
        return (_common_to_endless(a, b, finish),)
    first, second = sorted([cut_short(a, b), cut_short(b, a)], key=lambda shape: shape._dimension)
    pieces: Iterable[clipping.Piece]
    if first._kind is Point:
        pieces = [[rational(first._parts)]]
    elif second._kind is Circle:
        pieces = [clipping.piece_in_disk(first._parts, second._parts)]
    else:
        pieces = clipping.pieces_in_polygon(first._parts, second._outline)
    return tuple([shape_of([finished(p, finish) for p in piece]) for piece in pieces])


def simplest(shape: Shape) -> Shape:
    """A shape with no extent as the Point that it is."""
    if shape._kind is Polygon or any(shape._radii):
        return shape
    corners = shape._convex_corners()
    return Point._of(corners[0]) if len(corners) == 1 else shape


def cut_short(shape: Shape, other: Shape) -> Shape:
    """A line or ray as a segment that holds all its points in the other shape, or nearest to it."""
    if shape._bounded:
        return shape
    points = box_corners(other._core._box) if other._bounded else [shape._parts[0], other._parts[0]]
    is_ray = shape._kind is Ray
    return Segment._of(clipping.stretch_beside(shape._parts, is_ray, points, sum(other._radii)))


def _common_to_endless(a: Shape, b: Shape, finish: Finish) -> Shape:
    """For lines or rays that meet."""
    if turn_between(a._parts, b._parts):
        [t] = contact_parameters(a._parts, b._parts)
        return Point._of(finished(point_at(a._parts, t), finish))
    if a._kind is b._kind is Ray and not rays.same_way(a._parts, b._parts):
        return shape_of([finished(rational(ray._parts[0]), finish) for ray in (a, b)])
    inner = a if covers(b, a) else b
    kind = Ray if inner._kind is Ray else Line
    return kind(*[finished(rational(p), finish) for p in inner._parts])


def _common_area(a: Shape, b: Shape, finish: Finish) -> tuple[Shape, ...]:
    if a._radii or b._radii:
        raise TypeError(
            f"no shape can hold the common part of a {a._kind.__name__} and a "
            f"{b._kind.__name__}, as it has curved sides; try crossings or intersects"
        )
    pieces = list(overlaps_of_tiles(a, b))
    if finish is as_float and not (is_concave(a) or is_concave(b)):
        pieces = [[p for piece in pieces for p in piece]] if pieces else []  # dents split nothing
    # Taking the hull after rounding keeps a piece convex, even where corners merge.
    hulls = [hull_corners(finished(rational(p), finish) for p in piece) for piece in pieces]
    if a._kind is b._kind is Rect and hulls and len(hulls[0]) == 4:
        return (Rect(hulls[0][0], hulls[0][2]),)
    return tuple(map(shape_of, hulls))


def overlaps_of_tiles(a: Shape, b: Shape) -> Iterator[Corners]:
    """The convex pieces that two rectangles or polygons share, exactly."""
    first, second = (list(map(shape_of, shape._outline.tiles)) for shape in (a, b))
    near = intersecting_pairs(first, second).tolist() if len(first + second) > 2 else [(0, 0)]
    tiles = [(first[i]._outline, second[j]._outline) for i, j in near]
    return clipping.overlap_pieces(tiles, lambda rings: intersecting_pairs(map(shape_of, rings)))


def crossings(circle: Shape, shape: ShapeLike, exact: bool = False) -> tuple[Point, ...]:
    """The points where the circle's rim meets a line, ray or segment, or another shape's outline.

    They come in order along the line or the outline. A tangent gives one point.

    >>> crossings(Circle((0, 0), 5), Line((0, 3), (1, 3)))
    (Point(-4, 3), Point(4, 3))
    """
    disk, shape = single(circle, "circle", Circle)._parts, single(shape, "shape")
    finish = finish_for((disk, shape._parts), exact)
    shape = simplest(cut_short(shape, Circle._of(disk)))
    if shape._kind in (Point, Circle):
        other = shape._parts if shape._kind is Circle else (shape._parts, 0)
        points = circles.rim_on_rim(disk, other)
    else:
        points = circle_and_polygon.rim_on_outline(disk, shape._outline)
    return tuple(Point._of(finished(point, finish)) for point in points)


def area(shape: ShapeLike, exact: bool = False) -> Numbers:
    """The area, less any holes. Broadcasts.

    A polygon may touch itself, as at a spike, but not cross itself.

    >>> area(Polygon([(0, 0), (3, 0), (0, 1)]))
    Fraction(3, 2)
    >>> area(Rect((0, 0), [(0.5, 3), (2, 2)]))
    array([1.5, 4. ])
    """
    if isinstance(shape, list | tuple) and all(isinstance(piece, Shape) for piece in shape):
        raise TypeError(
            "shape is a list of shapes, but must be one shape or a batch; for the area that two "
            "shapes share, use overlap_area(a, b)"
        )
    shape = as_shape(shape, "shape")
    if shape._batch_shape:
        refuse_exact_batch(exact, "a single shape")
        return _areas(shape, "shape")
    finish = as_float if shape._radii else finish_for(shape._parts, exact)
    return finish(_area(shape, "shape"))


def _area(shape: Shape, name: str) -> Fraction:
    if shape._kind is Circle:
        return Fraction(pi) * Fraction(shape._parts[1]) ** 2
    outline = shape._outline  # a point, segment or line makes a ring with no area
    if shape._kind is Polygon and not is_convex(shape) and outline.fault and outline.crossing:
        raise ValueError(
            f"{name} has no clear area, because {outline.crossing}; list the vertices in order "
            "around the outline, or split it into simple polygons"
        )
    shell, *holes = (abs(signed_area(ring)) for ring in outline.rings)
    return shell - sum(holes)


def _areas(shape: Shape, name: str) -> Any:
    """In floats, for a batch or for one shape."""
    if not shape._batch_shape:
        return as_float(_area(shape, name))
    return in_tables(area_rows, partial(_areas, name=name), [shape])[0]


def overlap_area(a: ShapeLike, b: ShapeLike, exact: bool = False) -> Numbers:
    """The area that two rectangles or polygons share. Broadcasts.

    >>> overlap_area(Rect((0, 0), (2, 2)), Polygon([(1, 1), (4, 1), (1, 4)]))
    1
    >>> boxes = Rect([(0, 0), (1, 0)], [(2, 2), (3, 2)])
    >>> shared = overlap_area(boxes[:, None], boxes)
    >>> (shared / (area(boxes)[:, None] + area(boxes) - shared)).round(2).tolist()  # IoU
    [[1.0, 0.33], [0.33, 1.0]]
    """
    a, b = of_kind(a, "a", Polygon, Rect), of_kind(b, "b", Polygon, Rect)
    if not (a._batch_shape or b._batch_shape):
        most = min(_area(a, "a"), _area(b, "b"))  # this refuses a polygon that crosses itself
        pieces = overlaps_of_tiles(a, b) if most else ()
        total = sum([signed_area(piece) for piece in pieces], Fraction(0))
        return finish_for((a._parts, b._parts), exact)(total)
    refuse_exact_batch(exact, "single shapes")
    common_shape([a._batch_shape, b._batch_shape], "a and b")
    most = np.minimum(_areas(a, "a"), _areas(b, "b"))
    near = boxes_meet(a._box, b._box)
    [areas] = in_tables(overlap_rows, lambda *pair: as_float(overlap_area(*pair)), (a, b), near)
    return np.minimum(areas, most, out=areas)
