"""The chapter that a notebook began as, installed or a lecturer's own, and so how to mark it."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

from geomcourse.chapter import PYTHON_BLOCK, chapters
from geomcourse.copies.imports import with_new_imports
from geomcourse.copies.notebook import Notebook, code_cells, code_of, source, tags
from geomcourse.copies.recognition import known_records, origin
from geomcourse.copies.records import KEY, CellRecord, text_digests
from geomcourse.marking.job import SOLVED, UNATTEMPTED, WRONG, Job
from geomcourse.statements import checked_in, defined_in


@dataclass(frozen=True)
class Original:
    """A notebook as it was handed out. A lecturer's may add exercises to an installed `chapter`."""

    path: Path
    notebook: Notebook
    chapter: str | None

    @classmethod
    def of(cls, path: Path, notebook: Notebook) -> Self:
        record = origin(notebook)
        chapter, code = record.chapter if record else None, code_of(notebook)
        # A chapter of one's own may have begun as a copy of ours, or share an exercise's name.
        has_a_check = re.search(r"\bimport\b.*\bcheck\b|\bChecker\(", code)
        if has_a_check and f"ch{chapter}" not in code:
            chapter = None
        return cls(path, notebook, chapter)

    @property
    def own_exercises(self) -> list[str]:
        installed = exercises_of(_installed()[self.chapter]) if self.chapter else []
        return [name for name in exercises_of(self.notebook) if name not in installed]


@dataclass(frozen=True)
class Plan:
    """How to mark a notebook. `title` is the name of its chapter in the report."""

    title: str
    exercises: list[str]
    job: Job
    saved: dict[str, str]  # The best verdict that the notebook shows for each exercise.
    is_key: bool

    @property
    def is_untouched(self) -> bool:
        return not self.job["worked_cells"]


def plan_for(path: Path, notebook: Notebook, lecturers: Sequence[Original] | None) -> Plan | None:
    """None if the notebook is no known chapter, and has no exercises of its own.

    With no `lecturers` originals, exercises that are not installed use the notebook's own checks.
    """
    record, itself = origin(notebook), Original.of(path, notebook)
    unchanged = record.cells_among(text_digests(notebook)) if record else 0
    original = _closest(notebook, lecturers or (), unchanged)
    chapter = (original or itself).chapter
    own = original.own_exercises if original else itself.own_exercises if lecturers is None else []
    if chapter is None and not own:
        return None

    models = [_installed()[chapter]] if chapter else []
    models += [original.notebook] if original else []
    handed_out = {text for model in models for text in text_digests(model)}
    records = [r for r in known_records() if r.chapter == chapter and r.edition != KEY]
    handed_out |= {cell.text for r in records for cell in r.cells}
    cells = code_cells(notebook)
    worked = [c for c in cells if source(c).strip() and CellRecord.of(c).text not in handed_out]
    folders = [original.path.parent, path.parent] if original else [path.parent]
    job = Job(
        chapter=chapter,
        own_exercises=own,
        original=list(map(source, code_cells(original.notebook))) if original else None,
        module_folders=[str(folder.resolve()) for folder in folders],
        cells=[with_new_imports(source(cell)) for cell in cells],
        worked_cells=[with_new_imports(source(cell)) for cell in worked],
        solutions=[code for model in models for code in _solutions(model)],
        lost_steps={},
    )
    return Plan(
        title=chapter or (original or itself).path.stem,
        exercises=list(dict.fromkeys([*(exercises_of(models[-1]) if models else ()), *own])),
        job=job,
        saved=_saved_verdicts(notebook),
        is_key=record is not None and record.edition == KEY,
    )


def exercises_of(notebook: Notebook) -> list[str]:
    """The functions that the notebook both defines and checks, in order."""
    code = code_of(notebook)
    return [name for name in dict.fromkeys(checked_in(code)) if name in defined_in(code)]


def _closest(notebook: Notebook, originals: Sequence[Original], to_match: int) -> Original | None:
    """The original that shares most cells, `to_match` at least. Its exercises may be deleted."""
    texts = text_digests(notebook)
    code = code_of(notebook)
    names = {*checked_in(code), *defined_in(code)}

    def shared(original: Original) -> int:
        return len(texts & text_digests(original.notebook))

    def is_alike(original: Original) -> bool:
        is_mostly_there = 2 * shared(original) >= len(original.notebook["cells"])
        return is_mostly_there or bool(names & {*original.own_exercises})

    alike = (original for original in originals if is_alike(original))
    return max((o for o in alike if shared(o) >= to_match), key=shared, default=None)


def _saved_verdicts(notebook: Notebook) -> dict[str, str]:
    outputs = json.dumps([cell.get("outputs") for cell in notebook["cells"]], ensure_ascii=False)
    signs = {"○": UNATTEMPTED, "✗": WRONG, "✓": SOLVED}
    return {name: signs[sign] for sign in signs for name in re.findall(rf"{sign} (\w+):", outputs)}


@cache
def _installed() -> dict[str, Notebook]:
    return {chapter.name: chapter.notebook for chapter in chapters()}


def _solutions(notebook: Notebook) -> list[str]:
    texts = [source(cell) for cell in notebook["cells"] if "solution" in tags(cell)]
    return [code for text in texts for code in re.findall(PYTHON_BLOCK, text)]
