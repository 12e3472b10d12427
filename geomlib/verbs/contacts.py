"""Verbs about how two shapes meet or how they are apart: axes, pushes and nearest points."""

from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import nan, ulp
from typing import Any

import numpy as np

from geomlib._engine.tables import contact_rows, in_tables
from geomlib.algorithms import collisions, sat
from geomlib.algorithms.clipping import convex_overlap
from geomlib.algorithms.collisions import Wall, between_cores, middle, separates, towards
from geomlib.algorithms.distances import closest_pair
from geomlib.algorithms.passages import Passage
from geomlib.algorithms.vectors import dot, vector
from geomlib.exact import XY, Ends
from geomlib.exact.rational import approximate, as_float, finish_for, rational, scaled_up, surd
from geomlib.exact.values import unit_vector
from geomlib.shapes import Point, Ray, Shape
from geomlib.typing import Number, PointLike
from geomlib.verbs import pairs
from geomlib.verbs.arguments import (
    BOUNDED_KINDS,
    ShapeLike,
    body_of,
    is_concave,
    refuse_exact_batch,
    single,
    two_shapes,
)
from geomlib.verbs.constructions import finished, finished_time
from geomlib.verbs.overlaps import cut_short, intersection, simplest
from geomlib.verbs.questions import intersects


@dataclass(frozen=True)
class Contact:
    """How two shapes meet. For a batch each field is an array, with NaN where they are apart."""

    normal: Point | Any  #: of unit length: the way to push b
    depth: float | Any  #: how far to push it
    point: Point | Any  #: a point of both


def separating_axis(a: ShapeLike, b: ShapeLike, exact: bool = False) -> Point | None:
    """For convex shapes, a vector along which b's shadow lies wholly after a's; None if they meet.

    It is not of unit length. It stays in Fractions where rounding would close the gap.

    >>> from geomlib import Polygon, Rect
    >>> separating_axis(Rect((0, 0), (1, 1)), Polygon([(3, 0), (3, 3), (0, 3)]))
    Point(3, 3)
    """
    a, b = single(a, "a"), single(b, "b")
    rings, unit = scaled_up(body_of(a, "a").corners, body_of(b, "b").corners)
    bounded, radius = a._bounded and b._bounded, _radius(a, b)
    if bounded and not radius:
        found = sat.separating_axis(*rings)
        axis = found and (Fraction(found[0], unit), Fraction(found[1], unit))
    else:
        wall = _nearest_wall(a, b)
        axis = wall[0] if wall and separates(wall, radius) else None
    if axis is None:
        return None
    finish = finish_for((a._parts, b._parts), exact)
    if finish is as_float:
        rounded = approximate(axis[0]), approximate(axis[1])
        wall = rational(rounded), Fraction(sat.shadow_overlap(rational(rounded), *rings), unit)
        if rounded == axis or (bounded and separates(wall, radius)):
            return Point._of(rounded)
        finish = Fraction
    return Point._of(finished(rational(axis), finish))


def penetration(a: ShapeLike, b: ShapeLike, exact: bool = False) -> Point | None:
    """For convex shapes, the shortest move of b that leaves them only touching; None if apart.

    >>> from geomlib import Circle, Rect
    >>> penetration(Rect((0, 0), (10, 10)), Rect((1, 4), (3, 6)))
    Point(-3, 0)
    >>> penetration(Circle((0, 0), 2), Circle((3, 0), 2))
    Point(1, 0)
    """
    a, b = single(a, "a"), single(b, "b")
    if (wall := _way_out(a, b)) is None:
        return None
    push = collisions.shortest_push(wall, _radius(a, b))
    return Point._of(finished(push, finish_for((a._parts, b._parts), exact)))


def contact(a: ShapeLike, b: ShapeLike, exact: bool = False) -> Contact | None:
    """For convex shapes, the way and the distance to push b, and a point of both. Broadcasts.

    Shapes that only touch have depth 0, and still a normal. Single shapes that are apart give None.

    >>> from geomlib import Circle, Rect
    >>> contact(Rect((0, 0), (9, 2)), Rect((3, 2), (5, 4)))
    Contact(normal=Point(0.0, 1.0), depth=0.0, point=Point(4, 2))
    >>> contact(Circle((0, 0), 2), Circle([(3, 0), (9, 0)], 2)).depth
    array([ 1., nan])
    """
    a, b = two_shapes(a, b)
    if a._batch_shape or b._batch_shape:
        refuse_exact_batch(exact, "single shapes")
        return _contacts(a, b)
    if (wall := _way_out(a, b)) is None:
        return None
    normal, depth = wall
    square = dot(normal, normal)
    length = surd(_radius(a, b) * square, depth, square, square)
    point = finished(common_point(a, b), finish_for((a._parts, b._parts), exact))
    depth = max(as_float(length), ulp(0.0)) if length else 0.0
    return Contact(Point._of(unit_vector(normal)), depth, Point._of(point))


def _contacts(a: Shape, b: Shape) -> Contact:
    for shape, name in (a, "a"), (b, "b"):
        if not shape._batch_shape:
            body_of(shape, name)

    def singly(a: Shape, b: Shape) -> Any:
        return (*one.normal, one.depth, *one.point) if (one := contact(a, b)) else nan

    table = in_tables(partial(contact_rows, pairs.meet), singly, (a, b), width=5)
    return Contact(np.stack([*table[:2]], -1), table[2], np.stack([*table[3:]], -1))


def time_of_impact(
    a: ShapeLike, b: ShapeLike, velocity: PointLike, exact: bool = False
) -> Number | None:
    """For convex shapes, the first t ≥ 0 at which b moved by t·velocity touches a, or None.

    Circles, segments and points count, but lines and rays do not. To slide or bounce, see `impact`.

    >>> from geomlib import Circle, Rect
    >>> time_of_impact(Rect((0, 0), (1, 1)), Rect((4, 0), (5, 1)), (-2, 0))
    Fraction(3, 2)
    >>> time_of_impact(Rect((0, 0), (1, 1)), Circle((4, 1), 1), (-1, 0))
    2
    """
    a, b = single(a, "a", *BOUNDED_KINDS), single(b, "b", *BOUNDED_KINDS)
    motion = single(velocity, "velocity", Point)._parts
    passage = Passage(body_of(a, "a"), body_of(b, "b"), motion)
    if (time := passage.arrival) is None:
        return None
    finish = finish_for((a._parts, b._parts, motion), exact) if passage.is_exact(time) else as_float
    return finished_time(time, finish)


def _radius(a: Shape, b: Shape) -> Fraction:
    return sum(map(Fraction, a._radii + b._radii), Fraction(0))


def _nearest_wall(a: Shape, b: Shape) -> Wall | None:
    endless = []
    for shape, sign in (a, 1), (b, -1):
        if not shape._bounded:
            x, y = vector(*map(rational, shape._parts[::sign]))
            endless += [(x, y)] if shape._kind is Ray else [(x, y), (-x, -y)]
    return collisions.nearest_wall(body_of(a, "a"), body_of(b, "b"), endless)


def _way_out(a: Shape, b: Shape) -> Wall | None:
    """The wall through which b leaves a soonest; None if they are apart."""
    if (wall := _nearest_wall(a, b)) is None:
        raise ValueError("a and b are lines that cross, so no move can part them")
    return None if separates(wall, _radius(a, b)) else wall


def closest_points(a: ShapeLike, b: ShapeLike, exact: bool = False) -> tuple[Point, Point]:
    """A point of a and a point of b, as near as any; one common point twice if they meet.

    >>> from geomlib import Circle, Segment
    >>> closest_points(Circle((0, 0), 1), Segment((3, -1), (3, 1)))
    (Point(1, 0), Point(3, 0))
    """
    a, b = single(a, "a"), single(b, "b")
    finish = finish_for((a._parts, b._parts), exact)
    if intersects(a, b):
        p = q = common_point(a, b)
    else:
        p, q = closest_of_cores(a, b)
        way = vector(p, q)
        p, q = towards(p, way, Fraction(sum(a._radii))), towards(q, way, -Fraction(sum(b._radii)))
    return Point._of(finished(p, finish)), Point._of(finished(q, finish))


def closest_of_cores(a: Shape, b: Shape) -> Ends:
    """In Fractions, for cores that do not meet."""
    a, b = a._core, b._core
    if a._kind is b._kind is Point:
        return rational(a._parts), rational(b._parts)
    return closest_pair(cut_short(a, b)._outline, cut_short(b, a)._outline)


def common_point(a: Shape, b: Shape) -> XY:
    """In Fractions, for shapes that meet. Between convex polygons, the middle of the overlap."""
    if not intersects(a._core, b._core):
        return between_cores(*closest_of_cores(a, b), *[Fraction(sum(s._radii)) for s in (a, b)])
    a, b = simplest(a._core), simplest(b._core)
    for shape in a, b:
        if shape._kind is Point:
            return rational(shape._parts)
    if not (a._bounded and b._bounded):
        corners = iter(intersection(a, b, exact=True)[0]._corners)
    else:
        corners = convex_overlap(a._outline, b._outline)
    return rational(next(corners)) if is_concave(a) or is_concave(b) else middle(corners)
