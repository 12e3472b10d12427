"""Each stage of exact arithmetic, on polynomials whose terms cancel to nothing or nearly so."""

from fractions import Fraction

import numpy as np
import pytest

from geomlib.algorithms import lengths, turns
from geomlib.exact import wide
from geomlib.exact.signs import FLOAT_ERROR
from library import oracle


def roots(rng, bits):
    """For each polynomial, whole numbers at which it is zero."""
    x, y, s, t = (rng.randint(-(4**bits), 4**bits) for _ in range(4))
    m, n = rng.getrandbits(bits) + 1, rng.getrandbits(bits)
    u, v, r = rng.choice([1, -1]) * (m * m - n * n), rng.choice([2, -2]) * m * n, m * m + n * n
    reach = rng.choice([(r, 0), (r + s, -s), (r + 5 * s, -5 * s)])
    return {
        "doubled_area": (x, y, x + u, y + v, x + 3 * u, y + 3 * v),
        "cross_product": (x, y, x + u, y + v, s, t, s - 3 * u, t - 3 * v),
        "dot_product": (x, y, x + u, y + v, x - 3 * v, y + 3 * u),
        "point_excess": (x, y, x + u, y + v, *reach),
        "line_excess": (x - u, y - v, x + 2 * u, y + 2 * v, x - v, y + u, *reach),
    }


SIGNS = {
    "doubled_area": (turns.area_sign, 2, turns.doubled_area),
    "cross_product": (turns.cross_sign, 2, turns.cross_product),
    "dot_product": (turns.dot_sign, 2, turns.dot_product),
    "point_excess": (lengths.point_sign, 2, lengths.point_excess),
    "line_excess": (lengths.line_sign, 4, lengths.line_excess),
}
every_polynomial = pytest.mark.parametrize("name", SIGNS)


def near_roots(rng, name, count=40):
    rows = [list(roots(rng, rng.choice([2, 8, 13, 20, 24]))[name]) for _ in range(count)]
    for row in rows[::2]:
        row[rng.randrange(len(row))] += rng.choice([-1, 1])
    return np.array(rows, float)


def exact_values(name, rows):
    return [SIGNS[name][2](*map(Fraction, row))[0] for row in rows]


@every_polynomial
def test_signs_at_every_scale(rng, name):
    sign, degree, _ = SIGNS[name]
    # Around where the products underflow, where twice the precision ends, and where they overflow.
    for exponent in 0, -1150 // degree, -1090 // degree, -1000 // degree, -155, 105, 960 // degree:
        for unit in 1, 0.1:
            table = near_roots(rng, name) * unit * 2.0**exponent
            expected = list(map(oracle.sign, exact_values(name, table.tolist())))
            assert sign(*table.T).tolist() == expected, exponent
            assert [sign(*row) for row in table.tolist()] == expected, exponent


@every_polynomial
def test_signs_that_a_speck_decides(rng, generator, name):
    """With one point moved to the origin, a speck there changes only the last of many digits."""
    table = near_roots(rng, name, 120)
    points = 2 * (table.shape[1] // 2 - name.endswith("excess"))
    table[:, :points] -= np.tile(table[:, :2], points // 2)
    table[:, 0] = generator.choice([-1, 1], 120) * 2.0 ** generator.integers(-110, 0, 120)
    expected = list(map(oracle.sign, exact_values(name, table.tolist())))
    assert SIGNS[name][0](*table.T).tolist() == expected


@every_polynomial
def test_a_magnitude_scales_with_the_value_and_bounds_its_error(rng, name):
    _, degree, polynomial = SIGNS[name]
    table = near_roots(rng, name, 100).T / 7
    exact = exact_values(name, table.T.tolist())
    value, magnitude = polynomial(*table)
    np.testing.assert_array_equal(polynomial(*-4 * table)[1], magnitude * 4**degree)
    closer, bound = wide.evaluate(polynomial, table)
    for i, wanted in enumerate(exact):
        assert abs(Fraction(value[i]) - wanted) <= FLOAT_ERROR * magnitude[i]
        assert abs(Fraction(closer.hi[i]) + Fraction(closer.lo[i]) - wanted) <= bound[i]


@every_polynomial
def test_signs_of_fractions_of_either_sign_and_any_size(rng, name):
    sign, degree, _ = SIGNS[name]
    for exponent in 0, -545, -1040 // degree, -1100:
        rows = [
            [Fraction(number) / 7 * Fraction(2) ** exponent for number in row]
            for row in near_roots(rng, name, 30).tolist()
        ]
        expected = list(map(oracle.sign, exact_values(name, rows)))
        assert sign(*np.array(rows, object).T).tolist() == expected, exponent


@pytest.mark.parametrize("way", [1, -1])
def test_a_number_beyond_the_floats_times_a_tiny_one(way):
    far, tiny = way * Fraction(10**400), way * Fraction(1, 10**130)
    row = np.array([[far, 1e130, 1e130, tiny, 0, 0]], object)
    assert turns.area_sign(*row.T).tolist() == [1]


def test_zeros_are_proved_among_coordinates_of_very_different_sizes():
    xs = 2.0 ** np.arange(75, 105)
    assert not turns.area_sign(2.0**63, 3 * 2.0**63, xs, 3 * xs, 1, 3).any()
