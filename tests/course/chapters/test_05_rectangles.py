"""Chapter 5's claims, tried on the notebook's own functions."""

import itertools
import random

import pytest

from geomlib import Rect, covers, intersection, intersects


@pytest.fixture
def lesson(run):
    return run("05_rectangles").namespace


def test_the_numbers_in_the_questions(lesson):
    assert not lesson["intervals_meet"](4, 9, 1, 3)
    assert lesson["sized_meet"]((1, 1, 4, 3), (3, 4, 5, 4))
    drags = [(2, 2, 3, 3), (5, 5, -3, -3)]
    assert [lesson["sized_meet"](lesson["icon"], box) for box in drags] == [True, False]


def test_without_its_test_the_common_part_is_the_gap(lesson, monkeypatch):
    monkeypatch.setitem(lesson, "rectangles_meet", lambda a, b: True)
    assert lesson["common_box"](Rect((0, 0), (1, 1)), Rect((3, 3), (4, 4))) == Rect((1, 1), (3, 3))


@pytest.mark.parametrize(("x", "verdict"), [(3, "overlap"), (5, "touch"), (6, "are apart")])
def test_a_points_shadow_touches_only_at_an_end(run, x, verdict):
    figure = run("05_rectangles").figures[0]
    figure.set(b=Rect((x, 2), (x, 2)))
    assert f"x shadows {verdict}" in figure.frame.readout
    figure.reset()


def test_intervals_meet_if_and_only_if_they_share_the_later_start(lesson):
    intervals = list(itertools.combinations_with_replacement(range(4), 2))
    for (a0, a1), (b0, b1) in itertools.product(intervals, repeat=2):
        shared = set(range(a0, a1 + 1)) & set(range(b0, b1 + 1))
        assert lesson["intervals_meet"](a0, a1, b0, b1) == bool(shared) == (max(a0, b0) in shared)


def test_the_example_by_hand(lesson):
    a, b = Rect.from_size(1, 1, 4, 3), Rect.from_size(3, 2, 5, 4)
    assert lesson["common_box"](a, b) == Rect((3, 2), (5, 4))
    assert not lesson["holds"](a, b)
    assert not lesson["sized_meet"]((1, 1, 4, 3), (3, 5, 5, 4))


def test_negative_sizes_only_ever_lose_a_meeting(lesson):
    a, lost = (0, 0, 4, 4), []
    for b in itertools.product((-1, 2, 5), (-1, 2, 5), (-3, 3), (-3, 3)):
        truth = intersects(Rect.from_size(*a), Rect.from_size(*b))
        assert lesson["sized_meet"](a, lesson["upright"](b)) == truth
        assert lesson["sized_meet"](a, b) <= truth
        lost += [b] if lesson["sized_meet"](a, b) != truth else []
    assert (5, 5, -3, -3) in lost


def test_the_box_selects_all_icons_but_the_first(run):
    figure = next(f for f in run("05_rectangles").figures if "Empty space" in f.presets)
    assert figure.frame.caption == "Selected: 2, 3, 4, 5."
    for preset, selected in [("A click", "1"), ("Empty space", "nothing")]:
        figure.apply(preset)
        assert figure.frame.caption == f"Selected: {selected}."
    figure.reset()


@pytest.mark.parametrize("scale", [1e-6, 1, 1e6])
def test_the_final_functions_are_right_on_tenths(lesson, scale):
    rng = random.Random(5)
    tenths = [(x / 10 * scale, y / 10 * scale) for x in range(6) for y in range(6)]
    for _ in range(200):
        a, b = Rect(*rng.choices(tenths, k=2)), Rect(*rng.choices(tenths, k=2))
        assert lesson["rectangles_meet"](a, b) == intersects(a, b)
        assert lesson["holds"](a, b) == covers(a, b)
        ours, theirs = lesson["common_box"](a, b), intersection(a, b)
        assert (covers(ours, *theirs) and covers(*theirs, ours)) if theirs else ours is None


def test_a_backwards_drag_selects_only_an_icon_that_holds_it(lesson):
    icon = (0, 0, 4, 4)
    for box in itertools.product(range(-1, 7), range(-1, 7), (-1, -3), (-2, -6)):
        held = lesson["holds"](Rect.from_size(*icon), Rect.from_size(*box))
        assert lesson["sized_meet"](icon, box) == held
