"""Chapter 20's examples by hand, its impacts against the library's, and its game."""

import math
import random
import re

import pytest

from geomcourse.chapter import CELLS_RUN, NOTEBOOKS, Chapter, run_cell
from geomcourse.checker.cases import combinations, grid
from geomcourse.scenes import ch20_game as game
from geomcourse.scenes.ch20_bounce_and_slide import FULL_BOUNCE, SLIDE, YARD, flight
from geomlib import Circle, Point, Polygon, Segment, distance, impact, intersects, rotate
from geomlib.figures import recording

NAME = "20_bounce_and_slide"
CHAPTER = Chapter.read(NOTEBOOKS / f"{NAME}.ipynb")
SOLUTIONS = {exercise.name: exercise.solution_code for exercise in CHAPTER.exercises}
NEEDED = ["bounce", "pull", "passes"]
OPEN_SPACE = Polygon(game.ROOM.vertices, [block.vertices for block in game.BLOCKS])
WINNING_ROUTE = [
    *[
        (6, 0.75),
        (8, 4.5),
        (4, 6.25),
        (1, 7.5),
        (1, 10),
        (10, 9.5),
        (16, 10),
        (16, 4.75),
        (16, 9.5),
    ],
    *[(19, 7), (19, 1), (19, 3), (13, 3), (12.5, 1)],
]


@pytest.fixture
def lesson(run):
    return run(NAME).namespace


@pytest.fixture
def project(lesson):
    """The game's figure, in a copy of the notebook's names that a test may change."""
    names = lesson | {CELLS_RUN: dict(lesson[CELLS_RUN])}
    sources = [cell.source for cell in CHAPTER.cells if cell.kind == "code"]
    with recording() as figures:
        for source in sources:
            if "one_frame" in source:
                run_cell(source, names)
    return names, figures[0]


@pytest.fixture
def solved(project):
    for name in NEEDED:
        run_cell(SOLUTIONS[name], project[0])
    return project


def assert_in_the_open(points):
    centers = Point([p.x for p in points], [p.y for p in points])
    assert intersects(OPEN_SPACE, centers).all()
    assert min(distance(wall, centers).min() for wall in game.WALLS) > game.RADIUS - 1e-6


def test_the_numbers_in_the_questions(solved):
    names, _ = solved
    assert names["touch_corner"](Point(0, 3), 5, Point(1, 0), Point(10, 0))[0] == 6
    assert names["touch_corner"](Point(0, 4), 5, Point(2, 0), Point(11, 0))[0] == 4
    assert names["bounce"](Point(4, -2), Point(0, 1), 0.5) == Point(4, 1)
    floor, slide = names["floor"], names["slide"]
    assert names["move"](Point(-2, 2), 1, Point(8, -4), floor, slide) == (Point(6, 1), Point(8, 0))
    for v in Point(2, -1), Point(2, 0):  # The ball that sticks.
        assert names["earliest"](names["touches"](Point(0, 1), 1, v, floor)) == (0, Point(0, 1))


@pytest.mark.parametrize("scale", [1e-6, 0.1, 1, 1e6])
def test_move_follows_the_librarys_impacts_in_a_turned_room_at_any_scale(lesson, scale):
    draw = random.Random(20).uniform
    for respond in [SLIDE, FULL_BOUNCE] * 8:
        angle = draw(0, 360)
        p, v, *corners = (
            rotate(point * scale, angle)
            for point in [Point(3.1, 0.5), Point(draw(-9, 9), draw(-9, 9)), *YARD.vertices]
        )
        walls, r = list(Polygon(corners).edges), 0.5 * scale
        path, velocity = flight(p, r * (1 - 1e-9), v, walls, respond)
        ours = lesson["move"](p, r, v, walls, respond)
        assert math.dist(ours[0], path[-1]) + math.dist(ours[1], velocity) < 1e-5 * scale


@pytest.mark.parametrize("scale", [1e-6, 0.1, 1e6])
def test_no_seam_slows_a_fast_ball_on_a_sloping_floor(lesson, scale):
    along, up = Point(0.8, 0.6) * scale, Point(-0.6, 0.8) * scale
    walls = [Segment(along * (0.3 * i), along * (0.3 * (i + 1))) for i in range(60)]
    p = 0.7 * up
    for frame in range(1, 4):
        p, _ = lesson["move"](p, 0.7 * scale, 5.1 * along - 0.1 * up, walls, SLIDE)
        assert math.dist(p, 5.1 * frame * along + 0.7 * up) < 1e-5 * scale


def test_a_loose_end_a_repeated_corner_and_a_dying_velocity(lesson):
    walls = [Segment((0, 0), (4, 0)), Segment((0, 0), (0, 0))]
    assert lesson["move"](Point(7, 0), 1, Point(-4, 0), walls, SLIDE) == (Point(5, 0), Point(0, 0))
    for speed in 0, 1e-160, 1e-320:
        assert lesson["move"](Point(2, 3), 1, Point(0, -speed), walls, SLIDE)[0] == Point(2, 3)


def test_the_first_impact_is_the_librarys(lesson):
    dented = Polygon([(0, 0), (0, 3), (1, 1), (3, 2), (3, 0)])
    kinds = set()
    for p, v, r in combinations(grid(-2, 5), grid(-2, 2), [0.5, 1], limit=400):
        if distance(dented, p) < r:
            continue
        ours = lesson["first_impact"](p, r, v, dented.edges)
        exact = impact(dented, Circle(p, r), v)
        assert (ours is None) == (exact is None), (p, v, r)
        if ours:
            assert ours[0] == pytest.approx(exact.time)
            assert distance(dented, p + ours[0] * v - r * ours[1]) < 1e-9
        kinds.add(ours and ours[0] > 0)
    assert kinds == {None, False, True}


def test_a_ball_slides_over_seams_and_up_a_slope_and_jumps_off(lesson):
    corners = [Point(0.7 * i, 0.21 * i) for i in range(12)] + [Point(20, 12)]
    walls = [Segment(a, b) for a, b in zip(corners, corners[1:])]
    p = Point(0.3, 0.7)
    for frame in range(60):
        q, _ = lesson["move"](p, 0.5, Point(0.3, -0.1), walls, lesson["slide"])
        assert q.x - p.x > 0.1, frame
        p = q
    assert p.x > 9 and distance(walls[-1], p) == pytest.approx(0.5)
    assert lesson["move"](p, 0.5, Point(0, 1), walls, lesson["slide"])[0] == p + (0, 1)


def test_the_game_says_what_it_waits_for_and_follows_the_learners_cells(project):
    names, figure = project
    run_cell("def bounce(v, n, e):\n    return v", names)
    figure.set()
    assert figure.frame.readout == "bounce does not pass its check yet"
    for name in NEEDED:
        figure.set(frame=20)
        assert figure.scene.state == game.State() and f"solved: {name}" in figure.frame.caption
        run_cell(SOLUTIONS[name], names)
    figure.set(frame=20)
    assert figure.scene.state.p.x > game.START.x + 1
    assert (
        figure.frame.readout.endswith("the course's move") and "solved" not in figure.frame.caption
    )
    run_cell("def one_frame(p, v, magnet):\n    return magnet, v", names)
    figure.set(frame=21)
    assert figure.scene.state.p == figure.values["magnet"]


def test_the_game_runs_on_the_answers_that_passed_even_if_they_return_plain_pairs(project):
    names, figure = project
    for name in "bounce", "pull":
        run_cell(re.sub(r"return (.*)", r"return list(\1)", SOLUTIONS[name]), names)
    run_cell(re.sub(r"return (.*), v", r"return tuple(\1), tuple(v)", SOLUTIONS["my_move"]), names)
    run_cell(SOLUTIONS["passes"], names)
    names["bounce"] = names["pull"] = names["passes"] = None
    figure.set(frame=30, magnet=(0, 2))
    assert figure.frame.error is None and figure.scene.state.frame == 30
    assert figure.frame.readout.endswith("your my_move")


def wins_after_waiting(play, frames):
    """Follow the route without looking at the mines, and give up at the first crash."""
    play.play_until(0, game.START)
    play.play_until(frames, game.START)
    route = [Point(*p) for p in WINNING_ROUTE]
    while not (play.state.is_over or play.state.last_crash):
        now = play.state
        if route[0] not in now.stars and (route[0] in game.STARS or math.dist(now.p, route[0]) < 2):
            route = route[1:]
        play.play_until(now.frame + 10, route[0] - 6 * now.v + (0, 0.5))
    return not play.state.stars


def test_the_game_can_be_won_by_a_player_who_moves_twice_a_second(solved):
    _, figure = solved
    play = figure.scene
    assert any(wins_after_waiting(play, frames) for frames in range(0, 160, 20))
    figure.set(frame=game.LAST_FRAME)
    assert figure.frame.caption.startswith("You won"), play.state
    figure.reset()
    assert play.state == game.State()


def test_a_mine_sends_the_ball_back_and_time_runs_out(solved, monkeypatch):
    _, figure = solved
    monkeypatch.setattr(game, "LAST_FRAME", 150)
    figure.set(frame=50, magnet=(8, 4))
    figure.set(frame=200, magnet=(5.5, 8.5))
    assert figure.scene.state.last_crash and figure.frame.caption.startswith("Time is up")


def test_the_ball_never_escapes_at_any_speed(solved):
    names, _ = solved
    draw, p, path = random.Random(0).uniform, game.START, []
    for speed in [0.3, 3, 300] * 40:
        p, _ = names["one_frame"](p, Point(draw(-speed, speed), draw(-speed, speed)), p)
        path.append(p)
    assert_in_the_open(path)


@pytest.mark.parametrize("wall", game.WALLS[::3])
def test_a_ball_pressed_into_a_corner_or_a_side_comes_free(solved, wall):
    names, _ = solved
    u = wall.end - wall.start
    out = names["unit"](Point(-u.y, u.x))
    p, v, path = wall.start + u / 2 + out * game.RADIUS, Point(0, 0), []
    for _ in range(40):
        p, v = names["one_frame"](p, v, wall.start - out / 2)
        path.append(p)
    assert_in_the_open(path)
    compass = [Point(x, y) / 20 for x, y in grid(-1, 1) if x or y]
    free = [step for step in compass if not intersects_any_wall(p + step)]
    assert free
    for step in free:
        after, _ = names["move"](p, game.RADIUS, step, game.WALLS, names["hit_wall"])
        assert math.dist(after, p) > 0.04


def intersects_any_wall(center):
    return any(intersects(wall, Circle(center, game.RADIUS - 1e-6)) for wall in game.WALLS)
