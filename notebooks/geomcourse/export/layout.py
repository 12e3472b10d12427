"""The text of the take-home module: a prelude, and then each chapter's final functions."""

import ast
import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path

from geomcourse.chapter import chapters
from geomcourse.checker.answers import Answer
from geomcourse.checker.lesson import HEADLINE, Lesson, lesson_of
from geomcourse.copies.notebook import digest
from geomcourse.export.linker import Linker, Scope
from geomcourse.export.rewriting import import_lines, with_comment
from geomcourse.statements import Statement
from geomlib import __version__

_WITHOUT_ROUNDING = ("orientation", "ccw")
_SEAL = "# geomlib-export replaces this file only while it matches this checksum: "


@dataclass(frozen=True)
class Part:
    """A chapter's share of the module. `algorithm` is the one function that the learner writes."""

    chapter: str
    title: str
    lesson: Lesson
    functions: tuple[Statement, ...]
    algorithm: str

    @property
    def exercise(self) -> str:
        return HEADLINE + self.algorithm


@cache
def parts() -> list[Part]:
    found, earlier = [], set[str]()
    for chapter in chapters():
        lesson = lesson_of(chapter.name)
        end = len(lesson.statements)
        tagged = {cell.source for cell in chapter.cells if "take-home" in cell.tags}
        # One that an earlier chapter has too is only a helper here, and the file holds it once.
        functions = tuple(
            statement
            for statement in lesson.statements
            if statement.cell in tagged and statement.is_function and not statement.binds & earlier
        )
        earlier |= _names(lesson.needed(_names(functions), end))
        for name in filter(lesson.course_version, lesson.starters):
            algorithm = name.removeprefix(HEADLINE)
            found.append(Part(chapter.name, chapter.title, lesson, functions, algorithm))
    return found


def module_text(answers: Mapping[str, Answer]) -> str:
    """The module, with these answers, by chapter, in place of the course's algorithms."""
    public = _names(function for part in parts() for function in part.functions)
    linker = Linker(Path(__file__).with_name("prelude.py").read_text(encoding="utf-8"), public)
    for part in parts():
        start = len(linker.blocks)
        _add_chapter(linker, part, answers.get(part.chapter))
        linker.blocks[start] = f"{_heading(part.title)}\n\n{linker.blocks[start]}"
    top = "\n\n".join([_docstring(answers), "\n".join(import_lines(linker.imports))])
    shapes = "\n\n\n".join(linker.prelude)
    code = "\n\n\n".join([f"{top}\n\n{_heading('Shapes')}\n\n{shapes}", *linker.blocks])
    return f"{code}\n\n\n{_SEAL}{digest(code)}\n"


def is_unedited(text: str) -> bool:
    """Whether a file is just as `module_text` made it."""
    code, _, checksum = text.replace("\r\n", "\n").rpartition(f"\n\n\n{_SEAL}")
    return checksum.strip() == digest(code)


def _add_chapter(linker: Linker, part: Part, answer: Answer | None) -> None:
    public = {name: name for name in _names(part.functions)}
    for function in part.functions:
        [name] = function.binds
        if name == part.algorithm and answer:
            text = _learners_text(linker, part, answer, public)
        else:
            position = part.lesson.statements.index(function) + 1
            text = linker.text([function], _lesson_scope(part, position, public))
        shown = text
        if name in _WITHOUT_ROUNDING:
            shown = re.sub(r"(?m)^(?=def |@)", "@without_rounding\n", shown, count=1)
        if name == part.algorithm:
            whose = "Yours" if answer else f"The course's, until your {part.exercise} passes"
            shown = f"# {whose}.\n{shown}"
        linker.add_public(name, text, shown)


def _lesson_scope(part: Part, position: int, public: dict[str, str]) -> Scope:
    def definition(name: str) -> tuple[Sequence[Statement], Scope]:
        indices = sorted(part.lesson.definition(name, position))
        return [part.lesson.statements[index] for index in indices], scope

    scope = Scope(definition, part.chapter[:2], names=dict(public))
    return scope


def _learners_text(linker: Linker, part: Part, answer: Answer, public: dict[str, str]) -> str:
    lesson = _lesson_scope(part, part.lesson.position_of(part.exercise), public)
    stars = [s for s in answer.own if s.meaning.endswith("import *")]

    def definition(name: str) -> tuple[Sequence[Statement], Scope]:
        if name in part.lesson.names & answer.borrowed:
            return lesson.definition(name)
        own = [statement for statement in answer.own if name in statement.binds | statement.changes]
        imports = [s for s in own if isinstance(s.node, ast.Import | ast.ImportFrom)]
        has_it = [s for s in stars if hasattr(import_module(s.imports[0].removesuffix(".*")), name)]
        return imports or own or has_it[-1:], scope

    scope = Scope(definition, part.chapter[:2], with_comment, {part.exercise: part.algorithm})
    return linker.text([answer.definition], scope)


def _names(code: Iterable[Statement]) -> set[str]:
    return {name for statement in code if statement.is_function for name in statement.binds}


def _heading(title: str) -> str:
    return f"# ---- {title} ".ljust(100, "-")


def _docstring(answers: Mapping[str, Answer]) -> str:
    yours = ", ".join(part.algorithm for part in parts() if part.chapter in answers)
    text = "It needs only Python, and it is yours to change. The course's code is under the MIT "
    text += "licence. A comment above each chapter's algorithm says whose version it is."
    text += f" You wrote {yours}." if yours else ""
    title = f"Your library of 2D intersection tests, from the geomlib course {__version__}."
    return f'"""{title}\n\n{textwrap.fill(text, 100)}\n"""'
