"""The exercise checker. `check.py` is the way in."""

from geomcourse.checker.check import Checker

__all__ = ["Checker"]
