"""A scene that sets a learner's function against the right answer."""

import itertools
import math
import textwrap
from collections.abc import Callable
from typing import Any

from geomcourse.checker.cases import Case
from geomcourse.checker.descriptions import describe, outcome
from geomcourse.checker.exercise import Trial
from geomcourse.checker.guarded_call import Function
from geomcourse.checker.variations import in_fractions
from geomcourse.checker.verdict import Verdict
from geomcourse.status import Status
from geomlib import Point
from geomlib.figures import RED, caption, draw, readout

View = tuple[float, float, float, float]
MOST_PROBES_ACROSS = 16
STEPS_FOR_PROBES = 5_000_000


class Comparison:
    """Tries a function where the handles are, and with its last point all over the view."""

    def __init__(self, verdict: Verdict, view: View) -> None:
        self.verdict, self.exercise, self.view = verdict, verdict.exercise, view
        self._stuck: Trial | None = None
        self._crosses: dict[str, list[Point]] = {}

    def draw(self, ax: Any, case: Case) -> None:
        exercise = self.exercise
        exercise.draw(ax, case)
        case = in_fractions(case, exercise.lengths)
        if not exercise.covers(case):
            caption("The exercise does not ask about this position.")
            return
        expected = exercise.reference(*case)
        readout(f"expected {describe(expected)}")
        if self.verdict.function is None:
            advice = f"Write {exercise.name} above and run its cell, to see it tried here."
            caption(f"{exercise.name}: {why}." if (why := self.verdict.objection) else advice)
            return
        sentence = "" if self._stuck else self._compare(case, expected)
        if self._stuck:
            values = zip(exercise.parameters, map(describe, self._stuck.case))
            where = ", ".join(f"{name} = {value}" for name, value in values)
            sentence = f"Yours {outcome(self._stuck)}, with {where}. Mend it, and run its cell."
        caption(sentence)

    def _compare(self, case: Case, expected: Any) -> str:
        trial = self._attempt(case, expected)
        if trial.is_stuck:
            return ""
        readout(*textwrap.wrap(f"yours {outcome(trial)}", 36, max_lines=4))
        sentence = "Yours is right here." if trial.passed else "Yours is wrong here."
        if trial.is_near_tie:
            sentence = "Yours differs here only by rounding, which the check allows."
        places = [place for place, value in enumerate(case) if isinstance(value, Point)]
        if places and (wrong := self._failing_probes(case[: places[-1]], case[places[-1] + 1 :])):
            crosses = Point([p.x for p in wrong], [p.y for p in wrong])
            draw(crosses, color=RED, marker="X", markersize=10)
            sentence += f" It fails with {self.exercise.parameters[places[-1]]} on any cross."
        return sentence

    def _attempt(self, case: Case, expected: Any) -> Trial:
        function = self.verdict.function
        assert function is not None
        trial = self.exercise.attempt_in_floats(function, case, expected)
        if trial.is_stuck:
            self._stuck = trial  # Calling it again would make every drag wait.
        elif not trial.passed and self.verdict.status is Status.SOLVED:
            # In an answer that the check refuses, a wrong tie may be the very bug.
            return self.exercise.forgive_rounding(function, case, trial)
        return trial

    def _failing_probes(self, before: Case, after: Case) -> list[Point]:
        key = repr((before, after))  # Dragging the probed point itself changes no cross.
        if key not in self._crosses:
            wrong, steps = [], 0
            for p in _probes(self.view):
                if self._stuck or steps > STEPS_FOR_PROBES:
                    break
                case = (*before, p, *after)
                if self.exercise.covers(case):
                    trial = self._attempt(case, self.exercise.reference(*case))
                    steps += trial.steps
                    wrong += [] if trial.passed else [p]
            self._crosses = {key: wrong}
        return self._crosses[key]


def comparison_scene(latest: Callable[[], Verdict], view: View) -> Function:
    """The scene. Each frame uses the `latest()` verdict, and so the learner's latest answer."""
    comparison = Comparison(latest(), view)

    def scene(ax: Any, **values: Any) -> None:
        nonlocal comparison
        if (verdict := latest()) is not comparison.verdict:
            comparison = Comparison(verdict, view)
        comparison.draw(ax, tuple(values[name] for name in verdict.exercise.parameters))

    return scene


def _probes(view: View) -> list[Point]:
    left, right, bottom, top = view
    step = math.ceil(max(right - left, top - bottom) / MOST_PROBES_ACROSS)
    xs = range(math.floor(left) + 1, math.ceil(right), step)
    ys = range(math.floor(bottom) + 1, math.ceil(top), step)
    return [Point(x, y) for x, y in itertools.product(xs, ys)]
