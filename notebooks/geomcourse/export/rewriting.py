"""Small changes to a piece of code, which keep its comments and layout."""

import ast
import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from geomcourse.statements import Statement


def renamed(code: str, names: Mapping[str, str]) -> str:
    """The code with these variables and functions under their new names."""
    lines = [line.encode() for line in code.split("\n")]  # The tree counts columns in bytes.
    for row, column, name in sorted(_names_in(ast.parse(code), lines), reverse=True):
        line, old = lines[row], name.encode()
        if name in names and line.startswith(old, column):
            lines[row] = line[:column] + names[name].encode() + line[column + len(old) :]
    return b"\n".join(lines).decode()


def _names_in(tree: ast.AST, lines: list[bytes]) -> Iterator[tuple[int, int, str]]:
    for node in ast.walk(tree):
        match node:
            case ast.Name(name) | ast.arg(name):
                yield node.lineno - 1, node.col_offset, name
            case ast.FunctionDef(name) | ast.ClassDef(name):
                keyword = re.match(rb"\s*\w+\s+", lines[node.lineno - 1])
                yield node.lineno - 1, keyword.end() if keyword else 0, name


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
