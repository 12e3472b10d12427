"""What a cell's code defines, uses and imports. The code is read, and never run."""

import ast
import importlib
import re
import symtable
import sys
import warnings
from collections.abc import Iterator
from typing import NamedTuple

_OUR_PACKAGES = ("geomlib", "geomcourse", "course")


class Statement(NamedTuple):
    text: str
    binds: frozenset[str]
    uses: frozenset[str]
    changes: frozenset[str] = frozenset()  # In place, as `points.append(p)` does.
    imports: tuple[str, ...] = ()  # Dotted names, such as "geomlib.Point".


def statements(code: str) -> list[Statement]:
    """The top-level statements. Code with a syntax error counts as one, read roughly."""
    code = re.sub(r"(?m)^%+time(it)? +", "", code)
    code = re.sub(r"(?m)^[%!].*", "", code)
    try:
        with warnings.catch_warnings(action="ignore"):
            return [_statement(node, code) for node in ast.parse(code).body]
    except (SyntaxError, ValueError, RecursionError):
        defined = frozenset(defined_in(code))
        return [Statement(code, defined, frozenset(re.findall(r"\w+(?=\()", code)) - defined)]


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


def _statement(node: ast.stmt, code: str) -> Statement:
    decorators = [f"@{ast.unparse(line)}\n" for line in getattr(node, "decorator_list", ())]
    text = "".join(decorators) + (ast.get_source_segment(code, node) or "")
    table = symtable.symtable(text, "cell", "exec")
    binds = {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}
    changes = frozenset(_changed_in_place(node))
    uses = changes | _globals_used(table)
    return Statement(text, frozenset(binds), uses, changes, _imports(node))


def _changed_in_place(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.FunctionDef() | ast.ClassDef():
            return
        case (
            ast.AugAssign(target=ast.Name(name))
            | ast.Subscript(value=ast.Name(name), ctx=ast.Store())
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


def lost_imports(code: str) -> list[str]:
    """The names that the code imports from our packages, and that this release lacks."""
    names = (name for statement in statements(code) for name in statement.imports)
    return [name for name in names if name.split(".")[0] in _OUR_PACKAGES and not _exists(name)]


def with_new_imports(code: str) -> str:
    """The code, with its imports from earlier releases changed to today's."""
    # These were imported from `course.cases` in 0.1.0, which 0.2.0 upgraded to `geomcourse.cases`.
    code = re.sub(r"(?m)^( *from +)(?:geom)?course\.cases\b", r"\1geomcourse.checker.cases", code)

    def renamed(found: re.Match[str]) -> str:
        new = f"{found['start']}geom{found['rest']}"
        if lost_imports(new.strip()):
            return found[0]
        if re.fullmatch(r"\s*import +[\w.]+ *", new):  # The code goes on to say `course.name`.
            return f"{new.rstrip()}, geomcourse as course"
        return new

    line = r"(?m)^(?P<start> *(?:from|import) +)(?P<rest>course\b[^\n#(]*(?:\([^)]*\))?)"
    return re.sub(line, renamed, code)


def _exists(name: str) -> bool:
    if name.split(".")[0] == "course":  # Importing it would run files in the learner's folder.
        return False
    name = name.removesuffix(".*")
    try:
        importlib.import_module(name)
    except ModuleNotFoundError as error:
        if error.name == name:
            module, _, attribute = name.rpartition(".")
            return hasattr(sys.modules[module], attribute)
        # Ours is there, if it is only matplotlib or the like that is not installed.
        return str(error.name).split(".")[0] not in _OUR_PACKAGES
    return True
