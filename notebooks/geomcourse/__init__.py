"""What only the lessons need: the exercise checker, and each chapter's exercises and scenes.

The names in `__all__` are for writing exercises of your own.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from geomcourse.checker import Checker
    from geomcourse.checker.cases import combinations, grid, segments
    from geomcourse.source import show_source

__all__ = ["Checker", "combinations", "grid", "segments", "show_source"]

_MODULE_OF = {
    "Checker": "checker",
    "combinations": "checker.cases",
    "grid": "checker.cases",
    "segments": "checker.cases",
    "show_source": "source",
}


def __getattr__(name: str) -> object:
    """Import on first use, so that the commands start quickly, and without matplotlib."""
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)
