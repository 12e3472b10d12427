"""Infinite lines: whether two meet, and the parameters λ and μ that say where (chapter 2)."""

from fractions import Fraction
from math import inf

from geomlib.algorithms.turns import cross_product, orientation, turn_between
from geomlib.algorithms.vectors import moved, projection, vector
from geomlib.exact import XY, Ends, Num, Truth
from geomlib.exact.rational import exact_value, rational


def point_on_line(p: XY, line: Ends) -> Truth:
    return orientation(*line, p) == 0


def lines_meet(first: Ends, second: Ends) -> Truth:
    """They are not parallel, or they are the same line."""
    return (turn_between(first, second) != 0) | point_on_line(second[0], first)


def segment_meets_line(segment: Ends, line: Ends) -> Truth:
    """Its ends are not both strictly on one side."""
    (p, q), (a, b) = segment, line
    return orientation(a, b, p) * orientation(a, b, q) <= 0


def xi(*ends: Num) -> tuple[Num, Num]:
    """ξ = (me - ls) × (me - ms), for one line from ls to le and another from ms to me."""
    lsx, lsy, _, _, msx, msy, mex, mey = ends
    return cross_product(lsx, lsy, mex, mey, msx, msy, mex, mey)


def eta(*ends: Num) -> tuple[Num, Num]:
    """η = (le - ls) × (me - ls)"""
    lsx, lsy, lex, ley, _, _, mex, mey = ends
    return cross_product(lsx, lsy, lex, ley, lsx, lsy, mex, mey)


delta = cross_product  # δ = (le - ls) × (me - ms)


def line_parameters(l: Ends, m: Ends) -> tuple[Fraction, Fraction] | None:
    """λ = ξ/δ from the start of l, and μ = η/δ from the end of m. None for parallels: δ = 0."""
    ends = *l[0], *l[1], *m[0], *m[1]
    if not (divisor := exact_value(delta, 2, ends)):
        return None
    return exact_value(xi, 2, ends) / divisor, exact_value(eta, 2, ends) / divisor


def point_at(line: Ends, t: Num) -> XY:
    """start + t·(end - start), exactly."""
    start, end = map(rational, line)
    return moved(start, vector(start, end), Fraction(t))


def parameter_of(p: XY, line: Ends, low: Num = -inf, high: Num = inf) -> Num:
    """The t, from low to high, at which `point_at` comes closest to p."""
    start, end, p = map(rational, (*line, p))
    return projection(vector(start, p), vector(start, end), low, high)


def contact_parameters(line: Ends, edge: Ends) -> list[Fraction]:
    """Where along the line an edge that meets it does so: at λ, or at both ends of an overlap."""
    crossing = line_parameters(line, edge)
    return [crossing[0]] if crossing else [parameter_of(end, line) for end in edge]
