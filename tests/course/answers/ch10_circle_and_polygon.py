"""Answers that learners might give to chapter 10, by exercise."""

import math

import numpy as np

from geomlib import (
    Circle,
    Line,
    Polygon,
    Segment,
    convex_hull,
    covers,
    distance,
    intersects,
    orientation,
)


def ends_fit(lawn, r, a, b):
    return covers(lawn, Circle(a, r)) and covers(lawn, Circle(b, r))


def corners_are_clear(lawn, r, a, b):
    return all(distance(corner, Segment(a, b)) >= r for corner in lawn.vertices)


def clearance(lawn, a, b):
    return min(distance(Segment(a, b), edge) for edge in lawn.edges)


def an_edge_is_wet(spray, lawn):
    return any(intersects(spray, edge) for edge in lawn.edges)


def same_side_of_every_edge(p, lawn):
    return len({orientation(edge.start, edge.end, p) for edge in lawn.edges}) == 1


def fits_at_each_of(steps):
    return lambda lawn, r, a, b: all(
        covers(lawn, Circle(a + (b - a) * (i / steps), r)) for i in range(steps + 1)
    )


def by_questions(holds=covers, is_held=covers, meets=intersects):
    def answer(circle, lawn):
        if holds(circle, lawn):
            return "holds"
        if is_held(lawn, circle):
            return "is held"
        return "meets" if meets(circle, lawn) else "apart"

    return answer


def farthest(circle, lawn):
    return max(math.dist(circle.center, p) for p in lawn.vertices)


def nearest(circle, lawn):
    return min(distance(circle.center, edge) for edge in lawn.edges)


WRONG = {
    "my_circle_vs_polygon": [
        by_questions(holds=lambda c, lawn: farthest(c, lawn) < c.radius),
        by_questions(holds=lambda c, lawn: all(intersects(c, edge) for edge in lawn.edges)),
        by_questions(is_held=lambda lawn, c: covers(lawn, c.center)),
        by_questions(is_held=lambda lawn, c: nearest(c, lawn) >= c.radius),
        by_questions(is_held=lambda lawn, c: covers(lawn, c) and not an_edge_is_wet(c, lawn)),
        by_questions(is_held=lambda lawn, c: covers(Polygon(lawn.vertices), c)),
        by_questions(meets=lambda c, lawn: nearest(c, lawn) < c.radius),
        by_questions(meets=lambda c, lawn: any(intersects(c, p) for p in lawn.vertices)),
    ],
    "is_circumcircle": [
        lambda c, ring: all(covers(c, p) for p in ring),
        lambda c, ring: max(distance(c.center, p) for p in ring) == c.radius,
        lambda c, ring: min(distance(c.center, p) for p in ring) == c.radius,
        lambda c, ring: len({distance(c.center, p) for p in ring}) == 1,
        lambda c, ring: all(distance(c.center, p) == c.radius for p in ring[:3]),
    ],
    "near_rim": [
        lambda p, c, t: distance(p, c.center) - c.radius <= t,
        lambda p, c, t: abs(distance(p, c.center) - c.radius) < t,
        lambda p, c, t: abs(distance(p, c.center) ** 2 - c.radius**2) <= t**2,
        lambda p, c, t: abs(c.radius - t) <= distance(p, c.center) <= c.radius + t,
    ],
    "radius_needed": [
        lambda o, lawn: max(distance(o, edge) for edge in lawn.edges),
        lambda o, lawn: min(math.dist(o, p) for p in lawn.vertices),
        lambda o, lawn: max(math.dist(o, p) ** 2 for p in lawn.vertices),
    ],
    "gets_wet": [
        lambda c, lawn: an_edge_is_wet(c, lawn) or any(intersects(p, c) for p in lawn.vertices),
        lambda c, lawn: intersects(c.center, lawn) or any(intersects(p, c) for p in lawn.vertices),
        lambda c, lawn: distance(c.center, lawn) < c.radius,
        lambda c, lawn: an_edge_is_wet(c, lawn) or intersects(c.center, convex_hull(lawn.vertices)),
        lambda c, lawn: an_edge_is_wet(c, lawn) or same_side_of_every_edge(c.center, lawn),
        lambda c, lawn: (
            intersects(c.center, lawn)
            or any(intersects(c, Line(edge.start, edge.end)) for edge in lawn.edges)
        ),
    ],
    "can_mow": [
        ends_fit,
        fits_at_each_of(16),
        lambda lawn, r, a, b: ends_fit(lawn, r, a, b) and covers(lawn, Segment(a, b)),
        lambda *drive: ends_fit(*drive) and corners_are_clear(*drive),
        lambda lawn, r, a, b: clearance(lawn, a, b) >= r,
        lambda lawn, r, a, b: clearance(lawn, a, b) > r and covers(lawn, a),
    ],
}

RIGHT = {
    "my_circle_vs_polygon": [
        by_questions(
            lambda c, lawn: farthest(c, lawn) <= c.radius,
            lambda lawn, c: covers(lawn, c.center) and nearest(c, lawn) >= c.radius,
            an_edge_is_wet,
        )
    ],
    "is_circumcircle": [lambda c, ring: {math.dist(c.center, p) for p in ring} == {c.radius}],
    "near_rim": [lambda p, c, t: c.radius - t <= math.dist(p, c.center) <= c.radius + t],
    "radius_needed": [lambda o, lawn: np.hypot(*np.subtract(lawn.vertices, tuple(o)).T).max()],
    "gets_wet": [lambda c, lawn: distance(c.center, lawn) <= c.radius + 1e-9],
    "can_mow": [
        lambda lawn, r, a, b: (
            ends_fit(lawn, r, a, b)
            and covers(lawn, Segment(a, b))
            and corners_are_clear(lawn, r, a, b)
        )
    ],
}
