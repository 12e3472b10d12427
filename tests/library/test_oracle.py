"""The oracle's own answers, on cases small enough to work out on paper."""

from fractions import Fraction

import pytest

from library import oracle
from library.oracle import Shape


def polygon(*points, holes=()):
    return Shape("Polygon", points, holes=holes)


SQUARE = polygon((0, 0), (6, 0), (6, 6), (0, 6))
WINDOW = polygon((2, 2), (4, 2), (4, 4), (2, 4))
FRAME = polygon(*SQUARE.points, holes=(WINDOW.points,))
BOW_TIE = polygon((0, 0), (2, 2), (2, 0), (0, 2))
SLIT = polygon(*SQUARE.points, (3, 3), (0, 6))
TWICE_AROUND = polygon(*SQUARE.points, *SQUARE.points)


@pytest.mark.parametrize(
    ("shape", "area"), [(SQUARE, 36), (FRAME, 32), (BOW_TIE, 2), (SLIT, 36), (TWICE_AROUND, 0)]
)
def test_slabs_add_up_to_the_even_odd_area(shape, area):
    assert oracle.area(shape) == area


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        (FRAME, WINDOW, False),
        (FRAME, SQUARE, False),
        (FRAME, FRAME, True),
        (FRAME, Shape("Segment", ((0, 2), (6, 2))), True),
        (FRAME, Shape("Circle", ((1, 3),), 1), True),
        (FRAME, Shape("Circle", ((3, 3),), 3), False),
        (SLIT, Shape("Circle", ((3, 3),), 3), True),
        (SLIT, SQUARE, True),
        (TWICE_AROUND, SQUARE, False),
        (FRAME, TWICE_AROUND, True),
        (BOW_TIE, Shape("Segment", ((0, 1), (2, 1))), True),
        (BOW_TIE, Shape("Segment", ((1, 0), (1, 2))), False),
    ],
)
def test_covers(a, b, expected):
    assert oracle.covers(a, b) is expected


def test_only_the_square_and_the_frame_are_simple():
    shapes = SQUARE, FRAME, BOW_TIE, SLIT, TWICE_AROUND
    assert [oracle.is_simple(shape) for shape in shapes] == [True, True, False, False, False]


def test_a_cancelling_surd_keeps_its_digits():
    value = oracle.surd(-(10**100), 1, 10**200 + 1)
    assert float(value) == 5e-101


def test_motion():
    assert oracle.depth(SQUARE, WINDOW) == 4
    assert oracle.depth(SQUARE, Shape("Circle", ((9, 10),), 1)) == -4
    assert oracle.time_of_impact(SQUARE, WINDOW.moved((9, 0)), (-3, 0)) == Fraction(5, 3)
    assert oracle.time_of_impact(SQUARE, WINDOW.moved((9, 0)), (0, 1)) is None
