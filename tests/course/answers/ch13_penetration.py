"""Answers that learners might give to chapter 13, by exercise."""

import math

import numpy as np

from geomlib import Circle, Polygon, Rect, intersects, penetration


def by_angle(a, b, sign=1):
    x, y = b.center - a.center
    lack, angle = a.radius + b.radius - math.hypot(x, y), math.atan2(y, x)
    return None if lack < 0 else (sign * lack * math.cos(angle), sign * lack * math.sin(angle))


def along_the_centres(a, b):
    s = math.dist(a.center, b.center)
    return (
        None if s > a.radius + b.radius else (b.center - a.center) * (a.radius + b.radius - s) / s
    )


def normals(*rings, ways=(1, -1)):
    edges = np.concatenate([np.roll(ring, -1, axis=0) - ring for ring in map(np.array, rings)])
    return [way * np.array([-y, x]) for x, y in edges for way in ways]


def least(axes, a, b, radius=0, power=1):
    def depth(n):
        return (np.array(a) @ n).max() - (np.array(b) @ n).min() + radius * math.hypot(*n)

    n = min(reversed(axes), key=lambda n: depth(n) / math.hypot(*n) ** power)
    return None if depth(n) < 0 else n * depth(n) / (n @ n)


def spokes(ring, center):
    return [np.array(center - p) for p in ring if p != center]


def only_from_outside(ring, center, radius):
    inside = intersects(Polygon(ring), center)
    return (0, 0) if inside else penetration(Polygon(ring), Circle(center, radius))


def reach(n, a, b):
    return (np.array(a) @ tuple(n)).max() - (np.array(b) @ tuple(n)).min()


def by_overlap(a, b):
    moves = []
    for n in normals(a, b):
        on_a, on_b = np.array(a) @ n, np.array(b) @ n
        overlap = min(on_a.max(), on_b.max()) - max(on_a.min(), on_b.min())
        if overlap < 0:
            return None
        if reach(n, a, b) <= reach(-n, a, b):
            moves.append(n * overlap / (n @ n))
    return min(moves, key=lambda m: m @ m)


def none_if_touching(a, b):
    move = least(normals(a, b), a, b)
    return move if move is not None and move.any() else None


WRONG = {
    "my_push": [
        lambda a, b: least(normals(a, b), a, b, power=0),
        lambda a, b: least(normals(a), a, b),
        lambda a, b: least(normals(a, b, ways=[1]), a, b),
        lambda a, b: least(normals(a, b, ways=[-1]), a, b),
        lambda a, b: least(normals(a, b), b, a),
        by_overlap,
        none_if_touching,
    ],
    "distance_out": [
        reach,
        lambda n, a, b: reach(n, a, b) / (n.x**2 + n.y**2),
        lambda n, a, b: abs(reach(n, a, b)) / math.hypot(*n),
    ],
    "box_difference": [
        lambda a, b: Rect(a.low - b.low, a.high - b.high),
        lambda a, b: Rect(b.low - a.high, b.high - a.low),
        lambda a, b: Rect(a.low + b.low, a.high + b.high),
    ],
    "push_disks": [
        along_the_centres,
        lambda a, b: by_angle(a, b, -1),
        lambda a, b: (0, 0) if a.center == b.center else by_angle(a, b),
        lambda a, b: None if by_angle(a, b) == (0, 0) else by_angle(a, b),
    ],
    "shove": [
        lambda a, b: least(normals(a, b), a, b, power=2),
        lambda a, b: least(normals(a), a, b),
        lambda a, b: least(normals(a, b, ways=[1]), a, b),
    ],
    "push_ball": [
        lambda ring, c, r: least(normals(ring), ring, [c], r),
        lambda ring, c, r: least(spokes(ring, c), ring, [c], r),
        lambda ring, c, r: least(normals(ring) + spokes(ring, c), ring, [c]),
        only_from_outside,
    ],
}

RIGHT = {
    "my_push": [lambda a, b: least(normals(a, b), a, b)],
    "distance_out": [lambda n, a, b: reach(n, a, b) / math.hypot(*n)],
    "box_difference": [
        lambda a, b: Rect.from_size(*(a.low - b.high), a.width + b.width, a.height + b.height)
    ],
    "push_disks": [
        by_angle,
        lambda a, b: (0, -a.radius - b.radius) if a.center == b.center else by_angle(a, b),
    ],
    "shove": [lambda a, b: least(normals(a, b), a, b)],
    "push_ball": [lambda ring, c, r: least(normals(ring) + spokes(ring, c), ring, [c], r)],
}
