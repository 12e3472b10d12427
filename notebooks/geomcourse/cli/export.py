"""geomlib-export: one Python file with every chapter's algorithm, the learner's where it passes."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from geomcourse.cli.files import write
from geomcourse.cli.installation import DEFAULT_FOLDER, own_folder, require_course_extra
from geomcourse.cli.terminal import as_path, command_parser, say
from geomcourse.copies.notebook import Notebook, parse
from geomcourse.copies.recognition import origin
from geomcourse.marking.submissions import notebooks_in


def main(argv: Sequence[str] | None = None) -> None:
    parser = command_parser(
        "geomlib-export",
        "Write a library of your own: one file, which needs only Python. Each chapter's algorithm "
        "is your answer if that passes, and otherwise the course's.",
    )
    parser.add_argument(
        "folder",
        metavar="DIR",
        nargs="?",
        type=as_path,
        default=own_folder(),
        help=f"your copy of the course (default: {DEFAULT_FOLDER}, or else this folder)",
    )
    parser.add_argument(
        "--output",
        metavar="FILE",
        type=as_path,
        default=Path("my_geometry.py"),
        help="the file to write (default: %(default)s)",
    )
    args = parser.parse_args(argv)
    require_course_extra()
    from geomcourse.export.module import build  # Late, because it needs the extra.

    notebooks = list(_chapters_in(args.folder))
    if not notebooks:
        raise SystemExit(
            f"{args.folder.absolute()} is not a folder with chapters of the course in it.\n"
            "Name the folder that geomlib-course made. If your work is in a zip file, unpack it."
        )
    try:
        earlier = _earlier_export(args.output)
        sys.path.append(str(args.folder.resolve()))  # An answer may import a module from there.
        module = build(notebooks)
        if not write(args.output, module.text.encode(), over=earlier):
            raise SystemExit(f"{args.output} changed meanwhile, so it was left as it is.")
    except OSError as error:
        raise SystemExit(f"Cannot write to {args.output}: {error.strerror}.") from None
    except KeyboardInterrupt:
        raise SystemExit("Stopped.") from None
    for line in [*module.summary, f"Wrote {args.output}."]:
        say(line)


def _chapters_in(folder: Path) -> Iterator[Notebook]:
    for path in notebooks_in(folder):
        try:
            notebook = parse(path.read_bytes())
        except (OSError, ValueError) as error:
            say(f"{path.name} is left out, since it cannot be read: {error}")
        else:
            yield from [notebook] if origin(notebook) else []


def _earlier_export(path: Path) -> bytes | None:
    """The content of the file that is to be replaced. Exits if that would lose anything."""
    from geomcourse.export.layout import is_unedited

    content = path.read_bytes() if path.exists() else None
    if content and not is_unedited(content.decode(errors="replace")):
        raise SystemExit(
            f"{path} has been edited, or is no earlier export, so it is left as it is.\n"
            "Rename it, or name another file with --output."
        )
    return content
