"""Chapter 4's theorem, case by case, and the examples that break its variants."""

import itertools
import math

import pytest

from geomcourse.checker.cases import segments
from geomcourse.scenes.ch04_segment_intersection import TRACKS
from geomlib import Point, Segment, cross, intersection, intersects, orientation


@pytest.fixture
def lesson(run):
    return run("04_segment_intersection").namespace


def test_the_product_test_errs_only_by_missing_a_segment_of_no_length(lesson):
    in_line = [Segment((i, i), (j, j)) for i, j in itertools.product(range(4), repeat=2)]
    for s, t in itertools.product(in_line, in_line + segments(0, 2)):
        meet = intersects(s, t)
        assert lesson["segments_meet"](s, t) == meet
        assert lesson["common_part"](s, t) == intersection(s, t)
        if lesson["product_test"](s, t) != meet:
            assert meet and (s.start == s.end or t.start == t.end)


def test_the_example_by_hand(lesson):
    a, b = TRACKS["A"], TRACKS["B"]
    assert (lesson["sides"](a, b), lesson["sides"](b, a)) == ((1, -1), (-1, 1))
    views = [(s, end) for s, t in [(a, b), (b, a)] for end in (t.start, t.end)]
    assert [cross(s.end - s.start, end - s.start) for s, end in views] == [21, -18, -17, 22]
    assert lesson["common_part"](a, b) == (Point(34, 17) / 13,)


def test_the_numbers_in_the_questions(lesson):
    def product(s, t):
        return math.prod(lesson["sides"](s, t))

    s, t = Segment((0, 0), (1, 0)), Segment((5, -1), (5, 1))
    assert (product(s, t), product(t, s)) == (-1, 1)
    assert product(Segment((0, 0), (4, 0)), Segment((-1, 0), (6, 0))) == -4
    assert product(lesson["left"], lesson["right"]) == product(lesson["pad"], lesson["track"]) == 4
    common = lesson["common_part"](Segment((0, 0), (2, 0)), Segment((3, 0), (1, 0)))
    assert common == (Segment((1, 0), (2, 0)),)


def test_each_variant_fails_on_its_example(lesson):
    unit, test = Segment((0, 0), (1, 0)), lesson["product_test"]
    assert not test(unit, Segment((5, -1), (5, 1)))
    assert test(unit, Segment((2, 0), (3, 0)), orientation)
    assert not test(Segment((0, 0), (2, 0)), Segment((1, 0), (1, 0)))
    tiny = Segment((0, 0), (1e-6, 0)), Segment((0, 1e-6), (1e-6, 1e-6))
    assert test(*tiny, lesson["forgiving_ccw"]) and not test(*tiny)


def test_a_rounded_crossing_is_off_its_segment_and_an_exact_one_is_not():
    s, t = Segment((0.0, 0.0), (1.0, 1.0)), Segment((0.0, 1.0), (2.0, 0.0))
    (rounded,), (exact,) = intersection(s, t), intersection(s, t, exact=True)
    assert (intersects(rounded, s), intersects(rounded, t)) == (True, False)
    assert exact == Point(2, 2) / 3 and intersects(exact, s) and intersects(exact, t)
