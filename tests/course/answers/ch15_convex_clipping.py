"""Answers that learners might give to chapter 15, by exercise."""

import operator
from fractions import Fraction

from geomlib import area, cross


def overlaps(a, b):
    return [min(s, t) - max(u, v) for s, t, u, v in zip(a.high, b.high, a.low, b.low)]


def scored(shared, union=lambda a, b, both: area(a) + area(b) - both):
    def upright_iou(a, b):
        both = shared(*overlaps(a, b))
        return both / union(a, b, both)

    return upright_iou


def clamped(width, height):
    return max(width, 0) * max(height, 0)


def edges(ring):
    return zip(ring, ring[1:] + ring[:1])


def measured(keep, crosses):
    def area_on_left(ring, a, b):
        kept = []
        for p, q in edges(ring):
            sp, sq = cross(b - a, p - a), cross(b - a, q - a)
            kept += [p] * keep(sp)
            if crosses(sp, sq):
                kept.append(p + (q - p) * (sp / (sp - sq)))
        return sum(cross(p, q) for p, q in edges(kept)) / 2

    return area_on_left


def narrowed(start=0, end=1, outside=lambda sp, sq: sp == sq < 0, enough=operator.le):
    def visible_part(window, p, q):
        sides = [(cross(b - a, p - a), cross(b - a, q - a)) for a, b in edges(window)]
        enter = max([start] + [Fraction(sp, sp - sq) for sp, sq in sides if sp < sq])
        leave = min([end] + [Fraction(sp, sp - sq) for sp, sq in sides if sp > sq])
        if enough(enter, leave) and not any(outside(*pair) for pair in sides):
            return [enter, leave]

    return visible_part


def turned(ring, keep):
    return ring if keep(sum(cross(p, q) for p, q in edges(ring)) / 2) else ring[::-1]


def clipping(
    keep=lambda s: s >= 0, crosses=lambda sp, sq: sp * sq < 0, order=1, turns=True, cuts=9
):
    def my_clip(subject, window):
        window = turned(window, lambda area: area > 0 or not turns)
        for a, b in list(edges(window))[:cuts]:
            kept = []
            for p, q in edges(subject):
                sp, sq = cross(b - a, p - a), cross(b - a, q - a)
                crossing = [p + (q - p) * sp / (sp - sq)] if crosses(sp, sq) else []
                kept += ([p] * keep(sp) + crossing)[::order]
            subject = kept
        return subject

    return my_clip


WRONG = {
    "my_clip": [
        clipping(order=-1),
        clipping(cuts=2),
        clipping(turns=False),
        clipping(keep=lambda s: s > 0),
        clipping(crosses=lambda sp, sq: sp > 0 > sq),
        clipping(lambda s: s > 0, lambda sp, sq: (sp > 0) != (sq > 0)),
    ],
    "score": [
        lambda first, second, both: both / (first + second),
        lambda first, second, both: both / max(first, second),
        lambda first, second, both: both // (first + second - both),
    ],
    "counter_clockwise": [
        lambda ring: ring[::-1],
        lambda ring: turned(ring, lambda area: area < 0),
        lambda ring: turned(ring, lambda area: area >= 1),
        lambda ring: ring if cross(ring[0], ring[1]) >= 0 else ring[::-1],
    ],
    "upright_iou": [
        scored(lambda width, height: max(width * height, 0)),
        scored(lambda width, height: width * height),
        scored(clamped, union=lambda a, b, both: area(a) + area(b)),
    ],
    "area_on_left": [
        measured(lambda s: s > 0, lambda sp, sq: sp * sq <= 0),
        measured(lambda s: s >= 0, lambda sp, sq: sp > 0 > sq),
        measured(lambda s: s <= 0, lambda sp, sq: sp * sq < 0),
    ],
    "visible_part": [
        narrowed(outside=lambda sp, sq: False),
        narrowed(enough=operator.lt),
        narrowed(outside=lambda sp, sq: sp == sq <= 0),
        narrowed(start=-99, end=99),
    ],
}

RIGHT = {
    "my_clip": [
        clipping(crosses=lambda sp, sq: (sp >= 0) != (sq >= 0)),
        lambda subject, window: [(float(x), float(y)) for x, y in clipping()(window, subject)],
    ],
    "score": [lambda first, second, both: both and 1 / ((first + second) / both - 1)],
    "counter_clockwise": [lambda ring: turned(ring[1:] + ring[:1], lambda area: area > 0)],
    "upright_iou": [scored(lambda width, height: width * height if width > 0 < height else 0)],
    "area_on_left": [measured(lambda s: s > 0, lambda sp, sq: (sp > 0) != (sq > 0))],
    "visible_part": [narrowed()],
}
