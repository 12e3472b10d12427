"""Answers that learners might give to chapter 7, by exercise."""

from geomlib import Circle, Line, Segment, cross, crossings, distance, dot, intersects


def rim_is_met(a, b, zone):
    return bool(crossings(zone, Segment(a, b)))


def end_gaps(s, t):
    return [distance(p, other) for one, other in [(s, t), (t, s)] for p in (one.start, one.end)]


def box_and_two_circles(a, b, width, p):
    u, v = b - a, p - a
    in_box = 0 < dot(u, v) < dot(u, u) and 4 * cross(u, v) ** 2 <= width**2 * dot(u, u)
    return in_box or any(intersects(p, Circle(end, width / 2)) for end in (a, b))


def by_foot(a, b, circle, limit=lambda t: min(max(t, 0), 1)):
    u = b - a
    q = a + limit(dot(u, circle.center - a) / dot(u, u)) * u
    return distance(q, circle.center) <= circle.radius


WRONG = {
    "my_segment_meets_circle": [
        by_foot,
        rim_is_met,
        lambda a, b, c: intersects(a, c) or intersects(b, c),
        lambda a, b, c: intersects(a, c) if a == b else by_foot(a, b, c, lambda t: t),
        lambda a, b, c: intersects(a, c) if a == b else by_foot(a, b, c, lambda t: max(t, 0)),
        lambda a, b, c: intersects(a, c) if a == b else by_foot(a, b, c, lambda t: min(t, 1)),
        lambda a, b, c: a != b and by_foot(a, b, c),
        lambda a, b, c: distance(c.center, Segment(a, b)) < c.radius,
        lambda a, b, c: distance(c.center, Segment(a, b)) ** 2 <= c.radius,
    ],
    "clamp": [
        lambda t: max(t, 0),
        lambda t: min(abs(t), 1),
        lambda t: max(min(t, 0), 1),
        lambda t: round(min(max(t, 0), 1)),
    ],
    "line_meets_circle": [
        lambda a, b, c: intersects(Segment(a, b), c),
        lambda a, b, c: cross(b - a, c.center - a) ** 2 <= c.radius**2,
        lambda a, b, c: cross(b - a, c.center - a) ** 2 <= c.radius * dot(b - a, b - a),
        lambda a, b, c: cross(b - a, c.center - a) <= c.radius * distance(a, b),
        lambda a, b, c: distance(c.center, Line(a, b)) < c.radius,
    ],
    "is_inked": [
        lambda a, b, width, p: distance(p, Segment(a, b)) <= width,
        lambda a, b, width, p: distance(p, Segment(a, b)) < width / 2,
        lambda a, b, width, p: distance(p, Segment(a, b)) <= width // 2,
        lambda a, b, width, p: distance(p, a if a == b else Line(a, b)) <= width / 2,
    ],
    "trespasses": [
        lambda a, b, zone: intersects(Line(a, b), zone),
        lambda a, b, zone: intersects(a, zone) or intersects(b, zone),
        lambda a, b, zone: distance(zone.center, Segment(a, b)) < zone.radius,
        lambda a, b, zone: rim_is_met(a, b, zone) or intersects(zone.center, Segment(a, b)),
    ],
    "capsules_meet": [
        lambda s, r1, t, r2: min(end_gaps(s, t)) <= r1 + r2,
        lambda s, r1, t, r2: intersects(s, t) or min(end_gaps(s, t)[:2]) <= r1 + r2,
        lambda s, r1, t, r2: intersects(s, t) or min(end_gaps(s, t)[:3]) <= r1 + r2,
        lambda s, r1, t, r2: distance(s, t) < r1 + r2,
        lambda s, r1, t, r2: distance(s, t) <= max(r1, r2),
    ],
}

RIGHT = {
    "my_segment_meets_circle": [
        lambda a, b, c: intersects(a, c) if a == b else by_foot(a, b, c),
        lambda a, b, c: box_and_two_circles(a, b, 2 * c.radius, c.center),
    ],
    "clamp": [lambda t: 0 if t < 0 else min(1, t)],
    "line_meets_circle": [lambda a, b, c: distance(c.center, Line(a, b)) <= c.radius],
    "is_inked": [box_and_two_circles],
    "trespasses": [lambda a, b, zone: rim_is_met(a, b, zone) or intersects(b, zone)],
    "capsules_meet": [lambda s, r1, t, r2: distance(s, t) <= r1 + r2 + 1e-9],
}
