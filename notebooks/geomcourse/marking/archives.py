"""Unpack the notebooks and modules of a zip file, which is what the site gives a learner."""

import os
import zipfile
from pathlib import Path

MOST_MEGABYTES = 200
MOST_FILES = 20_000
MOST_GROWTH = 10  # A whole class's zip file may pass the limits above, in step with its own size.
NOTEBOOK_ENDINGS = (".ipynb", ".ipynb.txt", ".ipynb.json")  # A browser may add the last two.


class Unpacker:
    """Unpacks a zip file of `size` bytes and any inside it, which all share the same limits."""

    def __init__(self, size: int) -> None:
        self._bytes_left = max(MOST_MEGABYTES * 10**6, MOST_GROWTH * size)
        self._files_left = MOST_FILES * self._bytes_left // (MOST_MEGABYTES * 10**6)

    def unpack(self, path: Path, folder: Path) -> None:
        """Raises ValueError, with the cause, if the file cannot be read."""
        try:
            with zipfile.ZipFile(path) as archive:
                members = list(map(_to_unpack, archive.infolist()))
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


def _to_unpack(member: zipfile.ZipInfo) -> zipfile.ZipInfo:
    """A file that marking cannot use becomes an empty folder, as its name may be a student's."""
    member.filename = member.filename.replace("\\", "/")  # Windows PowerShell writes backslashes.
    if member.filename.lower().endswith((*NOTEBOOK_ENDINGS, ".py", ".zip")):
        return member
    return zipfile.ZipInfo(member.filename + "/")
