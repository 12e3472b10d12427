"""Axis-aligned rectangles, which also serve as every other shape's bounding box (chapter 5)."""

from math import inf

from geomlib.algorithms.lines import segment_meets_line
from geomlib.exact import XY, Box, Ends, Num, Truth
from geomlib.exact.rational import approximate
from geomlib.exact.rows import greatest, least

WHOLE_PLANE: Box = (-inf, -inf), (inf, inf)


def bounding_box(a: XY, b: XY) -> Box:
    (ax, ay), (bx, by) = a, b
    return (least(ax, bx), least(ay, by)), (greatest(ax, bx), greatest(ay, by))


def grown_box(box: Box, radius: Num) -> Box:
    """A box of floats around all within the radius of this one, with room for rounding."""
    left, bottom, right, top, r = map(approximate, (*box[0], *box[1], radius))
    r = r + (greatest(greatest(-left, right), greatest(-bottom, top)) + r) * 2.0**-50 + 2.0**-1070
    return (left - r, bottom - r), (right + r, top + r)


def box_corners(box: Box) -> tuple[XY, XY, XY, XY]:
    """Counter-clockwise, from the lower left."""
    low, high = box
    return low, (high[0], low[1]), high, (low[0], high[1])


def point_in_box(p: XY, box: Box) -> Truth:
    (x, y), ((left, bottom), (right, top)) = p, box
    return (left <= x) & (x <= right) & (bottom <= y) & (y <= top)


def boxes_meet(a: Box, b: Box) -> Truth:
    """On each axis, neither interval starts after the other has ended."""
    (a_left, a_bottom), (a_right, a_top) = a
    (b_left, b_bottom), (b_right, b_top) = b
    return (a_left <= b_right) & (b_left <= a_right) & (a_bottom <= b_top) & (b_bottom <= a_top)


def line_meets_box(line: Ends, box: Box) -> Truth:
    """A line that meets a rectangle meets one of its diagonals."""
    a, b, c, d = box_corners(box)
    return segment_meets_line((a, c), line) | segment_meets_line((b, d), line)
