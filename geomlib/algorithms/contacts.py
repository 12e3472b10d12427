"""The one point at which two shapes are said to meet (chapters 13 and 20).

Where the cores are apart and only the radii meet, it divides the line between the cores as the
radii do. Otherwise it is the middle of what the cores share.
"""

from collections.abc import Iterable
from fractions import Fraction

from geomlib.algorithms.collisions import Body
from geomlib.algorithms.outline import Corners
from geomlib.algorithms.vectors import cross, dot, moved, vector
from geomlib.exact import XY, Num
from geomlib.exact.rational import rational, surd


def between_cores(p: XY, q: XY, own_radius: Num, other_radius: Num) -> XY:
    """From the nearest points of the two cores, in Fractions or in arrays of floats."""
    total = own_radius + other_radius
    return moved(p, vector(p, q), own_radius / (total + (total == 0)))


def middle(corners: Iterable[XY]) -> XY:
    """The centre of their box. A convex set touches all four sides of its box, and so holds it."""
    x, y = ((Fraction(min(n)) + Fraction(max(n))) / 2 for n in zip(*corners))
    return x, y


def front_corners(ring: Corners, normal: XY) -> list[XY]:
    """Those that are furthest along the normal."""
    heights = [dot(normal, rational(p)) for p in ring]
    furthest = max(heights)
    return [p for p, height in zip(ring, heights) if height == furthest]


def touching_point(a: Body, b: Body, normal: XY) -> XY:
    """For bodies that only touch. The normal leaves a."""
    if a.radius or b.radius:  # one of them is a circle, and the point is on its rim
        if len(a.corners) == 1:
            return towards(rational(a.corners[0]), normal, Fraction(a.radius))
        return towards(rational(b.corners[0]), normal, -Fraction(b.radius))
    fronts = front_corners(a.corners, normal), front_corners(b.corners, moved((0, 0), normal, -1))
    ends = [end(map(rational, front)) for front in fronts for end in (min, max)]
    ends.sort(key=lambda p: cross(normal, p))
    return middle(ends[1:3])  # the two fronts share what lies between their inner ends


def towards(p: XY, direction: XY, length: Num) -> XY:
    """p moved by the length, which is exact. Where that is irrational, floats."""
    square, sign = dot(direction, direction), 1 if length > 0 else -1
    x, y = (surd(n * square, sign * d, length**2 * square, square) for n, d in zip(p, direction))
    return x, y
