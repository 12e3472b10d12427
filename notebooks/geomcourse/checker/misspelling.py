"""Notice a slip of the keys: a name after `def` or after a dot, or an indented `check`."""

import ast
import difflib
from collections.abc import Collection

from geomcourse.checker.exercise import Exercise
from geomcourse.statements import checked_in, statements


def misspelt_definition(exercise: Exercise, cell: str, known: Collection[str]) -> str | None:
    """A function that seems meant as the answer. Those that are `known` have another purpose."""
    for statement in statements(cell):
        if isinstance(node := statement.node, ast.FunctionDef) and node.name not in known:
            is_close = difflib.get_close_matches(node.name.lower(), [exercise.name], cutoff=0.8)
            if (
                is_close
                or tuple(argument.arg for argument in node.args.args) == exercise.parameters
            ):
                return node.name
    return None


def indented_checks(cell: str) -> set[str]:
    """The functions that have their only `check` inside them, where it does not run."""
    code = statements(cell)
    inside = {name for s in code if s.is_function for name in s.binds & {*checked_in(s.meaning)}}
    return inside - {name for s in code if not s.is_function for name in checked_in(s.meaning)}


def intended_attribute(error: BaseException | None) -> str:
    """The attribute that an error narrowly missed, such as `center` for `centre`, or ""."""
    if not isinstance(error, AttributeError) or error.name is None:
        return ""
    public = [name for name in dir(type(error.obj)) if not name.startswith("_")]
    close = difflib.get_close_matches(error.name.lower(), set(public) - {error.name}, 1, cutoff=0.8)
    return close[0] if close else ""
