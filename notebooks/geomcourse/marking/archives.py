"""Unpack the notebooks and modules of a zip file, which is what the site gives a learner."""

import os
import zipfile
from collections.abc import Iterator
from pathlib import Path

from geomcourse.cli.files import EARLIER

MOST_MEGABYTES = 200
MOST_FILES = 20_000
MOST_GROWTH = 10  # A whole class's zip file may pass the limits above, in step with its own size.
NOTEBOOK_ENDINGS = (".ipynb", ".ipynb.txt", ".ipynb.json")  # A browser may add the last two.
# An environment holds thousands of files, and the installed chapters, which are nobody's work.
PASSED_OVER = {EARLIER, "__MACOSX", "site-packages"}


class Unpacker:
    """Unpacks a zip file of `size` bytes and any inside it, which all share the same limits."""

    def __init__(self, size: int) -> None:
        self._bytes_left = max(MOST_MEGABYTES * 10**6, MOST_GROWTH * size)
        self._files_left = MOST_FILES * self._bytes_left // (MOST_MEGABYTES * 10**6)

    def unpack(self, path: Path, folder: Path) -> None:
        """Raises ValueError, with the cause, if the file cannot be read."""
        try:
            with zipfile.ZipFile(path) as archive:
                members = list(_to_unpack(archive))
                self._count(members)
                written = set()
                for member in members:
                    if member.flag_bits & 1:
                        raise ValueError("it needs a password")
                    place = os.path.normcase(archive.extract(member, folder))
                    if place in written and not member.is_dir():
                        raise ValueError(f"it holds two files named {member.filename}")
                    written.add(place)
        except Exception as error:  # Each method of compression has errors of its own.
            raise ValueError(str(error) or "it is cut short") from None

    def _count(self, members: list[zipfile.ZipInfo]) -> None:
        """A zip file that is refused uses up nothing, so it costs no other student's marks."""
        size = sum(member.file_size for member in members)  # zipfile never gives more than this.
        if size > self._bytes_left or len(members) > self._files_left:
            raise ValueError(
                f"it unpacks to over {self._bytes_left // 10**6:,} MB or {self._files_left:,} "
                "files. If you trust it, unpack it yourself"
            )
        self._bytes_left -= size
        self._files_left -= len(members)


def _to_unpack(archive: zipfile.ZipFile) -> Iterator[zipfile.ZipInfo]:
    """A file that marking cannot use becomes an empty folder, as its name may be a student's."""
    for member in archive.infolist():
        name = member.filename = member.filename.replace("\\", "/")  # From Windows PowerShell.
        if PASSED_OVER.isdisjoint(name.split("/")):
            is_used = name.lower().endswith((*NOTEBOOK_ENDINGS, ".py", ".zip"))
            yield member if is_used else zipfile.ZipInfo(f"{name}/")
