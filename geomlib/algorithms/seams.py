"""The rule of `impact` for a seam, where two obstacles lie against each other (chapter 20).

A point that runs along a seam only grazes each of the two, so neither would stop it alone. It is
stopped where it would have one on its left and the other on its right.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from geomlib.algorithms.collisions import difference
from geomlib.algorithms.passages import Passage
from geomlib.algorithms.sat import shadow_overlap
from geomlib.algorithms.vectors import dot, over_length


class Graze(NamedTuple):
    """From when to when a thin mover runs along an obstacle."""

    start: Fraction
    end: Fraction
    side: int  # of the path: +1, -1, or 0 for a segment that lies along it


def is_thin(passage: Passage) -> bool:
    """Whether the mover has no width across its path."""
    across = passage.sideways[0]
    width = over_length(shadow_overlap(across, passage.b, passage.b), across, passage.unit)
    return not passage.radius and width <= passage.allowance.touch


def seam_entries(passage: Passage, grazes: list[Graze], soonest: Fraction) -> Iterator[Fraction]:
    """When the mover comes between this obstacle and one of the `grazes`, which gain this one."""
    if not (is_thin(passage) and (own := _graze_of(passage))):
        return
    grazes[:] = [own, *[other for other in grazes if other.end >= soonest]]
    margin = passage.allowance.tie / passage.speed
    for other in grazes:
        start, end = max(own.start, other.start), min(own.end, other.end)
        is_ahead = start > 0 or (start >= -margin and end > margin)
        if other.side != own.side and start <= end + margin and is_ahead:
            yield max(start, Fraction(0))


def _graze_of(passage: Passage) -> Graze | None:
    """If the mover runs along the obstacle's side, or just touches its corner."""
    velocity, across, tie = passage.velocity, passage.sideways[0], passage.allowance.tie
    times = [
        Fraction(dot(velocity, corner), dot(velocity, velocity))
        for corner in difference(passage.a, passage.b)
        if abs(over_length(dot(across, corner), across, passage.unit)) <= tie
    ]
    left, right = (passage.overlap_along(way) <= tie for way in passage.sideways)
    return Graze(min(times), max(times), left - right) if times and (left or right) else None
