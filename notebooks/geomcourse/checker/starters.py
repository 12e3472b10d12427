"""Tell a starter that nobody has touched from an attempt."""

import ast
import inspect
import textwrap
from collections.abc import Callable

BLANK_BODIES = ("", "...", "pass")


def body_of(definition: ast.FunctionDef) -> str:
    """A function's code, without its docstring, comments and layout."""
    body = definition.body if ast.get_docstring(definition) is None else definition.body[1:]
    return "\n".join(map(ast.unparse, body))


def is_blank(function: Callable[..., object]) -> bool:
    """Whether a function has nothing in it yet."""
    try:
        definition = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    except (OSError, TypeError, SyntaxError):
        return False
    return isinstance(definition, ast.FunctionDef) and body_of(definition) in BLANK_BODIES
