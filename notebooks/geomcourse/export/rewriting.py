"""Pieces of the module's text: a statement with its comment, and the imports."""

import ast
import itertools
import re
from collections import defaultdict
from collections.abc import Iterable

from geomcourse.statements import Statement


def with_comment(statement: Statement) -> str:
    """A statement's text, with the comments right above it and at the end of its body."""
    lines = statement.cell.split("\n")
    end = statement.node.end_lineno if statement.node else len(lines)
    above = itertools.takewhile(re.compile("#").match, reversed(lines[: statement.line - 1]))
    below = itertools.takewhile(re.compile(r"\s+#").match, lines[end:])
    return "\n".join([*reversed(list(above)), statement.text, *below])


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
