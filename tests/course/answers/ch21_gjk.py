"""Answers that learners might give to chapter 21, by exercise."""

import math
from fractions import Fraction

from geomcourse.checker.lesson import lesson_of, run
from geomlib import Point, closest_points, convex_hull, distance, dot

TOOLS = {}
LESSON = lesson_of("21_gjk")
NAMES = ["exact", "surrounds", "nearest_side", "closest_pair"]
run(LESSON.needed(NAMES, LESSON.position_of("my_gjk")), TOOLS, "lesson")


def length(v):
    return math.hypot(v.x, v.y)


def support(corners, d):
    return max(corners, key=lambda p: dot(d, p))


def on_rim(ball, towards):
    step = towards - ball.center
    return ball.center + step * ball.radius / length(step)


def foot(a, ball):
    return closest_points(convex_hull(a), ball.center)[0]


def apart(a, b, move=(0, 0)):
    return distance(convex_hull(a), convex_hull([q + move for q in b]))


def advancing(rounds=99, never=None, last=math.inf):
    def first_touch(a, b, velocity):
        t = Fraction(0)
        for _ in range(rounds):
            p, q = closest_points(convex_hull(a), convex_hull([q + velocity * t for q in b]))
            if p == q:
                break
            if dot(p - q, velocity) <= 0:
                return never
            t += Fraction(dot(p - q, p - q)) / dot(p - q, velocity)
        return float(t) if t <= last else None

    return first_touch


def walking(start=0, b_way=1, surrounds=TOOLS["surrounds"], sees_touch=True, side=None, way=1):
    def my_gjk(a, b):
        a, b = ([TOOLS["exact"](p) for p in shape] for shape in (a, b))
        p = q = a[start] - b[start]
        for _ in range(20):
            v = TOOLS["nearest"](p, q)
            w = support(a, -v) - support(b, b_way * v)
            if (sees_touch and v == Point(0, 0)) or surrounds(p, q, w):
                return None
            if dot(v, w) >= dot(v, v):
                pair = TOOLS["closest_pair"](a, b, p, q)[::way]
                return [(float(x), float(y)) for x, y in pair]
            p, q = (side or TOOLS["nearest_side"])(p, q, w)
        raise TimeoutError

    return my_gjk


def nearest_corners(a, b):
    pairs = [(p, q) for p in a for q in b]
    return min(pairs, key=lambda pair: distance(*pair)) if apart(a, b) else None


WRONG = {
    "my_gjk": [
        nearest_corners,
        walking(b_way=-1),
        walking(surrounds=lambda p, q, w: False),
        walking(sees_touch=False),
        walking(side=lambda p, q, w: (p, w)),
        walking(side=lambda p, q, w: (q, w)),
        walking(way=-1),
    ],
    "disk_support": [
        lambda disk, d: disk.center + d * disk.radius,
        lambda disk, d: d * disk.radius / length(d),
        lambda disk, d: disk.center + d * disk.radius / dot(d, d),
    ],
    "far_corner": [
        lambda a, b, d: support(a, d) - support(b, d),
        lambda a, b, d: support(a, d) + support(b, -d),
        lambda a, b, d: support(a, -d) - support(b, d),
        lambda a, b, d: support(b, d) - support(a, -d),
    ],
    "nearest_on_ball": [
        foot,
        lambda a, ball: ball.center,
        lambda a, ball: on_rim(ball, min(a, key=lambda p: length(p - ball.center))),
        lambda a, ball: 2 * ball.center - on_rim(ball, foot(a, ball)),
    ],
    "passing_distance": [
        lambda a, b, move: min(apart(a, b), apart(a, b, move)),
        lambda a, b, move: min(apart(a, b, move * Fraction(k, 10)) for k in range(11)),
        lambda a, b, move: apart(a + [p + move for p in a], b),
    ],
    "first_touch": [advancing(rounds=1), advancing(never=0), advancing(last=1)],
}

RIGHT = {
    "my_gjk": [walking(start=-1)],
    "disk_support": [lambda disk, d: on_rim(disk, disk.center + d)],
    "far_corner": [lambda a, b, d: support(a[::-1], d) - support(b[::-1], -d)],
    "nearest_on_ball": [lambda a, ball: on_rim(ball, foot(a, ball))],
    "passing_distance": [lambda a, b, move: apart(a + [p - move for p in a], b)],
    "first_touch": [advancing()],
}
