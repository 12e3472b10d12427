"""The rule of `impact` for a seam, where two obstacles lie against each other (chapter 20).

A point that runs into a seam only grazes each of the two, so neither would stop it alone. It is
stopped where it touches one on its left and another on its right. That begins at a corner.
"""

from fractions import Fraction

from geomlib.algorithms.collisions import difference
from geomlib.algorithms.passages import Passage
from geomlib.algorithms.sat import shadow_overlap
from geomlib.algorithms.vectors import dot, over_length


def is_thin(passage: Passage) -> bool:
    """Whether the mover has no width across its path."""
    across = passage.sideways[0]
    width = over_length(shadow_overlap(across, passage.b, passage.b), across, passage.unit)
    return not passage.radius and width <= passage.allowance.touch


def corner_times(passage: Passage) -> list[Fraction]:
    """When a thin mover reaches each of the obstacle's corners that lie on its path."""
    velocity, across, tie = passage.velocity, passage.sideways[0], passage.allowance.tie
    times = [
        Fraction(dot(velocity, corner), dot(velocity, velocity))
        for corner in (difference(passage.a, passage.b) if is_thin(passage) else ())
        if abs(over_length(dot(across, corner), across, passage.unit)) <= tie
    ]
    return [max(time, Fraction(0)) for time in times if time * passage.speed >= -tie]


def is_pinched(touched: list[Passage], comes_in: bool) -> bool:
    """Whether those lie on both sides of a thin mover. If it is leaving, it must run along them."""
    sides = set()
    for p in touched:
        if comes_in or max(corner_times(p), default=0) * p.speed > p.allowance.tie:
            right, left = map(p.overlap_along, p.sideways)
            sides.add((left > right + p.allowance.tie) - (right > left + p.allowance.tie))
    return len(sides) > 1 and any(map(is_thin, touched))
