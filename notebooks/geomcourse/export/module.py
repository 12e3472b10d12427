"""Choose which of a learner's answers go into their module, and say why the others do not."""

from collections.abc import Iterable
from dataclasses import dataclass

from geomcourse.checker.answers import Answer
from geomcourse.checker.descriptions import error_text
from geomcourse.checker.exercise import Exercise
from geomcourse.checker.judging import best, judge_notebook
from geomcourse.copies.imports import with_new_imports
from geomcourse.copies.notebook import Notebook, code_cells, source
from geomcourse.copies.recognition import origin
from geomcourse.exercises import checker_for
from geomcourse.export.layout import Part, module_text, parts
from geomcourse.export.linker import CannotStandAlone
from geomcourse.export.trial import fault_in, load
from geomcourse.status import Status


@dataclass(frozen=True)
class Module:
    text: str
    summary: list[str]


def build(notebooks: Iterable[Notebook]) -> Module:
    """The module of the learner whose chapters these are. With none, the course's own."""
    copies: dict[str, list[list[str]]] = {}
    for notebook in notebooks:
        if record := origin(notebook):
            cells = [with_new_imports(source(cell)) for cell in code_cells(notebook)]
            copies.setdefault(record.chapter, []).append(cells)

    answers: dict[str, Answer] = {}
    reasons: dict[str, str] = {}
    for part in (part for part in parts() if part.chapter in copies):
        exercise = _exercise_of(part)
        tries = (judge_notebook(exercise, cells, part.lesson) for cells in copies[part.chapter])
        verdict = best(exercise, tries)
        if verdict.status is Status.WRONG:
            reasons[part.chapter] = f"{part.exercise} does not pass yet"
        elif verdict.status is Status.SOLVED and verdict.answer:
            # One at a time, so that an answer is tried with those that it builds on.
            if fault := _fault(part, answers | {part.chapter: verdict.answer}):
                reasons[part.chapter] = f"{part.exercise} passes, but cannot stand alone: {fault}"
            else:
                answers[part.chapter] = verdict.answer
    return Module(module_text(answers), _summary(answers, reasons))


def _fault(part: Part, answers: dict[str, Answer]) -> str | None:
    try:
        module = load(module_text(answers))
    except CannotStandAlone as cause:
        return str(cause)
    except Exception as error:
        return f"loading the file raised {error_text(error)}"
    return fault_in(module, part.algorithm, _exercise_of(part))


def _exercise_of(part: Part) -> Exercise:
    return checker_for(part.chapter).exercises[part.exercise]


def _summary(answers: dict[str, Answer], reasons: dict[str, str]) -> list[str]:
    width, lines = max(len(part.algorithm) for part in parts()), []
    for part in parts():
        whose = "yours" if part.chapter in answers else "the course's"
        reason = f": {reasons[part.chapter]}" if part.chapter in reasons else ""
        lines.append(f"{part.chapter[:2]}  {part.algorithm.ljust(width)}  {whose}{reason}")
    verb = "is" if len(answers) == 1 else "are"
    return [*lines, f"{len(answers)} of the {len(parts())} algorithms {verb} yours."]
