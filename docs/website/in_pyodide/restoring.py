"""Finds the chapters and other files in what a learner gives to Restore."""

import base64
import io
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from zipfile import BadZipFile, ZipFile, ZipInfo

from geomcourse.copies.notebook import parse, serialise
from geomcourse.copies.recognition import origin

EARLIER = "before-upgrade"
MOST_FILES = 1000
_LITTER = re.compile(r"\..*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini")
# zipfile raises RuntimeError for a password, and its subclass for a method that it lacks.
_UNREADABLE = (BadZipFile, EOFError, OSError, RuntimeError, ValueError, zlib.error)


@dataclass
class File:
    path: PurePosixPath
    content: bytes
    chapter: str | None = None  # The file name of the chapter that this is to be merged into.


def sorted_out(chosen: Iterable[tuple[str, bytes]], most_megabytes: int) -> str:
    """As JSON, for extension/restore.js: the `files` to bring back, and sentences on `problems`."""
    files: list[File] = []
    problems: list[str] = []
    for name, content in chosen:
        room = most_megabytes * 10**6 - sum(len(file.content) for file in files)
        try:
            files += _files_in(name, bytes(content), room, problems)
        except _TooLarge:
            limits = f"{most_megabytes} MB or {MOST_FILES:,} files"
            problems.append(f"{name} is too large: Restore unpacks at most {limits}.")
    _choose_chapters(files, problems)
    listed = [
        {"path": str(f.path), "content": base64.b64encode(f.content).decode(), "chapter": f.chapter}
        for f in files
    ]
    return json.dumps({"files": listed, "problems": problems})


class _TooLarge(Exception):
    pass


def _files_in(name: str, content: bytes, room: int, problems: list[str]) -> list[File]:
    is_zip = content.startswith(b"PK")
    try:
        if not is_zip:
            parse(content)
            return [File(_path(f"{name.removesuffix('.ipynb')}.ipynb"), content)]
        with ZipFile(io.BytesIO(content)) as archive:
            files = list(_members(archive, room, problems))
    except _UNREADABLE as error:
        cause = "a damaged zip" if is_zip else "neither a notebook nor a zip"
        problems.append(f"{name} is {cause} ({error}).")
        return []
    if not any(map(_is_notebook, files)):
        problems.append(f"{name} holds no notebook.")
        return []
    return _without_outer_folders(files)


def _members(archive: ZipFile, room: int, problems: list[str]) -> Iterator[File]:
    members = [member for member in archive.infolist() if _is_wanted(member)]
    if len(members) > MOST_FILES or sum(member.file_size for member in members) > room:
        raise _TooLarge
    for member in members:
        path = _path(member.filename)
        try:
            with archive.open(member) as file:
                # With no size, `read` would unpack a gigabyte from a member that claims less.
                yield File(path, file.read(member.file_size + 1))
        except _UNREADABLE as error:
            cause = "it needs a password" if member.flag_bits & 1 else error
            problems.append(f"{path.name} could not be unpacked ({cause}).")


def _is_wanted(member: ZipInfo) -> bool:
    parts = _path(member.filename).parts
    is_folder = member.filename.endswith(("/", "\\"))
    return bool(parts) and not is_folder and not any(map(_LITTER.fullmatch, parts))


def _path(name: str) -> PurePosixPath:
    """PowerShell writes backslashes. JupyterLite takes % for an escape and : for a drive."""
    return PurePosixPath(re.sub(r"[%:]", "_", name.replace("\\", "/").lstrip("/")))


def _without_outer_folders(files: list[File]) -> list[File]:
    """Zipping an unpacked copy again puts it inside a folder."""
    while len({file.path.parts[0] for file in files}) == 1 and len(files[0].path.parts) > 1:
        if files[0].path.parts[0] == EARLIER:
            break
        files = [File(PurePosixPath(*file.path.parts[1:]), file.content) for file in files]
    return files


def _is_notebook(file: File) -> bool:
    return file.path.suffix.lower() == ".ipynb"


def _choose_chapters(files: list[File], problems: list[str]) -> None:
    """Of several copies of a chapter, one is merged into it, and the others stay files."""
    copies: dict[str, list[File]] = {}
    for file in filter(_is_notebook, files):
        if EARLIER in file.path.parts:
            continue
        try:
            notebook = parse(file.content)
        except ValueError as error:
            problems.append(f"{file.path.name} is damaged ({error}).")
            continue
        if record := origin(notebook):
            copies.setdefault(f"{record.chapter}.ipynb", []).append(file)
    for chapter, rivals in copies.items():
        chosen = min(rivals, key=lambda file: (file.path.name != chapter, len(file.path.parts)))
        chosen.chapter, chosen.content = chapter, serialise(parse(chosen.content))
