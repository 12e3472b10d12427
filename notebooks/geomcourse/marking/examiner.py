"""The process that marks one notebook. It reads a job, and writes a line of JSON at each step."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any

from geomcourse.checker import Checker
from geomcourse.checker.answers import definitions
from geomcourse.checker.descriptions import error_text
from geomcourse.checker.exercise import Exercise
from geomcourse.checker.judging import best, judge_definition, judge_notebook
from geomcourse.checker.lesson import HEADLINE, Lesson, lesson_of, run
from geomcourse.checker.starters import body_of
from geomcourse.checker.verdict import Verdict
from geomcourse.exercises import checker_for
from geomcourse.marking.job import FLAGGED, SOLVED, WRONG, Job, Mark

Begin = Callable[[str], None]


def marks(job: Job, begin: Begin) -> dict[str, Mark]:
    """`begin(step)` is told of each step, so that one which ends Python can be left out later."""
    found = {}
    for exercise, lesson in _exercises(job, begin):
        verdict = best(exercise, _verdicts(exercise, lesson, job, begin))
        found[exercise.name] = Mark(verdict.status, _reason(verdict, lesson, job))
    return found


def _exercises(job: Job, begin: Begin) -> Iterator[tuple[Exercise, Lesson]]:
    if chapter := job["chapter"]:
        yield from ((one, lesson_of(chapter)) for one in checker_for(chapter).exercises.values())
    if names := job["own_exercises"]:
        begin("loading the checks")
        own, errors = _checks_made_by(Lesson(job["original"] or job["cells"]))
        if job["original"] and (missing := ", ".join(sorted(set(names) - own.keys()))):
            cause = f" Its first error is {errors[0]}" if errors else ""
            raise LookupError(f"the notebook in --course makes no check for {missing}.{cause}")
        lesson = Lesson(job["original"]) if job["original"] else lesson_of(chapter)
        yield from ((own[name], lesson) for name in names if name in own)


def _checks_made_by(notebook: Lesson) -> tuple[dict[str, Exercise], list[str]]:
    """Run the statements that import a checker or add an exercise to one, and what they need."""
    wanted = set()
    for index, statement in enumerate(notebook.statements):
        if ".exercise(" in statement.meaning or any("check" in name for name in statement.binds):
            wanted |= {statement, *notebook.needed(statement.uses, index)}
    namespace: dict[str, Any] = {"__name__": "__main__"}
    exercises, errors = dict[str, Exercise](), list[str]()
    for statement in filter(wanted.__contains__, notebook.statements):
        try:
            run([statement], namespace, "cell")
        except Exception as error:
            errors.append(error_text(error))
        for checker in (value for value in namespace.values() if isinstance(value, Checker)):
            exercises |= checker.exercises
    return exercises, errors


def _verdicts(exercise: Exercise, lesson: Lesson, job: Job, begin: Begin) -> Iterator[Verdict]:
    for number, definition in enumerate(reversed(definitions(exercise.name, job["worked_cells"]))):
        step = f"answer {number} to {exercise.name}"
        if step in job["lost_steps"]:
            yield Verdict(exercise, WRONG, objection=job["lost_steps"][step])
        else:
            begin(step)
            yield judge_definition(exercise, definition, job["cells"], lesson)


def _reason(verdict: Verdict, lesson: Lesson, job: Job) -> str:
    if verdict.status != SOLVED or verdict.answer is None:
        return verdict.reason if verdict.status == WRONG else ""
    name = verdict.exercise.name.removeprefix(HEADLINE)
    version = lesson.course_version(verdict.exercise.name)
    body = str(body_of(verdict.answer.definition.node)).replace(verdict.exercise.name, name)
    if version and body == body_of(version.node):
        return f"{FLAGGED}it is a copy of the course's {name}, line for line"
    # Some exercises ask for just that call, as their worked solution shows.
    if (
        verdict.sole_verb
        and not judge_notebook(verdict.exercise, job["solutions"], lesson).sole_verb
    ):
        return f"{FLAGGED}it only calls the library's {verdict.sole_verb}"
    return ""


def main() -> None:
    job: Job = json.load(sys.stdin)
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.stdout = open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: SIM115
    sys.path += job["module_folders"]

    def reply(**message: Any) -> None:
        print(json.dumps(message), file=replies, flush=True)

    try:
        reply(marks=marks(job, lambda step: reply(step=step, pid=os.getpid())))
    except Exception as error:  # From a lecturer's cases or reference, and not from an answer.
        reply(failure=error_text(error))


if __name__ == "__main__":
    main()
