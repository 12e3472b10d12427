"""Answers that learners might give to chapter 19, by exercise."""

import math
from fractions import Fraction

from geomlib import Line, Point, Segment, cross, dot, intersects, line_parameters


def left_of(wall):
    v = wall.end - wall.start
    return Point(-v.y, v.x)


def unit(n):
    return n / math.hypot(*n)


def turned_against(u, n):
    return n if dot(u, n) < 0 else -n


def floor_xs(lamp, wall):
    return [p.x + (p.x - lamp.x) * p.y / (lamp.y - p.y) for p in (wall.start, wall.end)]


def sees_unless(blocks):
    def can_see(guard, thief, walls):
        found = [line_parameters(Line(guard, thief), Line(w.start, w.end)) for w in walls]
        return not any(pair is not None and blocks(*pair) for pair in found)

    return can_see


def by_heights(laser, sensor, mirror, share=lambda a, b: a / (a + b), fits=lambda t: 0 <= t <= 1):
    """The spot divides the way between the two feet in the ratio of the heights."""
    v = mirror.end - mirror.start
    a, b = (cross(v, p - mirror.start) for p in (laser, sensor))
    first, second = (dot(v, p - mirror.start) for p in (laser, sensor))
    t = round((first + (second - first) * share(a, b)) / dot(v, v), 12)
    return mirror.start + t * v if fits(t) else None


def exact(p):
    return Point(Fraction(p.x), Fraction(p.y))


def casting(is_hit=lambda lam, mu: lam >= 0 <= mu <= 1, pick=min, point=exact):
    def my_first_hit(start, u, walls):
        hits = []
        for index, wall in enumerate(walls):
            v, w = point(wall.end) - point(wall.start), point(wall.end) - point(start)
            if delta := cross(point(u), v):
                lam, mu = cross(w, v) / delta, cross(point(u), w) / delta
                if is_hit(lam, mu):
                    hits.append((lam, -index, wall))
        return list(pick(hits)[::2]) if hits else None

    return my_first_hit


WRONG = {
    "my_first_hit": [
        casting(pick=max),
        casting(pick=lambda hits: hits[0]),
        casting(lambda lam, mu: 0 <= mu <= 1),
        casting(lambda lam, mu: lam >= 0),
        casting(lambda lam, mu: 0 <= lam <= 1 and 0 <= mu <= 1),
        casting(lambda lam, mu: lam > 0 <= mu <= 1),
        casting(lambda lam, mu: lam >= 0 < mu < 1),
        casting(point=lambda p: p),
    ],
    "hit_distance": [
        lambda u, lam: lam,
        lambda u, lam: lam * dot(u, u),
        lambda u, lam: (lam * dot(u, u)) ** 0.5,
    ],
    "facing_normal": [
        lambda u, wall: unit(left_of(wall)),
        lambda u, wall: turned_against(u, left_of(wall)),
        lambda u, wall: -unit(turned_against(u, left_of(wall))),
    ],
    "shadow_on_floor": [
        floor_xs,
        lambda lamp, wall: sorted([wall.start.x, wall.end.x]),
    ],
    "can_see": [
        sees_unless(lambda lam, mu: 0 <= lam < 1 and 0 <= mu <= 1),
        sees_unless(lambda lam, mu: lam <= 1 and 0 <= mu <= 1),
        sees_unless(lambda lam, mu: 0 <= lam <= 1 and 0 < mu < 1),
        lambda guard, thief, walls: not (walls and intersects(Segment(guard, thief), walls[0])),
    ],
    "bank_shot": [
        lambda *case: by_heights(*case, share=lambda a, b: 0.5),
        lambda *case: by_heights(*case, fits=lambda t: True),
        lambda *case: by_heights(*case, fits=lambda t: 0 < t < 1),
    ],
}

RIGHT = {
    "my_first_hit": [
        casting(),
        casting(lambda lam, mu: lam >= 0 and -1e-9 <= mu <= 1 + 1e-9, point=lambda p: p),
    ],
    "hit_distance": [lambda u, lam: math.sqrt(lam**2 * dot(u, u))],
    "facing_normal": [lambda u, wall: tuple(turned_against(u, unit(left_of(wall))))],
    "shadow_on_floor": [lambda lamp, wall: sorted(floor_xs(lamp, wall))],
    "can_see": [sees_unless(lambda lam, mu: 0 <= lam <= 1 and 0 <= mu <= 1)],
    "bank_shot": [by_heights],
}
