"""Which way three points turn (chapters 1 and 12).

Each product takes raw coordinates, since even `b - a` would round. It returns its value and its
magnitude, from which `exact_sign` tells whether rounding could have changed the sign.
"""

from geomlib.exact import XY, Ends, Num, Sign
from geomlib.exact.rows import choose
from geomlib.exact.signs import exact_sign


def doubled_area(ax: Num, ay: Num, bx: Num, by: Num, cx: Num, cy: Num) -> tuple[Num, Num]:
    """(b - a) × (c - a) and its magnitude, taken from c so that c = a or c = b gives a plain 0."""
    left, right = (ax - cx) * (by - cy), (ay - cy) * (bx - cx)
    return left - right, abs(left) + abs(right)


def cross_product(*ends: Num) -> tuple[Num, Num]:
    """(b - a) × (d - c)"""
    ax, ay, bx, by, cx, cy, dx, dy = ends
    left, right = (bx - ax) * (dy - cy), (by - ay) * (dx - cx)
    return left - right, abs(left) + abs(right)


def dot_product(ax: Num, ay: Num, bx: Num, by: Num, cx: Num, cy: Num) -> tuple[Num, Num]:
    """(b - a) · (c - a)"""
    left, right = (bx - ax) * (cx - ax), (by - ay) * (cy - ay)
    return left + right, abs(left) + abs(right)


area_sign = exact_sign(doubled_area)
cross_sign = exact_sign(cross_product)
dot_sign = exact_sign(dot_product)


def orientation(a: XY, b: XY, c: XY) -> Sign:
    """+1 if a → b → c turns left, -1 if it turns right, 0 if the three are collinear."""
    return area_sign(*a, *b, *c)


def turn_between(first: Ends, second: Ends) -> Sign:
    """+1 if the second direction points left of the first, -1 if right, 0 if parallel."""
    (a, b), (c, d) = first, second
    return cross_sign(*a, *b, *c, *d)


def ahead(a: XY, b: XY, p: XY) -> Sign:
    """Standing at a and facing b: +1 if p is ahead, -1 if behind, 0 if straight to one side."""
    return dot_sign(*a, *b, *p)


def ccw(a: XY, b: XY, p: XY) -> Num:
    """+1 left, -1 right; in line with a → b: +2 behind a, -2 beyond b, 0 on the segment."""
    side = orientation(a, b, p)
    behind = ahead(a, b, p) < 0
    between = ahead(p, a, b) <= 0  # seen from p, a and b lie in opposite directions
    return choose(side != 0, side, choose(behind, 2, choose(between, 0, -2)))
