"""Find the notebooks that were handed in, and decide which copy of a chapter is whose."""

import os
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from geomcourse.cli.files import EARLIER
from geomcourse.copies.notebook import Notebook, parse
from geomcourse.marking.archives import Unpacker
from geomcourse.marking.job import Mark
from geomcourse.marking.originals import Original, Plan, plan_for

NOT_KNOWN = "is not a known chapter, so it is not marked"
_DEEPEST = 40


@dataclass
class Entry:
    """A notebook, and the submission that it counts for. It is marked if it has a `plan`."""

    submission: str
    path: Path
    plan: Plan | None = None
    note: str = ""
    has_failed: bool = False
    marks: dict[str, Mark] = field(default_factory=dict)


def find_entries(
    paths: Sequence[Path], lecturers: Sequence[Original] | None, scratch: Path, *, deep: bool
) -> list[Entry]:
    """Each file in `paths` is a submission. So is each folder, and if `deep` each one below it.

    A zip file counts as a folder, and is unpacked somewhere in `scratch`.
    """
    seen = set[str]()

    def search(path: Path, shown: Path, levels_up: int, unpacker: Unpacker | None) -> list[Entry]:
        if _is_zip(path):
            unpacker, folder = unpacker or Unpacker(), Path(tempfile.mkdtemp(dir=scratch))
            try:
                if len(shown.parts) > _DEEPEST:  # A zip file can be made to hold itself.
                    raise ValueError("it is inside too many others")
                unpacker.unpack(path, folder)
            except ValueError as error:
                note = f"cannot be read as a zip file: {error}"
                return [Entry(str(shown), shown, note=note, has_failed=True)]
            path = folder
        files = {file: shown / file.name for file in _notebooks_in(path)}
        entries = []
        for file, name in (files if path.is_dir() else {path: shown}).items():
            if os.path.realpath(file) not in seen:
                seen.add(os.path.realpath(file))
                entries.append(_entry(str(shown), file, name, lecturers))
        _settle_duplicates(entries)
        entries.sort(key=lambda entry: (entry.plan is None, entry.plan and entry.plan.title or ""))
        below = _places_in(path) if deep else []
        found = [search(place, shown / place.name, levels_up + 1, unpacker) for place in below]
        for place, own in zip(below, found):
            # Where the folders are students', one with no notebook is a student's too.
            is_student = levels_up == 0 and any(found)
            entries += own or [_no_notebook(shown / place.name)] * is_student
        return entries

    entries: list[Entry] = []
    for path in paths:
        found = search(path, path, 0, None)
        if not found and os.path.realpath(path) not in {*seen, *map(os.path.dirname, seen)}:
            found = [_no_notebook(path)]
        entries += found
    return entries


def read_originals(folder: Path) -> list[Original]:
    """The notebooks in a lecturer's folder that have exercises which are not installed."""
    originals = []
    for path in _notebooks_in(folder):
        try:
            originals.append(Original.of(path, _read(path)))
        except ValueError as error:
            raise ValueError(f"{path} cannot be read as a notebook: {error}") from None
    return [original for original in originals if original.own_exercises]


def _no_notebook(path: Path) -> Entry:
    return Entry(str(path), path, note="holds no notebook")


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and not path.is_dir()


def _places_in(folder: Path) -> list[Path]:
    """The folders and zip files in a folder."""
    _, folders, files = next(os.walk(folder), ("", [], []))
    places = [folder / name for name in folders if not (folder / name).is_symlink()]
    places += filter(_is_zip, (folder / name for name in files))
    # An environment holds the installed chapters, which are nobody's work.
    skipped = (EARLIER, "__MACOSX", "site-packages")
    return sorted(p for p in places if not p.name.startswith(".") and p.name not in skipped)


def _notebooks_in(folder: Path) -> list[Path]:
    # A browser may save a notebook as NAME.ipynb.txt or NAME.ipynb.json.
    found = [p for end in ("", ".txt", ".json") for p in folder.glob(f"*.ipynb{end}")]
    return sorted(path for path in found if not path.name.startswith(".") and not path.is_dir())


def _read(path: Path) -> Notebook:
    try:
        return parse(path.read_bytes())
    except OSError as error:
        raise ValueError(error.strerror) from None


def _entry(submission: str, path: Path, shown: Path, lecturers: Sequence[Original] | None) -> Entry:
    try:
        notebook = _read(path)
    except ValueError as error:
        note = f"cannot be read as a notebook: {error}"
        return Entry(submission, shown, note=note, has_failed=True)
    plan = plan_for(path, notebook, lecturers)
    return Entry(submission, shown, plan, "" if plan else NOT_KNOWN)


def _settle_duplicates(entries: list[Entry]) -> None:
    """An untouched copy gives way to a worked one. Several worked ones are each a submission."""
    copies: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        if entry.plan:
            copies[entry.plan.title].append(entry)
    for title, same in copies.items():
        worked = [entry for entry in same if entry.plan and not entry.plan.is_untouched]
        kept = (worked or same)[0]
        for entry in same:
            if len(worked) > 1:
                entry.submission = str(entry.path)
                entry.note = f"is one of {len(same)} duplicates of {title}, each marked by itself"
            elif entry is not kept:
                entry.plan = None
                entry.note = f"is an untouched duplicate of {title}, so {kept.path.name} is marked"
