"""The text of the notebook that a kernel serves.

The JupyterLab extension sends it before each cell runs. Other front ends do not, and then the
notebook is taken to be the cells that the kernel has run, each as it was last run.
"""

import functools
import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from IPython.core.interactiveshell import InteractiveShell

from geomcourse.chapter import CELLS_RUN, note_run
from geomcourse.checker.answers import helper
from geomcourse.checker.guarded_call import call
from geomcourse.checker.lesson import run
from geomcourse.statements import Statement, bound_by, used_by

_SENT = "_cells_sent"


@dataclass(frozen=True)
class Text:
    """The code cells, of which `running` is the latest to start."""

    cells: tuple[str, ...]
    running: int
    is_in_order: bool  # They are in the notebook's order, and not in the order that they ran.


def text_of(namespace: dict[str, Any]) -> Text | None:
    """None if these are not a notebook's variables."""
    cells = tuple(namespace.get(CELLS_RUN, {}).values())
    sent: Text | None = namespace.get(_SENT)
    if sent and cells and sent.cells[sent.running].strip() == cells[-1].strip():
        return sent
    return Text(cells, len(cells) - 1, is_in_order=False) if cells else None


def prepare(cells_json: str, index: int) -> None:
    """Take the notebook's code cells, and define what the one at `index` needs from the others."""
    namespace = InteractiveShell.instance().user_ns
    cells = tuple(json.loads(cells_json))
    namespace[_SENT] = Text(cells, index, is_in_order=True)
    nearest_first = [*reversed(cells[:index]), *cells[index + 1 :]]
    known = {*namespace, *bound_by(cells[index])}
    for name in sorted(used_by(cells[index])):
        for statement in _missing(name, nearest_first, known):
            # If this fails, the cell's own NameError says what is missing.
            call(functools.partial(run, [statement], namespace, "cell"), ())


def _missing(name: str, cells: Sequence[str], known: set[str]) -> list[Statement]:
    """The definition of a name that is not `known`, after those of the names that it uses."""
    if name in known:
        return []
    known.add(name)
    code = next(filter(None, (helper(name, cell) for cell in cells)), [])
    used = sorted({other for statement in code for other in statement.uses})
    return [*(statement for other in used for statement in _missing(other, cells, known)), *code]


def _follow_cells(shell: Any) -> None:
    def before_cell(info: Any) -> None:
        note_run(info.raw_cell, shell.user_ns, getattr(info, "cell_id", None))

    for cell in filter(None, shell.history_manager.input_hist_raw):
        note_run(cell, shell.user_ns)
    shell.events.register("pre_run_cell", before_cell)


if InteractiveShell.initialized():
    _follow_cells(InteractiveShell.instance())
