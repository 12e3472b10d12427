"""Rename variables and functions in a piece of code, and keep its comments and layout."""

import ast
import re
from collections.abc import Iterator, Mapping

from geomcourse.statements import without_magics


def renamed(code: str, names: Mapping[str, str]) -> str:
    """The code with these global names changed. Code with a syntax error stays as it is."""
    for python in (code, without_magics(code)):
        try:
            tree = ast.parse(python)
        except (SyntaxError, ValueError):
            continue
        lines = [line.encode() for line in code.split("\n")]  # The tree counts columns in bytes.
        changes = {name: new for name, new in names.items() if name != new}
        for row, end, old, new in sorted(_edits(tree, changes, lines), reverse=True):
            before, after = lines[row - 1][:end], lines[row - 1][end:]
            if before.endswith(old.encode()):
                lines[row - 1] = before.removesuffix(old.encode()) + new.encode() + after
        return b"\n".join(lines).decode()
    return code


def _edits(
    node: ast.AST, names: Mapping[str, str], lines: list[bytes]
) -> Iterator[tuple[int, int, str, str]]:
    """For each place: its line, the column where it ends, the text there and the new text."""
    match node:
        case ast.Name(name) if name in names:
            yield node.lineno, node.end_col_offset or 0, name, names[name]
        case ast.FunctionDef(name) | ast.ClassDef(name) if name in names:
            heading = re.match(rb"\s*\w+\s+[^\s(:\[]+", lines[node.lineno - 1])
            yield node.lineno, heading.end() if heading else 0, name, names[name]
        case ast.alias(name, asname) if (asname or name) in names:
            new = names[asname or name]
            yield (
                node.lineno,
                node.end_col_offset or 0,
                asname or "",
                new if asname else f" as {new}",
            )
        case ast.Global(listed) if len(listed) == 1 and listed[0] in names:
            yield node.lineno, node.end_col_offset or 0, listed[0], names[listed[0]]
    body, inner = list[ast.AST](), names
    if isinstance(node, ast.FunctionDef | ast.Lambda | ast.ClassDef):
        body += node.body if isinstance(node.body, list) else [node.body]
        local = _locals_of([*body, *([] if isinstance(node, ast.ClassDef) else [node.args])])
        inner = {name: new for name, new in names.items() if name not in local}
    for child in ast.iter_child_nodes(node):
        yield from _edits(child, inner if child in body else names, lines)


def _locals_of(scope: list[ast.AST]) -> set[str]:
    names, declared, nodes = set(), set(), list(scope)
    while nodes:
        match node := nodes.pop():
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.arg(name):
                names.add(name)
            case ast.Name(name, ast.Store()):
                names.add(name)
            case ast.Global(listed):
                declared.update(listed)
            case ast.Lambda() | ast.comprehension():
                pass  # Its variables are its own.
            case _:
                nodes += ast.iter_child_nodes(node)
    return names - declared
