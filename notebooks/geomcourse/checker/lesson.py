"""A chapter's code as it was handed out, which gives an answer every name that is not its own."""

import ast
import functools
from collections.abc import Iterable
from typing import Any

from geomcourse.chapter import NOTEBOOKS, Chapter, parse_cell
from geomcourse.copies.notebook import digest
from geomcourse.statements import Statement, checked_in, statements

HEADLINE = "my_"


class Lesson:
    """A position is an index into `statements`, and sees what the statements above it define."""

    def __init__(self, cells: Iterable[str] = ()) -> None:
        self.statements = [statement for cell in cells for statement in statements(cell)]
        self.names = {name for statement in self.statements for name in statement.binds}
        self.meanings = {statement.meaning for statement in self.statements}
        self.starters = {
            name: statement
            for statement in self.statements
            for name in statement.binds & set(checked_in(statement.cell))
        }

    def position_of(self, exercise: str) -> int:
        starter = self.starters.get(exercise)
        return self.statements.index(starter) if starter else len(self.statements)

    def course_version(self, exercise: str) -> Statement | None:
        """For the headline exercise `my_NAME`, the course's own definition of NAME."""
        name = exercise.removeprefix(HEADLINE)
        if name == exercise or exercise not in self.starters:
            return None
        return next(
            (s for s in reversed(self.statements) if s.is_function and name in s.binds), None
        )

    def definition(self, name: str, position: int) -> list[int]:
        """The statements that give a name its value: those above, or else the first one below."""
        found: list[int] = []
        for index in reversed(range(position)):
            statement = self.statements[index]
            if name in statement.binds and statement.imports:
                return [index]  # A call such as `scenes.show()` does not change its module.
            if name in statement.binds | statement.changes:
                found.append(index)
                if statement.is_function or name not in statement.uses:
                    return found
        below = range(position, len(self.statements))
        return found or [index for index in below if name in self.statements[index].binds][:1]

    def needed(self, names: Iterable[str], position: int) -> list[Statement]:
        """The statements that define these names and all that they use, in the lesson's order."""
        chosen: set[int] = set()
        wanted = [(name, position) for name in names]
        while wanted:
            for index in set(self.definition(*wanted.pop())) - chosen:
                chosen.add(index)
                statement = self.statements[index]
                # A function looks its names up when it is called, and anything else at once.
                when = max(position, index) if statement.is_function else index
                wanted += [(name, when) for name in statement.uses]
        return [self.statements[index] for index in sorted(chosen)]


@functools.cache
def lesson_of(chapter: str | None) -> Lesson:
    """The lesson of an installed chapter, such as "01_ccw". With None, an empty one."""
    cells = Chapter.read(NOTEBOOKS / f"{chapter}.ipynb").cells if chapter else []
    return Lesson(cell.source for cell in cells if cell.kind == "code")


def run(code: Iterable[Statement], namespace: dict[str, Any], label: str) -> None:
    """Run statements so that an error quotes their lines, numbered as in their cells."""
    for statement in code:
        filename = f"<{label} {digest(statement.cell + statement.text)}>"
        module: ast.Module = parse_cell("\n" * (statement.line - 1) + statement.text, filename)
        exec(compile(module, filename, "exec"), namespace)
