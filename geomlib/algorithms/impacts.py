"""When a moving body first presses into one of several obstacles, and on which face (chapter 20).

Touching is not pressing. A way out of an obstacle is the normal of a face at which the gap is
greatest. A body presses if it moves against every way out. One that rests on the obstacle, slides
along it, grazes it or leaves it does not.

The arithmetic is exact, and with exact input the `allowance` is zero. `floors.py` has the rule for
a body that starts sunk, and `seams.py` has those for obstacles that lie side by side.
"""

from bisect import insort
from collections.abc import Callable, Iterator
from fractions import Fraction
from math import inf
from typing import NamedTuple

from geomlib.algorithms.allowance import are_parallel
from geomlib.algorithms.collisions import Body
from geomlib.algorithms.floors import Floor, floors_under, sinking
from geomlib.algorithms.passages import Face, Passage, Queue
from geomlib.algorithms.seams import corner_times, is_buried, is_pinched
from geomlib.algorithms.vectors import cross
from geomlib.exact import XY, Num


class Stop(NamedTuple):
    time: Fraction
    passage: Passage
    presses: bool


def first_impact(
    mover: Body, queue_for: Callable[[Body, list[Floor]], Queue]
) -> tuple[Fraction, Face, bool] | None:
    """The time, the best of the faces in the way, and whether the mover is at a seam."""
    floors, queue = floors_under(mover, queue_for)
    nearby: list[Passage] = []
    for time, blocker, presses in _stops(queue, floors, nearby):
        nearby[:] = [passage for passage in nearby if not passage.is_behind(time)]
        tie = blocker.allowance.tie  # in a real overlap, only what is as deep counts as touched
        gap = blocker.gap(time) if presses and blocker.gap(time) < -tie else 0
        touched = [p for p in nearby if abs(p.gap(time) - gap) <= max(tie, p.allowance.tie)]
        if time == 0 and len(touched) > 1:  # pressing one later would take a tip into their seam
            presses = presses or any(_time_of_pressing(p, floors) for p in touched if not p.radius)
        at_seam = is_pinched(touched, time)
        if (presses or at_seam) and (face := _best_face(touched, time, floors)):
            return time, face, at_seam
    return None


def _stops(queue: Queue, floors: list[Floor], nearby: list[Passage]) -> Iterator[Stop]:
    """In order, the times at which the mover presses into an obstacle, or might enter a seam.

    Of the obstacles that it starts in, the deepest is first. `nearby` gains each that is looked at.
    """
    waiting: list[Stop] = []
    seams: set[Fraction] = set()  # many obstacles may share a corner, and it is looked at once
    for soonest, passage in queue:
        while waiting and waiting[0].time < soonest:
            yield waiting.pop(0)
        nearby.append(passage)
        if (time := _time_of_pressing(passage, floors)) is not None:
            insort(waiting, Stop(time, passage, presses=True), key=_order)
        for time in {Fraction(0), *corner_times(passage)} - seams:
            seams.add(time)
            insort(waiting, Stop(time, passage, presses=False), key=_order)
    yield from waiting


def _order(stop: Stop) -> tuple[Fraction | int, ...]:
    time, passage, presses = stop
    return time, not presses, 0 if time else passage.gap(time), passage.index


def _time_of_pressing(passage: Passage, floors: list[Floor]) -> Fraction | None:
    """When they first touch, if the mover then goes deeper by every way out that it has."""
    touch, angle = passage.allowance.touch, passage.allowance.angle
    if any(passage.overlap_along(normal) <= touch for normal in passage.sideways):
        return None  # the obstacle lies to one side of the path
    if any(passage.overlap_along(floor.normal) <= floor.depth + touch for floor in floors):
        return None  # it is no higher than a floor
    if (time := passage.arrival) is None:
        return None
    approaches = list(map(passage.approach, _ways_out(passage, time, floors, touch)))
    if time > 0:  # the back of a flat obstacle is as near as its front, but is no way out
        approaches = [approach for approach in approaches if approach >= -abs(angle)]
    return time if approaches and min(approaches) > angle else None


def _ways_out(passage: Passage, time: Fraction, floors: list[Floor], tie: Num = inf) -> list[XY]:
    """The normals of the faces with the greatest gap, to within a tie. A corner has two."""
    gaps, least = passage.gaps(time), passage.gap(time) - min(tie, passage.face_tie)
    return [n for n in gaps if gaps[n] + sinking(passage, n, time, floors) >= least]


def _best_face(touched: list[Passage], time: Fraction, floors: list[Floor]) -> Face | None:
    """Of the faces that the mover moves against: sides before corners, pressed before grazed."""

    def rank(face: Face) -> tuple[Num, ...]:
        passage, normal = face
        is_on_arc = all(cross(normal, wall) for wall, _ in passage.walls)
        is_corner = is_on_arc or not all(are_parallel(normal, n) for n in normals[passage])
        is_grazed = _time_of_pressing(passage, floors) is None
        return is_corner, is_grazed, passage.approach(normal), passage.index

    def is_in_the_way(passage: Passage, normal: XY) -> bool:
        angle = passage.allowance.angle  # a negative one is only for a mover that is too near
        angle = angle if _time_of_pressing(passage, floors) == time else abs(angle)
        return passage.approach(normal) > angle and not passage.obstacle.is_cut_at(normal)

    normals = {passage: _ways_out(passage, time, floors) for passage in touched}
    faces = [(passage, normal) for passage in touched for normal in normals[passage]]
    all_are_buried = all(is_buried(face, normals) for face in faces)  # as in a tight corridor
    ahead = sorted([face for face in faces if is_in_the_way(*face)], key=rank)
    return next((face for face in ahead if all_are_buried or not is_buried(face, normals)), None)
