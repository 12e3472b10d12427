"""Call a learner's function so that nothing it does can hang or flood the notebook."""

import copy
import itertools
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from geomcourse.checker.cases import Case
from geomcourse.checker.limits import Stopped, step_limit
from geomcourse.checker.printing import captured

Function = Callable[..., Any]

STEPS_FOR_A_CASE = 5_000_000
MOST_ITEMS = 100_000
MOST_PRINTED = 1000


@dataclass(frozen=True)
class Call:
    """What a function returned and printed. If it raised, `line` is the learner's line at fault."""

    value: Any
    printed: str
    steps: int
    error: BaseException | None = None
    line: str | None = None


def call(function: Function, case: Case) -> Call:
    # A function that sorts its list in place must not change the case for the next check.
    arguments = [_copied(argument) for argument in case]
    with captured(MOST_PRINTED) as printed:
        try:
            with step_limit(STEPS_FOR_A_CASE) as steps:
                value = function(*arguments)
                if isinstance(value, Iterator):
                    value = _listed(value)
        except (Exception, SystemExit, Stopped) as error:
            line = _line_of(error)
            # The frames hold the function's variables, such as a list that a loop has filled.
            error.__traceback__ = error.__context__ = None
            return Call(None, printed.text, steps(), error, line)
    return Call(value, printed.text, steps())


def _copied(value: Any) -> Any:
    if type(value) is list:  # Much quicker than deepcopy, which would copy each shape too.
        return [_copied(item) for item in value]
    return copy.deepcopy(value) if isinstance(value, dict | set | np.ndarray) else value


def _listed(items: Iterator[Any]) -> list[Any]:
    listed = list(itertools.islice(items, MOST_ITEMS))
    if len(listed) == MOST_ITEMS:
        raise Stopped(f"gave {MOST_ITEMS:,} items and had not finished")
    return listed


def _line_of(error: BaseException) -> str | None:
    frames = traceback.extract_tb(error.__traceback__)
    frames[:] = [frame for frame in frames if Path(frame.filename).parent != Path(__file__).parent]
    own = [f for f in frames if f.filename == frames[0].filename or f.filename.startswith("<cell")]
    return f"line {own[-1].lineno}: {own[-1].line}" if own else None
