"""Answers that learners might give to chapter 6, by exercise."""

import math

import numpy as np

from geomlib import Circle, Relation, crossings, distance, dot, intersects


def d(a, b):
    return math.dist(a.center, b.center)


def d2(a, b):
    return dot(b.center - a.center, b.center - a.center)


def holds_the_compass_points(a, b):
    r = b.radius
    return all(intersects(b.center + step, a) for step in [(r, 0), (0, r), (-r, 0), (0, -r)])


def by_linear_algebra(*circles):
    centers = np.array([circle.center for circle in circles], dtype=float)
    powers = (centers**2).sum(axis=1) - [circle.radius**2 for circle in circles]
    return np.linalg.solve(2 * (centers[1:] - centers[0]), powers[1:] - powers[0])


def by_marks(gap, inner, outer, identical=False):
    places = [gap > outer, gap == outer, gap > inner, gap == inner, True]
    names = ["SEPARATE", "TANGENT_OUTSIDE", "CROSSING", "TANGENT_INSIDE", "NESTED"]
    return Relation["IDENTICAL" if identical else names[places.index(True)]]


def marks(a, b):
    return abs(a.radius - b.radius), a.radius + b.radius


WRONG = {
    "my_relate": [
        lambda a, b: by_marks(d(a, b), *marks(a, b)),
        lambda a, b: by_marks(d2(a, b), *marks(a, b), a == b),
        lambda a, b: by_marks(d(a, b), *marks(a, b), a.center == b.center),
        lambda a, b: by_marks(d(a, b), *marks(a, b), a.radius == b.radius),
        lambda a, b: by_marks(d(a, b), a.radius - b.radius, a.radius + b.radius, a == b),
        lambda a, b: by_marks(
            d2(a, b), abs(a.radius**2 - b.radius**2), a.radius**2 + b.radius**2, a == b
        ),
    ],
    "circles_meet": [
        lambda a, b: d2(a, b) <= a.radius**2 + b.radius**2,
        lambda a, b: d2(a, b) < (a.radius + b.radius) ** 2,
        lambda a, b: (a.radius - b.radius) ** 2 <= d2(a, b) <= (a.radius + b.radius) ** 2,
        lambda a, b: d(a, b) <= a.radius + b.radius,
    ],
    "reach_needed": [
        lambda lamp, island: math.dist(lamp, island.center),
        lambda lamp, island: abs(math.dist(lamp, island.center) - island.radius),
        lambda lamp, island: distance(lamp, island) + 2 * island.radius,
    ],
    "gap": [
        lambda a, b: d(a, b) - a.radius - b.radius,
        lambda a, b: abs(d(a, b) - a.radius - b.radius),
        lambda a, b: math.sqrt(max(0, d2(a, b) - (a.radius + b.radius) ** 2)),
    ],
    "holds": [
        lambda a, b: a.radius > b.radius and d2(a, b) <= (a.radius - b.radius) ** 2,
        lambda a, b: d(a, b) + b.radius < a.radius,
        lambda a, b: d2(a, b) <= a.radius**2 - b.radius**2,
        lambda a, b: d2(a, b) <= a.radius - b.radius,
        holds_the_compass_points,
    ],
    "find_boat": [
        lambda a, b, c: crossings(a, b)[0],
        lambda a, b, c: crossings(a, b)[-1],
        lambda a, b, c: min(crossings(a, b), key=lambda p: math.dist(p, c.center)),
        lambda a, b, c: min(crossings(a, b), key=lambda p: math.dist(p, c.center) - c.radius),
    ],
}

RIGHT = {
    "my_relate": [
        lambda a, b: by_marks(d(a, b), *marks(a, b), a == b),
        lambda a, b: by_marks(d(a, b), *marks(a, b), a == b).name.lower(),
    ],
    "circles_meet": [lambda a, b: intersects(a.center, Circle(b.center, a.radius + b.radius))],
    "reach_needed": [lambda lamp, island: np.hypot(*(lamp - island.center)) + island.radius],
    "gap": [lambda a, b: np.clip(np.hypot(*(a.center - b.center)) - a.radius - b.radius, 0, None)],
    "holds": [lambda a, b: d(a, b) + b.radius <= a.radius],
    "find_boat": [by_linear_algebra],
}
