"""Answers that learners might give to chapter 1, by exercise."""

import math

import numpy as np

from geomlib import ccw, cross, dot, orientation


def heron(a, b, c):
    x, y, z = math.dist(a, b), math.dist(b, c), math.dist(c, a)
    s = (x + y + z) / 2
    return math.sqrt(max(0, s * (s - x) * (s - y) * (s - z)))


def turns(test, a, b, c, p):
    return {test(a, b, p), test(b, c, p), test(c, a, p)}


def areas_add_up(a, b, c, p):
    parts = sum(abs(cross(q - p, r - p)) for q, r in [(a, b), (b, c), (c, a)])
    return parts == abs(cross(b - a, c - a))


def areas_add_up_within_the_box(a, b, c, p):
    corners = np.array([a, b, c])
    in_box = np.all((corners.min(axis=0) <= tuple(p)) & (tuple(p) <= corners.max(axis=0)))
    return in_box & areas_add_up(a, b, c, p)


def by_table(a, b, p, beyond=lambda u, v: dot(v, v) > dot(u, u), behind=2):
    u, v = b - a, p - a
    return int(orientation(a, b, p)) or (behind if dot(u, v) < 0 else -2 if beyond(u, v) else 0)


WRONG = {
    "my_ccw": [
        orientation,
        lambda a, b, p: by_table(a, b, p, behind=-2),
        lambda a, b, p: by_table(a, b, p, lambda u, v: dot(v, v) >= dot(u, u)),
        lambda a, b, p: by_table(a, b, p, lambda u, v: dot(u, v) > dot(u, u)),
    ],
    "point_along": [
        lambda a, b, t: t * (b - a),
        lambda a, b, t: a + t * b,
        lambda a, b, t: a + t * (a - b),
        lambda a, b, t: a + min(max(t, 0), 1) * (b - a),
    ],
    "is_ahead": [
        lambda a, b, p: dot(b - a, p - a) >= 0,
        lambda a, b, p: dot(b - a, p - b) > 0,
        lambda a, b, p: dot(b, p) > 0,
        lambda a, b, p: cross(b - a, p - a) > 0,
    ],
    "triangle_area": [
        lambda a, b, c: cross(b - a, c - a) / 2,
        lambda a, b, c: abs(cross(b - a, c - a)),
        lambda a, b, c: abs(cross(b - a, c - a)) // 2,
        lambda a, b, c: abs(cross(b, c)) / 2,
        lambda a, b, c: int(abs(cross(b - a, c - a))) / 2,
    ],
    "same_bank": [
        lambda a, b, p, q: orientation(a, b, p) * orientation(a, b, q) >= 0,
        lambda a, b, p, q: ccw(a, b, p) * ccw(a, b, q) > 0,
        lambda a, b, p, q: ccw(a, b, p) == ccw(a, b, q) != 0,
        lambda a, b, p, q: orientation(a, b, p) == orientation(a, b, q) == 1,
    ],
    "in_triangle": [
        lambda *points: not {1, -1} <= turns(orientation, *points),
        lambda *points: 0 in turns(ccw, *points) or turns(ccw, *points) == {1},
        lambda *points: 0 in turns(ccw, *points) or turns(ccw, *points) == {-1},
        lambda *points: 0 in turns(ccw, *points),
        lambda *points: turns(ccw, *points) in ({1}, {-1}),
        lambda *points: turns(ccw, *points) <= {0, 1} or turns(ccw, *points) <= {0, -1},
        areas_add_up,
    ],
}

RIGHT = {
    "my_ccw": [lambda a, b, p: by_table(a, b, p, lambda u, v: math.hypot(*v) > math.hypot(*u))],
    "point_along": [lambda a, b, t: (a.x + t * (b.x - a.x), a.y + t * (b.y - a.y))],
    "is_ahead": [lambda a, b, p: dot(a - p, a - b) > 0],
    "triangle_area": [heron, lambda a, b, c: abs(np.linalg.det(np.array([b - a, c - a]))) / 2],
    "same_bank": [lambda a, b, p, q: orientation(a, b, p) == orientation(a, b, q) != 0],
    "in_triangle": [areas_add_up_within_the_box],
}
