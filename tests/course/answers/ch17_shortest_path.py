"""Answers that learners might give to chapter 17, by exercise."""

import math
import operator
from fractions import Fraction
from itertools import pairwise

from geomcourse.exercises.ch17_shortest_path import walking_distance, walking_distances
from geomlib import Segment, covers, distance, dot, intersection


def total(route):
    return sum(distance(p, q) for p, q in pairwise(route))


def sees(plan, p, q):
    return covers(plan, Segment(p, q))


def by_intersection(plan, route):
    legs = [Segment(p, q) for p, q in pairwise(route) if p != q]
    if covers(plan, route[0]) and all(intersection(leg, plan) == (leg,) for leg in legs):
        return total(route)
    return None


def by_last_corner(plan, start, goal, key):
    """The walk through whichever place in sight of the goal has the smallest key."""
    far = walking_distances(plan, start)
    last = min((p for p in far if sees(plan, p, goal)), key=lambda p: key(far[p], p, goal))
    return far[last] + distance(last, goal)


def nearest_on(door, p):
    u = door.end - door.start
    return door.start + min(1, max(0, Fraction(dot(p - door.start, u), dot(u, u)))) * u


def better_of_two_offers(plan, start, goal):
    far = walking_distances(plan, start)
    nodes = sorted(far, key=far.get)
    return min([far[p] + distance(p, goal) for p in nodes if sees(plan, p, goal)][:2])


def from_first_sight(plan, start, door):
    far = walking_distances(plan, start)
    last = min((p for p in far if sees(plan, p, nearest_on(door, p))), key=far.get)
    return far[last] + distance(last, door)


def best_of(plan, start, targets):
    return min(walking_distance(plan, start, target) for target in targets)


def searching(rank=lambda length, p, goal: length, accepts=operator.lt, stops_at_sight=False):
    def my_shortest_route(plan, start, goal):
        nodes = [goal, *(edge.start for edge in plan.edges)]
        offers, settled = {start: (0, [start])}, set()
        while offers:
            p = min(offers, key=lambda p: rank(offers[p][0], p, goal))
            length, route = offers.pop(p)
            settled.add(p)
            if p == goal:
                return route
            for q in (q for q in nodes if q not in settled and sees(plan, p, q)):
                if q == goal and stops_at_sight:
                    return [*route, q]
                if q not in offers or accepts(length + distance(p, q), offers[q][0]):
                    offers[q] = length + distance(p, q), [*route, q]
        return None

    return my_shortest_route


def a_star(*trip):
    route = searching(rank=lambda length, p, goal: length + distance(p, goal))(*trip)
    return route and tuple(map(tuple, route))


WRONG = {
    "my_shortest_route": [
        searching(stops_at_sight=True),
        searching(accepts=lambda new, old: False),
        searching(accepts=lambda new, old: True),
        searching(rank=lambda length, p, goal: distance(p, goal)),
        lambda plan, start, goal: [start, goal],
        lambda *trip: searching()(*trip)[::-1],
        lambda *trip: searching()(*trip) or [],
    ],
    "saving": [
        lambda a, q, b: total([a, q, b]),
        lambda a, q, b: distance(a, b) - total([a, q, b]),
        lambda a, q, b: dot(q - a, q - a) + dot(b - q, b - q) - dot(b - a, b - a),
    ],
    "best_offer": [
        lambda points, lengths, q: min(distance(p, q) for p in points),
        lambda points, lengths, q: min(lengths) + min(distance(p, q) for p in points),
        lambda points, lengths, q: sum(min((distance(p, q), d) for p, d in zip(points, lengths))),
        lambda points, lengths, q: sum(min((d, distance(p, q)) for p, d in zip(points, lengths))),
    ],
    "route_length": [
        lambda plan, route: total(route),
        lambda plan, route: total(route) if all(covers(plan, p) for p in route) else None,
        lambda plan, route: total(route) if all(sees(plan, *s) for s in pairwise(route)) else None,
        lambda plan, route: by_intersection(plan, route) or None,
    ],
    "walking_distance": [
        lambda plan, start, goal: math.dist(start, goal),
        better_of_two_offers,
        lambda *journey: by_last_corner(*journey, key=lambda far, p, goal: far),
        lambda *journey: by_last_corner(*journey, key=lambda far, p, goal: distance(p, goal)),
    ],
    "escape_distance": [
        from_first_sight,
        lambda plan, start, door: best_of(plan, start, [door.start, door.end]),
        lambda plan, start, door: best_of(plan, start, [nearest_on(door, start)]),
        lambda plan, start, door: best_of(
            plan, start, [door.start, door.end, nearest_on(door, start)]
        ),
        lambda plan, start, door: min(
            far + distance(p, door) for p, far in walking_distances(plan, start).items()
        ),
    ],
}

RIGHT = {
    "my_shortest_route": [a_star],
    "saving": [
        lambda a, q, b: total([b, q, a]) - total([a, b]),
        lambda a, q, b: distance(a, q) - distance(a, b) + distance(q, b),
        lambda a, q, b: -(distance(a, b) - distance(a, q) - distance(q, b)),
    ],
    "best_offer": [
        lambda points, lengths, q: min(d + total([q, p]) for p, d in zip(points, lengths))
    ],
    "route_length": [by_intersection],
    "walking_distance": [
        lambda *journey: by_last_corner(*journey, key=lambda far, p, goal: far + distance(p, goal))
    ],
    "escape_distance": [
        lambda plan, start, door: best_of(
            plan, start, [nearest_on(door, p) for p in walking_distances(plan, start)]
        )
    ],
}
