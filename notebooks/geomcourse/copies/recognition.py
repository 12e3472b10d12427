"""Which chapter a notebook is a copy of, judged by its content and never by its file name."""

import contextlib
import functools

from geomcourse.chapter import chapters
from geomcourse.copies.editions import KEY_NOTICE, handed_out
from geomcourse.copies.notebook import Notebook, code_of, source
from geomcourse.copies.records import EDITIONS, KEY, Record, own_record, released, text_digests
from geomcourse.statements import checked_in


def origin(notebook: Notebook) -> Record | None:
    """The record of the chapter, release and edition that the notebook began as."""
    texts, checked = text_digests(notebook), set(checked_in(code_of(notebook)))

    def is_plausible(record: Record) -> bool:
        shared = record.cells_among(texts)
        return 4 * shared >= len(record.cells) or bool(checked & record.exercises.keys())

    def likeness(record: Record) -> tuple[int, int, int]:
        return record.cells_among(texts), len(checked & record.exercises.keys()), -len(record.cells)

    if (own := own_record(notebook)) and is_plausible(own):
        return own
    # A learner may paste the worked solutions, so only its notice makes a notebook the key.
    is_key = any(KEY_NOTICE in source(cell) for cell in notebook["cells"])
    candidates = (r for r in known_records() if (r.edition == KEY) == is_key and is_plausible(r))
    return max(candidates, key=likeness, default=None)


@functools.cache
def known_records() -> list[Record]:
    """Each edition of each chapter, in this release and in the past ones."""
    present: list[Record | None] = []
    for chapter in chapters():
        # A chapter that is half written in a clone should not stop the others from being known.
        with contextlib.suppress(ValueError, LookupError):
            present += [own_record(handed_out(chapter, edition)) for edition in EDITIONS]
    past = (Record.from_json(r) for release in released().values() for r in release["records"])
    return [*filter(None, present), *past]
