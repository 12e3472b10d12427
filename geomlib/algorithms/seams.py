"""Seams, where two obstacles lie against each other (chapter 20).

A point that runs along a seam only grazes each of the two, so neither would stop it alone. It is
stopped where it would have one on its left and the other on its right.
"""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from geomlib.algorithms.allowance import are_parallel
from geomlib.algorithms.collisions import difference
from geomlib.algorithms.passages import Face, Passage
from geomlib.algorithms.sat import shadow_overlap
from geomlib.algorithms.vectors import dot, over_length

Faces = list[tuple[Face, Passage]]


class Graze(NamedTuple):
    """From when to when a thin mover runs along an obstacle."""

    start: Fraction
    end: Fraction
    side: int  # of the path: +1, -1, or 0 for a segment that lies along it


def is_thin(passage: Passage) -> bool:
    """Whether the mover has no width across its path."""
    across = passage.sideways[0]
    width = over_length(shadow_overlap(across, passage.b, passage.b), across, passage.unit)
    return not passage.mover.radius and width <= passage.allowance.touch


def graze_of(passage: Passage) -> Graze | None:
    """For a thin mover that runs along the obstacle's side, or just touches its corner."""
    if passage.radius or not is_thin(passage):
        return None
    velocity, across, tie = passage.velocity, passage.sideways[0], passage.allowance.tie
    times = [
        Fraction(dot(velocity, corner), dot(velocity, velocity))
        for corner in difference(passage.a, passage.b)
        if abs(over_length(dot(across, corner), across, passage.unit)) <= tie
    ]
    left, right = (passage.overlap_along(way) <= tie for way in passage.sideways)
    return Graze(min(times), max(times), left - right) if times and (left or right) else None


def seam_entries(graze: Graze, others: Iterable[Graze], margin: Fraction) -> Iterator[Fraction]:
    """When the mover comes between this obstacle and one on its other side."""
    for other in others:
        start, end = max(graze.start, other.start), min(graze.end, other.end)
        is_ahead = start > 0 or (start >= -margin and end > margin)
        if other.side != graze.side and start <= end + margin and is_ahead:
            yield max(start, Fraction(0))


def is_in_seam(face: Face, passage: Passage, faces: Faces) -> bool:
    """Whether another obstacle's face lies against it."""
    others = [other.normal for other, own in faces if own is not passage]
    return any(dot(face.normal, n) < 0 and are_parallel(face.normal, n) for n in others)
