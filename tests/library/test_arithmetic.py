"""Vector arithmetic follows its input, and rounds once at most, in single points and batches."""

import math
import operator
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

import geomlib as g
from library import agreement, oracle
from library.cases import array, build_batch

# Two of a sort make a batch, in which the first never needs the care that the second does.
SORTS = [
    (1, 3),
    (2, 2**53 - 1),
    (-2, 2 - 2**53),
    (5, 3**40),
    (0.5, 0.1),
    (1.0, -1.5e308),
    (Fraction(1, 2), Fraction(-1, 3)),
    (Fraction(2, 3), 0.7),
]
OPERATIONS = {
    "+": (lambda a, b: (g.Point(a, 0) + g.Point(b, 0)).x, operator.add),
    "-": (lambda a, b: (g.Point(0, a) - g.Point(0, b)).y, operator.sub),
    "*": (lambda a, b: (g.Point(a, 0) * b).x, operator.mul),
    "/": (lambda a, b: (g.Point(0, a) / b).y, operator.truediv),
    "dot": (lambda a, b: g.dot(g.Point(a, 3), g.Point(b, -1)), lambda a, b: a * b - 3),
    "cross": (lambda a, b: g.cross(g.Point(a, 1), g.Point(2, b)), lambda a, b: a * b - 2),
}


@pytest.mark.parametrize("name", OPERATIONS)
def test_every_mix_of_number_types(name):
    operation, formula = OPERATIONS[name]
    operands = [[sort[1]] for sort in SORTS] + SORTS
    for a, b in product(operands, repeat=2):
        rows = np.broadcast(np.array(a, object), np.array(b, object))
        expected = [formula(*map(Fraction, row)) for row in rows]
        rounded = float in map(type, [*a, *b])
        arguments = [array(numbers) if len(numbers) > 1 else numbers[0] for numbers in (a, b)]
        if rounded and not all(map(agreement.fits_a_float, expected)):
            with pytest.raises(ValueError, match="too large"):
                operation(*arguments)
        else:
            actual = operation(*arguments)
            actual = actual.tolist() if len(expected) > 1 else [actual]
            agreement.assert_constructed(actual, expected, rounded)


def test_whole_results_just_past_the_floats_keep_their_last_digit():
    for sign in 1, -1:
        points = g.Point([0, sign * (2**53 - 1)], 1)
        assert (points + (2 * sign, 0)).x.tolist() == [2 * sign, sign * (2**53 + 1)]
        assert g.dot(points, (1, 2 * sign)).tolist() == [2 * sign, sign * (2**53 + 1)]


def test_products_of_more_vectors_than_a_chunk(generator):
    u, v = generator.integers(-999, 999, (150, 1, 2)), generator.integers(-999, 999, (130, 2))
    np.testing.assert_array_equal(g.dot(u, v), (u * v).sum(axis=-1), strict=True)
    crossed = u[..., 0] * v[:, 1] - u[..., 1] * v[:, 0]
    np.testing.assert_array_equal(g.cross(u / 2, v), crossed / 2, strict=True)


def test_products_a_hair_from_halfway_between_two_floats():
    rows = [
        ((big, 2.0**-53 * (1 + hair)), (way, way * (1 - hair)))
        for big, way in product([1.0, 1 + 2.0**-52], [1, -1])
        for hair in (0.0, 2.0**-30, 2.0**-52)
    ]
    expected = [float(oracle.dot(*map(agreement.map_exact, row))) for row in rows]
    assert g.dot(*zip(*rows)).tolist() == expected


@pytest.mark.parametrize("digits", [20, 45, 52])
def test_parameters_of_nearly_parallel_lines_are_correctly_rounded(generator, digits):
    a, b, c = generator.uniform(-1, 1, (3, 150, 2)) * generator.choice([1, 1e-9], (3, 150, 1))
    d = c + (b - a) * (1 + generator.uniform(-1, 1, (150, 2)) * 2.0**-digits)
    for lines in (g.Line(a, b), g.Line(c, d)), (g.Line(a, b), g.Line(b, b + d - c)):
        expected = [g.line_parameters(*pair) or (math.nan,) * 2 for pair in zip(*lines)]
        np.testing.assert_array_equal(np.transpose(g.line_parameters(*lines)), expected)


def test_whole_results_are_ints_unless_a_float_could_not_hold_them():
    """A larger int would round when it met a float, so it stays a Fraction."""
    assert type(g.area(g.Rect((0, 0), (Fraction(1, 2), 4)))) is int
    for big in 2**53 + 1, -(2**53) - 1:
        (point,) = g.intersection(g.Line((big, 0), (big, 1)), g.Line((0, 0), (1, 0)))
        assert not g.intersects(point, g.Point([float(big)], [0.0]))[0]
        assert g.distance(point, (float(big), 0.0)) == 1


def test_a_root_that_all_but_cancels_keeps_its_digits():
    far = 10**40
    for way in 1, -1:
        circle = oracle.Shape("Circle", ((way * far, 1),), far)
        agreement.check_crossings(circle, oracle.Shape("Line", ((0, 0), (1, 0))))
        agreement.check_crossings(circle, oracle.Shape("Line", ((0, 0), (3 * far, 0))))
        agreement.check_crossings(circle, oracle.Shape("Line", ((0, 0), (Fraction(1, far), 0))))


@pytest.mark.parametrize("kind", ["Point", "Line"])
def test_gaps_of_every_size_in_one_batch(kind):
    """Squares and fourth powers underflow and overflow long before the lengths do."""
    exponents = [0, -1060, -530, -400, -262, -200, 200, 254, 400, 510, 1015]
    for radius, chosen in product([0, 0.3, 2.19], [exponents, exponents[:5], exponents[6:]]):
        circle, points = oracle.Shape("Circle", ((0.1, 2.3),), radius), ((0.1, 0.1), (1.3, 0.1))
        shape = oracle.Shape(kind, points[: 1 + (kind == "Line")])
        first = circle if radius else oracle.point(circle.points[0])
        rows = [[s.mapped(lambda v, e=e: v * 2.0**e) for s in (first, shape)] for e in chosen]
        for row, gap in zip(rows, g.distance(*map(build_batch, zip(*rows)))):
            agreement.check_distance(*row)
            agreement.assert_distance(gap, oracle.distance(*(s.exact() for s in row)))
