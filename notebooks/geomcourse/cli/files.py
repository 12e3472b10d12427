"""Writing into a person's own folder, so that a kill or a full disk loses nothing."""

import contextlib
import os
import secrets
import shutil
from pathlib import Path

from geomcourse.copies.notebook import digest

EARLIER = "before-upgrade"
_UNFINISHED = ".geomlib-unfinished"


def write(path: Path, content: bytes, over: bytes | None = None) -> bool:
    """Write a file whole or not at all, provided that it still holds `over`, or is still missing.

    Returns whether the file now holds `content`.
    """
    while True:
        unfinished = path.with_name(f".{secrets.token_hex(8)}{_UNFINISHED}")
        try:
            with unfinished.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            present = path.read_bytes() if os.path.lexists(path) else None
            if present != over:
                return present == content
            # Another run may have cleared our unfinished file away. If so, write it again.
            with contextlib.suppress(FileNotFoundError):
                if over is not None:
                    shutil.copymode(path, unfinished)
                os.replace(unfinished, path)
                return True
        finally:
            unfinished.unlink(missing_ok=True)


def place_to_keep(path: Path, content: bytes) -> Path:
    """Where a chapter's present content goes, in the folder of earlier files."""
    # The name comes from the content, so a repeated or simultaneous run makes no second copy.
    kept = path.with_name(EARLIER) / f"{path.stem[:60]}.{digest(content)[:6]}.ipynb"
    while os.path.lexists(kept) and kept.read_bytes() != content:
        kept = kept.with_stem(f"{kept.stem}+")  # The learner has edited the file of that name.
    return kept


def keep(kept: Path, content: bytes) -> bool:
    """Save an earlier file, and return whether it is now on the disk."""
    kept.parent.mkdir(exist_ok=True)
    is_written = write(kept, content)
    _flush_folder(kept.parent)
    return is_written


def clear_unfinished(folder: Path) -> None:
    """Remove what a run that was killed left half written."""
    for place in (folder, folder / EARLIER):
        for path in place.glob(f".*{_UNFINISHED}"):
            with contextlib.suppress(OSError):
                path.unlink()


def _flush_folder(folder: Path) -> None:
    """Put the folder's list of names on the disk, where the system allows it."""
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
