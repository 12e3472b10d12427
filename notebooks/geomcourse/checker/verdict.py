"""What `check` says about a function, and how that shows in a notebook."""

import html
import textwrap
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display

from geomcourse.checker.answers import Answer
from geomcourse.checker.descriptions import describe, outcome, plain
from geomcourse.checker.exercise import Exercise, Trial
from geomcourse.checker.guarded_call import Function
from geomcourse.checker.misspelling import intended_attribute
from geomcourse.status import Status
from geomlib.figures import GREEN, GREY, RED, picture

MOST_PRINTED_LINES = 12  # A loop that prints must not push the picture off the screen.
_SIGNS = {Status.SOLVED: "✓", Status.WRONG: "✗", Status.UNATTEMPTED: "○"}
_COLORS = {Status.SOLVED: GREEN, Status.WRONG: RED, Status.UNATTEMPTED: GREY}


@dataclass(repr=False)
class Verdict:
    """The outcome of a check. One that is refused has a `failure`, or else an `objection`."""

    exercise: Exercise
    status: Status
    failure: Trial | None = None
    objection: str = ""
    note: str = ""
    cases_passed: int = 0
    function: Function | None = None
    answer: Answer | None = None
    sole_verb: str | None = None  # The library's function whose result the answer passes on.
    _shown_in: object = field(default=None, compare=False)

    @property
    def reason(self) -> str:
        """The outcome in one line."""
        if self.failure is not None:
            arguments = ", ".join(map(describe, self.failure.case))
            text = (
                f"{self.exercise.name}({arguments}) {outcome(self.failure)}; "
                f"expected {describe(self.failure.expected)}"
            )
            return " ".join(text.split())
        if self.status is Status.SOLVED:
            count = len(self.exercise.cases) + len(self.exercise.variations)
            return f"all {count:,} cases pass" if count > 1 else "its one case passes"
        return self.objection or "not attempted yet"

    def __repr__(self) -> str:
        name = self.exercise.name
        if self.failure is None:
            text = f"{_SIGNS[self.status]} {name}: {self.reason}."
        else:
            details = textwrap.indent("\n".join(self._details(self.failure)), "    ")
            text = f"✗ {name}: not yet. The first case that fails:\n{details}"
        return f"{text}\n{self.note}" if self.note else text

    def _details(self, trial: Trial) -> list[str]:
        lines = [f"{key} = {describe(x)}" for key, x in zip(self.exercise.parameters, trial.case)]
        lines.append(f"expected {describe(trial.expected)}")
        # Where the answer is a number, `accepts` only says how much rounding to forgive.
        if self.exercise.accepts is not None and not isinstance(trial.expected, Real | None):
            lines[-1] += " (or an answer as good)"
        lines.append(f"yours {outcome(trial)}")
        if trial.is_stuck:
            lines.append("  Is there a loop that never ends, or that goes round too many times?")
        elif trial.line:
            lines.append(f"  at {trial.line}")
        if name := intended_attribute(trial.error):
            lines.append(f"  Did you mean `.{name}`?")
        if trial.error is None and trial.actual is None and not self.exercise.may_give_none:
            lines.append("  Is a `return` missing, or not reached in this case?")
        if trial.printed:
            printed = plain(trial.printed.rstrip()).splitlines()
            if len(printed) > MOST_PRINTED_LINES:
                printed[MOST_PRINTED_LINES:] = ["…"]
            lines += ["and printed", *(f"  {line}" for line in printed)]
        return lines

    def _ipython_display_(self) -> None:
        if InteractiveShell.initialized():
            shell = InteractiveShell.instance()
            cell = id(shell.displayhook.exec_result), shell.execution_count
            if self._shown_in == cell:
                return  # check has shown it, and here it is again as the cell's last value.
            self._shown_in = cell
        self._show_text()
        exercise, trial = self.exercise, self.failure
        if trial is not None and (exercise.scene or exercise.shapes_in(trial.case)):
            alt = f"The failing case: {self.reason}"
            _display(picture(_failure, exercise=exercise, trial=trial, alt=alt, figsize=(4.5, 3)))

    def _show_text(self) -> None:
        """The output's metadata names the exercise and the status, for the map of the course."""
        text, color = repr(self), RED if self.failure else _COLORS[self.status]
        style = f"border-left: 4px solid {color}; padding: 0.4em 0.8em; white-space: pre-wrap"
        banner = f'<pre style="{style}">{html.escape(text)}</pre>'
        # Without the last two classes, MathJax would typeset whatever lies between dollar signs.
        banner = f'<div class="geomcourse-verdict tex2jax_ignore mathjax_ignore">{banner}</div>'
        metadata = {"geomcourse": {"status": self.status.value, "exercise": self.exercise.name}}
        _display({"text/plain": text, "text/html": banner}, raw=True, metadata=metadata)


_display: Function = display  # IPython does not annotate it.


def _failure(ax: Any, exercise: Exercise, trial: Trial) -> None:
    exercise.draw(ax, trial.case)
    # The smallest cases are often flat, and a view fitted to one would be a sliver.
    if ax.get_aspect() == 1 and np.isfinite(box := ax.dataLim.get_points()).all():
        half = np.array([0.8, 0.55]) * (np.ptp(box, axis=0).max() or 2)
        ax.update_datalim([box.mean(axis=0) - half, box.mean(axis=0) + half])
