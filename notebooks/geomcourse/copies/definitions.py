"""Keeps a learner's code running when what it uses is no longer defined above it."""

import ast
from collections.abc import Sequence, Set
from typing import NamedTuple

from geomcourse.copies.imports import lost_imports
from geomcourse.copies.notebook import Cell, is_code, new_cell, source
from geomcourse.statements import Statement, bound_by, statements

_HEADING = "# Kept from your earlier copy of this chapter, because your next cell uses it."


class Placed(NamedTuple):
    """A cell of the merged chapter. `was` is its index in the learner's copy, if it is theirs."""

    cell: Cell
    was: int | None = None

    @property
    def is_carried(self) -> bool:
        return self.was is not None


def with_definitions(placed: list[Placed], old: list[Cell], unsolved: Set[str]) -> list[Placed]:
    """Puts before each of the learner's cells the old definitions that it needs and now lacks.

    `unsolved` names the new exercises, whose starters define nothing that can be used.
    """
    earlier = [
        (index, statement)
        for index, cell in enumerate(old)
        if is_code(cell)
        for statement in statements(source(cell))
    ]
    everywhere = {name for p in placed if is_code(p.cell) for name in bound_by(source(p.cell))}
    result, bound = [], set[str]()
    for item in placed:
        code = source(item.cell) if is_code(item.cell) else ""
        if item.was is not None and code:
            above = [statement for index, statement in earlier if index < item.was]
            # A function may use what the lesson used to define further down.
            known = _provided(above) | everywhere
            below = [s for index, s in earlier if index > item.was and s.binds - known]
            above = [*(s for s in below if s.is_function or s.imports), *above]
            if needed := _needed(statements(code), above, bound):
                result.append(Placed(_kept_cell(needed), item.was))
                bound |= _provided(needed)
            bound |= _provided(statements(code))
        else:
            defined = bound_by(code)
            bound = (bound | defined) - (defined & unsolved)
        result.append(item)
    return result


def _kept_cell(kept: list[Statement]) -> Cell:
    code = "\n\n".join(statement.text for statement in kept)
    gone = [f"# {name} has gone. CHANGELOG.md says what to use." for name in lost_imports(code)]
    return new_cell("code", "\n".join([_HEADING, *gone, code]))


def _needed(code: Sequence[Statement], above: list[Statement], bound: set[str]) -> list[Statement]:
    """Those of the statements above that define what the code uses, directly or not."""
    wanted = set[str]()
    for index, statement in enumerate(code):
        # In `xs = xs[:3]`, the name needs a value already. A function or a loop can set its own.
        is_at_once = isinstance(statement.node, ast.Assign | ast.AugAssign)
        wanted |= statement.uses - bound - _provided(code[:index] if is_at_once else code)
    chosen: set[int] = set()
    settled = set(bound)
    while wanted:
        name = wanted.pop()
        settled.add(name)
        for index in reversed(range(len(above))):
            statement = above[index]
            if name in statement.binds | statement.changes:
                chosen.add(index)
                wanted |= statement.uses - settled
                if name not in statement.uses or statement.text.startswith("def "):
                    break
    chosen |= {index for index, statement in enumerate(above) if _stars(statement) - bound}
    return [above[index] for index in sorted(chosen)]


def _provided(code: Sequence[Statement]) -> set[str]:
    return {name for statement in code for name in statement.binds | _stars(statement)}


def _stars(statement: Statement) -> set[str]:
    """Imports such as "math.*", which any cell below may depend on."""
    return {name for name in statement.imports if name.endswith("*")}
