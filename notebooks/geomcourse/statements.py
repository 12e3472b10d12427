"""What a cell's code defines, uses and imports. The code is read, and never run."""

import ast
import functools
import re
import symtable
import warnings
from collections.abc import Iterator
from typing import NamedTuple


class Statement(NamedTuple):
    """A statement at the left edge of a cell. It has no `node` if the cell has a syntax error."""

    text: str
    binds: frozenset[str]
    uses: frozenset[str]
    changes: frozenset[str] = frozenset()  # In place, as `points.append(p)` does.
    imports: tuple[str, ...] = ()  # Dotted names, such as "geomlib.Point".
    node: ast.stmt | None = None
    meaning: str = ""  # The text without its comments and layout.
    cell: str = ""
    line: int = 1

    @property
    def is_function(self) -> bool:
        return isinstance(self.node, ast.FunctionDef)


@functools.lru_cache(maxsize=4096)
def statements(cell: str) -> tuple[Statement, ...]:
    """The top-level statements. Code with a syntax error counts as one, read roughly."""
    for code in (cell, without_magics(cell)):
        try:
            with warnings.catch_warnings(action="ignore"):
                return tuple(_statement(node, code, cell) for node in ast.parse(code).body)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
    defined = frozenset(defined_in(code))
    used = frozenset(re.findall(r"\w+(?=\()", code)) - defined
    return (Statement(code, defined, used, meaning=code, cell=cell),)


def bound_by(code: str) -> set[str]:
    return {name for statement in statements(code) for name in statement.binds}


def used_by(code: str) -> set[str]:
    return {name for statement in statements(code) for name in statement.uses}


def checked_in(code: str) -> list[str]:
    """The names that the code passes to `check`, or to a second checker such as `my_check`."""
    code = re.sub(r"(?m)^\s*#.*", "", code)
    return re.findall(r"(?<!def )\b\w*check\w*\(\s*(\w+)\s*\)", code)


def defined_in(code: str) -> list[str]:
    """The functions that the code defines, even if it has a syntax error."""
    return re.findall(r"(?m)^def +(\w+)", code)


def without_magics(code: str) -> str:
    """Plain Python, with each word that it keeps where it was."""
    code = re.sub(r"(?m)^( *)(%time(?:it)? +)", lambda m: m[1] + "pass;".ljust(len(m[2])), code)
    return re.sub(r"(?m)^( *)([%!][%\w.].*|\??[\w.]+\?+|\?+[\w.]+)$", r"\1pass", code)


def _statement(node: ast.stmt, code: str, cell: str) -> Statement:
    first = min(part.lineno for part in [node, *getattr(node, "decorator_list", ())])
    lines = code.split("\n")[first - 1 : node.end_lineno]
    rest = lines[-1].encode()[node.end_col_offset :].strip()
    has_own_lines = node.col_offset == 0 and rest[:1] in (b"", b"#")
    meaning = ast.unparse(node)
    table = symtable.symtable(meaning, "cell", "exec")
    names = {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}
    changes = frozenset(_changed_in_place(node))
    return Statement(
        text="\n".join(lines) if has_own_lines else meaning,
        binds=frozenset(names - _comprehension_names(node)),
        uses=changes | _globals_used(table),
        changes=changes,
        imports=_imports(node),
        node=node,
        meaning=meaning,
        cell=cell,
        line=first,
    )


def _comprehension_names(statement: ast.stmt) -> set[str]:
    """Names that only a comprehension sets. From Python 3.12, symtable lists them as the cell's."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return set()
    nodes = list(ast.walk(statement))
    inner = {
        n for loop in nodes if isinstance(loop, ast.comprehension) for n in ast.walk(loop.target)
    }
    stored = [n for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    return {n.id for n in stored if n in inner} - {n.id for n in stored if n not in inner}


def _changed_in_place(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.FunctionDef() | ast.ClassDef():
            return
        case (
            ast.AugAssign(target=ast.Name(name))
            | ast.Subscript(value=ast.Name(name), ctx=ast.Store())
            | ast.Attribute(value=ast.Name(name), ctx=ast.Store())
            | ast.Expr(ast.Call(func=ast.Attribute(value=ast.Name(name))))
        ):
            yield name
    for child in ast.iter_child_nodes(node):
        yield from _changed_in_place(child)


def _globals_used(table: symtable.SymbolTable) -> set[str]:
    names = {s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced()}
    return names.union(*map(_globals_used, table.get_children()))


def _imports(statement: ast.stmt) -> tuple[str, ...]:
    names = []
    for node in ast.walk(statement):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names += [f"{node.module}.{alias.name}" for alias in node.names]
    return tuple(names)
