"""Unpack the notebooks and modules of a zip file, which is what the site gives a learner."""

import zipfile
import zlib
from pathlib import Path

MOST_MEGABYTES = 200
MOST_FILES = 20_000
_WANTED = (".ipynb", ".ipynb.txt", ".ipynb.json", ".py", ".zip")


class Unpacker:
    """Unpacks one zip file and any inside it, which all count towards the same limits."""

    def __init__(self) -> None:
        self._bytes = self._files = 0

    def unpack(self, path: Path, folder: Path) -> None:
        """Raises ValueError, with the cause, if the file cannot be read."""
        try:
            with zipfile.ZipFile(path) as archive:
                self._count(archive.infolist())
                for member in archive.infolist():
                    if not member.filename.lower().endswith(_WANTED):
                        # Its folder may be that of a student who handed in no notebook.
                        member = zipfile.ZipInfo(member.filename.rpartition("/")[0] + "/")
                    archive.extract(member, folder)
        except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError) as error:
            raise ValueError(str(error) or "it is cut short") from None

    def _count(self, members: list[zipfile.ZipInfo]) -> None:
        # zipfile never gives more of a file than its stated size.
        self._bytes += sum(member.file_size for member in members)
        self._files += len(members)
        if self._bytes > MOST_MEGABYTES * 10**6 or self._files > MOST_FILES:
            raise ValueError(
                f"it unpacks to over {MOST_MEGABYTES} MB or {MOST_FILES:,} files. "
                "If you trust it, unpack it yourself"
            )
