"""Carries a learner's work from their copy of a chapter into a newer one."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from geomcourse.copies.clashes import new_names
from geomcourse.copies.definitions import Placed, with_definitions
from geomcourse.copies.imports import lost_imports, with_new_imports
from geomcourse.copies.notebook import (
    Cell,
    Notebook,
    digest,
    is_code,
    metadata,
    new_cell,
    source,
    tags,
    with_source,
    without_outputs,
)
from geomcourse.copies.notice import NOTICE, notice
from geomcourse.copies.recognition import origin
from geomcourse.copies.records import CellRecord, Record, is_newer, layout, line_digests, own_record
from geomcourse.renaming import renamed
from geomcourse.statements import bound_by, used_by


@dataclass(frozen=True)
class Merged:
    notebook: Notebook
    was_changed: bool  # The learner had changed their copy, so it must be kept.
    answers: int = 0
    added: int = 0
    edited: int = 0
    lost_imports: tuple[str, ...] = ()


class _Match(NamedTuple):
    original: CellRecord
    is_untouched: bool


def merge(
    mine: Notebook, fresh: Notebook, base: Record | None = None, earlier: str = ""
) -> Merged | None:
    """`fresh`, which is from `handed_out`, with the answers, added cells and edits of `mine`.

    None if `mine` is up to date or newer. `base` is what `mine` began as: by default, its `origin`.
    If `mine` has work in it, the result says that it was upgraded, and that `mine` is at `earlier`.
    """
    base, target = base or origin(mine), own_record(fresh)
    if base is None or target is None or base.chapter != target.chapter:
        raise ValueError("the two notebooks are not copies of one chapter")
    if own_record(mine) == target or is_newer(mine, target.version):
        return None
    if metadata(mine, "kernelspec", "name") not in (None, metadata(fresh, "kernelspec", "name")):
        kernel = {"kernelspec": metadata(mine, "kernelspec")}
        fresh = {**fresh, "metadata": fresh["metadata"] | kernel}
    if not is_changed(mine, base):
        return Merged(fresh, was_changed=False)

    saved = [cell for cell in mine["cells"] if NOTICE not in tags(cell)]
    cells = [_tidied(cell) for cell in saved]
    placed, counts = _place(cells, _match(saved, base), fresh["cells"], base, target)
    cells, placed, names = _without_clashes(cells, placed, target)
    placed = with_definitions(placed, cells, target.exercises.keys() - base.exercises.keys())
    theirs = [source(p.cell) for p in placed if p.is_carried and is_code(p.cell)]
    lost = tuple(sorted({name for code in theirs for name in lost_imports(code)}))
    placed.insert(1, Placed(notice(base.version, target.version, earlier, names, lost)))
    notebook = {**fresh, "cells": _with_ids(_guarded(placed))}
    return Merged(notebook, True, counts["answers"], counts["added"], counts["edited"], lost)


def _place(
    cells: list[Cell], matches: dict[int, _Match], fresh: list[Cell], base: Record, target: Record
) -> tuple[list[Placed], Counter[str]]:
    """The new cells, with each of the learner's in place of one or after one."""
    place_of = {cell.id: place for place, cell in enumerate(target.cells)}
    exercises = base.exercises.keys() & target.exercises.keys()
    starters = {name: place_of[target.exercises[name]] for name in exercises}
    place_of |= {base.exercises[name]: place for name, place in starters.items()}

    ours = [Placed(cell) for cell in fresh]
    after: dict[int, list[Placed]] = defaultdict(list)
    counts = Counter[str]()
    anchor, passed = -1, set()  # The last of our cells that stood above this one, and all of them.
    for index, cell in enumerate(cells):
        match = matches.get(index)
        place = place_of.get(match.original.id) if match else None
        if place is not None:
            anchor = place
            passed.add(place)
        if (match and match.is_untouched) or not source(cell).strip():
            continue
        defined = _defined_in(cell)
        if place is not None and place in starters.values():
            ours[place] = Placed(_in_place_of(fresh[place], cell), index)
            counts["answers"] += 1
        elif match is None or defined & exercises:
            # A cell that answers or tries an exercise above it must stay below that exercise.
            named = exercises & (defined | used_by(source(cell))) if is_code(cell) else set()
            above = passed & {starters[name] for name in named}
            after[max([anchor, *above])].append(Placed(cell, index))
            counts["added"] += 1
        elif place is not None and match.original.text == target.cells[place].text:
            ours[place] = Placed(_in_place_of(fresh[place], cell), index)
            counts["edited"] += 1
        else:
            after[anchor].append(Placed(_quoted(cell), index))
            counts["edited"] += 1
    return after[-1] + [p for at, cell in enumerate(ours) for p in (cell, *after[at])], counts


def _without_clashes(
    cells: list[Cell], placed: list[Placed], target: Record
) -> tuple[list[Cell], list[Placed], dict[str, str]]:
    """Both lists, with new names for those of the learner's that the new lesson has too."""
    lessons = {cell.id for cell in target.cells} - {*target.exercises.values()}
    own = {item.was for item in placed if is_code(item.cell) and item.cell.get("id") not in lessons}
    own -= {None}
    old = [(source(c), i if i in own else None) for i, c in enumerate(cells) if is_code(c)]
    new = [(source(p.cell), p.was if p.was in own else None) for p in placed if is_code(p.cell)]
    names = new_names(old, new, target.exercises.keys())

    def changed(cell: Cell) -> Cell:
        return with_source(cell, renamed(source(cell), names)) if is_code(cell) else cell

    # The old lesson's cells too, since the learner's may need definitions from them.
    cells = list(map(changed, cells))
    placed = [Placed(changed(p.cell), p.was) if p.was in own else p for p in placed]
    return cells, placed, names


def is_changed(mine: Notebook, base: Record) -> bool:
    """Whether more was done to the copy than running and saving it."""
    # Running the last cell with Shift+Enter adds an empty one.
    cells = [cell for cell in mine["cells"] if source(cell).strip()]
    texts = [CellRecord.of(cell).text for cell in cells]
    return texts != [cell.text for cell in base.cells] or layout(cells) != base.layout


def _match(cells: list[Cell], base: Record) -> dict[int, _Match]:
    """The recorded cell that each cell began as, by its index. An added cell has none."""
    found = [CellRecord.of(cell) for cell in cells]
    defined = [_defined_in(cell) for cell in cells]
    lines = [line_digests(cell) for cell in cells]
    exercise_at = {cell_id: name for name, cell_id in base.exercises.items()}
    has_ids = bool({cell.id for cell in found} & {cell.id for cell in base.cells})
    surest_first: list[Callable[[int, CellRecord], bool]] = [
        lambda i, old: found[i] == old,
        lambda i, old: found[i].id == old.id,
        lambda i, old: found[i].text == old.text,
        lambda i, old: exercise_at.get(old.id) in defined[i],
        lambda i, old: not has_ids and old.longest_line in lines[i],
    ]
    matched: dict[int, CellRecord] = {}
    for is_same in surest_first:
        for old in [cell for cell in base.cells if cell not in matched.values()]:
            index = next(
                (i for i in range(len(cells)) if i not in matched and is_same(i, old)), None
            )
            if index is not None:
                matched[index] = old
    return {i: _Match(old, old.text == found[i].text) for i, old in matched.items()}


def _defined_in(cell: Cell) -> set[str]:
    return bound_by(source(cell)) if is_code(cell) else set()


def _tidied(cell: Cell) -> Cell:
    """The cell with today's imports, and without outputs that would now mislead."""
    tidy = new_cell(cell["cell_type"], source(cell))
    tidy["metadata"] = cell["metadata"] if isinstance(cell.get("metadata"), dict) else {}
    if not is_code(cell):
        return tidy | _attachments(cell)
    tidy = with_source(tidy, with_new_imports(source(cell)))
    outputs = cell.get("outputs")
    # A verdict is the old checker's, and a widget belongs to a kernel that has gone.
    if isinstance(outputs, list) and not re.search(r"\bcheck\b", source(cell)):
        tidy["outputs"] = [out for out in outputs if "jupyter.widget-view" not in str(out)]
    return tidy


def _in_place_of(ours: Cell, theirs: Cell) -> Cell:
    return {**without_outputs(theirs), "id": ours["id"], "metadata": ours["metadata"]}


def _quoted(cell: Cell) -> Cell:
    """An edited cell that we have changed too, folded, so that it neither runs nor misleads."""
    text = source(cell)
    if cell["cell_type"] != "markdown":
        fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", text)))
        text = f"{fence}python\n{text}\n{fence}"
    summary = "Your edit of a cell that the course has since changed"
    folded = new_cell(
        "markdown", f"<details>\n<summary>{summary}</summary>\n\n{text}\n\n</details>"
    )
    return folded | _attachments(cell)


def _attachments(cell: Cell) -> Cell:
    return {"attachments": cell["attachments"]} if cell.get("attachments") else {}


def _guarded(placed: list[Placed]) -> list[Cell]:
    """Tags the cells that rely on an older release's code, so that Run All goes on if they fail."""
    cells, doubtful = [], {"scenes"}
    for item in placed:
        cell = item.cell
        if item.is_carried and is_code(cell):
            code = source(cell)
            if lost_imports(code) or doubtful & used_by(code):
                doubtful |= bound_by(code)
                guarded = sorted({*tags(cell), "raises-exception"})
                cell = {**cell, "metadata": {**cell["metadata"], "tags": guarded}}
        cells.append(cell)
    return cells


def _with_ids(cells: list[Cell]) -> list[Cell]:
    """Gives the learner's cells new ids, since theirs may be missing or be those of our cells."""
    return [{"id": digest(f"{i} {source(cell)}"), **cell} for i, cell in enumerate(cells)]
