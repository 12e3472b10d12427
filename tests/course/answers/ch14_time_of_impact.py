"""Answers that learners might give to chapter 14, by exercise."""

import math
import operator

from geomlib import Polygon, convex_hull, cross, dot, intersects, time_of_impact


def when(a, b, v):
    return time_of_impact(Polygon(a), Polygon(b), v)


def hits_when(test):
    return lambda a, b, v: (t := when(a, b, v)) is not None and test(t)


def shadows_ever_overlap(a, b, v):
    for ring in a, b:
        for p, q in zip(ring, ring[1:] + ring[:1]):
            still, swept = ([cross(q - p, r) for r in rs] for rs in (a, b + [r + v for r in b]))
            if max(still) < min(swept) or max(swept) < min(still):
                return False
    return True


def closest_approach(a, b, v, root=-1, graze=True, past=False, at_once=True):
    w, r = b.center - a.center, a.radius + b.radius
    if at_once and intersects(a, b):
        return 0
    slack = r**2 * dot(v, v) - cross(w, v) ** 2
    if not any(v) or slack < 0 or (slack == 0 and not graze):
        return None
    t = (root * math.sqrt(slack) - dot(w, v)) / dot(v, v)
    return t if t >= 0 or past else None


def slid(ring, n, slide):
    return [end(dot(n, p) for p in ring) + slide for end in (min, max)]


def exits(edges_of, a, b, v):
    for ring in edges_of:
        for p, q in zip(ring, ring[1:] + ring[:1]):
            if speed := cross(q - p, v):
                yield max(cross(q - p, r - s) / speed for r in a for s in b)


def swept(a, b, v, rings=2, start=0, order=sorted, still=operator.le, fits=operator.le):
    first, last = start, math.inf
    for ring in [a, b][:rings]:
        for p, q in zip(ring, ring[1:] + ring[:1]):
            slides, speed = [cross(q - p, r - s) for r in a for s in b], cross(q - p, v)
            if speed:
                enter, leave = order([min(slides) / speed, max(slides) / speed])
                first, last = max(first, enter), min(last, leave)
            elif not (still(min(slides), 0) and still(0, max(slides))):
                return None
    return first if fits(first, last) else None


WRONG = {
    "my_impact": [
        lambda *flight: swept(*flight, rings=1),
        lambda *flight: swept(*flight, start=-math.inf),
        lambda *flight: swept(*flight, order=list),
        lambda *flight: swept(*flight, still=lambda x, y: True),
        lambda *flight: swept(*flight, still=lambda x, y: False),
        lambda *flight: swept(*flight, still=operator.lt),
        lambda *flight: swept(*flight, fits=operator.lt),
        lambda *flight: swept(*flight, fits=lambda first, last: True),
        lambda *flight: swept(*flight) or None,
    ],
    "shadow_at": [
        lambda ring, n, v, t: slid(ring, n, dot(n, v)),
        lambda ring, n, v, t: slid(ring, n, t * abs(dot(n, v))),
        lambda ring, n, v, t: slid(ring, n, t * v.x),
    ],
    "parting_time": [
        lambda a, b, v: max(exits([a, b], a, b, v)),
        lambda a, b, v: min(exits([a], a, b, v)),
        when,
    ],
    "meeting_time": [
        lambda a, u, b, v: when(a, b, u - v),
        lambda a, u, b, v: when(a, b, u + v),
        lambda a, u, b, v: when(a, b, v),
        lambda a, u, b, v: when(a, b, v - u) or None,
        lambda a, u, b, v: None if u == v else when(a, b, v - u),
    ],
    "hits_this_frame": [
        shadows_ever_overlap,
        lambda a, b, v: any(
            intersects(Polygon(a), Polygon([q + t * v for q in b])) for t in (0, 1)
        ),
        hits_when(lambda t: True),
        hits_when(lambda t: t < 1),
        hits_when(lambda t: 0 < t <= 1),
    ],
    "ball_impact": [
        lambda *shot: closest_approach(*shot, root=1),
        lambda *shot: closest_approach(*shot, graze=False),
        lambda *shot: closest_approach(*shot, past=True),
        lambda *shot: closest_approach(*shot, at_once=False),
    ],
}

RIGHT = {
    "my_impact": [swept, lambda a, b, v: swept(b, a, -v)],
    "shadow_at": [lambda ring, n, v, t: slid(ring, n, t * dot(n, v))],
    "parting_time": [lambda a, b, v: min(exits([a, b], a, b, v))],
    "meeting_time": [lambda a, u, b, v: when(b, a, u - v)],
    "hits_this_frame": [
        lambda a, b, v: intersects(Polygon(a), convex_hull(b + [q + v for q in b]))
    ],
    "ball_impact": [closest_approach],
}
