"""Chapter 15's examples by hand, its captions, and its clipping against the library's."""

import math

import pytest

from geomcourse.checker.cases import combinations, grid
from geomcourse.scenes import ch15_convex_clipping as scenes
from geomlib import Point, Polygon, Rect, area, convex_hull, intersection, rotate


@pytest.fixture
def lesson(run):
    return run("15_convex_clipping").namespace


def figure_with(run, preset):
    return next(one for one in run("15_convex_clipping").figures if preset in one.presets)


def test_the_numbers_in_the_questions(lesson):
    # For this cut, s is 1 at (0, 0) and -3 at (8, 4).
    ring = lesson["cut"]([Point(0, 0), Point(8, 4)], Point(2, 0), Point(2, 0.5))
    assert ring[:2] == [Point(0, 0), Point(2, 1)]
    pentagon = [Point(0, 0), Point(2, 0), Point(3, 2), Point(1, 3), Point(-1, 2)]
    lines = combinations(grid(0, 3), [p + (0.5, 0) for p in grid(0, 3)])
    assert max(len(lesson["cut"](pentagon, a, b)) for a, b in lines) == 6
    assert lesson["shoelace"]([Point(1, 1), Point(1, 3), Point(4, 1)]) == -3
    ring = scenes.TRIANGLE
    for a, b in lesson["edges"](scenes.WINDOW[::-1]):
        ring = lesson["cut"](ring, a, b)
    assert ring == []


def test_the_area_is_the_same_from_every_origin(lesson):
    for o in grid(-3, 8):
        assert lesson["shoelace"]([p - o for p in scenes.TRIANGLE]) == 18


def test_the_examples_by_hand(lesson):
    ring = lesson["cut"](scenes.TRIANGLE, Point(4, 0), Point(4, 1))
    assert ring == [Point(0, 0), Point(4, 0), Point(4, 2), Point(0, 6)]
    assert lesson["shoelace"](ring) == 16


def test_the_scores_in_the_prose(lesson):
    box, iou = lesson["rotated_box"], lesson["iou"]
    assert iou(box(0, 0, 4, 4, 0), box(2, 0, 4, 4, 0)) == pytest.approx(1 / 3)
    turned = [iou(box(0, 0, 4, 4, 0), box(0, 0, 4, 4, degrees)) for degrees in range(91)]
    assert min(turned) == turned[45] == pytest.approx(math.sqrt(0.5))


def test_clipping_gives_the_common_part_with_its_corners_in_order(lesson):
    hulls = [convex_hull(points) for points in combinations(*[grid(0, 4)] * 5, limit=200)]
    polygons = [hull for hull in hulls if isinstance(hull, Polygon)]
    for subject, window in zip(polygons, polygons[1:]):
        ring = lesson["clip"](list(subject.vertices), list(window.vertices))
        common = intersection(subject, window)
        assert common == ((convex_hull(ring),) if ring else ())
        assert lesson["shoelace"](ring) == sum(map(area, common))


def test_bridges_add_no_area(lesson):
    assert lesson["shoelace"](lesson["clip"](scenes.SUBJECTS["horseshoe"], scenes.WINDOW)) == 6


def test_a_dragged_subject_has_its_corners_counted_exactly(run):
    figure = figure_with(run, "All four")
    for top in (-1.5, 6.0), (-2.5, 7.0), (0.5, 6.5):
        subject = Polygon([(0.0, 0.0), (6.0, 0.0), top])
        figure.set(subject=subject, cuts=4)
        (overlap,) = intersection(subject, Polygon(scenes.WINDOW), exact=True)
        assert figure.frame.readout.endswith(f"→ {len(overlap.vertices)}")


@pytest.mark.parametrize(
    ("low", "high", "words"),
    [
        ((1, -1), (4, 4), "a bridge runs"),
        ((1, 4), (4, 6), "the list is empty"),
        ((1, -1), (4, 0.5), "one piece"),
        ((1, 3), (4, 6), "Touching"),
        ((1, 1.25), (4, 1.75), "Apart"),
    ],
)
def test_the_horseshoes_caption_says_what_is_left(run, low, high, words):
    figure = figure_with(run, "Horseshoe")
    figure.set(subject="horseshoe", corners=Rect(low, high).vertices)
    assert words in figure.frame.caption


def test_a_clipped_ring_scores_one_against_itself(lesson):
    subject = [Point(0.2, 0.6), Point(2.1, 2.6), Point(1.2, 2.4)]
    window = [Point(*p) for p in [(1, 2.3), (1.6, 0.1), (2.6, 0.2), (2.8, 2.6), (1.6, 2.6)]]
    ring = lesson["clip"](subject, window)
    assert lesson["iou"](ring, ring) == 1


@pytest.mark.parametrize(("scale", "degrees"), [(0.1, 0), (0.1, 37), (1e-6, 0), (1e6, 37)])
def test_the_score_is_right_on_decimals_either_way_round(lesson, scale, degrees):
    hulls = [convex_hull(points) for points in combinations(*[grid(1, 5)] * 5, limit=40)]
    polygons = [hull for hull in hulls if isinstance(hull, Polygon)]
    for index, (a, b) in enumerate(zip(polygons, polygons[1:])):
        first, second = (
            [rotate(p * scale, degrees, Point(0, 0)) for p in c.vertices] for c in (a, b)
        )
        both = sum(map(area, intersection(a, b)))
        score = lesson["iou"](first[:: (-1) ** (index // 2)], second[:: (-1) ** index])
        assert score == pytest.approx(float(both / (area(a) + area(b) - both)), abs=1e-12)
        if lesson["shoelace"](ring := lesson["clip"](first, second)):
            assert lesson["iou"](ring, ring) == 1


def test_a_window_with_no_area_is_refused(lesson):
    for window in [], scenes.WINDOW[:2]:
        with pytest.raises(ValueError, match="no area"):
            lesson["clip"](scenes.TRIANGLE, window)


def test_only_the_good_guess_finds_the_ship(run):
    figure = figure_with(run, "Poor guess")
    for preset, words in ("Poor guess", "too little"), ("A miss", "misses"):
        figure.apply(preset)
        assert words in figure.frame.caption
    figure.reset()
    assert "finds the ship" in figure.frame.caption
