"""What the commands need to know about this installation."""

from importlib.util import find_spec
from pathlib import Path

DEFAULT_FOLDER = Path("geomlib-course")

_COURSE_EXTRA = ("anywidget", "ipywidgets", "jupyterlab", "matplotlib", "psutil", "tqdm")


def own_folder() -> Path:
    """Where to look for a learner's chapters, if they name no folder."""
    return DEFAULT_FOLDER if DEFAULT_FOLDER.is_dir() else Path()


def require_course_extra() -> None:
    """Exit with the remedy if the packages that run the notebooks are not installed."""
    missing = [name for name in _COURSE_EXTRA if find_spec(name) is None]
    if missing:
        raise SystemExit(
            f"The course needs packages that are not installed: {', '.join(missing)}.\n"
            'Install geomlib with its "course" extra. In a clone: pip install ".[course]"'
        )
