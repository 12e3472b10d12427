"""The rules of `impact` for a seam, where two obstacles lie against each other (chapter 20).

A point that runs into a seam only grazes each of the two, so neither would stop it alone. It is
stopped where it touches one on its left and another on its right. That begins at a corner.
"""

from fractions import Fraction

from geomlib.algorithms.allowance import are_parallel
from geomlib.algorithms.collisions import difference
from geomlib.algorithms.passages import Face, Passage
from geomlib.algorithms.sat import shadow_overlap
from geomlib.algorithms.vectors import dot, over_length
from geomlib.exact import XY


def is_thin(passage: Passage) -> bool:
    """Whether the mover has no width across its path."""
    across = passage.sideways[0]
    width = over_length(shadow_overlap(across, passage.b, passage.b), across, passage.unit)
    return not passage.radius and width <= passage.allowance.touch


def corner_times(passage: Passage) -> list[Fraction]:
    """When a thin mover reaches each of the obstacle's corners on its path."""
    velocity, across, tie = passage.velocity, passage.sideways[0], passage.allowance.tie
    return [
        Fraction(dot(velocity, corner), dot(velocity, velocity))
        for corner in (difference(passage.a, passage.b) if is_thin(passage) else ())
        if abs(over_length(dot(across, corner), across, passage.unit)) <= tie
        and dot(velocity, corner) > 0
    ]


def is_pinched(touched: list[Passage], time: Fraction) -> bool:
    """Whether a thin mover is caught between those. One that it is only leaving does not count."""
    sides = set()
    for p in touched:
        runs_along = max(corner_times(p), default=0) * p.speed > p.allowance.tie
        if runs_along or time * p.speed > p.allowance.touch:
            right, left = map(p.overlap_along, p.sideways)
            sides.add((left > right + p.allowance.tie) - (right > left + p.allowance.tie))
    return len(sides) > 1 and any(map(is_thin, touched))


def is_buried(face: Face, normals: dict[Passage, list[XY]]) -> bool:
    """Whether the face is hidden: on each side of the touch, it ends or another covers it."""
    passage, normal = face

    def leaves(way: XY, other: Passage) -> bool:  # by a tiny step, just above the face
        return any(dot(n, normal if are_parallel(n, normal) else way) > 0 for n in normals[other])

    for way in (normal[1], -normal[0]), (-normal[1], normal[0]):
        stays_on_it = all(dot(n, way) <= 0 or are_parallel(n, normal) for n in normals[passage])
        if stays_on_it and all(leaves(way, other) for other in normals):
            return False
    return True
