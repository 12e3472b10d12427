"""Chapter 22's sweeps against all pairs, and its figures and numbers against its code."""

import itertools
from collections import Counter

import pytest

from geomcourse import combinations, segments
from geomcourse.scenes import ch22_sweep_line as scenes
from geomlib import Point, Segment, intersection, intersects, orientation, rotate


@pytest.fixture
def lesson(run):
    return run("22_sweep_line").namespace


def meetings_of_all_pairs(tracks):
    points = set()
    for s, t in itertools.combinations(tracks, 2):
        for part in intersection(s, t, exact=True):
            points |= {part} if isinstance(part, Point) else {part.start, part.end}
    return sorted(points, key=tuple)


def in_tenths(tracks):
    return [Segment(s.start * 0.1, s.end * 0.1) for s in tracks]


def test_any_meet_agrees_with_all_pairs(lesson):
    answers = Counter()
    for n, high in (2, 2), (3, 3), (4, 4), (5, 5):
        for tracks in combinations(*[segments(0, high)] * n, limit=400):
            met = any(intersects(s, t) for s, t in itertools.combinations(tracks, 2))
            assert lesson["any_meet"](tracks) == met, tracks
            answers[met] += 1
    assert min(answers[True], answers[False]) > 300


@pytest.mark.parametrize(("scale", "degrees"), [(0.1, 0), (1e-6, 37), (1e6 / 3, 0), (1e6, 45)])
def test_both_sweeps_are_right_on_rounded_coordinates(lesson, scale, degrees):
    for whole in combinations(*[segments(0, 3)] * 3, limit=80):
        tracks = [rotate(Segment(s.start * scale, s.end * scale), degrees) for s in whole]
        expected = meetings_of_all_pairs(tracks)
        assert lesson["any_meet"](tracks) == bool(expected), tracks
        assert [p for p, _ in lesson["all_meetings"](tracks)] == expected, tracks


@pytest.mark.parametrize("typed", [list, in_tenths])
def test_all_meetings_agrees_with_all_pairs(lesson, typed):
    # Boards this small are full of vertical, repeated, overlapping and zero-length tracks.
    for n, high in (0, 1), (3, 1), (5, 2), (7, 3):
        for tracks in map(typed, combinations(*[segments(0, high)] * n, limit=50)):
            found = lesson["all_meetings"](tracks)
            assert [p for p, _ in found] == meetings_of_all_pairs(tracks), tracks
            for p, through in found:
                on = [lesson["forwards"](s) for s in tracks if intersects(p, s)]
                assert Counter(through) == Counter(on)


@pytest.mark.parametrize("board", [scenes.BOARD, scenes.AWKWARD])
def test_the_stepped_figures_follow_the_lessons_code(lesson, board):
    active = []
    for stop in scenes.stops(board):
        starting = [s for s in board.values() if s.start == stop.point]
        _, gaps = lesson["pass_stop"](active, stop.point, starting)
        assert active == [board[name] for name in stop.order]
        tested = {(stop.order[i - 1], stop.order[i]) for i in gaps if 0 < i < len(active)}
        assert tested == set(stop.new_neighbours)
    found = [p for p, _ in lesson["all_meetings"](list(board.values()))]
    assert sorted(stop.found, key=tuple) == found


@pytest.mark.parametrize(
    ("number", "preset", "words"),
    [
        (1, "First fault", "B ends. Test A with C: they meet."),
        (2, "Mended", "The board is good."),
        (2, "Just touching", "Two tracks meet"),
        (3, "First crossing", "A and C cross."),
        (4, "Three at once", "A, B and C cross."),
        (4, "Vertical", "B and D cross."),
        (4, "Shared ends", "B ends, and E and F start."),
    ],
)
def test_the_presets_show_what_the_prose_says(run, number, preset, words):
    figure = run("22_sweep_line").figures[number]
    figure.apply(preset)
    assert figure.frame.caption.startswith(words)


def test_the_answers_to_the_questions(lesson):
    rising, level = Segment((0, 0), (8, 8)), Segment((1, 5), (8, 5))
    assert lesson["count_below"]([rising, level], Point(2, 3)) == 1
    assert lesson["count_below"]([rising, level], Point(2, 1)) == 0
    assert len(list(scenes.stops(dict(enumerate(scenes.mesh(20)))))) == 140
    assert scenes.order_after(scenes.AWKWARD, Point(1, 6)) == ["A", "B", "C"]
    assert scenes.order_after(scenes.AWKWARD, Point(3, 4)) == ["C", "B", "A"]
    a, c, d = (Segment((0, y), (8, y)) for y in (0, 2, 3))
    active = [a, Segment((0, 1), (4, 2)), c, d]
    _, gaps = lesson["pass_stop"](active, Point(4, 2), [])
    assert [active[gap - 1 : gap + 1] for gap in gaps] == [[a, c], [c, d]]


def test_a_thousand_active_tracks_take_ten_questions(lesson, monkeypatch):
    asked = []
    monkeypatch.setitem(lesson, "orientation", lambda *p: asked.append(p) or orientation(*p))
    active = [Segment((0, y), (2, y)) for y in range(1000)]
    assert lesson["count_below"](active, Point(1, 300)) == 300
    assert len(asked) == 10


def test_rounded_crossings_are_lost(lesson):
    tracks = lesson["in_floats"]
    assert lesson["all_meetings"](tracks, intersection) == []
    assert len(lesson["all_meetings"](tracks)) == 2
    (rounded,) = intersection(tracks[0], tracks[2])
    assert not intersects(rounded, tracks[0]) and not intersects(rounded, tracks[2])


def test_each_method_wins_where_the_prose_says(lesson):
    planks, sticks, mesh = (
        scenes.count_tests(lesson["all_meetings"], layout(30))
        for layout in (scenes.planks, scenes.sticks, scenes.mesh)
    )
    assert planks["sweep line"] < 30 and planks["boxes"] == planks["all pairs"] == 435
    assert sticks["boxes"] < sticks["sweep line"] < sticks["all pairs"] / 4
    assert mesh["sweep line"] > mesh["all pairs"] > mesh["boxes"]
