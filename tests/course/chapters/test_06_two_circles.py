"""Chapter 6's algebra, done symbolically, and its examples on the notebook's own functions."""

import pytest
import sympy as sp

from geomlib import Circle, Point, Relation, intersects, relation


@pytest.fixture
def lesson(run):
    return run("06_two_circles").namespace


def test_the_identities():
    t, h, d, r1, r2, x, y = sp.symbols("t h d r1 r2 x y")
    u, left = sp.Matrix([x, y]), sp.Matrix([-y, x])
    v = t * u + h * left
    along = (d**2 + r1**2 - r2**2) / (2 * d**2)
    h2 = r1**2 / d**2 - along**2
    k = d**2 + r1**2 - r2**2
    identities = [
        (y**2 - x**2, (y - x) * (y + x)),
        (r1 * d / (r1 + r2) + r2 * d / (r1 + r2), d),
        (v.dot(v), (t**2 + h**2) * u.dot(u)),
        ((v - u).dot(v - u), ((t - 1) ** 2 + h**2) * u.dot(u)),
        (t**2 - (t - 1) ** 2, 2 * t - 1),
        (((along - 1) ** 2 + h2) * d**2, r2**2),
        (4 * d**4 * h2, (2 * d * r1 + k) * (2 * d * r1 - k)),
        (2 * d * r1 + k, (d + r1) ** 2 - r2**2),
        (2 * d * r1 - k, r2**2 - (d - r1) ** 2),
        (2 * d * r1 + k, (d + r1 + r2) * (d + r1 - r2)),
        (2 * d * r1 - k, (r1 + r2 - d) * (d - r1 + r2)),
        (4 * d**4 * h2, ((r1 + r2) ** 2 - d**2) * (d**2 - (r1 - r2) ** 2)),
    ]
    for one_side, other_side in identities:
        assert sp.simplify(one_side - other_side) == 0, (one_side, other_side)


def test_the_boat(lesson):
    points = lesson["crossing_points"](Circle((0, 0), 15), Circle((14, 0), 13))
    assert points == [Point(9, -12), Point(9, 12)]


@pytest.mark.parametrize(("r1", "r2", "kind"), [(6, 7, "SEPARATE"), (20, 5, "NESTED")])
def test_impossible_readings(lesson, r1, r2, kind):
    readings = Circle((0, 0), r1), Circle((14, 0), r2)
    assert lesson["relate"](*readings).name == kind
    assert lesson["crossing_points"](*readings) == []


def test_one_centre_needs_no_division(lesson):
    assert lesson["crossing_points"](Circle((1, 1), 2), Circle((1, 1), 3)) == []


def test_inner_tangency_in_either_order(lesson):
    small, big = Circle((0, 0), 1), Circle((2, 0), 3)
    for pair in [(small, big), (big, small)]:
        assert lesson["crossing_points"](*pair) == [Point(-1, 0)]


def test_only_the_sixth_relation_names_identical_circles(lesson):
    unit = Circle((0, 0), 1)
    assert lesson["five_relations"](unit, unit) is Relation.TANGENT_INSIDE
    assert lesson["relate"](unit, unit) is Relation.IDENTICAL


def test_the_floats_really_are_apart(lesson):
    floats = Circle((0, 0), 0.1), Circle((0.8, 0), 0.7)
    assert lesson["relate"](*floats) is relation(*floats) is Relation.SEPARATE
    assert lesson["relate"](*lesson["decimals"]) is Relation.TANGENT_OUTSIDE


def test_eps_on_a_square_swells_a_small_circle(lesson):
    p, speck = Point(9e-6, 0), Circle((0, 0), 1e-6)
    assert lesson["in_circle_eps"](p, speck)
    assert not lesson["in_circle"](p, speck) and not intersects(p, speck, tolerance=1e-10)
