"""Answers that learners might give to chapter 3, by exercise."""

import math
from itertools import groupby

from geomlib import ccw, cross, dot, orientation


def share(a, b, p):
    return math.dist(a, p) / math.dist(a, b)


def detour(a, b, p, d=math.dist):
    return d(a, p) + d(p, b) - d(a, b)


def small_detour(a, b, p):
    return abs(detour(a, b, p)) <= 1e-9


def between(a, b, p):
    return min(a, b) <= p <= max(a, b)


def in_line_and(test):
    return lambda a, b, p: cross(b - a, p - a) == 0 and test(a, b, p)


def all_at_once(track):
    triples = zip(track, track[1:], track[2:])
    return [track[0], *(p for a, p, b in triples if ccw(a, b, p) != 0), track[-1]]


def one_at_a_time(side):
    def answer(track):
        for i in range(len(track) - 2, 0, -1):
            if side(track[i - 1], track[i + 1], track[i]) == 0:
                return answer(track[:i] + track[i + 1 :])
        return track

    return answer


def relatively_small_detour(a, b, p):
    return math.isclose(math.dist(a, p) + math.dist(p, b), math.dist(a, b), rel_tol=1e-15)


def where_it_changes(heading):
    def answer(track):
        moves = [p for p, _ in groupby(track)]
        triples = zip(moves, moves[1:], moves[2:])
        turns = [p for a, p, b in triples if heading(p - a) != heading(b - p)]
        return [track[0], *turns, track[-1]]

    return answer


def by_pythagoras(a, b, p):
    along = dot(b - a, p - a) / math.dist(a, b)
    return math.sqrt(max(0, math.dist(a, p) ** 2 - along**2))


WRONG = {
    "distance_range": [
        lambda first, second: (first - second, first + second),
        lambda first, second: (max(0, first - second), first + second),
        lambda first, second: (0, first + second),
        lambda first, second: (abs(first - second), math.hypot(first, second)),
    ],
    "my_detour": [
        lambda a, b, p: detour(a, b, p, lambda p, q: dot(q - p, q - p)),
        lambda a, b, p: detour(a, b, p, lambda p, q: abs(q.x - p.x) + abs(q.y - p.y)),
        lambda a, b, p: detour(a, b, p, lambda p, q: math.sqrt(abs(dot(p, q)))),
        lambda a, b, p: detour(a, p, b),
        lambda a, b, p: -detour(a, b, p),
        lambda a, b, p: math.dist(a, p) + math.dist(p, b),
        lambda a, b, p: round(detour(a, b, p), 3),
    ],
    "costs_nothing": [
        lambda a, b, p: detour(a, b, p) == 0,
        lambda a, b, p: detour(a, b, p) <= 0,
        lambda a, b, p: 0 <= detour(a, b, p) <= 1e-9,
        lambda a, b, p: abs(detour(a, b, p)) <= 1e-15,
        lambda a, b, p: abs(detour(a, b, p)) <= 1e-6,
    ],
    "is_stopover": [
        lambda a, b, p: ccw(a, b, p) == 0,
        lambda a, b, p: ccw(a, b, p) == 0 and (p != a or p != b),
        lambda a, b, p: orientation(a, b, p) == 0 and p not in (a, b),
        lambda a, b, p: small_detour(a, b, p) and p not in (a, b),
    ],
    "distance_to_line": [
        lambda a, b, p: abs(cross(b - a, p - a)),
        lambda a, b, p: cross(b - a, p - a) / math.dist(a, b),
        lambda a, b, p: abs(cross(b - a, p - a)) / dot(b - a, b - a),
        lambda a, b, p: abs(cross(b - a, p - a)) / 2 / math.dist(a, b),
    ],
    "progress": [
        lambda a, b, p: share(a, b, p) if orientation(a, b, p) == 0 else None,
        lambda a, b, p: (p.x - a.x) / (b.x - a.x) if ccw(a, b, p) == 0 else None,
        lambda a, b, p: share(a, b, p) ** 2 if ccw(a, b, p) == 0 else None,
        lambda a, b, p: share(a, b, p) if small_detour(a, b, p) else None,
    ],
    "on_the_way": [
        in_line_and(lambda a, b, p: between(a.y, b.y, p.y)),
        in_line_and(lambda a, b, p: between(a.x, b.x, p.x) or between(a.y, b.y, p.y)),
        in_line_and(lambda a, b, p: a.x <= p.x <= b.x and a.y <= p.y <= b.y),
        in_line_and(lambda a, b, p: 0 <= dot(b - a, p - a) <= dot(b - a, b - a)),
        small_detour,
        relatively_small_detour,
    ],
    "turning_points": [
        all_at_once,
        one_at_a_time(orientation),
        one_at_a_time(lambda a, b, p: not small_detour(a, b, p)),
        where_it_changes(lambda step: step),
        where_it_changes(lambda step: (step.x > 0, step.x < 0, step.y > 0, step.y < 0)),
        lambda track: list(dict.fromkeys(one_at_a_time(ccw)(track))),
    ],
}

RIGHT = {
    "distance_range": [lambda *legs: [max(legs) - min(legs), sum(legs)]],
    "my_detour": [
        lambda a, b, p: detour(a, b, p, lambda p, q: dot(q - p, q - p) ** 0.5),
        lambda a, b, p: max(0, math.dist(a, p) - math.dist(a, b) + math.dist(b, p)),
    ],
    "costs_nothing": [
        lambda a, b, p: detour(a, b, p) < 1e-12,
        lambda a, b, p: abs(detour(a, b, p)) < 1e-7,
        lambda a, b, p: math.isclose(math.dist(a, p) + math.dist(p, b), math.dist(a, b)),
    ],
    "is_stopover": [in_line_and(lambda a, b, p: dot(a - p, b - p) < 0)],
    "distance_to_line": [by_pythagoras],
    "progress": [lambda a, b, p: share(a, b, p) if ccw(a, b, p) == 0 else None],
    "on_the_way": [in_line_and(lambda a, b, p: dot(a - p, b - p) <= 0)],
    "turning_points": [
        one_at_a_time(ccw),
        where_it_changes(lambda step: step / max(map(abs, step))),
    ],
}
