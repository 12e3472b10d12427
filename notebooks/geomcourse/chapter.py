"""Read a chapter's notebook: its title, teaching facts and exercises."""

import ast
import json
import linecache
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from geomcourse.copies.notebook import digest, source, tags
from geomcourse.statements import bound_by

_PACKAGE = Path(__file__).resolve().parent
# The untouched chapters: inside the package in a wheel, and beside it in a checkout.
NOTEBOOKS = _PACKAGE / "notebooks" if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent
GAME = NOTEBOOKS / "game.py"
EXERCISE_TAGS = ("statement", "exercise", "hint", "solution")
CELLS_RUN = "_cells_run"
PYTHON_BLOCK = r"(?ms)^```python\n(.*?)^```"


@dataclass(frozen=True)
class Cell:
    kind: str
    source: str
    tags: tuple[str, ...]


@dataclass(frozen=True)
class ExerciseText:
    """The four cells of an exercise. `index` is the starter's place among the chapter's cells."""

    index: int
    statement: str
    starter: str
    hint: str
    solution: str

    @property
    def name(self) -> str:
        return _first(r"^check\((\w+)\)", self.starter, "a line check(function)")

    @property
    def title(self) -> str:
        return _first(r"^#+ (.+)", self.statement, "a heading")

    @property
    def solution_code(self) -> str:
        return _first(PYTHON_BLOCK, self.solution, "a block of Python")


@dataclass(frozen=True)
class Chapter:
    path: Path
    notebook: dict[str, Any]

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            return cls(path, json.loads(path.read_bytes()))
        except ValueError as error:
            raise ValueError(f"{path} is not valid JSON: {error}") from None

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def title(self) -> str:
        return _first(r"^# (.+)", self.cells[0].source, "a title")

    @property
    def teaching(self) -> dict[str, Any]:
        """The objectives, prerequisites, minutes and misconceptions."""
        return dict(self.notebook["metadata"]["teaching"])

    @property
    def cells(self) -> list[Cell]:
        return [Cell(c["cell_type"], source(c), tuple(tags(c))) for c in self.notebook["cells"]]

    @property
    def exercises(self) -> list[ExerciseText]:
        cells = self.cells
        tagged = [[i for i, cell in enumerate(cells) if tag in cell.tags] for tag in EXERCISE_TAGS]
        if len({len(indices) for indices in tagged}) > 1:
            raise ValueError(f"{self.name}: each exercise needs cells tagged {EXERCISE_TAGS}")
        return [ExerciseText(four[1], *(cells[i].source for i in four)) for four in zip(*tagged)]


def chapters(folder: Path = NOTEBOOKS) -> list[Chapter]:
    """Every chapter in a folder, in order."""
    return [Chapter.read(path) for path in sorted(folder.glob("[0-9][0-9]_*.ipynb"))]


def parse_cell(code: str, filename: str) -> ast.Module:
    """Parse a code cell, and keep its lines where `inspect` and tracebacks will find them."""
    # The checker reads a function's source, to recognise a blank and to quote a failing line.
    linecache.cache[filename] = (len(code), None, code.splitlines(keepends=True), filename)
    return ast.parse(code, filename)


def note_run(code: str, namespace: dict[str, Any], cell_id: str | None = None) -> None:
    """Keep a cell's text for the checker, in place of what that cell held before.

    Not every front end sends a cell's id. The names that it defines are the next best thing.
    """
    key = cell_id or frozenset(bound_by(code))
    others = {other: text for other, text in namespace.get(CELLS_RUN, {}).items() if other != key}
    namespace[CELLS_RUN] = others | {key: code}


def run_cell(code: str, namespace: dict[str, Any]) -> object:
    """Run a code cell as a kernel would, and return its last value."""
    note_run(code, namespace)
    filename = f"<cell {digest(code)}>"
    module = parse_cell(code, filename)
    last: ast.expr = ast.Constant(None, lineno=1, col_offset=0)
    if module.body and isinstance(statement := module.body[-1], ast.Expr):
        last = statement.value
        module.body.pop()
    exec(compile(module, filename, "exec"), namespace)
    return eval(compile(ast.Expression(last), filename, "eval"), namespace)


def _first(pattern: str, text: str, what: str) -> str:
    found = re.search(pattern, text, re.MULTILINE)
    if found is None:
        raise ValueError(f"expected {what} in the cell that begins {text[:60]!r}")
    return found[1]
