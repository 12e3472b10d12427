"""Which of several obstacles a moving body presses into first, and on which face (chapter 20).

1. Note the floors that the body starts sunk in. Whatever is no higher than those will not stop it.
2. Take the obstacles in order, and ask each `Passage` when the body presses into it.
3. At the earliest such time, gather all the faces that it touches, and choose the best.

The arithmetic is exact. All that is allowed for floats comes from `allowance.py`.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from heapq import heappop, heappush
from itertools import takewhile
from typing import NamedTuple

from geomlib.algorithms.allowance import are_parallel, keep_clear
from geomlib.algorithms.collisions import Body, front_corners, touching_point
from geomlib.algorithms.outline import edges_of
from geomlib.algorithms.passages import Face, Floor, Passage
from geomlib.algorithms.seams import Faces, Graze, graze_of, is_in_seam, is_thin, seam_entries
from geomlib.algorithms.vectors import cross, dot, moved, over_length
from geomlib.exact import XY
from geomlib.exact.rational import rational

# The mover's passages, in order of a time before which each cannot touch; and whose each is.
Queue = Iterable[tuple[Fraction, Passage, int]]
START = Fraction(0)


class ExactImpact(NamedTuple):
    """An impact, before its numbers are given their final type."""

    time: Fraction
    is_exact: bool  # or else the time has a square root in it
    point: XY | None  # None for a mover that starts in an overlap
    normal: XY
    obstacle: int


def first_impact(
    mover: Body, velocity: XY, queue_for: Callable[[Body, Sequence[Floor]], Queue]
) -> ExactImpact | None:
    """The queue may leave out what the mover passes, given the floors that it is sunk in."""
    at_start = [p for _, p, _ in takewhile(lambda item: item[0] <= 0, queue_for(mover, []))]
    floors = _deepest_floors(at_start)
    slides_on = [floor for floor in floors if not dot(floor.normal, rational(velocity))]
    if slides_on and is_thin(at_start[0]):
        # Sunk in a floor, it would pass under the walls that stand there. So it is lifted out.
        normal, depth = slides_on[0]
        corners = [moved(rational(p), normal, over_length(depth, normal)) for p in mover.corners]
        mover, floors = Body(tuple(corners)), []

    nearby: dict[Passage, int] = {}
    for time, is_exact, passage in _blockings(queue_for(mover, floors), floors, nearby):
        faces = _faces_touched(time, passage, nearby, floors)
        ahead = [(face, own) for face, own in faces if _is_in_the_way(face, own)]
        if len(ahead) > 1:
            ahead.sort(key=lambda pair: _rank(pair[0], pair[1], faces, floors, nearby))
        if ahead:
            face, passage = ahead[0]
            point = _point(time, face, passage, velocity)
            in_seam = any(is_in_seam(*pair, faces) for pair in ahead)
            time, normal = keep_clear(passage.allowance, time, *face, velocity, in_seam)
            return ExactImpact(time, is_exact, point, normal, nearby[passage])
    return None


def _point(time: Fraction, face: Face, passage: Passage, velocity: XY) -> XY | None:
    if time == 0 and face.gap < -passage.allowance.tie:
        return None
    corners = [moved(rational(p), rational(velocity), time) for p in passage.mover.corners]
    return touching_point(passage.obstacle, Body(corners, passage.mover.radius), face.normal)


def _deepest_floors(passages: Iterable[Passage]) -> list[Floor]:
    """On each side of the path, one that the mover slides along and one that it leaves."""
    floors = [(floor, p.velocity) for p in passages if (floor := p.floor())]
    deepest = {}
    for floor, velocity in sorted(floors, key=lambda item: item[0].depth):
        deepest[cross(velocity, floor.normal) > 0, dot(velocity, floor.normal) > 0] = floor
    return list(deepest.values())


def _blockings(
    queue: Queue, floors: Sequence[Floor], nearby: dict[Passage, int]
) -> Iterator[tuple[Fraction, bool, Passage]]:
    """In order, the times at which the mover presses into an obstacle, or enters a seam.

    Of those that it starts in, the deepest is first. `nearby` gains each passage that is looked at.
    """
    events: list[tuple[Fraction, Fraction, int, int, bool, Passage]] = []
    grazes: list[Graze] = []

    def due(limit: Fraction | None) -> Iterator[tuple[Fraction, bool, Passage]]:
        while events and (limit is None or events[0][0] < limit):
            time, *_, is_exact, passage = heappop(events)
            yield time, is_exact, passage

    for number, (soonest, passage, owner) in enumerate(queue):
        yield from due(soonest)
        nearby[passage] = owner
        if passage.presses(floors) and passage.arrival:
            time, is_exact = passage.arrival
            gap = passage.gap(time) if time == 0 else START
            heappush(events, (time, gap, owner, number, is_exact, passage))
        elif graze := graze_of(passage):
            grazes = [other for other in grazes if other.end >= soonest]
            for time in seam_entries(graze, grazes, passage.allowance.tie / passage.speed):
                heappush(events, (time, START, owner, number, True, passage))
            grazes.append(graze)
    yield from due(None)


def _faces_touched(
    time: Fraction, blocker: Passage, nearby: dict[Passage, int], floors: Sequence[Floor]
) -> Faces:
    """Those of the blocker, and of any other obstacle that is just as near at that time."""
    faces = []
    for passage in list(nearby):
        tie = max(passage.allowance.tie, blocker.allowance.tie)
        if time and time * passage.speed > passage.overlap_along(passage.velocity) + tie:
            del nearby[passage]  # the mover has left it behind
        elif abs(passage.gap(time) - blocker.gap(time)) <= tie:
            faces += [(face, passage) for face in passage.nearest_faces(time, floors)]
    return faces


def _is_in_the_way(face: Face, passage: Passage) -> bool:
    """The mover comes towards it, and it is not where a concave polygon was cut into tiles."""
    tile = passage.obstacle
    front = front_corners(tile.corners, face.normal) if tile.diagonals else []
    edges = [(p, q) for p, q in edges_of(tile.corners) if p in front and q in front]
    is_diagonal = bool(edges) and all(edge in tile.diagonals for edge in edges)
    return passage.approach(face.normal) > passage.allowance.angle and not is_diagonal


def _rank(
    face: Face, passage: Passage, faces: Faces, floors: Sequence[Floor], nearby: dict[Passage, int]
) -> tuple[bool, bool, bool, Fraction, int]:
    """A surface comes before a corner in it, and before the two sides of a seam."""
    is_on_arc = all(cross(face.normal, wall) for wall, _ in passage.walls)
    is_corner = any(own is passage and not are_parallel(face.normal, f.normal) for f, own in faces)
    in_seam, approach = is_in_seam(face, passage, faces), passage.approach(face.normal)
    return is_on_arc or is_corner, in_seam, not passage.presses(floors), approach, nearby[passage]
