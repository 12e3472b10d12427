"""The rule of `impact` for a body that starts sunk in a surface (chapter 20).

If it slides along that surface or leaves it, the surface is a floor. The body keeps its depth, and
passes whatever is no higher than the floor, such as the next tile. A disk is no floor.
"""

from collections.abc import Callable
from fractions import Fraction
from heapq import nlargest
from itertools import takewhile, tee
from typing import NamedTuple

from geomlib.algorithms.collisions import Body
from geomlib.algorithms.passages import Passage, Queue
from geomlib.algorithms.sat import shadow_overlap
from geomlib.algorithms.seams import is_thin
from geomlib.algorithms.vectors import dot, over_length
from geomlib.exact import XY, Num
from geomlib.exact.values import unit_vector

MOST_FLOORS = 4  # each obstacle is compared with each floor, so only the deepest are kept


class Floor(NamedTuple):
    normal: XY
    depth: Fraction
    rise: Num = 0  # how far the mover comes out in a unit of time


def floors_under(
    mover: Body, queue_for: Callable[[Body, list[Floor]], Queue]
) -> tuple[list[Floor], Queue]:
    """The floors, and a queue of all obstacles. Of floors that face one way, the deepest serves."""
    start, queue = tee(queue_for(mover, []))
    at_start = takewhile(lambda item: item[0] == 0, start)
    found = [(floor, passage) for _, passage in at_start if (floor := _floor_of(passage))]
    found.sort(key=lambda pair: pair[0].depth)
    for (up, _, rise), p in reversed(found):
        if not rise and is_thin(p):  # it would pass under the walls, so it is lifted out
            lift = Fraction(shadow_overlap(up, p.a, p.b), dot(up, up) * p.unit)
            return [], queue_for(mover.moved(up, lift), [])
    distinct = {unit_vector(floor.normal): floor for floor, _ in found}.values()
    floors = nlargest(MOST_FLOORS, distinct, key=lambda floor: floor.depth)
    return floors, queue_for(mover, floors) if floors else queue


def _floor_of(passage: Passage) -> Floor | None:
    """If they overlap, the shortest way out; unless the mover goes deeper by it."""
    gaps, allowance = passage.gaps(Fraction(0)), passage.allowance
    if passage.obstacle.radius or allowance.padding or (depth := -max(gaps.values())) <= 0:
        return None
    for normal in passage.sideways:
        if (overlap := passage.overlap_along(normal)) <= depth + allowance.touch:
            return Floor(normal, overlap)
    normal = min([n for n in gaps if gaps[n] + passage.face_tie >= -depth], key=passage.approach)
    approach = passage.approach(normal)
    return Floor(normal, depth, -approach * passage.speed) if approach <= allowance.angle else None


def sinking(passage: Passage, normal: XY, time: Fraction, floors: list[Floor]) -> Num:
    """How far along the normal the mover would go, if it were lifted out of a floor at that time.

    A sunk box reaches a ramp at its tip, and would stop there. So a face counts as touched if the
    box is behind it by no more than this.
    """
    lifts: list[Num] = [0]
    for up, depth, rise in () if passage.radius or len(passage.b) == 1 else floors:
        cosine = over_length(over_length(dot(normal, up), up), normal)
        lifts.append(max(depth - time * rise, 0) * cosine)
    return max(lifts)
