"""Segments: the five-valued ccw, and the straddle test."""

from geomlib.bulk.rows import and_then, choose
from geomlib.exact import XY, Box, Ends, Num, Truth
from geomlib.layout import bounding_box
from geomlib.lines import point_on_line, segment_meets_line
from geomlib.predicates import turn
from geomlib.rectangles import boxes_meet, line_meets_box, point_in_box


def points_coincide(p: XY, q: XY) -> Truth:
    return (p[0] == q[0]) & (p[1] == q[1])


def point_between(p: XY, segment: Ends) -> Truth:
    """Whether p is between the segment's ends, both in x and in y."""
    return point_in_box(p, bounding_box(*segment))


def point_on_segment(p: XY, segment: Ends) -> Truth:
    """Within its bounding box, a segment's line holds nothing but the segment."""
    return and_then(point_between(p, segment), point_on_line, p, segment)


def five_way_turn(a: XY, b: XY, p: XY) -> Num:
    """+1 left, -1 right; in line with a → b: +2 behind a, -2 beyond b, 0 on the segment."""
    side = turn(a, b, p)
    # Among collinear points, the one that lies in the box of the other two is in the middle.
    on, beyond = point_between(p, (a, b)), point_between(b, (a, p))
    return choose(side != 0, side, choose(on, 0, choose(beyond, -2, 2)))


def segments_meet(s: Ends, t: Ends) -> Truth:
    """Each straddles the other's line, and their bounding boxes meet.

    Collinear and zero-length segments pass the straddle tests with zeros. For them, meeting
    boxes is the whole answer.
    """
    return and_then(boxes_meet(bounding_box(*s), bounding_box(*t)), straddle_each_other, s, t)


def straddle_each_other(s: Ends, t: Ends) -> Truth:
    return and_then(segment_meets_line(t, s), segment_meets_line, s, t)


def segment_meets_box(segment: Ends, box: Box) -> Truth:
    """Only x, y or the segment's normal could be a separating axis."""
    return and_then(boxes_meet(bounding_box(*segment), box), line_meets_box, segment, box)
