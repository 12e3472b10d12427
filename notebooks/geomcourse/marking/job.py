"""What the marking process is sent for one notebook, and the marks that it sends back."""

from typing import NamedTuple, TypedDict

from geomcourse.status import Status

SOLVED, WRONG, UNATTEMPTED = Status.SOLVED, Status.WRONG, Status.UNATTEMPTED
FLAGGED = "flagged: "


class Mark(NamedTuple):
    status: str
    reason: str = ""


class Job(TypedDict):
    chapter: str | None  # The installed chapter whose checks apply.
    own_exercises: list[str]  # Those whose checks are made by a notebook, and not installed.
    original: list[str] | None  # The code cells of the lecturer's copy, which makes those checks.
    module_folders: list[str]
    cells: list[str]  # The code cells.
    worked_cells: list[str]  # Those of them that no release handed out.
    solutions: list[str]
    lost_steps: dict[str, str]  # Why each of these steps ended an earlier try.
