"""The only part of geomlib that knows about number types.

Past `reading`, a number is a finite `float`, an `int` that a float could hold, or a `Fraction`.
A batch has a one-dimensional array of such numbers in its place. Python and NumPy compare any
two of them exactly, so the algorithms compare freely; whatever needs arithmetic comes here.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

Num: TypeAlias = Any  # one number, or an array with a number for each row of a batch
Truth: TypeAlias = Any  # likewise a bool
Sign: TypeAlias = Any  # likewise -1, 0 or 1
XY: TypeAlias = tuple[Num, Num]
Ends: TypeAlias = tuple[XY, XY]  # a segment, or two points of a line
Box: TypeAlias = tuple[XY, XY]  # lower left and upper right corners

# A homogeneous polynomial of degree four at most. It returns its value and its magnitude: what
# the value would be if no two of its terms cancelled. `signs` has the rules for writing one.
Polynomial: TypeAlias = Callable[..., tuple[Num, Num]]
