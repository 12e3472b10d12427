"""The shape of a lesson: a main path with its questions, then the optional part."""

import re

import pytest

from geomcourse.chapter import chapters

CHOICE = r"\n\n<details>\n<summary>([^\n]+)</summary>\n\n(.+?)\n\n</details>"

# The welcome and the closing notebook teach no algorithm.
each_lesson = pytest.mark.parametrize("lesson", chapters()[1:-1], ids=lambda lesson: lesson.name)


def main_path(chapter):
    return [cell for cell in chapter.cells if "deeper" not in cell.tags]


def tagged(cells, *tags):
    return [cell for cell in cells if set(tags) & set(cell.tags)]


def test_the_first_code_cell_sets_up(chapter):
    code = [cell for cell in chapter.cells if cell.kind == "code"]
    assert tagged(chapter.cells, "setup") == code[:1]


@each_lesson
def test_the_optional_part_follows_the_recap(lesson):
    cells = main_path(lesson)
    assert cells == lesson.cells[: len(cells)]
    assert cells[-1].source.startswith("## Recap")
    assert lesson.cells[len(cells)].source.startswith("## Going deeper (optional)")


def test_every_question_folds_its_answer_away_among_choices(chapter):
    for cell in chapter.cells:
        if not tagged([cell], "prediction", "question"):
            assert not re.search(r"(?i)\*\*(predict|by hand)", cell.source), cell.source
            continue
        question, _, _ = cell.source.partition("\n\n<details>")
        assert cell.kind == "markdown" and "?" in question, cell.source
        assert ("**Predict.**" if "prediction" in cell.tags else "**By hand.**") in question
        assert re.sub(CHOICE, "", cell.source, flags=re.DOTALL) == question
        choices = re.findall(CHOICE, cell.source, re.DOTALL)
        assert 2 <= len(choices) <= 4, question
        assert sum(why.startswith("**Right.**") for _, why in choices) == 1, question
        # Markdown is not rendered inside a summary.
        assert not any(re.search(r"[$`*]", choice) for choice, _ in choices), question


def test_no_output_gives_a_prediction_away(chapter):
    for cell, following in zip(chapter.cells, chapter.cells[1:]):
        if "prediction" in cell.tags:
            assert following.kind == "markdown", cell.source


@each_lesson
def test_the_right_choice_is_not_always_in_the_same_place(lesson):
    questions = tagged(lesson.cells, "prediction", "question")
    assert len({cell.source.split("**Right.**")[0].count("<details>") for cell in questions}) > 1


@each_lesson
def test_the_main_path_needs_none_of_the_librarys_source(lesson):
    assert not any("show_source(" in cell.source for cell in main_path(lesson))
