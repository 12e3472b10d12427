"""What the commands share at the terminal: their common arguments, and safe printing."""

import argparse
import errno
import os
import sys
from pathlib import Path
from typing import NoReturn

from geomlib import __version__


class _Parser(argparse.ArgumentParser):
    def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
        _write("")  # The text of --help or --version is still waiting to be sent.
        super().exit(status, message)


def command_parser(name: str, description: str) -> argparse.ArgumentParser:
    parser = _Parser(prog=name, description=description)
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    return parser


def add_folder(parser: argparse.ArgumentParser, default: Path, role: str) -> None:
    """Add the optional argument DIR, whose help is `role`."""
    parser.add_argument(
        "folder",
        metavar="DIR",
        nargs="?",
        type=as_path,
        default=default,
        help=f"{role} (default: {default})",
    )


def as_path(text: str) -> Path:
    return Path(os.path.expanduser(text))


def printable(text: str) -> str:
    """The text, with escapes for its control codes."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def say(line: str) -> None:
    """Print one line, with escapes for control codes and for what the terminal cannot encode."""
    encoding = sys.stdout.encoding or "utf-8"
    _write(printable(line).encode(encoding, "backslashreplace").decode(encoding) + "\n")


def _write(text: str) -> None:
    """If nobody reads any more, as under `| head`, the command finishes its work in silence."""
    try:
        print(text, end="", flush=True)
    except OSError as error:
        # Otherwise Python would fail in the same way when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # The second is how Windows says it.
            raise SystemExit(f"Cannot print: {error.strerror}.") from None
