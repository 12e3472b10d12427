"""Answers that learners might give to chapter 11, by exercise."""

import math

import numpy as np

from geomlib import Point, Polygon, distance, dot


def normals(ring, closed=True):
    edges = [q - p for p, q in zip(ring, ring[1:] + ring[:closed])]
    return [Point(-e.y, e.x) for e in edges]


def gaps(a, b, n):
    """From a's shadow on to b's, and from b's on to a's."""
    first, second = (np.array(ring) @ tuple(n) for ring in (a, b))
    return second.min() - first.max(), first.min() - second.max()


def no_gap(axes, a, b):
    return all(max(gaps(a, b, n)) <= 0 for n in axes)


def disk_on(axes, corners, center, radius, length=math.hypot):
    return all(max(gaps(corners, [center], n)) <= radius * length(*n) for n in axes)


def spokes(corners, center):
    return [center - p for p in corners]


def with_nearest_corner(corners, center, radius, length=math.hypot):
    nearest = min(spokes(corners, center), key=lambda n: length(*n))
    return disk_on([*normals(corners), nearest], corners, center, radius)


def squares_without_the_sign(corners, center, radius):
    axes = normals(corners) + spokes(corners, center)
    return all(max(gaps(corners, [center], n)) ** 2 <= radius**2 * (n.x**2 + n.y**2) for n in axes)


def kept_normals(ring, repeats):
    found = normals(ring)
    return sum(not any(repeats(n, m) for m in found[:i]) for i, n in enumerate(found))


WRONG_TESTS = [
    lambda a, b: no_gap(normals(a), a, b),
    lambda a, b: no_gap(normals(a, closed=False) + normals(b, closed=False), a, b),
    lambda a, b: no_gap(normals(a) + normals(b, closed=False), a, b),
    lambda a, b: no_gap(normals(a, closed=False) + normals(b), a, b),
    lambda a, b: no_gap(normals(a) + normals(b)[: len(a)], a, b),
    lambda a, b: no_gap(normals(a)[:3] + normals(b)[:3], a, b),
    lambda a, b: all(max(gaps(a, b, n)) < 0 for n in normals(a) + normals(b)),
    lambda a, b: no_gap([Point(1, 0), Point(0, 1)], a, b),
    lambda a, b: no_gap([Point(n.y, -n.x) for n in normals(a) + normals(b)], a, b),
    lambda a, b: no_gap(normals(a)[:1], a, b),
    lambda a, b: all(gaps(a, b, n)[0] <= 0 for n in normals(a) + normals(b)),
    lambda a, b: not no_gap(normals(a) + normals(b), a, b),
]

WRONG = {
    "in_shadow": [
        lambda ring, n, p: max(gaps(ring, [p], n)) < 0,
        lambda ring, n, p: gaps(ring, [p], n)[0] <= 0,
        lambda ring, n, p: distance(Polygon(ring), p) == 0,
    ],
    "count_axes": [
        lambda ring: len(ring),
        lambda ring: len(ring) // 2 if len(ring) % 2 == 0 else len(ring),
        lambda ring: kept_normals(ring, lambda n, m: n in (m, -m)),
        lambda ring: kept_normals(ring, lambda n, m: dot(n, m) == 0),
    ],
    "gap_width": [
        lambda a, b, n: max(*gaps(a, b, n), 0),
        lambda a, b, n: max(*gaps(a, b, n), 0) / (n.x**2 + n.y**2),
        lambda a, b, n: max(gaps(a, b, n)) / math.hypot(*n),
        lambda a, b, n: max(gaps(a, b, n)[0], 0) / math.hypot(*n),
    ],
    "my_sat": WRONG_TESTS,
    "cars_collide": WRONG_TESTS[:2],
    "meets_disk": [
        lambda ring, c, r: disk_on(normals(ring), ring, c, r),
        lambda ring, c, r: disk_on(spokes(ring, c), ring, c, r),
        lambda ring, c, r: disk_on(normals(ring) + spokes(ring, c), ring, c, r, lambda x, y: 1),
        lambda ring, c, r: disk_on([*normals(ring), c - np.mean(ring, axis=0)], ring, c, r),
        lambda ring, c, r: distance(Polygon(ring), c) < r or distance(Polygon(ring), c) == 0,
        squares_without_the_sign,
        lambda ring, c, r: with_nearest_corner(ring, c, r, lambda x, y: abs(x) + abs(y)),
    ],
}

RIGHT = {
    "my_sat": [lambda a, b: no_gap([-n for n in normals(b) + normals(a)] + [b[0] - a[0]], a, b)],
    "in_shadow": [lambda ring, n, p: no_gap([n], ring, [p])],
    "count_axes": [lambda ring: kept_normals(ring, lambda n, m: n.x * m.y == n.y * m.x)],
    "gap_width": [lambda a, b, n: max(*gaps(a, b, n), 0) / np.linalg.norm(n)],
    "cars_collide": [lambda a, b: no_gap(normals(b) + normals(a), a, b)],
    "meets_disk": [with_nearest_corner],
}
