"""Find the notebooks that were handed in, and decide which copy of a chapter is whose."""

import os
import tempfile
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from geomcourse.copies.notebook import Notebook, parse
from geomcourse.marking.archives import NOTEBOOK_ENDINGS, PASSED_OVER, Unpacker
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

    So is each file in a folder that holds a class. A zip file counts as a folder, and is unpacked
    somewhere in `scratch`.
    """
    seen = set[str]()

    def search(path: Path, shown: Path, is_named: bool, unpacker: Unpacker | None) -> list[Entry]:
        seen.add(os.path.realpath(path))
        if _is_zip(path):
            folder = Path(tempfile.mkdtemp(dir=scratch))
            try:
                if len(shown.parts) > _DEEPEST:  # A zip file can be made to hold itself.
                    raise ValueError("it is inside too many others")
                unpacker = unpacker or Unpacker(path.stat().st_size)
                unpacker.unpack(path, folder)
            except (OSError, ValueError) as error:
                note = f"cannot be read as a zip file: {error}"
                return [Entry(str(shown), shown, note=note, has_failed=True)]
            path = folder
        if not path.is_dir():
            return [_entry(str(shown), path, shown, lecturers)] if is_named else []
        files = notebooks_in(path)
        seen.update(map(os.path.realpath, files))
        entries = [_entry(str(shown), file, shown / file.name, lecturers) for file in files]
        others = sorted({*_items_in(path)} - {*files}) if deep else []
        found = [search(item, shown / item.name, False, unpacker) for item in others]
        is_class = _holds_a_class(entries, found, is_named)
        for entry in entries if is_class else ():
            entry.submission = str(entry.path)
        _settle_duplicates(entries)
        entries.sort(key=lambda e: (e.submission, e.plan is None, e.plan.title if e.plan else ""))
        for item, own in zip(others, found):
            entries += own or [_no_notebook(shown / item.name)] * is_class
        return entries

    entries: list[Entry] = []
    # A folder comes before the paths inside it, so that they are not marked twice.
    for path in sorted(paths, key=lambda path: len(Path(os.path.realpath(path)).parts)):
        if os.path.realpath(path) not in seen:
            entries += search(path, path, True, None) or [_no_notebook(path)]
    return entries


def _holds_a_class(entries: list[Entry], below: list[list[Entry]], is_named: bool) -> bool:
    """Whether each thing in a folder is a different student's, judged by its notebooks.

    One learner's chapters mostly keep their names. In a class, the same chapter comes several
    times, under other names or in other folders.
    """
    renamed = [[e] for e in entries if e.plan and e.path.stem != e.plan.title]
    kept_names = sum(entry.plan is not None for entry in entries) - len(renamed)
    titles = ({e.plan.title for e in group if e.plan} for group in [*renamed, *below])
    most_copies = max(Counter(chain.from_iterable(titles)).values(), default=0)
    return most_copies > max(kept_names, 1) or (is_named and any(below) and kept_names <= 1)


def read_originals(folder: Path) -> list[Original]:
    """The notebooks in a lecturer's folder that have exercises which are not installed."""
    originals = []
    for path in notebooks_in(folder):
        try:
            originals.append(Original.of(path, _read(path)))
        except ValueError as error:
            raise ValueError(f"{path} cannot be read as a notebook: {error}") from None
    return [original for original in originals if original.own_exercises]


def _no_notebook(path: Path) -> Entry:
    return Entry(str(path), path, note="holds no notebook")


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and not path.is_dir()


def _items_in(folder: Path) -> list[Path]:
    """All that may be somebody's work. Links to folders are not followed."""
    _, folders, files = next(os.walk(folder), ("", [], []))
    names = [*files, *(name for name in folders if not (folder / name).is_symlink())]
    return sorted(folder / n for n in names if not n.startswith(".") and n not in PASSED_OVER)


def notebooks_in(folder: Path) -> list[Path]:
    found = (path for path in _items_in(folder) if path.name.lower().endswith(NOTEBOOK_ENDINGS))
    return [path for path in found if not path.is_dir()]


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
    copies: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    for entry in entries:
        if entry.plan:
            copies[entry.submission, entry.plan.title].append(entry)
    for (_, title), same in copies.items():
        worked = [entry for entry in same if entry.plan and not entry.plan.is_untouched]
        kept = (worked or same)[0]
        for entry in same:
            if len(worked) > 1:
                entry.submission = str(entry.path)
                entry.note = f"is one of {len(same)} duplicates of {title}, each marked by itself"
            elif entry is not kept:
                entry.plan = None
                entry.note = f"is an untouched duplicate of {title}, so {kept.path.name} is marked"
