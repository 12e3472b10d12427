"""Chapter 20's game in JupyterLab: it waits for the learner's code, then plays as it is steered."""

import pytest
from playwright.sync_api import expect

from geomcourse.chapter import NOTEBOOKS, Chapter

pytestmark = pytest.mark.browser


def test_the_game_starts_once_solved_and_follows_the_magnet_while_it_plays(lab):
    chapter = Chapter.read(NOTEBOOKS / "20_bounce_and_slide.ipynb")
    game = next(i for i, cell in enumerate(chapter.cells) if "game.Game(" in cell.source)
    lab.copy_course()
    with lab.open(chapter.path.name) as tab:
        tab.make_live()
        figure = tab.figure(game)
        expect(figure).to_contain_text("are solved: bounce, pull, passes")
        for exercise in chapter.exercises:
            if exercise.name in ("bounce", "my_move", "pull", "passes"):
                tab.set_source(exercise.index, exercise.solution_code)
                tab.page.evaluate(f"({tab.NOTEBOOK}).content.activeCellIndex = {exercise.index}")
                tab.command("notebook:run-cell")
        figure = tab.figure(game)
        expect(figure).to_contain_text("The ball waits")
        expect(figure).to_contain_text("moved by your my_move")

        figure.locator(".widget-play button").first.click()
        expect(figure).to_contain_text("Lead the ball")
        magnet = figure.locator(".geomlib-handle")
        magnet.hover()
        # The first star is an eighth of the room's width to the right of the magnet.
        tab.drag(magnet, figure.locator(".geomlib-paper").bounding_box()["width"] / 8, 0)
        expect(figure).to_contain_text("stars: 1 of 7")

        figure.get_by_role("button", name="Reset").click()
        expect(figure).to_contain_text("stars: 0 of 7")
        expect(figure).to_contain_text("The ball waits")
