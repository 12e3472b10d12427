"""Numbers as short text."""

from fractions import Fraction
from typing import Any

import numpy as np

from geomlib import Point


def num(value: Any, digits: int = 4) -> str:
    """A number or a point as short text. Whole numbers and small fractions stay exact.

    >>> num(3.0), num(-0.25), num(Fraction(2, 3)), num(2**0.5), num(Point(1, -2))
    ('3', '−0.25', '2/3', '1.414', '(1, −2)')
    """
    if isinstance(value, Point | tuple | list) or np.ndim(value):
        return f"({', '.join(num(part, digits) for part in value)})"
    if value is None or isinstance(value, bool | np.bool_):
        return str(value)
    if abs(value) < 10**12 and value == int(value):
        text = str(int(value))
    elif isinstance(value, Fraction) and 1 < value.denominator < 10**digits:
        text = str(value)
    else:
        text = f"{float(value):.{digits}g}"
        # Where one more digit or two make it exact, 10.0625 reads better than 10.06.
        if float(longer := f"{float(value):.{digits + 2}g}") == value:
            text = longer
    return text.replace("-", "−").replace("inf", "∞")
