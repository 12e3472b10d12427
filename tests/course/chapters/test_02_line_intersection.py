"""Chapter 2's algebra and examples, on the notebook's own functions."""

import itertools
import math
import random
from types import SimpleNamespace

import pytest
import sympy as sp

from geomcourse.exercises.ch02_line_intersection import lines
from geomlib import Line, Point, Segment, cross, distance, intersects, line_parameters


@pytest.fixture
def lesson(run):
    return run("02_line_intersection").namespace


def test_both_parameters_give_one_point_for_any_two_lines(lesson, monkeypatch):
    def determinant(first, second):
        return first.row_join(second).det()

    monkeypatch.setitem(lesson, "cross", determinant)
    ls, le, ms, me = (sp.Matrix(sp.symbols(f"{name}_x {name}_y")) for name in "ABCD")
    l, m = SimpleNamespace(start=ls, end=le), SimpleNamespace(start=ms, end=me)
    u, v = le - ls, me - ms
    lam, mu = lesson["line_parameters"](l, m)
    textbook = determinant(ms - ls, u) / determinant(u, v)
    crossing = lesson["crossing_point"](l, m)
    for walker in ls + lam * u, me - mu * v, ms + textbook * v, ms + (1 - mu) * v:
        assert (walker - crossing).applyfunc(sp.cancel).is_zero_matrix


def test_the_example_by_hand(lesson):
    l, m = lesson["L"], lesson["M"]
    u, v, w = l.end - l.start, m.end - m.start, m.end - l.start
    assert (cross(w, v), cross(u, w), cross(u, v)) == (36, 6, 24)
    assert lesson["line_parameters"](l, m) == (1.5, 0.25)
    assert lesson["crossing_point"](l, m) == Point(7, 4)


def test_the_numbers_in_the_questions(lesson):
    sloping, vertical = Line((0, 0), (2, 1)), Line((6, 0), (6, 1))
    assert lesson["line_parameters"](sloping, vertical)[0] == 3
    assert lesson["crossing_point"](sloping, vertical) == Point(6, 3)
    level = Line((0, 0), (4, 0))
    mus = [lesson["line_parameters"](Line((x, 1), (x, 2)), level)[1] for x in (3, 1, 5)]
    assert mus == [0.25, 0.75, -0.25]
    assert lesson["line_parameters"](level, level) is None
    assert lesson["crossing_point"](level, level) is None


def test_the_slipped_test_is_always_true_and_the_lessons_is_right(lesson):
    for l, m in itertools.product(lines(0, 1), lines(0, 2)):
        assert lesson["slipped_lines_meet"](l, m)
        assert lesson["lines_meet"](l, m) == intersects(l, m)


@pytest.mark.parametrize(
    ("preset", "words"),
    [
        ("Arrive", "corner is on both lines"),
        ("Too soon", "turned too soon"),
        ("Due north", "Send the crew to (10, 5.5)"),
        ("Behind a tower", "λ < 0"),
        ("Same line", "the same line"),
    ],
)
def test_a_preset_shows_what_the_text_says(run, preset, words):
    figure = next(f for f in run("02_line_intersection").figures if preset in f.presets)
    figure.apply(preset)
    assert words in figure.frame.caption
    figure.reset()


@pytest.mark.parametrize("scale", [1e-6, 1, 1e6])
def test_the_final_functions_are_right_on_tenths(lesson, scale):
    rng = random.Random(2)
    tenths = [Point(x / 10 * scale, y / 10 * scale) for x in range(8) for y in range(8)]
    for _ in range(400):
        l, m = Line(*rng.sample(tenths, 2)), Line(*rng.sample(tenths, 2))
        s = Segment(m.start, m.end)
        assert lesson["straddles"](s, l) == intersects(s, l)
        assert lesson["on_line"](l, m.end) == intersects(l, m.end)
        assert lesson["lines_meet"](l, Line(l.end, l.start))
        if abs(cross(l.end - l.start, m.end - m.start)) > 1e-3 * scale**2:
            assert lesson["lines_meet"](l, m)
            assert lesson["line_parameters"](l, m) == pytest.approx(line_parameters(l, m))
        # Rounding decides whether lines typed as parallel cross, but a crossing is on both.
        if (point := lesson["crossing_point"](l, m)) is not None:
            assert max(distance(point, l), distance(point, m)) < 1e-12 * (
                scale + math.hypot(*point)
            )
