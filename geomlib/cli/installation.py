"""What the commands need to know about this installation: where the course is, and its extras."""

import sys
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from course.chapter import Chapter

DEFAULT_FOLDER = Path("geomlib-course")

_PACKAGE = Path(__file__).resolve().parents[1]
_COURSE_EXTRA = ("anywidget", "ipywidgets", "jupyterlab", "matplotlib")


def original_course() -> Path:
    """The folder of untouched notebooks: inside the package, or beside it in a checkout."""
    packaged = _PACKAGE / "notebooks"
    return packaged if packaged.is_dir() else _PACKAGE.parent / "notebooks"


def original_chapters() -> "list[Chapter]":
    """The untouched chapters, in reading order."""
    # `course` lives beside the notebooks that import it, so it is not on the path.
    sys.path.insert(0, str(original_course()))
    from course.chapter import chapters

    return chapters()


def require_course_extra() -> None:
    """Exit with the remedy if the packages that run the notebooks are not installed."""
    missing = [name for name in _COURSE_EXTRA if find_spec(name) is None]
    if missing:
        raise SystemExit(
            f"The course needs packages that are not installed: {', '.join(missing)}.\n"
            'Install geomlib with its "course" extra. In a clone: pip install ".[course]"'
        )
