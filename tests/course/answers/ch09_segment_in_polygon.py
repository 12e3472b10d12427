"""Answers that learners might give to chapter 9, by exercise."""

import math
from fractions import Fraction
from itertools import pairwise

from geomlib import Point, Polygon, Segment, area, covers, distance, dot, intersection, locate


def marks(lake, s):
    parts = [part for edge in lake.edges for part in intersection(s, edge, exact=True)]
    ends = [[part] if isinstance(part, Point) else [part.start, part.end] for part in parts]
    return [s.start, s.end, *(p for pair in ends for p in pair)]


def pieces(lake, s, key=tuple):
    return list(pairwise(sorted(marks(lake, s), key=key)))


def length_where(wanted, lake, s):
    return sum(math.dist(p, q) for p, q in pieces(lake, s) if locate((p + q) / 2, lake) in wanted)


def by_float_midpoints(lake, s):
    u = s.end - s.start
    cuts = sorted({Fraction(dot(q - s.start, u), dot(u, u)) for q in marks(lake, s)})
    return sum(b - a for a, b in pairwise(cuts) if covers(lake, s.start + float(a + b) / 2 * u))


def midpoints_are_in(lake, s, key):
    return all(covers(lake, (p + q) / 2) for p, q in pieces(lake, s, key))


def sides_float(lake, raft):
    return all(covers(lake, side) for side in raft.edges)


def island_corners(lake, raft):
    return [locate(p, raft) for island in lake.holes for p in island]


def overlaps(raft, island):
    return any(isinstance(part, Polygon) and area(part) for part in intersection(raft, island))


def by_cuts(lake, s, order=sorted, divide=Fraction, least=0):
    a, b = (Point(Fraction(p.x), Fraction(p.y)) for p in (s.start, s.end))
    if a == b:
        return locate(a, lake) >= 0
    found = [divide(dot(q - a, b - a), dot(b - a, b - a)) for q in marks(lake, s)[2:]]
    cuts = order([Fraction(0), Fraction(1), *found])
    return all(locate(a + (x + y) / 2 * (b - a), lake) >= least for x, y in pairwise(cuts))


WRONG = {
    "my_covers": [
        lambda lake, s: all(covers(lake, p) for p in marks(lake, s)),
        lambda lake, s: all(covers(lake, p) for p in (s.start, s.end, (s.start + s.end) / 2)),
        lambda lake, s: by_cuts(lake, s, order=list),
        lambda lake, s: by_cuts(lake, s, order=lambda cuts: sorted(cuts[2:])),
        lambda lake, s: by_cuts(lake, s, divide=lambda top, bottom: top / bottom),
        lambda lake, s: by_cuts(lake, s, least=1),
        lambda lake, s: s.start == s.end or by_cuts(lake, s),
        lambda lake, s: midpoints_are_in(lake, s, tuple),
    ],
    "ends_in": [
        lambda lake, s: locate(s.start, lake) > 0 and locate(s.end, lake) > 0,
        lambda lake, s: locate(s.start, lake) >= 0 or locate(s.end, lake) >= 0,
        lambda lake, s: bool(locate(s.start, lake) and locate(s.end, lake)),
        covers,
    ],
    "in_open_water": [
        lambda lake, s: len(marks(lake, s)) == 2,
        lambda lake, s: locate(s.start, lake) > 0 and locate(s.end, lake) > 0,
        lambda lake, s: covers(lake, s) and locate(s.start, lake) == locate(s.end, lake) == 1,
    ],
    "share_afloat": [
        lambda lake, s: length_where({1}, lake, s) / distance(s.start, s.end),
        lambda lake, s: length_where({0, 1}, lake, s),
        by_float_midpoints,
        lambda lake, s: (
            sum(covers(lake, Segment(*piece)) for piece in pieces(lake, s)) / len(pieces(lake, s))
        ),
    ],
    "stays_afloat": [
        lambda lake, s: midpoints_are_in(lake, s, lambda p: p.y),
        lambda lake, s: midpoints_are_in(lake, s, lambda p: p.x),
        lambda lake, s: (
            covers(lake, s.start)
            and covers(lake, s.end)
            and midpoints_are_in(lake, s, lambda p: p.x)
        ),
        lambda lake, s: midpoints_are_in(lake, s, lambda p: p.x + p.y),
        lambda lake, s: midpoints_are_in(lake, s, lambda p: p.x - p.y),
        lambda lake, s: all(covers(lake, p) for p in marks(lake, s)),
        lambda lake, s: all(covers(lake, p) for p in (s.start, s.end, (s.start + s.end) / 2)),
        lambda lake, s: all(locate((p + q) / 2, lake) > 0 for p, q in pieces(lake, s)),
    ],
    "raft_floats": [
        sides_float,
        lambda lake, raft: all(covers(lake, p) for p in raft.vertices),
        lambda lake, raft: sides_float(lake, raft) and 1 not in island_corners(lake, raft),
        lambda lake, raft: sides_float(lake, raft) and not {0, 1} & {*island_corners(lake, raft)},
        lambda lake, raft: (
            sides_float(lake, raft) and covers(lake, sum(raft.vertices, Point(0, 0)) / 3)
        ),
        lambda lake, raft: (
            sides_float(lake, raft) and not any(overlaps(raft, Polygon(i)) for i in lake.holes[:1])
        ),
        lambda lake, raft: (
            sides_float(lake, raft) and not any(overlaps(raft, Polygon(i)) for i in lake.holes[-1:])
        ),
        lambda lake, raft: (
            sides_float(lake, raft)
            and covers(lake, sum(raft.vertices, Point(0, 0)) / 3)
            and 1 not in island_corners(lake, raft)
        ),
    ],
}

RIGHT = {
    "my_covers": [by_cuts, lambda lake, s: by_cuts(lake, s, lambda cuts: sorted(set(cuts))[::-1])],
    "ends_in": [lambda lake, s: -1 not in [locate(s.start, lake), locate(s.end, lake)]],
    "in_open_water": [lambda lake, s: all(locate(p, lake) > 0 for p in marks(lake, s))],
    "share_afloat": [lambda lake, s: length_where({0, 1}, lake, s) / distance(s.start, s.end)],
    "stays_afloat": [lambda lake, s: midpoints_are_in(lake, s, lambda p: distance(p, s.start))],
    "raft_floats": [
        lambda lake, raft: (
            sides_float(lake, raft) and not any(overlaps(raft, Polygon(i)) for i in lake.holes)
        )
    ],
}
