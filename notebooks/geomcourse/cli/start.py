"""geomlib-course: make or upgrade your own copy of the course, and open it in JupyterLab."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from geomcourse.cli.files import EARLIER
from geomcourse.cli.installation import DEFAULT_FOLDER, require_course_extra
from geomcourse.cli.survey import is_source_folder, survey
from geomcourse.cli.terminal import add_folder, command_parser, say
from geomcourse.cli.upgrading import upgrade_folder
from geomcourse.copies.records import FULL, KEY, NO_SOLUTIONS

WELCOME = "00_welcome.ipynb"
BOOKMARK = "where-i-stopped.json"  # labextension/host.js writes it.


def main(argv: Sequence[str] | None = None) -> None:
    args = _parser().parse_args(argv)
    if not args.no_launch:
        require_course_extra()
    _prepare(args.folder, args.solutions)
    if not args.no_launch:
        from geomcourse.cli.lab import serve  # Late, because it needs the extra.

        port = [] if args.port is None else [f"--port={args.port}"]
        serve(args.folder, first_page(args.folder), [*args.flags, *port])


def first_page(folder: Path) -> str:
    """The chapter where the learner stopped, or else the welcome. The extension finds the cell."""
    try:
        chapter = json.loads((folder / BOOKMARK).read_bytes())["chapter"]
    except (OSError, ValueError, LookupError, TypeError):
        return WELCOME
    return next((path.name for path in folder.glob("*.ipynb") if path.name == chapter), WELCOME)


def _parser() -> argparse.ArgumentParser:
    parser = command_parser(
        "geomlib-course",
        "Copy the course into a folder of your own, or bring your copy up to date, and open it in "
        "JupyterLab. Your answers and added cells carry over, and the earlier file of each "
        f"chapter that you changed is kept in {EARLIER}/.",
    )
    add_folder(parser, DEFAULT_FOLDER, "where your copy goes")
    parser.add_argument("--no-launch", action="store_true", help="only copy or upgrade")
    parser.add_argument(
        "--solutions",
        action=argparse.BooleanOptionalAction,
        help="put in or leave out the worked solutions; the folder stays that way",
    )
    lab = parser.add_argument_group("passed on to JupyterLab")
    lab.add_argument("--port", type=int, help="the port to listen on")
    for flag, meaning in [
        ("--no-browser", "print the address, and open no browser"),
        ("--allow-root", "run as root, as in a container"),
    ]:
        lab.add_argument(flag, dest="flags", action="append_const", const=flag, help=meaning)
    parser.set_defaults(flags=[])
    return parser


def _prepare(folder: Path, solutions: bool | None) -> None:
    refusal = "so nothing was changed.\nName another folder for a copy without solutions."
    if is_source_folder(folder):
        if solutions is False:
            raise SystemExit(f"{folder} holds the course's originals, {refusal}")
        say(f"{folder.resolve()} holds the course's originals, which are left as they are")
        return
    found = survey(folder)
    if solutions is False and any(copy.base.edition == KEY for copy in found.copies):
        raise SystemExit(f"{folder} holds the answer key, {refusal}")
    if solutions is None or found.edition == KEY:
        upgrade_folder(folder, found, found.edition or FULL)
    else:
        upgrade_folder(folder, found, FULL if solutions else NO_SOLUTIONS, converts=True)
