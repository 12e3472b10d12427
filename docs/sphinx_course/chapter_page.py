"""A chapter's notebook, changed so that it is true as a page that cannot run."""

import re
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from geomcourse.chapter import GAME, Chapter

from . import markup
from .stills import Figure, Still, figures_of

_NEEDS_LIVE = re.compile(
    r"Make live|Shift\+Enter|\bDrag\b|\b[Pp]ress \*\*|\b[Rr]un (it|the|this|that)\b"
)
_HEADING = re.compile(r"^(#+ .*)$", re.MULTILINE)
_COURSE_VERSION = {
    "code_prompt_show": "The course's version. Try your own first.",
    "code_prompt_hide": "The course's version",
}
_FOLD = re.compile(r"<details>(.*?)</details>", re.DOTALL)


def for_the_book(chapter: Chapter, site: Path) -> dict[str, Any]:
    """The notebook for myst-nb to render. Its drawings are written to the site."""
    figures = figures_of(chapter)
    if cover := next((found[0].first for found in figures.values() if found), None):
        _write(cover, site / markup.cover_of(chapter.name))
    cells = []
    for index, cell in enumerate(chapter.notebook["cells"]):
        if cell["cell_type"] == "code":
            outputs = _outputs(chapter, index, figures.get(index, []), site)
            cells.append(cell | {"outputs": outputs, "metadata": _code_metadata(cell["metadata"])})
        else:
            next_is_live = any(figure.is_live for figure in figures.get(index + 1, []))
            cells.append(cell | {"source": _prose(chapter, index, next_is_live)})
    title, _, rest = cells[0]["source"].partition("\n")
    cells[0]["source"] = f"{title}\n{markup.chapter_heading(chapter)}\n{rest}"
    return chapter.notebook | {"cells": cells}


def _code_metadata(metadata: dict[str, Any]) -> dict[str, Any]:
    if "course-version" not in metadata.get("tags", []):
        return metadata
    return metadata | {"tags": [*metadata["tags"], "hide-input"], "mystnb": _COURSE_VERSION}


def _prose(chapter: Chapter, index: int, next_is_live: bool) -> str:
    cell = chapter.cells[index]
    text = cell.source
    has_link_below = next_is_live or "statement" in cell.tags
    if not has_link_below and _NEEDS_LIVE.search(_FOLD.sub("", text)):
        text += "\n\n" + _link(chapter, index, "Do this", "for-text")
    if markup.MODULE in text and "geomlib-export" in text:
        text += "\n\n" + markup.module_link()
    if f"python {GAME.name}" in text:
        text += "\n\n" + markup.game_link()
    if "one-sheet" in cell.tags:
        text = on_one_sheet(text)
    if {"prediction", "question"} & set(cell.tags):
        question, opening, choices = text.partition("<details>")
        choices = _FOLD.sub(_choice, opening + choices)
        return f'{question}<div class="choices">\n\n{choices}\n\n</div>'
    for kind in {"hint", "solution"} & set(cell.tags):
        text = text.replace("<details>", f'<details class="{kind}">')
    if "deeper" in cell.tags:
        text = re.sub(r"^## ", "{.deeper}\n## ", text, flags=re.MULTILINE)
    return text


def on_one_sheet(text: str) -> str:
    """Gives the text the class that myst-nb gives a code cell. A heading cannot be inside it."""
    parts = [part for part in _HEADING.split(text) if part.strip()]
    box = '<div class="tag_one-sheet">\n\n{}\n\n</div>'
    return "\n\n".join(part if _HEADING.fullmatch(part) else box.format(part) for part in parts)


def _choice(fold: re.Match[str]) -> str:
    is_right = fold[1].partition("</summary>")[2].lstrip().startswith("**Right.**")
    return f'<details class="choice{" right" * is_right}">{fold[1]}</details>'


def _outputs(chapter: Chapter, index: int, figures: list[Figure], site: Path) -> list[Any]:
    outputs, has_picture = [], False
    for output in chapter.notebook["cells"][index]["outputs"]:
        if "image/png" in output.get("data", {}):
            has_picture = True
            if not figures:
                outputs.append(_html_output(markup.saved_picture(output)))
        elif output.get("metadata", {}).get("geomcourse", {}).get("status") != "unattempted":
            outputs.append(output)
    for number, figure in enumerate(figures):
        outputs.append(_html_output(_figure(chapter, index, figure, site, f"{index}-{number}")))
    if "exercise" in chapter.cells[index].tags:
        link = _link(chapter, index, "Write and check your answer", "for-exercise")
        outputs.insert(0, _html_output(link))
    elif has_picture and not any(figure.is_live for figure in figures):
        outputs.append(_html_output(_link(chapter, index, "See this picture", "for-picture")))
    return outputs


def _figure(chapter: Chapter, index: int, figure: Figure, site: Path, name: str) -> str:
    def shown(still: Still, number: int) -> str:
        address = f"{markup.FIGURES}/{chapter.name}-{name}-{number}.svg"
        _write(still, site / address)
        return markup.still_figure(still, f"../{address}")

    if not figure.is_live:
        return shown(figure.first, 0)
    link = _link(chapter, index, "This is a still picture. Run and move the figure", "for-figure")
    parts = [link, shown(figure.first, 0)]
    for number, (preset, still) in enumerate(figure.presets.items(), 1):
        html = shown(still, number)
        is_spoiler = _follows_prediction(chapter, index) or _is_predicted(chapter, preset)
        parts.append(markup.preset_fold(preset, html, figure.names_presets, is_spoiler))
    return "".join(parts)


def _write(still: Still, file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(ElementTree.tostring(still.svg))


def _is_predicted(chapter: Chapter, preset: str) -> bool:
    predictions = (cell.source for cell in chapter.cells if "prediction" in cell.tags)
    return any(f"**{preset}**" in " ".join(text.split()) for text in predictions)


def _follows_prediction(chapter: Chapter, index: int) -> bool:
    """Whether a prediction was made since the last code, so that a preset may give it away."""
    for cell in reversed(chapter.cells[:index]):
        if cell.kind == "code" or "prediction" in cell.tags:
            return cell.kind != "code"
    return False


def _link(chapter: Chapter, index: int, before: str, kind: str) -> str:
    return markup.live_link(chapter, chapter.notebook["cells"][index]["id"], before, kind)


def _html_output(html: str) -> dict[str, Any]:
    return {"output_type": "display_data", "data": {"text/html": html}, "metadata": {}}
