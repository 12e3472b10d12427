"""The `check` that each chapter imports from its own module in `geomcourse.exercises`."""

import sys
from collections.abc import Callable, Collection, Iterable
from typing import Any, TypeVar

from IPython.core.interactiveshell import InteractiveShell

from geomcourse.checker.cases import Case
from geomcourse.checker.comparison import View, comparison_scene
from geomcourse.checker.exercise import Exercise
from geomcourse.checker.guarded_call import Function
from geomcourse.checker.misspelling import misspelling_warning
from geomcourse.checker.starters import is_blank
from geomcourse.checker.variations import KINDS
from geomcourse.checker.verdict import Verdict, judge, show_banner
from geomcourse.status import Status
from geomlib.figures import LiveFigure, explore

Reference = TypeVar("Reference", bound=Function)


class Checker:
    """A chapter's exercises. Call it on a function to check that function."""

    def __init__(self) -> None:
        self.exercises: dict[str, Exercise] = {}

    def __call__(self, function: Function) -> Verdict:
        """Check a function against the exercise of the same name. A notebook shows the verdict."""
        exercise = self._exercise_for(function)
        verdict = judge(exercise, function)
        helpers = function.__code__.co_names if hasattr(function, "__code__") else ()
        known = [*self.exercises, *helpers]
        verdict.warning = misspelling_warning(exercise, sys._getframe(1), known)
        if InteractiveShell.initialized():
            verdict._ipython_display_()
        return verdict

    def explore(self, function: Function, *, view: View, **controls: Any) -> LiveFigure:
        """A live figure of where a function is wrong.

        Give a control for each of its arguments, and any options of `geomlib.figures.explore`.
        """
        exercise = self._exercise_for(function)
        if is_blank(function) and InteractiveShell.initialized():
            advice = f"○ Write {exercise.name}, then run its cell and this one again."
            show_banner(advice, Status.UNATTEMPTED)
        return explore(comparison_scene(exercise, function, view), view=view, **controls)

    def exercise(
        self,
        cases: Callable[[], Iterable[Case]],
        *,
        given: Callable[..., bool] | None = None,
        accepts: Callable[..., bool] | None = None,
        scene: Callable[..., None] | None = None,
        without: Collection[str] = (),
    ) -> Callable[[Reference], Reference]:
        """Add an exercise, by decorating a function of its name that gives the right answers.

        cases: returns tuples of arguments; called on first use.
        given(*arguments): what the statement promises about its input. Other cases are dropped.
        accepts(actual, expected, *arguments): for many right answers, or a wider tolerance.
        scene(ax, *arguments): draws a case. By default each shape is drawn under its name.
        without: which of "halves", "negatives" and "large" the statement rules out. The others
            are tried by shrinking, moving and enlarging the shapes of some cases. An argument
            annotated as `float` is taken for a length, and is scaled with them.
        """
        if not callable(cases):
            raise TypeError("cases must be a function that returns them: put `lambda:` in front")
        if not set(without) <= set(KINDS):
            raise ValueError(f"without takes a list of any of {list(KINDS)}, not {without!r}")

        def add(reference: Reference) -> Reference:
            exercise = Exercise(reference, cases, given, accepts, scene, without)
            self.exercises[exercise.name] = exercise
            return reference

        return add

    def _exercise_for(self, function: Function) -> Exercise:
        if not callable(function):
            raise TypeError(
                f"check needs the function itself, but got {function!r}: "
                "write its name with no brackets after it"
            )
        name = getattr(function, "__name__", repr(function))
        if name not in self.exercises:
            raise ValueError(
                f"this chapter has no exercise called {name}: "
                f"give your function one of the names {', '.join(self.exercises)}"
            )
        return self.exercises[name]
