"""One exercise, and what happens when a learner's function meets one of its cases."""

import inspect
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from geomcourse.checker.cases import Case, extent, is_degenerate, size
from geomcourse.checker.guarded_call import Function, call
from geomcourse.checker.limits import Stopped
from geomcourse.checker.matching import matches
from geomcourse.checker.variations import in_floats, stretched, varied
from geomlib import Point, Shape
from geomlib.figures import BLUE, GREEN, INK, ORANGE, PURPLE, draw


@dataclass(frozen=True)
class Trial:
    """One call of a learner's function. If it raised, `error` holds what, and `actual` is None."""

    case: Case
    expected: Any
    actual: Any
    error: BaseException | None
    line: str | None
    printed: str
    steps: int
    passed: bool
    is_near_tie: bool = False  # It passed only because rounding may have decided a tie.

    @property
    def is_stuck(self) -> bool:
        return isinstance(self.error, Stopped)


@dataclass(frozen=True, eq=False)
class Exercise:
    """An exercise, named after its reference function. `Checker.exercise` explains the fields."""

    reference: Function
    make_cases: Callable[[], Iterable[Case]]
    given: Callable[..., bool] | None = None
    accepts: Callable[..., bool] | None = None
    scene: Callable[..., None] | None = None
    without: Collection[str] = ()
    examples: Sequence[Case] = ()
    _answers: dict[int, Any] = field(default_factory=dict, repr=False, compare=False)

    @property
    def name(self) -> str:
        return self.reference.__name__

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        return tuple(inspect.signature(self.reference).parameters)

    @cached_property
    def lengths(self) -> set[int]:
        """The places of the arguments that grow and shrink with the shapes."""
        parameters = inspect.signature(self.reference).parameters.values()
        return {i for i, p in enumerate(parameters) if p.annotation in (float, "float")}

    @cached_property
    def may_give_none(self) -> bool:
        return any(self._answer(index, case) is None for index, case in enumerate(self.cases))

    @cached_property
    def cases(self) -> list[Case]:
        """The examples, and then the others, smallest first but with the degenerate ones last."""
        return [*map(tuple, self.examples), *sorted(self._by_size, key=is_degenerate)]

    @cached_property
    def _by_size(self) -> list[Case]:
        cases = list(self.make_cases())
        for case in [*self.examples, *cases]:
            if not isinstance(case, tuple | list) or len(case) != len(self.parameters):
                raise ValueError(
                    f"each case of {self.name} must be a tuple with a value for each of "
                    f"{self.parameters}, but one is {case!r}"
                )
        if not all(map(self.covers, self.examples)):
            raise ValueError(f"an example of {self.name} does not meet `given`")
        if not (cases := sorted(filter(self.covers, map(tuple, cases)), key=size)):
            raise ValueError(f"{self.name} has no case that meets `given`, so anything would pass")
        return cases

    @cached_property
    def variations(self) -> list[Case]:
        """The cases with halves, negatives and large values, smallest first."""
        cases = varied(self._by_size, self.lengths, self.without)
        return sorted(filter(self.covers, cases), key=size)

    def trials(self, function: Function) -> Iterator[Trial]:
        for index, case in enumerate(self.cases):
            yield self.attempt(function, case, self._answer(index, case))
        for index, case in enumerate(self.variations, len(self.cases)):
            trial = self.attempt_in_floats(function, case, self._answer(index, case))
            is_settled = trial.passed or trial.is_stuck
            yield trial if is_settled else self.forgive_rounding(function, case, trial)

    def _answer(self, index: int, case: Case) -> Any:
        if index not in self._answers:
            self._answers[index] = self.reference(*case)
        return self._answers[index]

    def covers(self, case: Case) -> bool:
        """Whether a case meets the statement's conditions."""
        return self.given is None or self.given(*case)

    def attempt(self, function: Function, case: Case, expected: Any) -> Trial:
        result = call(function, case)
        passed = result.error is None and self._is_right(case, expected, result.value)
        how = result.error, result.line, result.printed, result.steps
        return Trial(case, expected, result.value, *how, passed)

    def attempt_in_floats(self, function: Function, exact: Case, expected: Any) -> Trial:
        """Try an exact case as a learner would type it."""
        return self.attempt(function, in_floats(exact, self.lengths), expected)

    def forgive_rounding(self, function: Function, exact: Case, failure: Trial) -> Trial:
        """Judge again a failure in floats, on a case that the exercise's author did not choose.

        The function passes if it is right on Fractions, or would be right with a radius or length
        changed by a hair, since a square root may miss a tie.
        """
        if (trial := self.attempt(function, exact, failure.expected)).passed:
            return trial
        near = filter(self.covers, stretched(exact, self.lengths))
        is_near_tie = failure.error is None and any(
            self._is_right(case, self.reference(*case), failure.actual) for case in near
        )
        return replace(failure, passed=is_near_tie, is_near_tie=is_near_tie)

    def _is_right(self, case: Case, expected: Any, actual: Any) -> bool:
        if self.accepts is None:
            return matches(expected, actual, extent(case))
        try:
            return bool(self.accepts(actual, expected, *case))
        except (TypeError, ValueError, AttributeError, LookupError, ArithmeticError):
            return False  # The answer is not even the right kind of thing.

    def draw(self, ax: Any, case: Case) -> None:
        """Draw a case by the exercise's own scene, or else each shape under its name."""
        if self.scene is not None:
            self.scene(ax, *case)
            return
        colors = [BLUE, ORANGE, GREEN, PURPLE]
        for name, shapes in self.shapes_in(case).items():
            color = INK if isinstance(shapes[0], Point) else colors[0]
            if color != INK:
                colors = [*colors[1:], color]
            labels = [name] if len(shapes) == 1 else [f"{name}[{i}]" for i in range(len(shapes))]
            draw(*shapes, color=color, label=labels)

    def shapes_in(self, case: Case) -> dict[str, list[Shape]]:
        """The arguments that are shapes or lists of shapes, by name."""
        lists = [list(x) if isinstance(x, list | tuple) else [x] for x in case]
        return {
            name: items
            for name, items in zip(self.parameters, lists)
            if items and all(isinstance(item, Shape) for item in items)
        }
