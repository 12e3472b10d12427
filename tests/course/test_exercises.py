"""Every exercise of every chapter: what its checker passes, and what it does not."""

import functools
import re
import runpy
from pathlib import Path

import pytest

from geomcourse.chapter import chapters, run_cell
from geomcourse.checker.judging import judge
from geomcourse.exercises import checker_for
from geomcourse.status import Status
from geomlib.figures import picture, recording

ANSWERS = Path(__file__).parent / "answers"

each_exercise = pytest.mark.parametrize(
    ("name", "text"),
    [
        pytest.param(chapter.name, text, id=f"{chapter.name}-{text.name}")
        for chapter in chapters()
        for text in chapter.exercises
    ],
)


@functools.cache
def answers_of(name):
    return runpy.run_path(str(ANSWERS / f"ch{name}.py"))


@functools.cache
def verdicts(name, text, kind):
    answers = answers_of(name)[kind][text.name]
    return [judge(checker_for(name).exercises[text.name], answer) for answer in answers]


@each_exercise
def test_the_worked_solution_passes(run, name, text):
    namespace = dict(run(name).namespace_at[text.name])
    verdict = run_cell(f"{text.solution_code}\ncheck({text.name})", namespace)
    assert verdict.status is Status.SOLVED and not verdict.note, verdict


@each_exercise
def test_the_starter_is_blank_or_shows_a_failing_case(run, name, text):
    verdict = run_cell(text.starter, dict(run(name).namespace_at[text.name]))
    assert verdict.status is Status.UNATTEMPTED and not verdict.objection, verdict
    assert not isinstance(verdict.failure and verdict.failure.error, NameError), verdict


@each_exercise
def test_plausible_wrong_answers_fail(name, text):
    results = verdicts(name, text, "WRONG")
    assert len(results) >= 2
    for index, verdict in enumerate(results):
        assert verdict.status is not Status.SOLVED, f"wrong answer {index} passes"
        # A slip in the answer itself would fail too, and prove nothing about the cases.
        error = verdict.failure and verdict.failure.error
        assert not isinstance(error, NameError | TypeError | AttributeError), verdict


@each_exercise
def test_right_answers_written_another_way_pass(name, text):
    results = verdicts(name, text, "RIGHT")
    assert results
    for verdict in results:
        assert verdict.status is Status.SOLVED, verdict


@each_exercise
@pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")
def test_a_failing_case_can_be_shown(name, text, capsys):
    results = verdicts(name, text, "WRONG")
    assert not [verdict for verdict in results if "Fraction(" in verdict.reason]
    results[-1]._ipython_display_()
    assert text.name in capsys.readouterr().out


@pytest.mark.slow
@pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")
@each_exercise
def test_cases_of_every_kind_can_be_drawn(name, text):
    exercise = checker_for(name).exercises[text.name]
    failures = [verdict.failure.case for verdict in verdicts(name, text, "WRONG")]
    for case in [*failures, *exercise.variations[::30], *exercise.variations[-1:]]:
        picture(exercise.draw, case=case, figsize=(3, 2))


@pytest.mark.slow
def test_no_figure_finds_fault_with_an_answer_that_passes(run, chapter):
    for cell in chapter.cells:
        if cell.kind == "code" and (found := re.search(r"check\.explore\(\s*(\w+)", cell.source)):
            text = next(text for text in chapter.exercises if text.name == found[1])
            namespace = run(chapter.name).namespace | run(chapter.name).namespace_at[text.name]
            with recording() as figures:
                run_cell(f"{text.solution_code}\n{cell.source}", namespace)
            for position in figures[0].sweep(render=False):
                frame = figures[0].frame
                assert frame.error is None, position
                assert not re.search("wrong|fails|Mend", frame.caption), (position, frame.readout)


def test_the_checker_has_no_exercise_that_the_notebook_lacks(run, chapter):
    check = run(chapter.name).namespace.get("check")
    registered = [] if check is None else list(check.exercises)
    assert sorted(registered) == sorted(text.name for text in chapter.exercises)
