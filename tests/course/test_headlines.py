"""In each chapter the learner writes the algorithm, and the chapter then runs on their code."""

import ast
import re

import pytest

from geomcourse.chapter import chapters, run_cell
from geomcourse.checker.judging import judge, judge_notebook
from geomcourse.exercises import checker_for
from geomcourse.status import Status
from geomlib.figures import recording

pytestmark = pytest.mark.parametrize("lesson", chapters()[1:24], ids=lambda lesson: lesson.name)


def headline_of(lesson):
    [text] = [text for text in lesson.exercises if "headline" in lesson.cells[text.index].tags]
    return text


def test_the_learner_writes_it_on_the_main_path_before_the_folded_course_version(lesson):
    text, check = headline_of(lesson), checker_for(lesson.name)
    version = check.lesson.course_version(text.name)
    place = [cell.source for cell in lesson.cells].index(version.cell)
    assert text.index < place and "deeper" not in lesson.cells[place].tags
    assert {"course-version", "take-home"} <= set(lesson.cells[place].tags)
    assert lesson.notebook["cells"][place]["metadata"]["jupyter"]["source_hidden"]
    starter = check.lesson.starters[text.name]
    assert ast.unparse(starter.node.args) == ast.unparse(version.node.args)
    assert check.exercises[text.name].examples
    above = "\n".join(cell.source for cell in lesson.cells[: text.index])
    assert not re.search(rf"(?m)^def (first_)?{version.node.name}\(", above)


def test_the_course_version_passes_but_calling_it_does_not(run, lesson):
    text, check = headline_of(lesson), checker_for(lesson.name)
    exercise, name = check.exercises[text.name], text.name.removeprefix("my_")
    verdict = judge(exercise, run(lesson.name).namespace[name])
    assert verdict.status is Status.SOLVED, verdict
    passed_on = f"def {text.name}(*arguments):\n    return {name}(*arguments)"
    verdict = judge_notebook(exercise, [passed_on], check.lesson)
    assert verdict.status is Status.WRONG and f"the course's {name}" in verdict.reason


@pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")
def test_a_figure_runs_on_the_learners_code_once_it_passes(run, lesson):
    text = headline_of(lesson)
    name, namespace = text.name.removeprefix("my_"), dict(run(lesson.name).namespace)
    cell = next(cell for cell in lesson.cells if f"check.yours({name})" in cell.source)
    assert "check.follow(" in cell.source and "deeper" not in cell.tags
    with recording() as figures:
        run_cell(cell.source, namespace)
    [figure] = figures

    def words():
        return f"{figure.frame.caption}\n{figure.frame.readout}"

    assert f"the course's {name}" in words()
    run_cell(text.solution_code, namespace)
    figure.set()
    assert f"your {text.name}" in words()
    for position in figure.sweep(render=False):
        assert figure.frame.error is None, position
