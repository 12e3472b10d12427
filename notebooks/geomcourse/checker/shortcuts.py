"""Find answers that pass only because the checker or the library does the work for them.

The answer is watched as it runs, so it makes no difference how it imports or names things.
"""

import inspect
import sys
from collections import defaultdict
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

CASES_WATCHED = 60
_BUILDING_BLOCKS = ("ccw", "cross", "dot", "orientation", "rotate", "translate")


@dataclass
class Watch:
    """One call of an answer: what it returned, and what the library's functions returned to it."""

    case: Case
    reference: CodeType | None
    value: Any = None
    uses_reference: bool = False
    results: dict[str, list[Any]] = field(default_factory=lambda: defaultdict(list))
    verbs: set[str] = field(default_factory=set)  # Those that do more than a building block.
    verbs_on_case: set[str] = field(default_factory=set)  # Of these, those given the whole case.
    _verb: FrameType | None = None

    def on_event(self, frame: FrameType, event: str, value: Any) -> None:
        if event == "return" and frame is self._verb:
            self.results[frame.f_code.co_name].append(value)
            self._verb = None
        elif event == "call" and self._verb is None and not _is_library(frame.f_back):
            module = str(frame.f_globals.get("__name__"))
            if frame.f_code == self.reference or module.startswith("geomcourse.exercises."):
                self.uses_reference = True
            elif module.startswith("geomlib.algorithms.") or (
                _is_library(frame) and frame.f_code.co_qualname in geomlib.__all__
            ):
                self._on_verb(frame)

    def _on_verb(self, frame: FrameType) -> None:
        name, arguments = frame.f_code.co_name, list(frame.f_locals.values())
        is_on_case = set(map(id, self.case)) <= set(map(id, arguments))
        is_length = name == "distance" and all(type(x) is geomlib.Point for x in arguments[:2])
        if name not in _BUILDING_BLOCKS and not is_length:
            self.verbs.add(name)
            self.verbs_on_case |= {name} if is_on_case else set()
        # Most honest answers use the building blocks, on values of their own.
        if is_on_case or name not in _BUILDING_BLOCKS:
            self._verb = frame


def _is_library(frame: FrameType | None) -> bool:
    return frame is not None and str(frame.f_globals.get("__name__")).startswith("geomlib.")


def watch(exercise: Exercise, function: Function) -> list[Watch]:
    reference = getattr(inspect.unwrap(exercise.reference), "__code__", None)
    step = max(1, len(exercise.cases) // CASES_WATCHED)
    watches = [Watch(case, reference) for case in exercise.cases[::step]]
    for one in watches:

        def watched(*case: Any, one: Watch = one) -> Any:
            one.case = case  # `call` has copied its lists.
            return function(*case)

        previous = sys.getprofile()
        sys.setprofile(one.on_event)
        try:
            one.value = call(watched, one.case).value
        finally:
            sys.setprofile(previous)
    return watches


def sole_verb(watches: list[Watch]) -> str | None:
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
