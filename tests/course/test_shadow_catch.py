"""The game that runs on the take-home module, played with no screen and no tkinter."""

import random
import runpy
import shutil
import subprocess
import sys
from types import SimpleNamespace
from unittest import mock

import pytest

import geomlib
from geomcourse.chapter import GAME, chapters
from geomcourse.copies.editions import handed_out
from geomcourse.copies.records import KEY
from geomcourse.export.module import build
from geomcourse.export.trial import load

# Those whose headline functions the game reaches.
CHAPTERS_USED = [1, 8, 10, 13, 19, 20]


@pytest.fixture(scope="module", params=["blank", pytest.param("key", marks=pytest.mark.slow)])
def rules(request):
    solved = CHAPTERS_USED if request.param == "key" else []
    module = build(handed_out(chapters()[number], KEY) for number in solved)
    assert module.summary[-1].startswith(f"{len(solved)} of")
    geometry = SimpleNamespace(**load(module.text))
    with mock.patch.dict(sys.modules, my_geometry=geometry, tkinter=None):
        return SimpleNamespace(**runpy.run_path(str(GAME)))


def play(rules, player):
    game = rules.Game()
    while not game.result and game.steps < 120 * rules.STEPS_A_SECOND:
        game.step(player(game))
    return game


def towards(game, x):
    return set() if abs(x - game.center.x) < 0.4 else {"Right" if x > game.center.x else "Left"}


def test_a_player_who_keeps_to_the_shadows_wins(rules):
    def careful(game):
        """Stays on the floor, and follows the ball until it is time to make for a shadow."""
        if game.alarm < rules.PATIENCE / 4:
            return towards(game, game.ball.x)
        lamp = game.lamp()
        middles = [rules.geo.Point(x + 2, y + 0.5) - lamp for x, y in rules.SHELVES]
        shadows = [lamp.x + u.x * (game.center.y - lamp.y) / u.y for u in middles]
        in_room = [x for x in shadows if 1 < x < rules.WIDTH - 1]
        return towards(game, min(in_room, key=lambda x: abs(x - game.center.x)))

    game = play(rules, careful)
    assert (game.result, game.caught) == ("won", rules.CATCHES)


def test_an_idle_player_is_found_and_loses(rules):
    game = play(rules, lambda game: set())
    assert game.result == "lost" and game.is_seen()


def test_the_lamp_sees_the_box_unless_a_shelf_is_between(rules):
    game, rng, seen = rules.Game(), random.Random(0), set()
    shelves = [geomlib.Rect.from_size(x, y, 4, 1) for x, y in rules.SHELVES]
    for _ in range(100):
        game.steps = rng.randrange(2000)
        game.center = rules.geo.Point(rng.uniform(1, 21), rng.uniform(1, 10))
        sight = geomlib.Segment(tuple(game.lamp()), tuple(game.center))
        assert game.is_seen() != any(geomlib.intersects(sight, shelf) for shelf in shelves)
        seen.add(game.is_seen())
    assert seen == {True, False}


@pytest.mark.parametrize("way", [-1, 1])
def test_the_box_crosses_every_seam_at_full_speed_and_stops_at_the_wall(rules, way):
    game = rules.Game()
    for step in range(120):
        before = game.center.x
        game.move_box(way, jumps=False)
        if step > 25 and 2 < game.center.x < rules.WIDTH - 2:
            assert game.center.x - before == pytest.approx(way * rules.RUN, rel=0.01)
    assert 9.4 < way * (game.center.x - rules.WIDTH / 2) < 9.7 and game.center.y < 1.7


def test_random_play_never_takes_the_box_or_the_ball_into_a_tile(rules):
    shelves = [geomlib.Rect.from_size(x, y, 4, 1).vertices for x, y in rules.SHELVES]
    room = geomlib.Rect((1, 1), (rules.WIDTH - 1, rules.HEIGHT - 1))
    space = geomlib.Polygon(room.vertices, shelves)
    game, rng, heights = rules.Game(), random.Random(1), []
    for _ in range(60):
        way, jumps = rng.choice([-1, 0, 1]), rng.random() < 0.6
        for _ in range(25):
            game.move_box(way, jumps)
            game.move_ball()
            # The circle that fits in the box, less what a wall and the floor may press in.
            for center, radius in [(game.center, rules.SIDE / 2 - 0.05), (game.ball, 0.2999)]:
                assert geomlib.covers(space, geomlib.Circle(tuple(center), radius))
            heights.append(game.center.y)
    assert max(heights) > 7


@pytest.mark.parametrize(
    ("files", "advice"), [([], "Export my_geometry.py"), (["my_geometry", "tkinter"], "python3-tk")]
)
def test_it_says_what_to_do_when_something_is_missing(tmp_path, files, advice):
    for name in files:
        text = build([]).text if name == "my_geometry" else "raise ImportError"
        (tmp_path / f"{name}.py").write_text(text, encoding="utf-8")
    command = [sys.executable, "-E", "-S", shutil.copy(GAME, tmp_path)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1 and advice in done.stderr and "Traceback" not in done.stderr
