"""What a ray, or a moving shape, runs into first."""

from dataclasses import dataclass
from functools import partial
from math import inf, nan, prod
from typing import Any

import numpy as np

from geomlib._engine.batches import ask_singly, operand
from geomlib._engine.casting import Hits, first_hits, first_impacts
from geomlib._engine.obstacles import Obstacles
from geomlib._engine.storage import common_shape
from geomlib.algorithms.allowance import keep_clear
from geomlib.algorithms.circles import rim_on_line
from geomlib.algorithms.impacts import first_impact
from geomlib.algorithms.lengths import gap_beyond, point_to_point
from geomlib.algorithms.lines import contact_parameters, point_at
from geomlib.algorithms.vectors import moved, vector
from geomlib.exact import XY, Ends
from geomlib.exact.rational import (
    approximate,
    as_float,
    finish_for,
    has_float,
    is_plain,
    nearest_float,
    rational,
)
from geomlib.exact.rows import map_numbers, take, unbatch
from geomlib.exact.values import unit_vector
from geomlib.shapes import Circle, Point, Ray, Shape, as_point
from geomlib.typing import Number, PointLike
from geomlib.verbs import pairs
from geomlib.verbs.arguments import (
    BOUNDED_KINDS,
    ShapeLike,
    ShapesLike,
    body_of,
    of_kind,
    read_obstacles,
    refuse_exact_batch,
)
from geomlib.verbs.constructions import finished, finished_time
from geomlib.verbs.contacts import common_point

MISS = inf, nan, nan, -1  # in a batch: the time, point, normal and index


@dataclass(frozen=True)
class Hit:
    """Where a ray first meets a shape. For a batch of rays, each field is an array."""

    distance: float | Any
    point: Point | Any
    normal: Point | Any  #: of unit length, and facing the ray
    index: int | Any  #: of the shape that is hit


@np.errstate(all="ignore")
def raycast(ray: Ray, shapes: ShapesLike, exact: bool = False) -> Hit | None:
    """The first point of any of the shapes on the ray; None if there is none. Broadcasts over rays.

    A ray that starts in or on a shape hits it at distance 0, with the normal facing straight back.
    For a batch of rays, a miss has distance `inf` and index -1.

    >>> from geomlib import Circle, Rect
    >>> walls = [Circle((9, 0), 1), Rect((3, -1), (4, 1))]
    >>> raycast(Ray((0, 0), (1, 0)), walls)
    Hit(distance=3.0, point=Point(3, 0), normal=Point(-1.0, 0.0), index=1)
    >>> raycast(Ray([(5, 0), (5, 5)], [(6, 0), (6, 5)]), walls).index
    array([ 0, -1])
    """
    given = of_kind(ray, "ray", Ray)
    obstacles = read_obstacles(shapes, "shapes")
    if batch_shape := given._batch_shape:
        refuse_exact_batch(exact, "a single ray")
    flat = given if batch_shape else Ray([given._parts[0]], [given._parts[1]])
    ends = operand(flat, slice(None)).core
    hits = first_hits(ends, obstacles, pairs.meet)
    distance, point = _places(take(ends, hits.rows), hits, obstacles)
    index = obstacles.rows.take(hits.position)
    if batch_shape:
        return Hit(*_with_misses(batch_shape, hits.rows, distance, point, hits.normal, index))
    if not len(index):
        return None
    finish = finish_for((given._parts, obstacles.member(hits.position.item())._parts), exact)
    place = finished(_exact_point(given._parts, obstacles, hits.part.item()), finish)
    return Hit(distance.item(), Point._of(place), Point(*np.ravel(hits.normal)), index.item())


def _places(ends: Ends, hits: Hits, obstacles: Obstacles) -> tuple[np.ndarray, np.ndarray]:
    """Each hit's distance and point: in floats, or exactly where those leave their range."""
    if np.isinf(t := hits.parameter).any():
        raise ValueError(
            "ray hits a shape over 1e308 times as far from its start as its end is, which is too "
            "large for a float; put its end further along"
        )
    start, end = map_numbers(approximate, ends)
    distance = t * point_to_point(*ends, gap_beyond())
    point = np.array(moved(start, vector(start, end), t))
    is_rough = ~np.isfinite(distance + point.sum(axis=0)) | ((t < 2.0**-1000) & (hits.part >= 0))
    for i in (is_rough | (not all(map(is_plain, (*ends[0], *ends[1]))))).nonzero()[0]:
        [own] = unbatch(take(ends, np.array([i])))
        place = _exact_point(own, obstacles, hits.part[i])
        point[:, i] = list(map(as_float, place))
        if is_rough[i]:
            distance[i] = point_to_point(own[0], place, gap_beyond()) if hits.part[i] >= 0 else 0
    if np.isinf(distance).any():
        raise ValueError("ray hits a shape over 1.8e308 away, which is too far for a float")
    return distance, point


def _exact_point(ray: Ends, obstacles: Obstacles, part: int) -> XY:
    if part < 0:
        return rational(ray[0])
    px, py, qx, qy, radius = obstacles.numbers[:, part].tolist()
    if radius:
        return rim_on_line(((px, py), radius), ray, bounded=False)[0]
    return point_at(ray, min(contact_parameters(ray, ((px, py), (qx, qy)))))


@dataclass(frozen=True)
class Impact:
    """When and where a moving shape presses into another. For a batch, each field is an array."""

    time: Number | Any
    point: Point | Any
    normal: Point | Any  #: of unit length, and out of the shape that is hit
    index: int | Any  #: of the shape that is hit


def impact(a: ShapesLike, b: ShapeLike, velocity: PointLike, exact: bool = False) -> Impact | None:
    """When b, moving by t·velocity, first presses into a; None if it never does.

    Resting on, sliding along or leaving a surface is no impact. b is convex or a circle, and a is
    any shape, or a list or batch of them. It broadcasts over circles or points and their
    velocities, and then a miss has time `inf` and index -1.

    >>> from geomlib import Rect
    >>> floor, wall = Rect((0, -1), (9, 0)), Rect((7, 0), (9, 5))
    >>> impact([floor, wall], Circle((2, 1), 1), (2, 0))
    Impact(time=2, point=Point(7, 1), normal=Point(-1.0, 0.0), index=1)
    >>> impact([floor, wall], Circle((2, 1), 1), [(2, 0), (-2, 0)]).time
    array([ 2., inf])
    """
    obstacles = read_obstacles(a, "a")
    b, velocity = of_kind(b, "b", *BOUNDED_KINDS), as_point(velocity, "velocity")
    if not (b._batch_shape or velocity._batch_shape):
        return _one_impact(obstacles, b, velocity, exact)
    if b._kind not in (Circle, Point):
        raise TypeError(
            f"b is a {type(b).__name__}, but only circles and points move in a batch; give one "
            "shape and one velocity at a time"
        )
    refuse_exact_batch(exact, "a single shape and velocity")
    batch_shape = common_shape([b._batch_shape, velocity._batch_shape], "b and velocity")
    found, in_doubt = first_impacts(obstacles, b, velocity, batch_shape, pairs.meet)
    time, point, normal, index = _with_misses(batch_shape, *found)
    for i, one in ask_singly(partial(_one_impact, obstacles), in_doubt, b, velocity):
        exactly = one and (nearest_float(one.time), one.point, one.normal, one.index)
        time[i], point[i], normal[i], index[i] = exactly or MISS
    return Impact(time, point, normal, index)


def _one_impact(
    obstacles: Obstacles, b: Shape, velocity: Shape, exact: bool = False
) -> Impact | None:
    mover, motion = body_of(b, "b"), velocity._parts

    def rounds(*shapes: Shape) -> bool:
        return not exact and has_float((motion, b._parts, *[shape._parts for shape in shapes]))

    queue_for = partial(obstacles.passages, motion, rounds)
    if not (any(motion) and (first := first_impact(mover, queue_for))):
        return None
    time, (passage, normal), in_seam = first
    shape, gap = obstacles.member(passage.index), passage.gap(time)
    is_in_overlap = time == 0 and gap < -passage.allowance.tie
    point = common_point(shape, b) if is_in_overlap else passage.touching_point(time)
    numbers = motion, b._parts, shape._parts
    finish = finish_for(numbers, exact) if passage.is_exact(time) else as_float
    time, normal = keep_clear(passage.allowance, time, normal, gap, motion, in_seam)
    place, way = Point._of(finished(point, finish)), Point._of(unit_vector(normal))
    return Impact(finished_time(time, finish), place, way, obstacles.rows.item(passage.index))


def _with_misses(batch_shape: tuple[int, ...], rows: np.ndarray, *fields: Any) -> list[Any]:
    """A batch's four fields, from those of the flat rows that hit something."""
    answers = []
    for values, miss in zip(map(np.transpose, fields), MISS, strict=True):
        answer = np.full((prod(batch_shape), *values.shape[1:]), miss, values.dtype)
        answer[rows] = values + 0  # which turns -0.0 into 0.0
        answers.append(answer.reshape(batch_shape + values.shape[1:]))
    return answers
