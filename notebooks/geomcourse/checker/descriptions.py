"""Values and outcomes, in words that a beginner can read."""

import re
from enum import Enum
from fractions import Fraction
from typing import Any

import numpy as np

from geomcourse.checker.exercise import Trial
from geomcourse.checker.limits import Stopped

LONGEST_VALUE = 400


def outcome(trial: Trial) -> str:
    """What the learner's function did: "returned 3", or "raised ValueError: ..."."""
    if trial.error is None:
        return f"returned {describe(trial.actual)}"
    return str(trial.error) if trial.is_stuck else f"raised {error_text(trial.error)}"


def error_text(error: BaseException) -> str:
    if isinstance(error, Stopped):
        return f"it {error}"
    if isinstance(error, SyntaxError):
        return f"SyntaxError: {error.msg} (line {error.lineno})"
    return plain(f"{type(error).__name__}: {_text(str, error)}".removesuffix(": "))


def describe(value: Any) -> str:
    """A value as a learner would write it.

    >>> describe([Fraction(1, 2), Fraction(1, 3), np.float64(2), np.True_])
    '[0.5, 1/3, 2.0, True]'
    >>> describe({(2, 3), (0, 10), (0, 4)})
    '{(0, 4), (2, 3), (0, 10)}'
    """
    if isinstance(value, Enum):
        return f"{type(value).__name__}.{value.name}"
    if isinstance(value, set | frozenset) and value:  # Their own order differs between machines.
        items = sorted(map(describe, value), key=lambda text: (len(text), text))
        return plain(f"{{{', '.join(items)}}}")
    with np.printoptions(legacy="1.25"):  # 0.5, not np.float64(0.5)
        return plain(_text(repr, value))


def plain(text: str) -> str:
    """The text with its Fractions written as a beginner would, and cut short if it is long."""
    text = re.sub(r"Fraction\((-?\d{1,300}), ([1-9]\d{0,300})\)", _number, text)
    return text if len(text) <= LONGEST_VALUE else text[:LONGEST_VALUE] + "…"


def _text(write: Any, value: Any) -> str:
    try:
        return str(write(value))
    except Exception:  # Python refuses to write an int of over 4,300 digits, for one.
        return f"<{type(value).__name__} that cannot be shown>"


def _number(found: re.Match[str]) -> str:
    """A Fraction as a decimal if that is exact, and otherwise as a division."""
    number = Fraction(int(found[1]), int(found[2]))
    decimal = repr(float(number))
    is_exact = number.denominator > 1 and number in (Fraction(decimal), float(number))
    return decimal if is_exact else str(number)
