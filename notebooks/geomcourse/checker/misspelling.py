"""Notice a misspelt name: after `def`, so that `check` got an earlier function, or after a dot."""

import ast
import difflib
import linecache
from collections.abc import Collection
from types import FrameType

from geomcourse.checker.exercise import Exercise


def misspelling_warning(exercise: Exercise, caller: FrameType, known: Collection[str]) -> str:
    """The warning, or "". The `known` names are of functions that are meant to be there."""
    try:
        cell = ast.parse("".join(linecache.getlines(caller.f_code.co_filename)))
    except SyntaxError:
        return ""
    definitions = {node.name: node for node in cell.body if isinstance(node, ast.FunctionDef)}
    if exercise.name in definitions:
        return ""
    for name, definition in definitions.items():
        parameters = tuple(argument.arg for argument in definition.args.args)
        is_close = difflib.get_close_matches(name.lower(), [exercise.name], cutoff=0.8)
        if name not in known and (is_close or parameters == exercise.parameters):
            return (
                f"This cell defines {name}, not {exercise.name}. Is the name after def misspelt?\n"
                f"What follows is about the {exercise.name} that you ran earlier."
            )
    return ""


def intended_attribute(error: BaseException | None) -> str:
    """The attribute that an error narrowly missed, such as `center` for `centre`, or ""."""
    if not isinstance(error, AttributeError) or error.name is None:
        return ""
    public = [name for name in dir(type(error.obj)) if not name.startswith("_")]
    close = difflib.get_close_matches(error.name.lower(), set(public) - {error.name}, 1, cutoff=0.8)
    return close[0] if close else ""
