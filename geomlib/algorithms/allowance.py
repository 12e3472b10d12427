"""All that `impact` allows for floats. With exact input it allows nothing.

A float position cannot lie exactly on a slope, nor a float velocity run exactly along it. So a
tiny overlap counts as a touch, and a tiny angle as sliding.

A segment has no inside to sink into: a point or parallel segment that rounding carries onto it or
through it has escaped. So such a mover is padded by a tiny radius, and is stopped as far again from
the segment. A mover also stops short of a seam, where two obstacles may meet in a single point.
"""

from fractions import Fraction
from typing import NamedTuple

from geomlib.algorithms.collisions import Body
from geomlib.algorithms.lines import segment_meets_line
from geomlib.algorithms.vectors import cross, dot, moved, over_length, vector
from geomlib.exact import XY, Num
from geomlib.exact.rational import rational
from geomlib.exact.rows import least
from geomlib.exact.values import unit_vector

TOUCH = Fraction(1, 2**49)  # of the largest coordinate, or as an angle
PADDING = 2 * TOUCH  # with less, a point on a segment would only graze a wall that stands on it
MOST_GROWTH = 2**10  # of the padding around a segment, to match the rest of its map
PARALLEL = Fraction(1, 2**24)  # the sine of an angle between edges that rounding may have made


class Allowance(NamedTuple):
    touch: Num = 0  # an overlap up to this is only a touch
    angle: Num = 0  # an approach up to this is only sliding; if negative, it must move away
    padding: Num = 0  # is added to the mover's radius, and it stops as far again short

    @property
    def tie(self) -> Num:
        """Gaps that differ by this much count as equal. It spans any overlap that was let by."""
        return 3 * (self.touch + self.padding)


EXACT = Allowance()


def allowance_for(b: Body, velocity: XY, map_size: Num, a: Body, is_bounded: bool) -> Allowance:
    """It is measured on the points that were given, since those are what has been rounded."""
    size = _largest(*a.corners, *b.corners) + Fraction(a.radius) + Fraction(b.radius)
    touch, angle = TOUCH * size, TOUCH
    if not is_bounded:  # two points that are close together give a line's direction only roughly
        angle = max(angle, touch / _largest(_span(a)))
    if a.radius or b.radius or len(a.corners) > 2 or len(b.corners) > 2:
        return Allowance(touch, angle)
    shorter, longer = sorted([b.corners, a.corners], key=len)
    lies_across = segment_meets_line((shorter[0], shorter[-1]), (longer[0], longer[-1]))
    if lies_across or not are_parallel(_span(a), _span(b)):  # on neither side, or tip first
        return Allowance(touch, angle)
    # Segments that meet are padded alike, or else their joint would be a bump.
    padding = PADDING * max(size, Fraction(least(map_size, MOST_GROWTH * size)))
    # A mover that is too near has to be moving away, or else rounding would carry it through.
    away = min(max(2 * padding / _largest(velocity), 2 * TOUCH), PARALLEL)
    is_thin = are_parallel(_span(b), rational(velocity))  # or else its ends may graze
    return Allowance(0 if is_thin else touch + padding, -away, padding)


def _largest(*points: XY) -> Fraction:
    return Fraction(max(abs(n) for p in points for n in p))


def _span(body: Body) -> XY:
    return vector(rational(body.corners[0]), rational(body.corners[-1]))


def are_parallel(u: XY, v: XY) -> bool:
    return bool((cross(u, v) * PARALLEL.denominator) ** 2 <= dot(u, u) * dot(v, v))


def keep_clear(
    allowance: Allowance, time: Fraction, normal: XY, gap: Fraction, velocity: XY, in_seam: bool
) -> tuple[Fraction, XY]:
    """From those of a touch, the time and normal that keep a mover off a segment or a seam."""
    if not allowance.padding:  # over a tie short of a seam, it is clearly on this side of it
        return max(time - in_seam * 4 * allowance.touch / _largest(velocity), Fraction(0)), normal
    closing = over_length(-dot(normal, rational(velocity)), normal)
    normal, heading = rational(unit_vector(normal)), rational(unit_vector(rational(velocity)))
    tilt = -2 * allowance.angle
    is_too_near = (time == 0 and gap < 0) or -dot(normal, heading) < tilt
    if closing > 0:
        drift = PADDING * _largest(velocity)  # rounding grows with the way that it has come
        time = max((time * closing - allowance.padding) / (closing + drift), Fraction(0))
    if is_too_near:
        normal = moved(normal, heading, -tilt)  # sliding along this normal leads away
    return time, normal
