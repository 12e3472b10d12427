"""What `check` says about a function, and how that shows in a notebook."""

import html
import textwrap
import time
from dataclasses import dataclass, field, replace
from numbers import Real
from typing import Any

import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display

from geomcourse.checker.descriptions import describe, outcome, plain
from geomcourse.checker.exercise import Exercise, Trial
from geomcourse.checker.guarded_call import Function
from geomcourse.checker.limits import OutOfTime
from geomcourse.checker.misspelling import intended_attribute
from geomcourse.checker.starters import is_blank
from geomcourse.status import Status
from geomlib.figures import GREEN, GREY, RED, picture

SECONDS_FOR_ALL_CASES: float = 15
MOST_PRINTED_LINES = 12  # A loop that prints must not push the picture off the screen.


@dataclass(repr=False)
class Verdict:
    """The outcome of a check. `failure` is the smallest failing case of a wrong answer."""

    exercise: Exercise
    status: Status
    failure: Trial | None = None
    warning: str = ""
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
        return "not attempted yet"

    def __repr__(self) -> str:
        name = self.exercise.name
        if self.failure is None:
            text = f"{'✓' if self.status is Status.SOLVED else '○'} {name}: {self.reason}."
        else:
            details = textwrap.indent("\n".join(self._details(self.failure)), "    ")
            text = f"✗ {name}: not yet. The smallest case that fails:\n{details}"
        return f"{self.warning}\n{text}" if self.warning else text

    def _details(self, trial: Trial) -> list[str]:
        lines = [f"{key} = {describe(x)}" for key, x in zip(self.exercise.parameters, trial.case)]
        lines.append(f"expected {describe(trial.expected)}")
        # Where the answer is a number, `accepts` only says how much rounding to forgive.
        if self.exercise.accepts is not None and not isinstance(trial.expected, Real):
            lines[-1] += " (or an answer as good)"
        lines.append(f"yours {outcome(trial)}")
        if trial.is_stuck:
            lines.append("  Is there a loop that never ends, or that goes round too many times?")
        elif trial.line:
            lines.append(f"  at {trial.line}")
        if name := intended_attribute(trial.error):
            lines.append(f"  Did you mean `.{name}`?")
        if trial.error is None and trial.actual is None:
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
        show_banner(repr(self), self.status)
        exercise, trial = self.exercise, self.failure
        if trial is not None and (exercise.scene or exercise.shapes_in(trial.case)):
            alt = f"The failing case: {self.reason}"
            _display(picture(_failure, exercise=exercise, trial=trial, alt=alt, figsize=(4.5, 3)))


_display: Function = display  # IPython does not annotate it.


def show_banner(text: str, status: Status) -> None:
    """Display text beside the status's colour. The output's metadata names the status."""
    color = {Status.SOLVED: GREEN, Status.WRONG: RED, Status.UNATTEMPTED: GREY}[status]
    style = f"border-left: 4px solid {color}; padding: 0.4em 0.8em; white-space: pre-wrap"
    banner = f'<pre style="{style}">{html.escape(text)}</pre>'
    # Without the last two classes, MathJax would typeset whatever lies between two dollar signs.
    banner = f'<div class="geomcourse-verdict tex2jax_ignore mathjax_ignore">{banner}</div>'
    metadata = {"geomcourse": {"status": status.value}}
    _display({"text/plain": text, "text/html": banner}, raw=True, metadata=metadata)


def _failure(ax: Any, exercise: Exercise, trial: Trial) -> None:
    exercise.draw(ax, trial.case)
    # The smallest cases are often flat, and a view fitted to one would be a sliver.
    if ax.get_aspect() == 1 and np.isfinite(box := ax.dataLim.get_points()).all():
        half = np.array([0.8, 0.55]) * (np.ptp(box, axis=0).max() or 2)
        ax.update_datalim([box.mean(axis=0) - half, box.mean(axis=0) + half])


def judge(exercise: Exercise, function: Function) -> Verdict:
    """Try a function on an exercise's cases, smallest first, until one fails."""
    if is_blank(function):
        return Verdict(exercise, Status.UNATTEMPTED)
    deadline = time.monotonic() + SECONDS_FOR_ALL_CASES
    for done, trial in enumerate(exercise.trials(function), 1):
        if not trial.passed:
            return Verdict(exercise, Status.WRONG, trial)
        if time.monotonic() > deadline:
            slow = f"is too slow: it had done only {done:,} cases after {SECONDS_FOR_ALL_CASES:g} s"
            return Verdict(exercise, Status.WRONG, replace(trial, error=OutOfTime(slow)))
    return Verdict(exercise, Status.SOLVED)
