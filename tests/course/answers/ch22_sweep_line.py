"""Answers that learners might give to chapter 22, by exercise."""

import bisect
import itertools
import operator

from geomlib import Point, Segment, cross, intersection, intersects, orientation


def spans(tracks):
    return [sorted([s.start.x, s.end.x]) for s in tracks]


def busiest(intervals, touches=lambda low, x, high: low <= x <= high):
    return max(sum(touches(low, x, high) for low, high in intervals) for x, _ in intervals)


def crowds(tracks):
    """How many tracks pass through each point at which some meet."""
    points = set()
    for s, t in itertools.combinations(tracks, 2):
        for part in intersection(s, t, exact=True):
            points |= {part} if isinstance(part, Point) else {part.start, part.end}
    return [sum(intersects(p, s) for s in tracks) for p in points]


def sweep(gaps_at_start, gaps_at_end, place=lambda i, active: i):
    def has_fault(tracks):
        ends = [sorted([tuple(s.start), tuple(s.end)]) for s in tracks]
        active = []
        for p, is_end, s in sorted((s[k], k, s) for s in ends for k in (0, 1)):
            i = bisect.bisect_left(active, True, key=lambda t: orientation(*t, p) <= 0)
            i = active.index(s) if is_end else place(i, active)
            active[i : i + is_end] = [] if is_end else [s]
            for gap in (i + k for k in (gaps_at_end if is_end else gaps_at_start)):
                pair = active[gap - 1 : gap + 1] if gap else []
                if len(pair) == 2 and intersects(Segment(*pair[0]), Segment(*pair[1])):
                    return True
        return False

    return has_fault


def unordered(turned, stays):
    def has_fault(tracks):
        tracks = sorted(map(turned, tracks), key=lambda s: s.start.x)
        pairs = itertools.combinations(tracks, 2)
        return any(stays(t.end.x, s.start.x) and intersects(s, t) for t, s in pairs)

    return has_fault


def forwards(s):
    return Segment(*sorted([s.start, s.end], key=tuple))


def sides(corners):
    return [Segment(corners[i - 1], corners[i]) for i in range(len(corners))]


WRONG = {
    "passes_below": [
        lambda s, p: orientation(s.start, s.end, p) >= 0,
        lambda s, p: orientation(s.start, s.end, p) < 0,
        lambda s, p: max(s.start.y, s.end.y) < p.y,
    ],
    "most_active": [
        len,
        lambda tracks: busiest([(s.start.x, s.end.x) for s in tracks]),
        lambda tracks: max(1, busiest(spans(tracks), lambda low, x, high: low <= x < high)),
    ],
    "count_pairs": [
        lambda tracks: len(crowds(tracks)),
        lambda tracks: sum(m - 1 for m in crowds(tracks)),
        lambda tracks: sum(m if m > 2 else 1 for m in crowds(tracks)),
    ],
    "my_any_meet": [
        sweep([0, 1], []),
        sweep([0], [0]),
        sweep([1], [0]),
        sweep([0, 1], [1]),
        sweep([0, 1], [0], place=lambda i, active: len(active)),
        unordered(forwards, operator.ge),  # Right, but it tests all pairs of planks.
    ],
    "has_fault": [unordered(forwards, operator.gt), unordered(lambda s: s, operator.ge)],
    "is_simple_loop": [
        lambda corners: not crowds(sides(corners)),
        lambda corners: len(crowds(sides(corners))) == len(corners),
        lambda corners: max(crowds(sides(corners))) == 2,
    ],
}

RIGHT = {
    "passes_below": [lambda s, p: cross(s.end - s.start, p - s.start) > 0],
    "most_active": [lambda tracks: busiest(spans(tracks))],
    "count_pairs": [lambda tracks: sum(m * (m - 1) / 2 for m in crowds(tracks))],
    "my_any_meet": [sweep([0, 1], [0]), sweep([-1, 0, 1, 2], [0, 1])],
    "has_fault": [sweep([0, 1], [0])],
    "is_simple_loop": [lambda corners: crowds(sides(corners)) == [2] * len(corners)],
}
