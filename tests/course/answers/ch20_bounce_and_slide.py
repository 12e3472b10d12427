"""Answers that learners might give to chapter 20, by exercise."""

import math

from geomcourse.checker.lesson import lesson_of, run
from geomlib import Circle, Line, Point, Segment, distance, dot, intersects

HELPERS = {}
LESSON = lesson_of("20_bounce_and_slide")
run(LESSON.needed(["touches", "heads_into"], LESSON.position_of("my_move")), HELPERS, "lesson")


def moving(counts=HELPERS["heads_into"], rounds=8, spend=lambda left, t: left - t, pick=min):
    def my_move(p, r, v, walls, respond):
        left = 1
        for _ in range(rounds):
            hits = [(t, n) for t, n in HELPERS["touches"](p, r, v, walls) if counts(v, n)]
            if not (hits := [hit for hit in hits[::-1] if hit[0] < left]):
                return [tuple(p + left * v), tuple(v)]
            t, n = pick(hits, key=lambda hit: hit[0])
            p, v, left = p + t * v, respond(v, n), spend(left, t)
        return p, v

    return my_move


def across(v, n):
    return dot(v, n) * n


def swapped(u, v, n):
    return u - across(u, n) + across(v, n), v - across(v, n) + across(u, n)


def pull_by_angle(p, magnet, strength):
    angle = math.atan2(magnet.y - p.y, magnet.x - p.x)
    return [strength * math.cos(angle), strength * math.sin(angle)]


WRONG = {
    "my_move": [
        lambda p, r, v, walls, respond: (p + v, v),
        lambda p, r, v, walls, respond: moving()(p, r, v, walls, lambda v, n: v - across(v, n)),
        moving(rounds=1),
        moving(rounds=2),
        moving(spend=lambda left, t: 1),
        moving(spend=lambda left, t: 1 - t),
        moving(spend=lambda left, t: left * (1 - t)),
        moving(pick=max),
        moving(counts=lambda v, n: True),
    ],
    "time_to_floor": [
        lambda p, r, v: p.y / -v.y,
        lambda p, r, v: (p.y - r) / v.y,
        lambda p, r, v: (p.y - r) / math.hypot(*v),
    ],
    "bounce": [
        lambda v, n, e: e * (v - 2 * across(v, n)),
        lambda v, n, e: v - 2 * e * across(v, n),
        lambda v, n, e: v - e * across(v, n),
        lambda v, n, e: Point(v.x, -e * v.y),
    ],
    "pull": [
        lambda p, magnet, strength: (magnet - p) * strength,
        lambda p, magnet, strength: (magnet - p) * (strength / math.dist(p, magnet)),
        pull_by_angle,
    ],
    "passes": [
        lambda p, q, center, reach: min(math.dist(p, center), math.dist(q, center)) <= reach,
        lambda p, q, center, reach: intersects(Line(p, q) if p != q else p, Circle(center, reach)),
        lambda p, q, center, reach: distance(Segment(p, q), center) < reach,
    ],
    "collide": [
        swapped,
        lambda u, v, n: (v, u) if dot(u - v, n) > 0 else (u, v),
        lambda u, v, n: swapped(u, v, n) if dot(u, n) > 0 else (u, v),
    ],
}

RIGHT = {
    "my_move": [moving(), moving(counts=lambda v, n: dot(v, n) < -1e-9)],
    "time_to_floor": [lambda p, r, v: (p.y - r) / abs(v.y)],
    "bounce": [lambda v, n, e: tuple(v - (1 + e) * across(v, n))],
    "pull": [lambda p, magnet, size: (0, 0) if p == magnet else pull_by_angle(p, magnet, size)],
    "passes": [lambda p, q, center, reach: distance(Segment(p, q), center) <= reach],
    "collide": [lambda u, v, n: swapped(u, v, n) if dot(u, n) > dot(v, n) else [u, v]],
}
