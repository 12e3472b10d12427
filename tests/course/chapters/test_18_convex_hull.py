"""Chapter 18's hull and convexity test against the library, and the numbers in its prose."""

import itertools

import pytest

import geomlib
from geomcourse import combinations, grid
from geomcourse.scenes import ch18_convex_hull as scenes
from geomlib import Point, Polygon, Segment


@pytest.fixture
def lesson(run):
    return run("18_convex_hull").namespace


def points(*pairs):
    return [Point(x, y) for x, y in pairs]


def names(trees):
    return "".join(scenes.NAMES[tree] for tree in trees)


def test_the_hull_is_the_librarys_with_repeats_and_in_any_order(lesson):
    for n in range(1, 9):
        for some in combinations(*[grid(0, 2)] * n, limit=250):
            ours, theirs = lesson["hull"](list(some)), geomlib.convex_hull(some)
            if isinstance(theirs, Polygon):
                assert ours == list(theirs.vertices)
            else:
                flat = isinstance(theirs, Segment)
                assert ours == ([theirs.start, theirs.end] if flat else [theirs])
    assert lesson["hull"]([]) == []


def test_the_convexity_test_is_the_librarys_even_for_spikes_and_stars(lesson):
    caught_by_tips = 0
    for n in 3, 4, 5, 6:
        for ring in map(list, combinations(*[grid(0, 2)] * n, limit=1200)):
            turns = lesson["turns"](ring)
            if isinstance(geomlib.convex_hull(ring), Polygon):
                convex = geomlib.is_convex(Polygon(ring))
                assert lesson["is_convex"](ring) == convex, ring
                caught_by_tips += not convex and not {1, -1} <= set(turns)
    assert caught_by_tips > 20


def test_the_stepped_figure_builds_the_lessons_chains(run, lesson):
    steps = list(scenes.chain_steps())
    lower, upper, _, _ = steps[-1]
    ordered = sorted(lesson["trees"], key=lesson["place"])
    assert (lower, upper) == (lesson["chain"](ordered), lesson["chain"](ordered[::-1]))
    assert (names(lower), names(upper)) == ("ABFH", "HGCA")
    figure = next(one for one in run("18_convex_hull").figures if "Finished" in one.presets)
    assert [(names(chain), words) for _, chain, _, words in steps[5:8]] == [
        ("ABDE", "D, E, F turns right: remove E."),
        ("ABD", "B, D, F turns right: remove D."),
        ("AB", "A, B, F turns left: add F."),
    ]
    assert max(figure.controls["step"].samples()) == len(steps) - 1
    for preset, words in (
        ("From the start", "starts"),
        ("Lower chain", "done"),
        ("Finished", "hull"),
    ):
        figure.apply(preset)
        assert words in figure.frame.caption


def test_the_answers_to_the_questions(lesson):
    hull, chain, trees = lesson["hull"], lesson["chain"], lesson["trees"]
    assert len(hull([*trees, Point(17, 6)])) < len(hull(trees)) == 6
    assert lesson["turns"](points((0, 0), (4, 0), (2, 1), (2, 4)))[2] == -1
    assert sorted(points((2, 1), (1, 5), (2, 0)), key=lesson["place"])[1] == Point(2, 0)
    kept = points((0, 3), (1, 1), (3, 1), (4, 3))
    assert chain(kept) == kept
    assert chain([*kept, Point(5, 0)]) == points((0, 3), (1, 1), (5, 0))
    dent = points((0, 0), (3, 2), (3, 2), (6, 0))
    assert scenes._fence(dent, removes=[-1])[:3] == dent[:3] and chain(dent) == points(
        (0, 0), (6, 0)
    )
    star = lesson["star"]
    assert lesson["turns"](star) == [1] * 5 and not lesson["is_convex"](star)


def test_a_chain_makes_fewer_than_two_tests_a_point(lesson, monkeypatch):
    tests = []
    monkeypatch.setitem(
        lesson, "orientation", lambda *p: tests.append(p) or geomlib.orientation(*p)
    )
    lesson["chain"](points(*[(x, x * x) for x in range(99)], (99, -(10**6))))
    assert 190 < len(tests) < 200


def test_the_hull_of_a_parabola_sorts_numbers(lesson):
    for numbers in itertools.permutations([-2, 0, 1, 5]):
        assert lesson["sort_by_hull"](numbers) == [-2, 0, 1, 5]


@pytest.mark.parametrize(("scale", "degrees"), [(0.1, 0), (0.1, 37), (1e-6, 0), (1e6, 37)])
def test_the_hull_is_the_librarys_on_decimals(lesson, scale, degrees):
    for some in combinations(*[grid(1, 7)] * 12, limit=40):
        trees = [geomlib.rotate(p * scale, degrees, Point(0, 0)) for p in some]
        corners = lesson["hull"](trees)
        assert corners == list(geomlib.convex_hull(trees).vertices)
        assert lesson["is_convex"](corners) and lesson["is_convex"](corners[::-1])
