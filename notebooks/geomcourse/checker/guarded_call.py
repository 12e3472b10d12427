"""Call a learner's function so that nothing it does can hang or flood the notebook."""

import copy
import itertools
import sys
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from geomcourse.checker.cases import Case
from geomcourse.checker.limits import OutOfTime, time_limit
from geomcourse.checker.printing import captured

Function = Callable[..., Any]

SECONDS_FOR_A_CASE: float = 2
MOST_ITEMS = 100_000
MOST_PRINTED = 1000


@dataclass(frozen=True)
class Call:
    """What a function returned and printed. If it raised, `line` is the learner's line at fault."""

    value: Any
    printed: str
    error: BaseException | None = None
    line: str | None = None


def call(function: Function, case: Case) -> Call:
    modules = len(sys.modules)
    result = _call_once(function, case)
    # The time may have gone on importing a large package, which happens only once.
    is_worth_a_retry = isinstance(result.error, OutOfTime) and len(sys.modules) > modules
    return _call_once(function, case) if is_worth_a_retry else result


def _call_once(function: Function, case: Case) -> Call:
    # A function that sorts its list in place must not change the case for the next check.
    arguments = [_copied(argument) for argument in case]
    with captured(MOST_PRINTED) as printed:
        try:
            with time_limit(SECONDS_FOR_A_CASE):
                value = function(*arguments)
                if isinstance(value, Iterator):
                    value = _listed(value)
        except (Exception, SystemExit, OutOfTime) as error:
            line = _line_of(error)
            # The frames hold the function's variables, such as a list that a loop has filled.
            error.__traceback__ = error.__context__ = None
            return Call(None, printed.text, error, line)
    return Call(value, printed.text)


def _copied(value: Any) -> Any:
    if type(value) is list:  # Much quicker than deepcopy, which would copy each shape too.
        return [_copied(item) for item in value]
    return copy.deepcopy(value) if isinstance(value, dict | set | np.ndarray) else value


def _listed(items: Iterator[Any]) -> list[Any]:
    listed = list(itertools.islice(items, MOST_ITEMS))
    if len(listed) == MOST_ITEMS:
        raise OutOfTime(f"gave {MOST_ITEMS:,} items and had not finished")
    return listed


def _line_of(error: BaseException) -> str | None:
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename != __file__]
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    return f"line {own[-1].lineno}: {own[-1].line}" if own else None
