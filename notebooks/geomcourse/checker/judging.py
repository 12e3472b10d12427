"""Give an answer its verdict. A check in a notebook, the marks and the export all come here."""

import functools
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NoReturn

from geomcourse.checker.answers import Answer, definitions, readings
from geomcourse.checker.descriptions import error_text
from geomcourse.checker.exercise import Exercise
from geomcourse.checker.guarded_call import Function, call
from geomcourse.checker.lesson import Lesson, run
from geomcourse.checker.limits import Stopped
from geomcourse.checker.shortcuts import sole_verb, watch
from geomcourse.checker.starters import BLANK_BODIES, body_of, gaps_in, is_blank
from geomcourse.checker.verdict import Verdict
from geomcourse.statements import Statement
from geomcourse.status import Status

STEPS_FOR_ALL_CASES = 100_000_000
_WRITE_IT = "This exercise is for writing those steps yourself"
# A figure asks again for the verdict that a check has just given.
_verdicts: dict[Exercise, dict[Answer, Verdict]] = defaultdict(dict)


def forget_verdicts(exercise: Exercise) -> None:
    """An answer whose text is the same may import a module that has changed."""
    _verdicts.pop(exercise, None)


def judge(exercise: Exercise, function: Function) -> Verdict:
    """Try a function on an exercise's cases, in order, until one fails."""
    if is_blank(function):
        return Verdict(exercise, Status.UNATTEMPTED)
    steps = 0
    for done, trial in enumerate(exercise.trials(function)):
        steps += trial.steps
        if trial.passed and steps > STEPS_FOR_ALL_CASES:
            slow = f"is too slow: its first {done + 1:,} cases took {STEPS_FOR_ALL_CASES:,} steps"
            trial = replace(trial, passed=False, error=Stopped(slow))
        if not trial.passed:
            return Verdict(exercise, Status.WRONG, trial, cases_passed=done, function=function)
    return Verdict(exercise, Status.SOLVED, function=function)


def judge_notebook(exercise: Exercise, cells: Sequence[str], lesson: Lesson) -> Verdict:
    """An exercise is solved if any of its answers passes. The lowest one is tried first."""
    found = reversed(definitions(exercise.name, cells))
    return best(exercise, (judge_definition(exercise, one, cells, lesson) for one in found))


def judge_definition(
    exercise: Exercise, definition: Statement, cells: Sequence[str], lesson: Lesson
) -> Verdict:
    body, starter = body_of(definition.node), lesson.starters.get(exercise.name)
    is_starter = starter is not None and body == body_of(starter.node)
    gaps = gaps_in(definition.node)
    if body in BLANK_BODIES or (is_starter and gaps):
        return Verdict(exercise, Status.UNATTEMPTED)

    def judged(answer: Answer) -> Verdict:
        known = _verdicts[exercise]
        return known.get(answer) or known.setdefault(
            answer, _judge_answer(exercise, answer, lesson)
        )

    verdict = best(exercise, map(judged, readings(exercise.name, definition, cells, lesson)))
    if verdict.status is Status.WRONG and is_starter:
        return replace(verdict, status=Status.UNATTEMPTED)  # It has a bug to find, and shows it.
    if verdict.status is Status.WRONG and gaps and starter and len(gaps_in(starter.node)) > 1:
        return replace(verdict, note=f"Line {gaps[0]} still has a `...` to fill in.")
    return replace(verdict)  # A copy, since a verdict remembers where it has been shown.


def best(exercise: Exercise, verdicts: Iterable[Verdict]) -> Verdict:
    """The first that is solved, or else the attempt that got furthest."""
    seen = []
    for verdict in verdicts:
        if verdict.status is Status.SOLVED:
            return verdict
        seen.append(verdict)
    nothing = Verdict(exercise, Status.UNATTEMPTED)
    return max(seen, key=lambda v: (v.status is Status.WRONG, v.cases_passed), default=nothing)


def _judge_answer(exercise: Exercise, answer: Answer, lesson: Lesson) -> Verdict:
    def refused(objection: str) -> Verdict:
        return Verdict(exercise, Status.WRONG, objection=objection, cases_passed=-1)

    if later := _course_version_used(exercise.name, answer, lesson):
        return refused(f"it calls the course's {later}. {_WRITE_IT}")
    built = call(functools.partial(_build, exercise.name, answer, lesson), ())
    if built.error is not None:
        return refused(error_text(built.error) + (f", at {built.line}" if built.line else ""))
    if not callable(built.value):
        return Verdict(exercise, Status.UNATTEMPTED)
    verdict = replace(judge(exercise, built.value), answer=answer)
    if verdict.status is not Status.SOLVED:
        return verdict

    watches = watch(exercise, built.value)
    if any(one.uses_reference for one in watches):
        return refused("it calls the checker's reference answers")
    verdict.sole_verb = sole_verb(watches)
    if version := lesson.course_version(exercise.name):
        allowed = _verbs_used_by(version, lesson, lesson.position_of(exercise.name))
        verbs = {verb for one in watches for verb in one.verbs - allowed | one.verbs_on_case}
        if verb := verdict.sole_verb or min(verbs, default=None):
            return refused(f"it leaves the work to geomlib's {verb}. {_WRITE_IT}")
    return verdict


def _build(name: str, answer: Answer, lesson: Lesson) -> Any:
    """Make the answer's function. The lesson's functions keep the lesson's own helpers."""
    given: dict[str, Any] = {"__name__": "__main__"}
    borrowed = answer.borrowed - {"check"}
    run(lesson.needed(borrowed, lesson.position_of(name)), given, "lesson")
    # A `check(...)` that has slipped into the function must not start another check.
    namespace = {"__name__": "__main__", "input": _no_input, "check": id, "display": print}
    stars = [statement for statement in answer.own if statement.meaning.endswith("import *")]
    run(stars, namespace, "cell")
    namespace |= {used: given[used] for used in borrowed & given.keys()}
    run([statement for statement in answer.own if statement not in stars], namespace, "cell")
    return namespace.get(name)


def _no_input(prompt: object = "") -> NoReturn:
    raise RuntimeError("an answer cannot use input(): check passes the values as its arguments")


def _course_version_used(name: str, answer: Answer, lesson: Lesson) -> str | None:
    """For a headline exercise: a function that it takes from the lesson's cells below it."""
    if (version := lesson.course_version(name)) is None:
        return None
    position = lesson.position_of(name)
    for used in sorted(answer.borrowed - lesson.starters.keys()):
        for index in lesson.definition(used, position):
            if index > position and lesson.statements[index].is_function:
                return used
    # The course's version is still the course's after a `print` has been put in it.
    elsewhere = (s for s in answer.own if s.cell != answer.definition.cell)
    return next((min(version.binds) for s in elsewhere if s.binds & version.binds), None)


def _verbs_used_by(version: Statement, lesson: Lesson, position: int) -> set[str]:
    """What the course's version imports, and the helpers that stand above the exercise."""
    given = {name for s in lesson.statements[:position] if s.is_function for name in s.binds}
    code = lesson.needed(version.binds | given, len(lesson.statements))
    used = {name for statement in code for name in statement.uses}
    return {name.rpartition(".")[2] for statement in code for name in statement.imports} & used
