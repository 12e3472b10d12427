"""Gather code from many notebooks into one module, where each name can mean only one thing."""

import ast
import builtins
import inspect
import sys
from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass, field

import geomlib
from geomcourse.export.rewriting import without_docstring
from geomcourse.renaming import renamed
from geomcourse.statements import Statement, statements

# The library's verbs that a lesson's function stands in for, under the same name or by a wrapper.
_SAME_NAME = {"ccw", "covers", "cross", "dot", "locate", "orientation"}
_STAND_INS = {
    "intersects": '''def intersects(s, t):
    """Stands in for geomlib's function, for two segments."""
    return segments_meet(s, t)''',
    "intersection": '''def intersection(s, t, exact=True):
    """Stands in for geomlib's function, for two segments. It is always exact."""
    s, t = (Segment(*(map(Fraction, end) for end in one)) for one in (s, t))
    return common_part(s, t)''',
    "Location": inspect.getsource(geomlib.Location).strip(),
    "Relation": inspect.getsource(geomlib.Relation).strip(),
}
_ENUM_IMPORTS = {"Location": ["IntEnum"], "Relation": ["Enum", "auto"]}


class CannotStandAlone(Exception):
    """The code needs something that the module cannot hold. The message says what."""


@dataclass
class Scope:
    """One notebook's names. `definition(name)` gives their statements, and the scope of those."""

    definition: Callable[[str], tuple[Sequence[Statement], "Scope"]]
    suffix: str
    text_of: Callable[[Statement], str] = lambda statement: statement.text
    names: dict[str, str] = field(default_factory=dict)  # What each is called in the module.


class Linker:
    """`blocks` gains each piece of code after the helpers that it uses."""

    def __init__(self, prelude: str, public: Collection[str]) -> None:
        self.blocks: list[str] = []
        self.imports: set[tuple[str, str, str]] = set()  # From which module, what, and as what.
        self._taken = {*public, *_STAND_INS, *vars(builtins)}
        self._linked: dict[Hashable, str] = {}
        code = statements(prelude)[1:]
        self.prelude = [statement.text for statement in code if not statement.imports]
        self._shapes = {name for s in code if not s.imports for name in s.binds}
        self._taken |= self._shapes
        for statement in code:
            for name in statement.binds - self._shapes:
                self._import(name, statement, "")

    def text(self, code: Sequence[Statement], scope: Scope) -> str:
        """The statements in the module's names. What they use is added to `blocks`."""
        for statement in code:
            for path in statement.imports:
                if path.partition(".")[0] not in sys.stdlib_module_names:
                    raise CannotStandAlone(f"it imports {path}")
        used = sorted({name for statement in code for name in statement.uses | statement.binds})
        names = {name: self._name_of(name, scope) for name in used}
        return "\n".join(renamed(scope.text_of(statement), names) for statement in code)

    def add_public(self, name: str, text: str, shown: str) -> None:
        """Add a function as `shown`. A later chapter's helper that has the same `text` is this."""
        self._linked[_key(name, name, text)] = name
        self.blocks.append(shown)

    def _name_of(self, name: str, scope: Scope) -> str:
        if name in scope.names:
            return scope.names[name]
        code, home = scope.definition(name)
        if name in home.names or not code:
            return home.names.get(name, name)
        if isinstance(code[-1].node, ast.Import | ast.ImportFrom):
            return self._import(name, code[-1], home.suffix)

        # A statement such as `a, b = 1, 2` brings its other names with it.
        bound = sorted({other for statement in code for other in statement.binds} - {*home.names})
        home.names |= {other: self._free(other, home.suffix) for other in bound}
        text = self.text(code, home)
        key = _key(home.names[name], name, text)
        if key in self._linked and len(bound) == 1:  # An earlier chapter has the same helper.
            self._taken.remove(home.names[name])
            home.names[name] = self._linked[key]
        else:
            self._linked[key] = home.names[name]
            self.blocks.append(text)
        return home.names[name]

    def _import(self, name: str, statement: Statement, suffix: str) -> str:
        assert isinstance(node := statement.node, ast.Import | ast.ImportFrom)
        module = str(node.module) if isinstance(node, ast.ImportFrom) else ""
        paths = {(one.asname or one.name).partition(".")[0]: one.name for one in node.names}
        what = paths.get(name, name)  # It is not listed in `import *`.
        if module == "geomlib":
            return self._from_library(what)
        if (package := (module or what).partition(".")[0]) not in sys.stdlib_module_names:
            raise CannotStandAlone(f"it uses {package}")
        return self._standard(module, what, name, suffix)

    def _standard(self, module: str, what: str, name: str, suffix: str = "") -> str:
        key = module, what, name
        if key not in self._linked:
            self._linked[key] = self._free(name, suffix)
            self.imports.add((module, what, self._linked[key]))
        return self._linked[key]

    def _from_library(self, name: str) -> str:
        if name in _STAND_INS and name not in self._linked:
            self._linked[name] = name
            enums = {one: self._standard("enum", one, one) for one in _ENUM_IMPORTS.get(name, ())}
            self.blocks.append(renamed(_STAND_INS[name], enums))
        if name not in {*self._shapes, *_SAME_NAME, *_STAND_INS}:
            raise CannotStandAlone(f"it calls geomlib's {name}")
        return name

    def _free(self, name: str, suffix: str) -> str:
        while name in self._taken:
            name += f"_{suffix}"
        self._taken.add(name)
        return name


def _key(new_name: str, name: str, text: str) -> Hashable:
    return name, without_docstring(renamed(text, {new_name: name}))
