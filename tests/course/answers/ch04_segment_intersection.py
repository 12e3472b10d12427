"""Answers that learners might give to chapter 4, by exercise."""

import math
from itertools import combinations, pairwise

from geomlib import Segment, ccw, intersects, line_parameters, orientation


def product(side, a, b, c, d):
    return side(a, b, c) * side(a, b, d)


def products(side, a, b, c, d):
    return product(side, a, b, c, d), product(side, c, d, a, b)


def ends(s, t):
    return s.start, s.end, t.start, t.end


def sides_differ(a, b, c, d):
    first = orientation(a, b, c) != orientation(a, b, d)
    return first and orientation(c, d, a) != orientation(c, d, b)


def an_end_is_on(a, b, c, d):
    return ccw(a, b, c) == 0 or ccw(a, b, d) == 0


def strictly_within(s, t):
    parameters = line_parameters(s, t)
    return parameters is not None and all(0 < x < 1 for x in parameters)


def an_end_is_near(a, b, c, d):
    trips = (a, c, b), (a, d, b), (c, a, d), (c, b, d)
    return any(math.dist(p, q) + math.dist(q, r) < math.dist(p, r) + 1e-9 for p, q, r in trips)


def straddle(s, t):
    return max(products(orientation, *ends(s, t))) <= 0


def pieces_meet(path, gap, meet=intersects):
    pieces = [Segment(p, q) for p, q in pairwise(path)]
    return any(meet(s, t) for i, s in enumerate(pieces) for t in pieces[i + gap :])


def doubles_back(path, values):
    return any(ccw(a, b, c) in values for a, b, c in zip(path, path[1:], path[2:]))


def shared_ends(s, t):
    pairs = [(s.start, t), (s.end, t), (t.start, s), (t.end, s)]
    return [end for end, other in pairs if intersects(end, other)]


def by_products(rule, side=ccw):
    return lambda s, t: rule(*products(side, *ends(s, t)))


def by_parameters(s, t):
    if s.start == s.end or t.start == t.end or line_parameters(s, t) is None:
        return bool(shared_ends(s, t))
    return all(0 <= x <= 1 for x in line_parameters(s, t))


WRONG = {
    "my_segments_meet": [
        by_products(lambda from_s, from_t: from_s <= 0),
        by_products(lambda from_s, from_t: from_s <= 0 or from_t <= 0),
        by_products(lambda from_s, from_t: from_s < 0 and from_t < 0),
        by_products(lambda from_s, from_t: from_s * from_t >= 0),
        by_products(lambda from_s, from_t: from_s == 0 or max(from_s, from_t) < 0),
        by_products(lambda *both: 0 in both or max(both) < 0, orientation),
        by_products(lambda from_s, from_t: from_s <= 0 and from_t <= 0),
    ],
    "ends_on": [
        lambda s, t: product(orientation, *ends(s, t)) == 0,
        lambda s, t: an_end_is_on(*ends(t, s)),
        lambda s, t: ccw(s.start, s.end, t.end) == 0,
        intersects,
    ],
    "overlap": [
        lambda s, t: len(shared_ends(s, t)) >= 2,
        lambda s, t: intersects(s, t) and products(orientation, *ends(s, t)) == (0, 0),
        lambda s, t: intersects(s, t.start) and intersects(s, t.end) and t.start != t.end,
    ],
    "cross_properly": [
        lambda s, t: max(products(ccw, *ends(s, t))) <= 0,
        lambda s, t: product(orientation, *ends(s, t)) < 0,
        lambda s, t: sides_differ(*ends(s, t)),
        lambda s, t: intersects(s, t) and len(set(ends(s, t))) == 4,
    ],
    "short_circuit": [
        lambda *p: max(products(orientation, *p)) <= 0,
        lambda *p: max(products(ccw, *p)) <= 0,
        lambda *p: sides_differ(*p) or an_end_is_on(*p),
        lambda *p: sides_differ(*p) or an_end_is_near(*p),
        lambda a, b, c, d: ccw(a, b, c) != ccw(a, b, d) and ccw(c, d, a) != ccw(c, d, b),
    ],
    "touches_itself": [
        lambda path: pieces_meet(path, 1),
        lambda path: pieces_meet(path, 2),
        lambda path: pieces_meet(path, 2) or doubles_back(path, {0}),
        lambda path: pieces_meet(path, 2) or doubles_back(path, {0, 2, -2}),
        lambda path: pieces_meet(path, 3) or doubles_back(path, {0, 2}),
        lambda path: pieces_meet(path, 2, straddle) or doubles_back(path, {0, 2}),
        lambda path: (
            pieces_meet(path, 2, lambda s, t: sides_differ(*ends(s, t)))
            or doubles_back(path, {0, 2})
        ),
        lambda path: any(p == q for p, q in combinations(path, 2)) or doubles_back(path, {0, 2}),
    ],
}

RIGHT = {
    "my_segments_meet": [by_parameters, by_products(lambda *both: 0 in both or both == (-1, -1))],
    "ends_on": [lambda s, t: product(ccw, *ends(s, t)) == 0],
    "overlap": [lambda s, t: len(set(shared_ends(s, t))) > 1],
    "cross_properly": [strictly_within, lambda s, t: max(products(ccw, *ends(s, t))) < 0],
    "short_circuit": [lambda a, b, c, d: intersects(Segment(c, d), Segment(b, a))],
    "touches_itself": [lambda path: doubles_back(path[::-1], {0, 2}) or pieces_meet(path, 2)],
}
