"""Two circles, and where a rim meets a line or another rim (chapters 6 and 7)."""

from typing import TypeAlias

from geomlib.algorithms.lengths import Distance, line_excess, point_excess, point_to_point
from geomlib.algorithms.turns import dot_product
from geomlib.answers import Relation
from geomlib.exact import XY, Ends, Num
from geomlib.exact.rational import exact_sum, integers, rational, surd, surd_sign
from geomlib.exact.values import accurate, root

Disk: TypeAlias = tuple[XY, Num]


def relate_circles(first: Disk, second: Disk, tolerance: Num) -> Relation:
    """Compare the distance d between the centres with r1 + r2, and then with |r1 - r2|."""
    (p, r1), (q, r2) = first, second
    d = Distance(point_to_point, p, q)
    outer, inner = exact_sum(r1, r2), abs(exact_sum(r1, -r2))
    if d > exact_sum(outer, tolerance):
        return Relation.SEPARATE
    if d <= exact_sum(tolerance, -inner):
        return Relation.IDENTICAL
    if d >= exact_sum(outer, -tolerance):
        return Relation.TANGENT_OUTSIDE
    if d > exact_sum(inner, tolerance):
        return Relation.CROSSING
    if d >= exact_sum(inner, -tolerance):
        return Relation.TANGENT_INSIDE
    return Relation.NESTED


def points_either_side(middle: XY, direction: XY, square: int, divisor: int) -> list[XY]:
    """(middle ∓ direction·√square) / divisor: two points, one, or none."""
    signs = (-1, 1) if square > 0 else (0,) if square == 0 else ()
    (x, y), (dx, dy) = middle, direction
    return [
        (surd(x, sign * dx, square, divisor), surd(y, sign * dy, square, divisor)) for sign in signs
    ]


def chord(*numbers: Num) -> tuple[Num, Num]:
    """The line ab meets the rim about c, of radius r, at t = (along ∓ √square) / |b - a|²."""
    return accurate(dot_product, 2, *numbers[:6]), -accurate(line_excess, 4, *numbers)


def rim_on_line(disk: Disk, line: Ends, bounded: bool) -> list[XY]:
    """Half a chord each way from the foot of the centre. If bounded, only where 0 ≤ t ≤ 1."""
    numbers, unit = integers((*line[0], *line[1], *disk[0], disk[1]))
    (ax, ay, bx, by, *_), (along, square) = numbers, chord(*numbers)
    dx, dy = bx - ax, by - ay
    d2 = dx * dx + dy * dy
    foot = ax * d2 + dx * along, ay * d2 + dy * along
    return [
        point
        for sign, point in zip((-1, 1), points_either_side(foot, (dx, dy), square, d2 * unit))
        if not bounded or surd_sign(along, sign, square) >= 0 >= surd_sign(along - d2, sign, square)
    ]


def entry_parameter(ax: Num, ay: Num, bx: Num, by: Num, cx: Num, cy: Num, r: Num) -> Num:
    """The smaller t of `chord`, for a ray from outside, in the form that does not cancel."""
    along, square = chord(ax, ay, bx, by, cx, cy, r)
    return accurate(point_excess, 2, ax, ay, cx, cy, r) / (along + root(square))


def rim_on_rim(first: Disk, second: Disk) -> list[XY]:
    """The common chord crosses the line of centres at right angles, at t = along / (2·d2)."""
    (p, r1), (q, r2) = first, second
    if p == q:
        if r1 == r2 != 0:
            raise ValueError(
                "the circles are identical, so their rims share every point; "
                "test for Relation.IDENTICAL first"
            )
        return [rational(p)] if r1 == r2 else []
    (px, py, qx, qy, r1, r2), unit = integers((*p, *q, r1, r2))
    dx, dy = qx - px, qy - py
    d2 = dx * dx + dy * dy
    along = d2 + r1 * r1 - r2 * r2
    middle = 2 * d2 * px + dx * along, 2 * d2 * py + dy * along
    return points_either_side(middle, (-dy, dx), 4 * d2 * r1 * r1 - along * along, 2 * d2 * unit)
