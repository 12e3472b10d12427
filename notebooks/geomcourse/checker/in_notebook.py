"""The verdict that one `check(...)` in a notebook shows."""

from dataclasses import replace

from geomcourse.checker.answers import Answer, definitions
from geomcourse.checker.exercise import Exercise
from geomcourse.checker.front_end import Text
from geomcourse.checker.judging import forget_verdicts, judge_definition
from geomcourse.checker.lesson import Lesson
from geomcourse.checker.misspelling import misspelt_definition
from geomcourse.checker.starters import BLANK_BODIES, body_of
from geomcourse.checker.verdict import Verdict
from geomcourse.statements import used_by
from geomcourse.status import Status


def judge_for_cell(exercise: Exercise, text: Text, line: int, lesson: Lesson) -> Verdict:
    """Judge the nearest definition above this line of the running cell, or else below it."""
    name, cells, cell = exercise.name, text.cells, text.cells[text.running]
    here = definitions(name, [cell])
    if not here:
        known = {*lesson.names, *(used for other in cells for used in used_by(other))}
        if slip := misspelt_definition(exercise, cell, known):
            objection = f"this cell defines {slip}, not {name}. Mend the name after def"
            return Verdict(exercise, Status.UNATTEMPTED, objection=objection)
    above = definitions(name, cells[: text.running]) + [one for one in here if one.line <= line]
    nearest_first = [*reversed(above), *here, *definitions(name, cells[text.running + 1 :])]
    # The starter may be left blank, with the answer in a cell of its own.
    written = [one for one in nearest_first if body_of(one.node) not in BLANK_BODIES]
    if not written:
        return Verdict(exercise, Status.UNATTEMPTED)
    forget_verdicts(exercise)
    verdict = judge_definition(exercise, written[0], cells, lesson)
    if verdict.status is Status.SOLVED and verdict.answer:
        return replace(verdict, note=_what_to_move(name, verdict.answer, text, lesson))
    return verdict


def _what_to_move(name: str, answer: Answer, text: Text, lesson: Lesson) -> str:
    """Run All, outside JupyterLab, finds only what stands above the cell that it is running."""
    position, sure = lesson.position_of(name), text.running if text.is_in_order else 0
    earlier = {other for other in lesson.starters if lesson.position_of(other) < position}
    safe = {*text.cells[:sure], text.cells[text.running]}
    used = {name, *(other for statement in answer.own for other in statement.uses)} - earlier
    names = {
        other
        for statement in answer.own
        if statement.cell not in safe
        for other in statement.binds & used or statement.imports
        if other not in earlier
    }
    if not names:
        return ""
    listed = ", ".join(sorted(names))
    if text.is_in_order:
        return f"You define {listed} further down. Move that above this cell, for Run All."
    return f"You define {listed} in another cell. Keep that above this one, for Run All."
