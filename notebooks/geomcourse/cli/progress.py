"""geomlib-progress: what is solved, wrong and unattempted in one learner's work, or a class's."""

import argparse
import glob
import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

from geomcourse.cli.installation import DEFAULT_FOLDER, own_folder, require_course_extra
from geomcourse.cli.terminal import as_path, command_parser, say
from geomcourse.copies.recognition import known_records
from geomcourse.marking import report
from geomcourse.marking.originals import Original
from geomcourse.marking.submissions import NOT_KNOWN, find_entries, read_originals


def main(argv: Sequence[str] | None = None) -> None:
    args = _arguments(argv)
    require_course_extra()
    # Imported late, so that a missing extra gets its own message and not an ImportError.
    from geomcourse.marking.runner import mark_all

    try:
        known_records()
    except ValueError as error:
        raise SystemExit(f"A chapter of the installed course is malformed: {error}") from None
    paths = [match for path in args.paths for match in _matches(path)] or [own_folder()]
    originals = args.course and _originals(args.course)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        entries = find_entries(paths, originals, Path(scratch), deep=bool(args.paths))
        if not any(entry.plan or entry.has_failed or entry.note == NOT_KNOWN for entry in entries):
            places = ", ".join(str(path.absolute()) for path in paths)
            raise SystemExit(
                f"No chapter of the course is in {places}.\n"
                "Name notebooks such as 01_ccw.ipynb, or the folders or zip files that hold them."
            )
        if args.csv:
            _write(args.csv, b"", "ab")  # A file that cannot be written should not cost the wait.
        try:
            mark_all(entries, args.time_limit, args.jobs)
        except KeyboardInterrupt:
            raise SystemExit("Stopped. No marks were written.") from None
    if args.csv:
        _write(args.csv, report.table(entries), "wb")
    for line in report.lines(entries):
        say(line)
    if failed := [str(entry.path) for entry in entries if entry.has_failed]:
        raise SystemExit(f"Could not be marked: {', '.join(map(repr, failed))}")
    if not any(entry.marks for entry in entries):
        raise SystemExit("No chapter of the course is in these notebooks.")


def _arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = command_parser(
        "geomlib-progress",
        "Run the exercise checks over saved notebooks, and print what is solved, wrong "
        "and unattempted. This runs the answers in the notebooks, and changes no file.",
    )
    add = parser.add_argument
    add(
        "paths",
        metavar="PATH",
        nargs="*",
        type=as_path,
        help=f"a notebook, a zip file or a folder (default: {DEFAULT_FOLDER}, or else this folder)",
    )
    add("--csv", metavar="FILE", type=as_path, help="write a row for each submission and exercise")
    add("--course", metavar="DIR", type=as_path, help="the folder of your own chapters and checks")
    add(
        "--time-limit",
        metavar="SECONDS",
        type=float,
        default=120,
        help="of CPU time for each answer (default: %(default)s)",
    )
    add(
        "--jobs",
        metavar="N",
        type=int,
        default=min(os.cpu_count() or 1, 8),
        help="how many notebooks to mark at once (default: %(default)s)",
    )
    args = parser.parse_intermixed_args(argv)
    if not args.time_limit > 0:
        parser.error("--time-limit must be more than 0 seconds")
    if args.jobs < 1:
        parser.error("--jobs must be 1 or more")
    if args.csv and {".ipynb", ".zip"} & {suffix.lower() for suffix in args.csv.suffixes}:
        parser.error(f"--csv would overwrite the work in {args.csv}: name a file such as marks.csv")
    return args


def _matches(path: Path) -> list[Path]:
    """The shells of Windows leave wildcards to the program."""
    names = [] if os.path.lexists(path) else sorted(glob.glob(str(path)))
    return list(map(Path, names)) or [path]


def _originals(folder: Path) -> list[Original]:
    try:
        originals = read_originals(folder)
    except ValueError as error:
        raise SystemExit(f"--course: {error}") from None
    if not originals:
        raise SystemExit(
            f"--course: no notebook in {folder} has an exercise of your own.\n"
            "Such an exercise is a cell that defines a function and calls check on it."
        )
    return originals


def _write(path: Path, content: bytes, mode: str) -> None:
    try:
        with path.open(mode) as file:
            file.write(content)
    except OSError as error:
        raise SystemExit(f"Cannot write to {path}: {error.strerror}.") from None
