"""Find answers that pass only because the course or the library does the work for them.

The answer is watched as it runs, so it makes no difference how it imports or names things.
"""

import inspect
import re
import sys
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum
from types import CodeType, FrameType
from typing import Any

import numpy as np

import geomlib
from geomcourse.checker.cases import Case
from geomcourse.checker.exercise import Exercise
from geomcourse.checker.guarded_call import Function, call
from geomcourse.checker.matching import matches
from geomcourse.marking.job import FLAGGED, SOLVED, WRONG, Mark

CASES_WATCHED = 150
_BUILDING_BLOCKS = ("ccw", "cross", "dot", "orientation")


@dataclass
class Watch:
    """One call of an answer: what it returned, and what each library function that it used did."""

    case: Case
    reference: CodeType | None
    value: Any = None
    uses_reference: bool = False
    results: dict[str, list[Any]] = field(default_factory=lambda: defaultdict(list))
    _verb: FrameType | None = None

    def on_event(self, frame: FrameType, event: str, value: Any) -> None:
        if event == "return" and frame is self._verb:
            self.results[frame.f_code.co_name].append(value)
            self._verb = None
        elif event == "call" and self._verb is None:
            module = str(frame.f_globals.get("__name__"))
            if frame.f_code == self.reference or re.match(r"(geom)?course\.exercises\.", module):
                self.uses_reference = True
            elif self._is_verb(frame, module):
                self._verb = frame

    def _is_verb(self, frame: FrameType, module: str) -> bool:
        name = frame.f_code.co_qualname
        if not module.startswith("geomlib."):
            return False
        if name in _BUILDING_BLOCKS:  # Most honest answers use these, on values of their own.
            return list(map(id, frame.f_locals.values())) == list(map(id, self.case))
        return name in geomlib.__all__ or module.startswith("geomlib.algorithms.")


def mark_of_passing(
    exercise: Exercise, function: Function, solution: Callable[[], Function | None]
) -> Mark:
    """The mark of an answer that passes its check. `solution()` gives the worked one, if any."""
    watches = _watch(exercise, function)
    if any(watch.uses_reference for watch in watches):
        return Mark(WRONG, "it calls the checker's reference answers")
    if verb := _sole_verb(watches):
        worked = solution()  # Some exercises ask for just that call.
        if worked is None or not _sole_verb(_watch(exercise, worked)):
            return Mark(SOLVED, f"{FLAGGED}it only calls the library's {verb}")
    return Mark(SOLVED)


def _watch(exercise: Exercise, function: Function) -> list[Watch]:
    reference = getattr(inspect.unwrap(exercise.reference), "__code__", None)
    step = max(1, len(exercise.cases) // CASES_WATCHED)
    watches = [Watch(case, reference) for case in exercise.cases[::step]]
    for watch in watches:
        sys.setprofile(watch.on_event)
        try:
            watch.value = call(function, watch.case).value
        finally:
            sys.setprofile(None)
    return watches


def _sole_verb(watches: list[Watch]) -> str | None:
    """A function of the library that is called once in most cases, and whose result decides."""
    for verb in sorted({verb for watch in watches for verb in watch.results}):
        calls = [(watch.value, watch.results[verb]) for watch in watches if verb in watch.results]
        if 2 * len(calls) > len(watches) and all(len(results) == 1 for _, results in calls):
            pairs = [(value, results[0]) for value, results in calls]
            if all(_passes_on(*pair) for pair in pairs) or _is_yes_or_no_of(pairs):
                return verb
    return None


def _passes_on(value: Any, result: Any) -> bool:
    """Whether the value is the result, or the one piece of it that the question asks for."""
    pieces = (result or [None]) if isinstance(result, tuple) else ()
    if isinstance(result, np.ndarray) and isinstance(value, set):
        return matches(value, result)
    return any(matches(piece, value) for piece in (result, *pieces))


def _is_yes_or_no_of(pairs: list[tuple[Any, Any]]) -> bool:
    """Whether the values only restate the results, as `not x`, `x >= 0` and `x is None` do."""
    if not all(isinstance(value, bool | np.bool_) for value, _ in pairs):
        return False
    seen = {(_kind_of(result), bool(value)) for value, result in pairs}
    return len({value for _, value in seen}) == 2 and len({kind for kind, _ in seen}) == len(seen)


def _kind_of(result: Any) -> object:
    if result is None or isinstance(result, Enum):
        return result
    return result.size > 0 if isinstance(result, np.ndarray) else bool(result)
