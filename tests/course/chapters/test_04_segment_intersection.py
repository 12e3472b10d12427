"""Chapter 4's theorem, case by case, and the examples that break its variants."""

import itertools
import math
import random
from fractions import Fraction

import pytest

from geomcourse.checker.cases import segments
from geomcourse.scenes.ch04_segment_intersection import TRACKS
from geomlib import Point, Segment, ccw, cross, distance, intersection, intersects, orientation


@pytest.fixture
def lesson(run):
    return run("04_segment_intersection").namespace


def sides(s, t):
    return ccw(s.start, s.end, t.start), ccw(s.start, s.end, t.end)


def test_the_product_test_errs_only_by_missing_a_segment_of_no_length(lesson):
    in_line = [Segment((i, i), (j, j)) for i, j in itertools.product(range(4), repeat=2)]
    for s, t in itertools.product(in_line, in_line + segments(0, 2)):
        meet = intersects(s, t)
        assert lesson["segments_meet"](s, t) == meet
        assert lesson["common_part"](s, t) == intersection(s, t)
        if math.prod(sides(s, t)) < 0 and math.prod(sides(t, s)) < 0:
            assert {*sides(s, t), *sides(t, s)} == {1, -1}
        if lesson["product_test"](s, t) != meet:
            assert meet and (s.start == s.end or t.start == t.end)


def test_the_example_by_hand(lesson):
    a, b = TRACKS["A"], TRACKS["B"]
    assert (sides(a, b), sides(b, a)) == ((1, -1), (-1, 1))
    views = [(s, end) for s, t in [(a, b), (b, a)] for end in (t.start, t.end)]
    assert [cross(s.end - s.start, end - s.start) for s, end in views] == [21, -18, -17, 22]
    assert lesson["common_part"](a, b) == (Point(34, 17) / 13,)


def test_the_numbers_in_the_questions(lesson):
    def product(s, t):
        return math.prod(sides(s, t))

    s, t = Segment((0, 0), (1, 0)), Segment((5, -1), (5, 1))
    assert (product(s, t), product(t, s)) == (-1, 1)
    assert product(Segment((0, 0), (4, 0)), Segment((-1, 0), (6, 0))) == -4
    assert (
        product(lesson["track"], lesson["further"]) == product(lesson["pad"], lesson["track"]) == 4
    )
    common = lesson["common_part"](Segment((0, 0), (2, 0)), Segment((3, 0), (1, 0)))
    assert common == (Segment((1, 0), (2, 0)),)


def test_each_variant_fails_on_its_example(lesson):
    unit, test = Segment((0, 0), (1, 0)), lesson["product_test"]
    assert not test(unit, Segment((5, -1), (5, 1)))
    assert test(unit, Segment((2, 0), (3, 0)), orientation)
    assert not test(Segment((0, 0), (2, 0)), Segment((1, 0), (1, 0)))
    tiny = Segment((0, 0), (1e-6, 0)), Segment((0, 1e-6), (1e-6, 1e-6))
    assert test(*tiny, lesson["forgiving_ccw"]) and not test(*tiny)


@pytest.mark.parametrize(("preset", "fault"), [("Nudge G", "F with G"), ("G is a pad", "D with G")])
def test_the_board_has_three_faults_and_each_preset_adds_one(run, preset, fault):
    figure = next(f for f in run("04_segment_intersection").figures if preset in f.presets)
    assert figure.frame.caption == "3 faults: A with B, A with C, D with E."
    figure.apply(preset)
    assert figure.frame.caption == f"4 faults: A with B, A with C, D with E, {fault}."
    figure.reset()


def pairs_in_tenths():
    """Ends anywhere on a small grid, and ends that are typed in one line."""
    rng = random.Random(4)
    yield (15, 10), (6, 4), (24, 16), (9, 6)
    yield (9, 7), (23, 35), (7, 3), (25, 39)
    for _ in range(150):
        yield [(rng.randrange(6), rng.randrange(6)) for _ in range(4)]
        x, y, dx, dy = (rng.randrange(-5, 10) for _ in range(4))
        yield [(x + k * dx, y + k * dy) for k in rng.choices(range(9), k=4)]


def ends_of(part):
    return [part] if isinstance(part, Point) else [part.start, part.end]


@pytest.mark.parametrize("scale", [1e-6, 1, 1e6])
def test_the_final_functions_are_right_on_tenths(lesson, scale):
    for tenths in pairs_in_tenths():
        ends = [Point(x / 10 * scale, y / 10 * scale) for x, y in tenths]
        s, t = Segment(*ends[:2]), Segment(*ends[2:])
        assert lesson["segments_meet"](s, t) == intersects(s, t)
        for ours, theirs in zip(lesson["common_part"](s, t), intersection(s, t), strict=True):
            for p, q in zip(ends_of(ours), ends_of(theirs), strict=True):
                assert distance(p, q) < 1e-14 * scale

        ends = [Point(Fraction(p.x), Fraction(p.y)) for p in ends]
        as_fractions = lesson["common_part"](Segment(*ends[:2]), Segment(*ends[2:]))
        assert as_fractions == intersection(s, t, exact=True)


def test_a_rounded_crossing_is_off_its_segment_and_an_exact_one_is_not():
    s, t = Segment((0.0, 0.0), (1.0, 1.0)), Segment((0.0, 1.0), (2.0, 0.0))
    (rounded,), (exact,) = intersection(s, t), intersection(s, t, exact=True)
    assert (intersects(rounded, s), intersects(rounded, t)) == (True, False)
    assert exact == Point(2, 2) / 3 and intersects(exact, s) and intersects(exact, t)
