"""Chapter 17's route search against brute force, and what its prose says about its examples."""

import pytest

from geomcourse.checker.cases import combinations, grid
from geomcourse.exercises.ch17_shortest_path import ELBOW, route_length, walking_distance
from geomcourse.scenes import ch17_shortest_path as scenes
from geomlib import Point, Polygon, covers, rotate

PINCHED = Polygon(
    [(0, 0), (8, 0), (8, 8), (0, 8)], [[(4, 0), (6, 2), (4, 4), (2, 2)], [(4, 4), (5, 8), (3, 7)]]
)


@pytest.fixture
def lesson(run):
    return run("17_shortest_path").namespace


@pytest.mark.parametrize("plan", [scenes.GALLERY, PINCHED], ids=["gallery", "pinched"])
def test_routes_are_walkable_and_as_short_as_brute_force_finds(lesson, plan):
    spots = [p for p in grid(0, 16) if covers(plan, p)]
    for start, goal in combinations(spots, spots, limit=25):
        route = lesson["shortest_route"](plan, start, goal)
        assert (route[0], route[-1]) == (start, goal)
        assert route_length(plan, route) == pytest.approx(walking_distance(plan, start, goal))


def test_the_corners_do_not_depend_on_which_way_the_rings_run(lesson):
    plan = scenes.GALLERY
    backwards = Polygon(plan.vertices[::-1], [hole[::-1] for hole in plan.holes])
    corners = lesson["corners"]
    assert set(corners(backwards)) == set(corners(plan))
    assert {Point(13, 5), Point(0, 0)}.isdisjoint(corners(plan)) and len(corners(plan)) == 16


def test_the_example_by_hand(lesson):
    graph = lesson["visibility_graph"](scenes.ROOM, Point(1, 3), Point(11, 3))
    settled = list(lesson["settle"](graph, Point(1, 3)))
    lengths = [0, 3.61, 5, 6.61, 11.08]
    assert [round(length, 2) for length, _ in settled] == lengths
    assert "".join(scenes.ROOM_NAMES[route[-1]] for _, route in settled[1:-1]) == "BAC"
    assert [round(5 + graph[Point(4, 7)][q], 2) for q in (Point(11, 3), Point(7, 1))] == [
        13.06,
        11.71,
    ]


def test_a_point_in_a_wall_has_no_route_even_to_itself(lesson):
    wall, floor = Point(8, 6), Point(1, 8)
    for ends in [(wall, wall), (wall, floor), (floor, wall)]:
        assert lesson["shortest_route"](scenes.GALLERY, *ends) is None


@pytest.mark.parametrize(("width", "fits"), [(0, True), (1, True), (1.25, False), (2, False)])
def test_the_robot_takes_the_gap_if_and_only_if_it_fits(lesson, width, fits):
    route = lesson["shortest_route"](scenes.floor_for_centre(width / 2), Point(2, 2), Point(10, 2))
    assert (route[1].y < 2) == fits


def test_the_stepped_search_stops_when_the_goal_is_settled(run):
    figure = run("17_shortest_path").figures[1]
    figure.apply("In plain sight")
    assert str(figure.frame.readout).count("settled") == 3  # S, B and G


def test_two_tight_routes_have_different_lengths(run):
    figure = run("17_shortest_path").figures[0]
    for preset, length in {"One try": "18.73", "Another try": "16.99"}.items():
        figure.apply(preset)
        assert length in str(figure.frame.readout) and "Every leg" in figure.frame.caption


def test_the_numbers_in_the_questions(lesson):
    assert lesson["corners"](ELBOW) == [Point(2, 2)]
    square = [Point(2, 2), Point(4, 2), Point(4, 4), Point(2, 4)]
    room = Polygon([(0, 0), (6, 0), (6, 6), (0, 6)], [square])
    assert sum(map(len, lesson["visibility_graph"](room, *square[:2]).values())) == 2 * 4
    graph = {"S": {"P": 4, "Q": 9}, "P": {"S": 4, "Q": 3}, "Q": {"S": 9, "P": 3}}
    assert [length for length, _ in lesson["settle"](graph, "S")] == [0, 4, 7]
    assert Point(4, 0) in lesson["shortest_route"](lesson["hall"], Point(1, 1), Point(7, 1))


def test_the_start_holds_an_offer_before_the_first_step(run):
    figure = run("17_shortest_path").figures[1]
    figure.reset()
    figure.set(settled=0)
    assert "S offered  0.00" in str(figure.frame.readout)


@pytest.mark.parametrize(("goal", "words"), [((5, 4), "go straight"), ((5, 4.5), "2 legs")])
def test_a_corner_on_a_straight_stretch_is_no_bend(run, goal, words):
    figure = run("17_shortest_path").figures[2]
    figure.reset()
    figure.set(goal=goal)
    assert words in figure.frame.caption


def test_the_stepped_search_shows_the_rows_of_the_table(run):
    figure = run("17_shortest_path").figures[1]
    figure.apply("G's first offer")
    assert "G offered 13.06  S A G" in figure.frame.readout
    figure.apply("To the end")
    assert "G settled 11.08  S B C G" in figure.frame.readout


@pytest.mark.parametrize(
    ("scale", "degrees", "shift"), [(0.1, 0, 0), (1e-6, 37, 0), (1e6, 37, 0), (0.001, 0, 4e6)]
)
def test_a_turned_and_scaled_gallery_has_the_same_route(lesson, scale, degrees, shift):
    def moved(*points):
        return [rotate(p * scale, degrees, Point(0, 0)) + (shift, shift) for p in points]

    gallery = scenes.GALLERY
    plan = Polygon(moved(*gallery.vertices), [moved(*hole) for hole in gallery.holes])
    for ends in (Point(1, 8), Point(15, 4)), (Point(12.5, 4.7), Point(0.3, 2.1)):
        route = lesson["shortest_route"](plan, *moved(*ends))
        assert route_length(plan, route) / scale == pytest.approx(walking_distance(gallery, *ends))
