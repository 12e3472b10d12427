"""The part of a cell that may run without the learner asking for it, as under Make live.

That is the lesson's own code, and whatever shows a verdict or a figure. The learner's other
statements may write files or never end, so they run only when the learner runs their cell.
"""

import ast
import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from IPython.core.inputtransformer2 import TransformerManager

from geomcourse.chapter import NOTEBOOKS, Chapter
from geomcourse.checker.answers import helper
from geomcourse.copies.notebook import code_cells, source
from geomcourse.statements import Statement, bound_by, statements

# The checker may have another name, such as my_check. `figure.picture()` only makes a picture.
_SHOWING_CALL = re.compile(r"\w*check\(\w+\)$|(\w+\.)*(explore|picture)\((?!\))")


@dataclass(frozen=True)
class Part:
    """`code` is empty if there is nothing to run. `left_out` holds the numbers of lines."""

    code: str
    left_out: list[int] = field(default_factory=list)


def part_to_run(chapter: str, cell_id: str, cell: str) -> Part:
    lesson = _lesson_cells(chapter)
    # In a chapter that is not installed, such as a lecturer's own, all the code is the author's.
    if not lesson or cell in lesson.values():
        return Part(cell)
    code, original = statements(cell), lesson.get(cell_id, "")
    if not original and not any(map(_shows_something, code)):
        return Part("")
    if code and code[0].node is None:
        return Part(cell if _has_syntax_error(cell) else "")  # Running it shows the error.

    kept = _with_helpers([one for one in code if _is_wanted(one, original)], cell)
    left_out = [one.line for one in code if one not in kept]
    return Part(_on_their_lines(kept), left_out) if left_out else Part(cell)


@functools.cache
def _lesson_cells(chapter: str) -> dict[str, str]:
    """The sources of an installed chapter's code cells, by their ids."""
    paths = [path for path in NOTEBOOKS.glob("*.ipynb") if path.stem == chapter]
    cells = [cell for path in paths for cell in code_cells(Chapter.read(path).notebook)]
    return {cell["id"]: source(cell) for cell in cells}


def _is_wanted(statement: Statement, original: str) -> bool:
    match statement.node:
        case ast.FunctionDef() | ast.ClassDef() | ast.Import() | ast.ImportFrom():
            return True
        case ast.Assign() if statement.binds & bound_by(original):
            return True  # The lesson's name, with a value of the learner's choosing.
    is_the_lessons = any(statement.meaning == other.meaning for other in statements(original))
    return is_the_lessons or _shows_something(statement)


def _shows_something(statement: Statement) -> bool:
    if not isinstance(statement.node, ast.Expr | ast.Assign):
        return False
    calls = (ast.unparse(node) for node in ast.walk(statement.node) if isinstance(node, ast.Call))
    return any(map(_SHOWING_CALL.match, calls))


def _with_helpers(wanted: Sequence[Statement], cell: str) -> list[Statement]:
    """These statements and those of the same cell that they rely on, in the cell's order."""
    found = list(wanted)
    for statement in found:  # It grows on the way.
        for name in statement.uses:
            found += [other for other in helper(name, cell) if other not in found]
    return [statement for statement in statements(cell) if statement in found]


def _on_their_lines(code: Sequence[Statement]) -> str:
    """Errors then give the lines' numbers in the cell. IPython would drop leading blank lines."""
    lines: list[str] = []
    for statement in code:
        lines += ["#"] * (statement.line - 1 - len(lines)) + statement.text.split("\n")
    return "\n".join(lines)


def _has_syntax_error(cell: str) -> bool:
    try:
        ast.parse(TransformerManager().transform_cell(cell))  # type: ignore[no-untyped-call]
    except (SyntaxError, ValueError):
        return True
    return False
