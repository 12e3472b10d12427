"""Pieces of the module's text: a statement with its comment, and the imports."""

import ast
import itertools
from collections import defaultdict
from collections.abc import Iterable

from geomcourse.statements import Statement


def with_comment(statement: Statement) -> str:
    """A statement's text, with the comment that stands right above it."""
    above = reversed(statement.cell.split("\n")[: statement.line - 1])
    comment = list(itertools.takewhile(lambda line: line.startswith("#"), above))
    return "\n".join([*reversed(comment), statement.text])


def without_docstring(code: str) -> str:
    """What the code does, whatever its docstring, comments and layout."""
    tree = ast.parse(code)
    for node in tree.body:
        if isinstance(node, ast.FunctionDef) and ast.get_docstring(node) is not None:
            del node.body[0]
    return ast.dump(tree)


def import_lines(imports: Iterable[tuple[str, str, str]]) -> list[str]:
    """Each import is a module to take it from or "", what it is, and what to call it."""
    by_module = defaultdict(list)
    for module, what, name in sorted(imports):
        by_module[module].append(what if name == what.partition(".")[0] else f"{what} as {name}")
    plain = [f"import {what}" for what in by_module.pop("", [])]
    return plain + [f"from {module} import {', '.join(what)}" for module, what in by_module.items()]
