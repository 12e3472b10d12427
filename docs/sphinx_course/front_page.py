"""The learners' front page, and the module that it offers. front_page.html has its words."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from geomcourse.chapter import GAME, Chapter, chapters
from geomcourse.export.module import build

from .markup import MODULE, cover_of, live_address

# Each part's title, by the number of its first chapter.
_PARTS = {
    0: "Part I: do they meet?",
    12: "Part II: what then?",
    18: "Part III: six more algorithms",
    24: "To finish",
}
_SHOWN_FIRST = "19_rays"  # Its cover is the page's picture.


@dataclass(frozen=True)
class Card:
    file: str
    title: str
    live: str
    page: str
    cover: str | None

    @classmethod
    def of(cls, chapter: Chapter, site: Path) -> "Card":
        cover = cover_of(chapter.name) if (site / cover_of(chapter.name)).exists() else None
        page = f"notebooks/{chapter.name}.html"
        return cls(chapter.path.name, chapter.title, live_address(chapter), page, cover)


def add_front_page(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    site = Path(app.outdir)
    (site / MODULE).write_text(build([]).text, encoding="utf-8")
    (site / GAME.name).write_bytes(GAME.read_bytes())
    parts: dict[str, list[Card]] = {}
    for chapter in chapters(Path(app.srcdir, "notebooks")):
        number = int(chapter.name[:2])
        part = _PARTS[max(first for first in _PARTS if first <= number)]
        parts.setdefault(part, []).append(Card.of(chapter, site))
    context = {
        "parts": parts,
        "picture": cover_of(_SHOWN_FIRST),
        "module": MODULE,
        "game": GAME.name,
    }
    yield "index", context, "front_page.html"
