"""Plain vector arithmetic, for the algorithms that construct something.

Floats round here. So a verb for single shapes first passes its points through `rational` or
`scaled_up`, and a batch in floats allows for the rounding.
"""

from fractions import Fraction

from geomlib.exact import XY, Ends, Num
from geomlib.exact.rational import square_root
from geomlib.exact.rows import greatest, least


def vector(start: XY, end: XY) -> XY:
    return end[0] - start[0], end[1] - start[1]


def moved(p: XY, step: XY, times: Num = 1) -> XY:
    return p[0] + times * step[0], p[1] + times * step[1]


def dot(u: XY, v: XY) -> Num:
    return u[0] * v[0] + u[1] * v[1]


def cross(u: XY, v: XY) -> Num:
    return u[0] * v[1] - u[1] * v[0]


def outward_normal(edge: Ends) -> XY:
    """The edge turned to the right, which is outward on a counter-clockwise ring."""
    x, y = vector(*edge)
    return y, -x


def over_length(number: Num, u: XY, divisor: int = 1) -> Fraction:
    """number / |u| / divisor, for exact arguments: exact if rational, and else good to 100 bits."""
    size = square_root(Fraction(number * number, dot(u, u) * divisor * divisor))
    return size if number > 0 else -size


def projection(p: XY, step: XY, low: Num = 0, high: Num = 1) -> Num:
    """The t, from low to high, that brings t·step nearest to p. It is 0 for a step of no length."""
    square = dot(step, step)
    return least(greatest(dot(p, step) / (square + (square == 0)), low), high)
