"""The `check` that each chapter imports from its own module in `geomcourse.exercises`."""

import functools
import re
import sys
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, TypeVar

from IPython.core.interactiveshell import InteractiveShell

from geomcourse.checker.cases import Case
from geomcourse.checker.comparison import View, comparison_scene
from geomcourse.checker.exercise import Exercise
from geomcourse.checker.front_end import text_of
from geomcourse.checker.guarded_call import Function
from geomcourse.checker.in_notebook import judge_for_cell
from geomcourse.checker.judging import judge, judge_notebook
from geomcourse.checker.lesson import HEADLINE, Lesson, lesson_of
from geomcourse.checker.misspelling import indented_checks
from geomcourse.checker.variations import KINDS
from geomcourse.checker.verdict import Verdict
from geomcourse.checker.yours import Yours
from geomcourse.statements import checked_in, defined_in
from geomlib.figures import LiveFigure, explore

Reference = TypeVar("Reference", bound=Function)
Namespace = dict[str, Any]


class Checker:
    """A chapter's exercises. Call it on a function to check that function."""

    def __init__(self) -> None:
        self.exercises: dict[str, Exercise] = {}
        self._figures: list[LiveFigure] = []
        if InteractiveShell.initialized():
            shell: Any = InteractiveShell.instance()
            shell.events.register("post_run_cell", self._after_cell)

    @property
    def lesson(self) -> Lesson:
        """The installed chapter that these exercises belong to. A lecturer's own have none."""
        modules = " ".join(exercise.reference.__module__ for exercise in self.exercises.values())
        found = re.search(r"geomcourse\.exercises\.ch(\w+)", modules)
        return lesson_of(found[1] if found else None)

    def __call__(self, function: Function) -> Verdict:
        """Check a function against the exercise of the same name. A notebook shows the verdict."""
        caller = sys._getframe(1)
        exercise = self._exercise_for(function, caller.f_globals)
        text = text_of(caller.f_globals)
        if text and caller.f_globals.get(exercise.name) is function:
            return self._shown(judge_for_cell(exercise, text, caller.f_lineno, self.lesson))
        return self._shown(judge(exercise, function))

    def yours(self, function: Function | str) -> Yours:
        """The learner's answer, for a figure to call.

        `yours(sat)` is their `my_sat` once that passes, and `sat` until then. `yours("bounce")` is
        their `bounce`, with nothing to fall back on.
        """
        namespace = sys._getframe(1).f_globals
        if isinstance(function, str):
            return Yours(self._latest(self.exercises[function], namespace), None)
        exercise = self.exercises[HEADLINE + function.__name__]
        return Yours(self._latest(exercise, namespace), function)

    def follow(self, figure: LiveFigure) -> LiveFigure:
        """Draw a figure again after each verdict, since it runs on the learner's code."""
        if InteractiveShell.initialized():
            self._figures.append(figure)
        return figure

    def explore(self, function: Function, *, view: View, **controls: Any) -> LiveFigure:
        """A live figure of where a function is wrong.

        Give a control for each of its arguments, and any options of `geomlib.figures.explore`.
        """
        namespace = sys._getframe(1).f_globals
        exercise = self._exercise_for(function, namespace)
        if text_of(namespace) and namespace.get(exercise.name) is function:
            scene = comparison_scene(self._latest(exercise, namespace), view)
        else:
            verdict = judge(exercise, function)
            scene = comparison_scene(lambda: verdict, view)
        return self.follow(explore(scene, view=view, **controls))

    def exercise(
        self,
        cases: Callable[[], Iterable[Case]],
        *,
        given: Callable[..., bool] | None = None,
        accepts: Callable[..., bool] | None = None,
        scene: Callable[..., None] | None = None,
        without: Collection[str] = (),
        examples: Sequence[Case] = (),
    ) -> Callable[[Reference], Reference]:
        """Add an exercise, by decorating a function of its name that gives the right answers.

        cases: returns tuples of arguments; called on first use.
        given(*arguments): what the statement promises about its input. Other cases are dropped.
        accepts(actual, expected, *arguments): for many right answers, or a wider tolerance.
        scene(ax, *arguments): draws a case. By default each shape is drawn under its name.
        without: which of "halves", "negatives" and "large" the statement rules out. The others
            are tried by shrinking, moving and enlarging the shapes of some cases. An argument
            annotated as `float` is taken for a length, and is scaled with them.
        examples: cases to try first, in this order, so that the first failure shows the lesson.
        """
        if not callable(cases):
            raise TypeError("cases must be a function that returns them: put `lambda:` in front")
        if not set(without) <= set(KINDS):
            raise ValueError(f"without takes a list of any of {list(KINDS)}, not {without!r}")

        def add(reference: Reference) -> Reference:
            exercise = Exercise(reference, cases, given, accepts, scene, without, examples)
            self.exercises[exercise.name] = exercise
            return reference

        return add

    def _latest(self, exercise: Exercise, namespace: Namespace) -> Callable[[], Verdict]:
        """A function for the exercise's verdict, as the notebook stands when it is called."""
        judged = functools.lru_cache(maxsize=1)(
            lambda cells: judge_notebook(exercise, cells, self.lesson)
        )
        return lambda: judged(text.cells if (text := text_of(namespace)) else ())

    def _shown(self, verdict: Verdict) -> Verdict:
        if InteractiveShell.initialized():
            verdict._ipython_display_()
        return verdict

    def _after_cell(self, result: Any) -> None:
        """Check a function whose `check` is indented, and bring the figures up to date."""
        text = text_of(InteractiveShell.instance().user_ns)
        if text is None or result is None or result.error_before_exec:
            return
        cell = text.cells[text.running]
        for name in sorted(indented_checks(cell) & self.exercises.keys()):
            verdict = judge_for_cell(self.exercises[name], text, sys.maxsize, self.lesson)
            verdict.note = f"check({name}) is inside the function. Move it to the left edge."
            self._shown(verdict)
        self._figures = [figure for figure in self._figures if figure.widget.comm is not None]
        if defined_in(cell) or checked_in(cell):
            for figure in self._figures:
                figure.set()

    def _exercise_for(self, function: Function, namespace: Namespace) -> Exercise:
        if not callable(function):
            raise TypeError(
                f"check needs the function itself, but got {function!r}: "
                "write its name with no brackets after it"
            )
        bound = (name for name in self.exercises if namespace.get(name) is function)
        name = getattr(function, "__name__", repr(function))
        name = name if name in self.exercises else next(bound, name)
        if name not in self.exercises:
            raise ValueError(
                f"this chapter has no exercise called {name}: "
                f"give your function one of the names {', '.join(self.exercises)}"
            )
        return self.exercises[name]
