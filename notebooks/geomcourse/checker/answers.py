"""Read a learner's answers from the text of their notebook.

An answer is a definition of the exercise's function, with the learner's own helpers and imports
that it reaches, wherever they stand. Every other name is the lesson's, as it was handed out. So
an answer means the same whichever cells have run, and in whichever order.
"""

import ast
import builtins
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from geomcourse.checker.lesson import Lesson
from geomcourse.statements import Statement, statements

MOST_READINGS = 16

# For each name, the cell of the learner's that defines it. None means the lesson, or Python.
Homes = dict[str, str | None]


@dataclass(frozen=True)
class Answer:
    """`own` holds the definition and its helpers, in an order in which they can be run."""

    definition: Statement
    own: tuple[Statement, ...]
    borrowed: frozenset[str]


def definitions(name: str, cells: Sequence[str]) -> list[Statement]:
    """Each statement that makes a function of this name, from the top of the notebook down."""
    found = (s for cell in cells for s in statements(cell) if name in s.binds)
    return [statement for statement in found if _makes_a_function(statement)]


def readings(
    name: str, definition: Statement, cells: Sequence[str], lesson: Lesson
) -> Iterator[Answer]:
    """The answers that a definition can stand for: several, if two cells define one helper."""

    def choices(wanted: list[tuple[str, str]], homes: Homes) -> Iterator[Homes]:
        wanted = [(used, cell) for used, cell in wanted if used not in homes and used != name]
        if not wanted:
            yield homes
            return
        used, cell = wanted[0]
        for home in _possible_homes(used, cell, cells, lesson):
            more = uses_of(helper(used, home)) if home else []
            yield from choices(wanted + more, homes | {used: home})

    for homes in itertools.islice(choices(uses_of([definition]), {}), MOST_READINGS):
        borrowed = frozenset(used for used, home in homes.items() if home is None)
        own = _in_running_order(definition, homes)
        if borrowed - lesson.names - vars(builtins).keys():
            own = [*_star_imports(cells), *own]
        yield Answer(definition, tuple(own), borrowed)


def uses_of(code: Sequence[Statement]) -> list[tuple[str, str]]:
    return [(used, statement.cell) for statement in code for used in sorted(statement.uses)]


def helper(name: str, cell: str) -> list[Statement]:
    """The statements by which a cell defines a name. A loop's variable is no definition."""
    code = statements(cell)
    binding = [s for s in code if name in s.binds and not _is_scratch(s)]
    if not binding or binding[-1].imports:
        return binding[-1:]
    return [s for s in code if s in binding or name in s.changes]


def _possible_homes(name: str, user: str, cells: Sequence[str], lesson: Lesson) -> list[str | None]:
    """A cell's own definition hides the others. Otherwise the lesson's is tried first."""
    if helper(name, user):
        return [user]
    own: list[str | None] = [
        cell
        for cell in dict.fromkeys(cells)
        if any(statement.meaning not in lesson.meanings for statement in helper(name, cell))
    ]
    is_given = name in lesson.names - lesson.starters.keys() or hasattr(builtins, name)
    return [None, *own] if is_given or not own else own


def _in_running_order(definition: Statement, homes: Homes) -> list[Statement]:
    """A cell's statements keep their order, and follow those of the cells that they use."""
    needed = {definition, *(s for name, home in homes.items() if home for s in helper(name, home))}
    ordered: list[Statement] = []
    seen: set[str | None] = {None}

    def add(cell: str) -> None:
        seen.add(cell)
        code = [statement for statement in statements(cell) if statement in needed]
        for used, _ in uses_of(code):
            if (home := homes.get(used)) and home not in seen:
                add(home)
        ordered.extend(code)

    add(definition.cell)
    return ordered


def _star_imports(cells: Sequence[str]) -> list[Statement]:
    return [s for cell in cells for s in statements(cell) if s.meaning.endswith("import *")]


def _is_scratch(statement: Statement) -> bool:
    return isinstance(statement.node, ast.For | ast.While | ast.With | ast.Expr)


def _makes_a_function(statement: Statement) -> bool:
    match statement.node:
        case ast.FunctionDef(decorator_list=decorators):  # A lecturer's reference is no answer.
            return not any(".exercise(" in ast.unparse(line) for line in decorators)
        case (
            None | ast.ImportFrom() | ast.Assign(value=ast.Lambda() | ast.Name() | ast.Attribute())
        ):
            return True
    return False
