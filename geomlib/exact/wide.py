"""Arrays of floats with twice the precision: each number is an unevaluated sum hi + lo.

Nothing here may overflow or underflow, so callers admit only the rows that are `in_range`. With
u = 2⁻⁵³ and M a polynomial's magnitude, |lo| stays below 11uM. An operation rounds only in lo,
and a product drops lo·lo, so the errors of the longest polynomial total less than 200u²M.
"""

from __future__ import annotations

import numpy as np

from geomlib.exact import Num, Polynomial

WIDE_ERROR = 2.0**-96  # 1024u²


class Wide:
    __slots__ = ("hi", "lo")

    def __init__(self, hi: Num, lo: Num = 0.0) -> None:
        self.hi, self.lo = hi, lo

    def __add__(self, other: Wide) -> Wide:
        total = self.hi + other.hi  # Knuth's two-sum recovers what this rounds away
        used = total - self.hi
        lost = (self.hi - (total - used)) + (other.hi - used)
        return Wide(total, lost + (self.lo + other.lo))

    def __sub__(self, other: Wide) -> Wide:
        return self + Wide(-other.hi, -other.lo)

    def __mul__(self, other: Wide) -> Wide:
        product = self.hi * other.hi  # Dekker: the products of 26-bit halves are exact
        (a, b), (c, d) = _halves(self.hi), _halves(other.hi)
        lost = ((a * c - product) + a * d + b * c) + b * d
        return Wide(product, lost + (self.hi * other.lo + self.lo * other.hi))

    def __abs__(self) -> Num:
        """Plain floats: only magnitudes use this, and they need few digits."""
        return abs(self.hi)

    def rounded(self) -> Num:
        return self.hi + self.lo


def _halves(number: Num) -> tuple[Num, Num]:
    scaled = number * (2.0**27 + 1)
    upper = scaled - (scaled - number)
    return upper, number - upper


def evaluate(polynomial: Polynomial, table: Num) -> tuple[Wide, Num]:
    """The polynomial's value on each column of the table, and a bound on its error."""
    value, magnitude = polynomial(*map(Wide, table))
    return value, WIDE_ERROR * magnitude


def in_range(table: np.ndarray) -> np.ndarray:
    """The columns on which no polynomial of degree four leaves the range of floats."""
    size = abs(table)
    columns: np.ndarray = (((size > 2.0**-160) & (size < 2.0**160)) | (size == 0)).all(axis=0)
    return columns
