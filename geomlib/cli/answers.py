"""geomlib-answers: a copy of the course with every exercise solved."""

import copy
import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from geomlib.cli.files import add_missing, course_files
from geomlib.cli.installation import original_chapters, original_course
from geomlib.cli.terminal import command_parser

if TYPE_CHECKING:
    from course.chapter import Chapter


def main(argv: Sequence[str] | None = None) -> None:
    parser = command_parser(
        "geomlib-answers",
        "Write the answer key: a copy of the course with each starter replaced by its worked "
        "solution. Files already there are never changed.",
        Path("geomlib-answers"),
        "where the answer key goes",
    )
    folder = parser.parse_args(argv).folder
    files = dict(course_files(original_course()))
    files |= {Path(chapter.path.name): _solved(chapter) for chapter in original_chapters()}
    add_missing(files, folder)


def _solved(chapter: "Chapter") -> bytes:
    notebook = copy.deepcopy(chapter.notebook)
    for exercise in chapter.exercises:
        notebook["cells"][exercise.index].update(
            source=f"{exercise.solution_code.rstrip()}\n\n\ncheck({exercise.name})",
            outputs=[],  # They hold the starter's verdict.
            execution_count=None,
        )
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()
