"""A learner's latest answer to one exercise, for a figure to run on."""

from collections.abc import Callable
from typing import Any

from geomcourse.checker.descriptions import error_text
from geomcourse.checker.guarded_call import Function, call
from geomcourse.checker.verdict import Verdict
from geomcourse.status import Status


class Yours:
    """Calls the learner's function if it passes its check, and otherwise the course's."""

    def __init__(self, verdict: Callable[[], Verdict], otherwise: Function | None) -> None:
        self._verdict, self._otherwise = verdict, otherwise

    @property
    def status(self) -> Status:
        return self._verdict().status

    @property
    def is_solved(self) -> bool:
        return self.status is Status.SOLVED

    @property
    def credit(self) -> str:
        """Whose code is running, for a readout: "your my_sat" or "the course's sat"."""
        if self.is_solved or self._otherwise is None:
            return f"your {self._verdict().exercise.name}"
        return f"the course's {self._otherwise.__name__}"

    def __call__(self, *arguments: Any) -> Any:
        verdict = self._verdict()
        if verdict.status is not Status.SOLVED or verdict.function is None:
            if self._otherwise is None:
                raise RuntimeError(f"{verdict.exercise.name} does not pass its check yet")
            return self._otherwise(*arguments)
        # A figure reaches positions that the check did not, and a loop there must not hang it.
        result = call(verdict.function, arguments)
        if result.error is not None:
            where = f", at {result.line}" if result.line else ""
            raise RuntimeError(f"{self.credit} fails here: {error_text(result.error)}{where}")
        return result.value
