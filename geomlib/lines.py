"""Infinite lines: whether two meet, and the parameters λ and μ that say where."""

from fractions import Fraction

from geomlib.exact import XY, Ends, Num, Truth
from geomlib.exact.rational import exact_quotient, integers
from geomlib.predicates import cross_product, turn, turn_between


def point_on_line(p: XY, line: Ends) -> Truth:
    return turn(*line, p) == 0


def lines_meet(first: Ends, second: Ends) -> Truth:
    """They are not parallel, or they are the same line."""
    return (turn_between(first, second) != 0) | point_on_line(second[0], first)


def segment_meets_line(segment: Ends, line: Ends) -> Truth:
    """Its ends are not both strictly on one side."""
    (p, q), (a, b) = segment, line
    return turn(a, b, p) * turn(a, b, q) <= 0


# For L from ls to le and M from ms to me, the lines cross at
# (1 - λ)·ls + λ·le = μ·ms + (1 - μ)·me. So λ runs from L's start, but μ from M's end.


def xi(*ends: Num) -> tuple[Num, Num]:
    """ξ = (me - ls) × (me - ms)"""
    ls, ms, me = ends[0:2], ends[4:6], ends[6:8]
    return cross_product(*ls, *me, *ms, *me)


def eta(*ends: Num) -> tuple[Num, Num]:
    """η = (le - ls) × (me - ls)"""
    ls, le, me = ends[0:2], ends[2:4], ends[6:8]
    return cross_product(*ls, *le, *ls, *me)


delta = cross_product  # δ = (le - ls) × (me - ms)


def crossing_parameter(first: Ends, second: Ends) -> Fraction | None:
    """λ = ξ/δ, exactly; None for parallels."""
    (ls, le), (ms, me) = first, second
    return exact_quotient(xi, delta, (*ls, *le, *ms, *me))


def point_at(line: Ends, t: Num) -> XY:
    """start + t·(end - start), exactly."""
    (ax, ay, bx, by), common = integers((*line[0], *line[1]))
    top, bottom = t.as_integer_ratio()
    return (
        Fraction(ax * bottom + (bx - ax) * top, common * bottom),
        Fraction(ay * bottom + (by - ay) * top, common * bottom),
    )


def parameter_of(p: XY, line: Ends) -> Fraction:
    """The t at which `point_at` comes closest to p."""
    (ax, ay, bx, by, px, py), _ = integers((*line[0], *line[1], *p))
    dx, dy = bx - ax, by - ay
    return Fraction(dx * (px - ax) + dy * (py - ay), dx * dx + dy * dy)


def contact_parameters(line: Ends, edge: Ends) -> list[Fraction]:
    """Where along the line an edge that meets it does so: one place, or both ends of an overlap."""
    crossing = crossing_parameter(line, edge)
    return [parameter_of(end, line) for end in edge] if crossing is None else [crossing]
