"""The HTML that the book adds to its pages. static/chapter.css styles it."""

from collections.abc import Iterable
from html import escape
from typing import Any

from geomcourse.chapter import GAME, Chapter

from .stills import Still

FIGURES = "_figures"
MODULE = "my_geometry.py"
_WIDEST_FOR_A_PHONE = 540  # In pixels. A wider drawing shrinks until its labels are hard to read.


def live_address(chapter: Chapter) -> str:
    return f"live/notebooks/index.html?path={chapter.path.name}"


def cover_of(name: str) -> str:
    """The address of the drawing that stands for the chapter of this name."""
    return f"{FIGURES}/{name}.svg"


def module_link() -> str:
    link = f'<a href="../{MODULE}" download>download {MODULE}</a>'
    words = f"To see the file with the course's own version of every algorithm, {link}."
    return f'<p class="to-live for-text">{words}</p>'


def game_link() -> str:
    link = f'<a href="../{GAME.name}" download>Download {GAME.name}</a>'
    return f'<p class="to-live for-text">{link}.</p>'


def live_link(chapter: Chapter, cell_id: str, before: str, kind: str) -> str:
    """A sentence that ends with a link to one cell of the live chapter."""
    address = f"../{live_address(chapter)}#cell-id={cell_id}"
    link = f'<a href="{escape(address)}">in the live chapter</a>'
    return f'<p class="to-live {kind}">{escape(before)} {link}.</p>'


def chapter_heading(chapter: Chapter) -> str:
    """What goes below a chapter's title, as Markdown."""
    teaching = chapter.teaching
    needs = ", ".join(f"[]({name}.ipynb)" for name in teaching["prerequisites"])
    return f"""
<div class="live-notice">
<p>This page is for reading: its pictures are still, and its code does not run.
Where it tells you to drag, press or run something, do so in the live chapter.</p>
<a class="live-button" href="../{live_address(chapter)}">Open the live chapter</a>
</div>

<details class="about">
<summary>Objectives, prerequisites and misconceptions</summary>
<p><strong>After this chapter, you can</strong></p>{_bullets(teaching["objectives"])}
<p><strong>Wrong ideas to watch for</strong></p>{_bullets(teaching["misconceptions"])}

**Read first:** {needs or "nothing"}

The main path takes about {teaching["minutes"]} minutes.

</details>

<details class="about handout">
<summary>Print a handout</summary>
<label><input type="checkbox" id="print-hints" checked> Hints</label>
<label><input type="checkbox" id="print-solutions"> Worked solutions and answers</label>
<label><input type="checkbox" id="print-optional" checked> The optional part</label>
<button type="button" onclick="print()">Print</button>
</details>
"""


def still_figure(still: Still, address: str) -> str:
    """The drawing links to its own file, which a phone can enlarge."""
    width, height = still.size
    size = f'width="{width}" height="{height}"'
    image = f'<img src="{escape(address)}" alt="{escape(still.alt)}" {size}>'
    caption = _words(still.caption, still.readout)
    classes = "still wide" if width > _WIDEST_FOR_A_PHONE else "still"
    return f'<figure class="{classes}"><a href="{escape(address)}">{image}</a>{caption}</figure>'


def saved_picture(output: dict[str, Any]) -> str:
    """A failing case, or a shape that drew itself. myst-nb would drop its alt text and value."""
    png, text = ("".join(output["data"][kind]) for kind in ("image/png", "text/plain"))
    about = output["metadata"]["image/png"]
    attributes = " ".join(f'{name}="{escape(str(value))}"' for name, value in about.items())
    image = f'<img src="data:image/png;base64,{png}" {attributes}>'
    readout = text.removeprefix(f"Figure: {about['alt']}").strip()
    return f'<figure class="still">{image}{_words("", readout)}</figure>'


def preset_fold(name: str, figure: str, is_named: bool, is_spoiler: bool) -> str:
    """A spoiler may give the answer to a prediction away."""
    summary = f"<summary>The same figure at <strong>{escape(name)}</strong></summary>"
    classes = f"preset{' named' * is_named}{' spoiler' * is_spoiler}"
    is_open = is_named and not is_spoiler
    return f'<details class="{classes}"{" open" * is_open}>{summary}{figure}</details>'


def _words(caption: str, readout: str) -> str:
    words = f"<p>{escape(caption)}</p>" if caption else ""
    if readout:
        words += f'<pre class="readout">{escape(readout)}</pre>'
    return f'<figcaption class="mathjax_ignore">{words}</figcaption>' if words else ""


def _bullets(items: Iterable[str]) -> str:
    return f"<ul>{''.join(f'<li>{escape(item)}</li>' for item in items)}</ul>"
