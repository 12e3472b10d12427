"""Tell a starter that nobody has touched from an attempt."""

import ast
import inspect
import textwrap
from collections.abc import Callable

BLANK_BODIES = ("", "...", "pass")


def body_of(definition: ast.AST | None) -> str | None:
    """A function's code, without its docstring, comments and layout. None for any other node."""
    if not isinstance(definition, ast.FunctionDef):
        return None
    body = definition.body if ast.get_docstring(definition) is None else definition.body[1:]
    return "\n".join(map(ast.unparse, body))


def gaps_in(definition: ast.AST | None) -> list[int]:
    """The lines that still have a `...` to fill in."""
    nodes = list(ast.walk(definition)) if definition else []
    indices = {n for node in nodes if isinstance(node, ast.Subscript) for n in ast.walk(node.slice)}
    dots = (n for n in nodes if isinstance(n, ast.Constant) and n.value is ... and n not in indices)
    return sorted(node.lineno for node in dots)


def is_blank(function: Callable[..., object]) -> bool:
    """Whether a function has nothing in it yet."""
    try:
        definition = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    except (OSError, TypeError, SyntaxError):
        return False
    return body_of(definition) in BLANK_BODIES
