"""Answers that learners might give to chapter 12, by exercise."""

import math
import operator
from decimal import Decimal
from fractions import Fraction

from geomlib import Point, cross


def float_cross(a, b, c, d):
    return (b.x - a.x) * (d.y - c.y) - (b.y - a.y) * (d.x - c.x)


def converted(convert):
    def parallel(*points):
        a, b, c, d = (Point(convert(p.x), convert(p.y)) for p in points)
        return cross(b - a, d - c) == 0

    return parallel


def filtered(bound, clears=operator.gt):
    def sure_side(p, circle):
        square = (p.x - circle.center.x) ** 2 + (p.y - circle.center.y) ** 2
        excess = square - circle.radius**2
        if clears(abs(excess), bound(square + circle.radius**2)):
            return math.copysign(1, excess)

    return sure_side


def by_distance(p, circle):
    distance = math.dist(p, circle.center)
    if not math.isclose(distance, circle.radius, rel_tol=1e-14):
        return 1 if distance > circle.radius else -1


def sign(x):
    return (x > 0) - (x < 0)


def in_fractions(a, b, p):
    a, b, p = (Point(Fraction(q.x), Fraction(q.y)) for q in (a, b, p))
    return sign(cross(b - a, p - a))


def trusting(is_sure, otherwise=in_fractions):
    def my_filtered_orientation(a, b, p):
        left, right = (b.x - a.x) * (p.y - a.y), (b.y - a.y) * (p.x - a.x)
        return sign(left - right) if is_sure(left, right) else otherwise(a, b, p)

    return my_filtered_orientation


def beyond(factor):
    return lambda left, right: abs(left - right) > factor * (abs(left) + abs(right))


WRONG = {
    "my_filtered_orientation": [
        trusting(beyond(0)),
        trusting(beyond(2**-50), otherwise=lambda a, b, p: 0),
        trusting(beyond(2**-50), otherwise=lambda a, b, p: sign(cross(b - a, p - a))),
        trusting(lambda left, right: abs(left - right) > 1e-10),
        trusting(lambda left, right: abs(left - right) > 2**-50),
        trusting(lambda left, right: left - right > 2**-50 * (abs(left) + abs(right))),
        trusting(lambda left, right: abs(left - right) > 2**-50 * (left + right)),
        trusting(lambda left, right: abs(left - right) > 2**-50 * abs(left - right)),
        in_fractions,
    ],
    "is_lost": [
        lambda big, small: abs(small) < 1e-10,
        lambda big, small: abs(small) < 1e-16,
        lambda big, small: big + small <= big,
        lambda big, small: math.isclose(big + small, big),
    ],
    "near_line": [
        lambda a, b, p, t: abs(cross(b - a, p - a)) <= t,
        lambda a, b, p, t: cross(b - a, p - a) <= t * math.dist(a, b),
        lambda a, b, p, t: abs(cross(b - a, p - a)) < t * math.dist(a, b),
        lambda a, b, p, t: abs(cross(b - a, p - a)) <= t * math.dist(a, b) ** 2,
    ],
    "is_exact": [
        lambda text: str(float(text)) == text,
        lambda text: Fraction(float(text)) == float(text),
        lambda text: float(Fraction(text)) == float(text),
        lambda text: Fraction(text).denominator.bit_count() == 1,
        lambda text: Fraction(f"{float(text):.17g}") == Fraction(text),
        lambda text: Fraction(f"{float(text):.20f}") == Fraction(text),
    ],
    "parallel": [
        lambda *points: float_cross(*points) == 0,
        lambda *points: abs(float_cross(*points)) < 1e-10,
        converted(str),
    ],
    "sure_side": [
        filtered(lambda size: 0),
        filtered(lambda size: 1e-10),
        filtered(lambda size: 8 * 2**-53),
        filtered(lambda size: 5e-12 * size),
        filtered(lambda size: 2**-53 * size),
        filtered(lambda size: 8 * 2**-53 * size, clears=operator.ge),
        lambda p, circle: None,
    ],
}

RIGHT = {
    "my_filtered_orientation": [
        trusting(beyond(2**-51)),
        trusting(lambda left, right: not math.isclose(left, right, rel_tol=1e-14)),
    ],
    "is_lost": [lambda big, small: (big + small) - big == 0],
    "near_line": [lambda a, b, p, t: abs(cross(b - a, p - a)) / math.dist(a, b) <= t],
    "is_exact": [lambda text: Decimal(text) == Decimal(float(text))],
    "parallel": [converted(Decimal)],
    "sure_side": [by_distance, filtered(lambda size: 1e-13 * size)],
}
