"""The process that marks one notebook. It reads a job, and writes a line of JSON at each step.

A learner runs cells in any order, so an answer is judged where it is defined, wherever it is
checked, and after the last cell. It is solved if it passes at any of these places. A later
definition that is never checked does not undo the ✓ that the learner saw.
"""

import ast
import contextlib
import json
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from geomcourse.checker import Checker
from geomcourse.checker.exercise import Exercise
from geomcourse.checker.guarded_call import Function
from geomcourse.checker.starters import BLANK_BODIES, body_of
from geomcourse.checker.verdict import judge
from geomcourse.copies.code import checked_in, defined_in
from geomcourse.exercises import checker_for
from geomcourse.marking.job import SOLVED, UNATTEMPTED, WRONG, Job, Mark
from geomcourse.marking.session import Session, StepLost
from geomcourse.marking.shortcuts import mark_of_passing


@dataclass
class Answer:
    """The latest definition of an exercise's function. One that failed to run has no `function`."""

    function: Function | None
    place: str
    is_starter: bool = False
    mark: Mark | None = None
    judged_at: int | None = None

    @property
    def is_solved(self) -> bool:
        return self.mark is not None and self.mark.status == SOLVED


class Examiner:
    def __init__(self, job: Job, begin: Callable[[str], None]) -> None:
        self.job, self.begin = job, begin
        self.exercises = dict(checker_for(job["chapter"]).exercises) if job["chapter"] else {}
        self.names = {*self.exercises, *job["own_exercises"]}
        self.session = Session("notebook", begin)
        self.answers: dict[str, Answer] = {}
        self.last_checked: dict[str, Answer] = {}
        self.starters = set[tuple[str, str]]()
        for code in job["starters"]:
            with contextlib.suppress(SyntaxError):
                definitions = [n for n in ast.parse(code).body if isinstance(n, ast.FunctionDef)]
                self.starters |= {(n.name, body_of(n)) for n in definitions if not n.decorator_list}

    def load_checks(self, cells: list[str]) -> None:
        """Run the lecturer's copy of the notebook, and take the checks that it makes."""
        session, errors = Session("original", self.begin), list[str]()
        for cell in cells:
            with contextlib.suppress(SyntaxError):
                errors += filter(None, map(session.run, session.statements(cell)))
            self._collect_checks(session)
        if missing := ", ".join(sorted(self.names - self.exercises.keys())):
            cause = f" Its first error is {errors[0]}" if errors else ""
            raise LookupError(f"the notebook in --course makes no check for {missing}.{cause}")

    def marks(self) -> dict[str, Mark]:
        for cell, is_original in self.job["cells"]:
            self._run_cell(cell, is_original)
        for name in sorted(self.names):
            self._judge(name)
        seen_solved = {name: a for name, a in self.last_checked.items() if a.is_solved}
        marks = {name: answer.mark for name, answer in (self.answers | seen_solved).items()}
        return {name: marks.get(name) or Mark(UNATTEMPTED) for name in self.exercises}

    def _collect_checks(self, session: Session) -> None:
        for checker in session.namespace.values():
            if isinstance(checker, Checker):
                own = {n: e for n, e in checker.exercises.items() if n in self.job["own_exercises"]}
                self.exercises |= own

    def _run_cell(self, cell: str, is_original: bool) -> None:
        defined = [name for name in defined_in(cell) if name in self.names]
        try:
            statements = self.session.statements(cell)
        except SyntaxError as error:
            for name in defined:
                self._record_failure(name, f"SyntaxError: {error.msg} (line {error.lineno})")
            return
        for statement in statements:
            name = _bound_by(statement)
            # A lesson of an older release may have a function with a new exercise's name.
            if name in self.names and (not is_original or name in checked_in(cell)):
                self._define(name, statement, is_original)
            else:
                self.session.run(statement)
            for name in sorted(self.names.intersection(checked_in(ast.unparse(statement)))):
                last = self.answers.get(name)
                if not is_original and (last is None or last.function is not None):
                    self._adopt(name, statement)  # It may have been imported, for one.
                self._judge(name)
                if name in self.answers:
                    self.last_checked[name] = self.answers[name]
        for name in defined:
            self._judge(name)

    def _define(self, name: str, statement: ast.stmt, is_original: bool) -> None:
        body = body_of(statement) if isinstance(statement, ast.FunctionDef) else None
        is_starter = is_original or body in BLANK_BODIES or (name, body) in self.starters
        if is_starter and name in self.answers and not self.answers[name].is_starter:
            return  # The answer is in a cell above the starter.
        if error := self.session.run(statement):
            if body is not None or name not in self.answers:
                self._record_failure(name, error)
        elif not _is_reference(statement):
            self._adopt(name, statement, is_starter)

    def _adopt(self, name: str, statement: ast.stmt, is_starter: bool = False) -> None:
        """Take what the name now stands for as the answer, if that is a new function."""
        function, last = self.session.namespace.get(name), self.answers.get(name)
        if callable(function) and (last is None or last.function is not function):
            self.answers[name] = Answer(function, self.session.place_of(statement), is_starter)

    def _record_failure(self, name: str, reason: str) -> None:
        """A definition that cannot be run takes away no mark that was won."""
        last = self.answers.get(name)
        if not (last and last.is_solved):
            self.answers[name] = Answer(None, "", mark=Mark(WRONG, reason))

    def _judge(self, name: str) -> None:
        if self.job["original"] is None:
            self._collect_checks(self.session)
        answer, exercise = self.answers.get(name), self.exercises.get(name)
        if not (answer and answer.function and exercise):
            return
        if answer.is_solved or answer.judged_at == self.session.steps_run:
            return
        answer.judged_at = self.session.steps_run
        try:
            self.begin(f"judging {name} from {answer.place}")
            mark = self._mark(exercise, answer.function)
        except StepLost as lost:
            mark = Mark(WRONG, str(lost))
        if answer.is_starter and mark.status != SOLVED:
            mark = Mark(UNATTEMPTED)
        # The first reason is the one that the learner saw, unless a helper was still to come.
        if mark.status == SOLVED or answer.mark is None or "NameError" in answer.mark.reason:
            answer.mark = mark

    def _mark(self, exercise: Exercise, function: Function) -> Mark:
        verdict = judge(exercise, function)
        if verdict.status != SOLVED:
            return Mark(verdict.status, verdict.reason if verdict.failure else "")
        return mark_of_passing(exercise, function, lambda: self._solution(exercise.name))

    def _solution(self, name: str) -> Function | None:
        namespace = {**self.session.namespace, name: None}
        for code in self.job["solutions"]:
            if name in defined_in(code):
                with contextlib.suppress(Exception):
                    exec(code, namespace)
        solution: Function | None = namespace[name]
        return solution


def _bound_by(statement: ast.stmt) -> str:
    match statement:
        case ast.FunctionDef(name) | ast.Assign([ast.Name(name)]):
            return name
    return ""


def _is_reference(statement: ast.stmt) -> bool:
    return any(".exercise(" in ast.unparse(d) for d in getattr(statement, "decorator_list", ()))


def main() -> None:
    job: Job = json.load(sys.stdin)
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.stdout = open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: SIM115
    sys.path += job["module_folders"]

    def reply(**message: Any) -> None:
        print(json.dumps(message), file=replies, flush=True)

    def begin(step: str) -> None:
        if step in job["lost_steps"]:
            raise StepLost(job["lost_steps"][step])
        reply(step=step)

    try:
        examiner = Examiner(job, begin)
        if job["original"] is not None:
            examiner.load_checks(job["original"])
        reply(marks=examiner.marks())
    except Exception as error:  # From a lecturer's cases or reference, and not from an answer.
        reply(failure=f"{type(error).__name__}: {error}")


if __name__ == "__main__":
    main()
