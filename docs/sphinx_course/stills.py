"""Run a chapter, and draw its figures: the first frames, and the presets that the text needs."""

import contextlib
import io
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Self
from xml.etree import ElementTree

from geomcourse.chapter import Chapter, run_cell
from geomlib.figures import LiveFigure, Picture, recording

_PIXELS_PER_POINT = 1.2  # A little smaller than in a notebook, so that the words fit beside it.


@dataclass(frozen=True)
class Still:
    """A drawing, and the words that a saved picture has drawn below it."""

    svg: ElementTree.Element
    alt: str
    caption: str
    readout: str

    @classmethod
    def of_picture(cls, picture: Picture) -> Self:
        svg = ElementTree.fromstring(picture.drawing())
        return cls(svg, picture.alt, picture.caption, picture.readout)

    @classmethod
    def of_frame(cls, figure: LiveFigure, alt: str) -> Self:
        """A frame has no rings on its handles, so it does not invite a drag."""
        frame = figure.frame
        if frame.error:
            raise frame.error
        svg, *above = map(ElementTree.fromstring, filter(None, [frame.backdrop, frame.svg]))
        for layer in above:
            svg.extend(layer)
        return cls(svg, alt, frame.caption, frame.readout)

    @property
    def size(self) -> list[int]:
        _, _, *points = self.svg.attrib["viewBox"].split()
        return [round(float(side) * _PIXELS_PER_POINT) for side in points]


@dataclass
class Figure:
    """`presets` holds those that the text names or, if it names none, all that there are."""

    first: Still
    is_live: bool
    names_presets: bool = False
    presets: dict[str, Still] = field(default_factory=dict)


def figures_of(chapter: Chapter) -> dict[int, list[Figure]]:
    """By each cell's index, the live figures that it makes, or the picture that it ends with."""
    figures: dict[int, list[Figure]] = {}
    live: list[tuple[int, LiveFigure, Figure]] = []
    namespace, solutions = {"__name__": "__main__"}, _solutions_to_use(chapter)
    with contextlib.chdir(chapter.path.parent), contextlib.redirect_stdout(io.StringIO()):
        for index, cell in enumerate(chapter.cells[: _last_picture(chapter) + 1]):
            if cell.kind != "code":
                continue
            with recording() as made:
                value = run_cell(solutions.get(index, cell.source), namespace)
            figures[index] = [Figure(Still.of_frame(one, one.alt), is_live=True) for one in made]
            live += [(index, *pair) for pair in zip(made, figures[index])]
            if isinstance(value, Picture):
                figures[index].append(Figure(Still.of_picture(value), is_live=False))
        # As for a reader who has pressed Make live, the presets come after all cells have run.
        named = named_presets(chapter, [(index, one.presets) for index, one, _ in live])
        for (_, one, figure), names in zip(live, named):
            figure.names_presets = bool(names)
            for name in names or one.presets:
                one.apply(name)
                figure.presets[name] = Still.of_frame(one, f"The same figure at {name}.")
            one.close()
    return figures


def named_presets(chapter: Chapter, offers: list[tuple[int, Collection[str]]]) -> list[list[str]]:
    """For each figure's cell index and presets, the presets that the text has in bold.

    Figures may share a preset's name. It then means the nearest, and of two as near the later.
    """
    named: list[dict[str, None]] = [{} for _ in offers]
    for index, cell in enumerate(chapter.cells):
        text = " ".join(cell.source.split()) if cell.kind == "markdown" else ""
        for bold in re.findall(r"\*\*(.+?)\*\*", text):
            if owners := [n for n, (_, presets) in enumerate(offers) if bold in presets]:
                named[min(reversed(owners), key=lambda n: abs(offers[n][0] - index))][bold] = None
    return [list(names) for names in named]


def _solutions_to_use(chapter: Chapter) -> dict[int, str]:
    """Code to run in place of starters, so that no figure asks for an answer that it needs.

    A figure of where an answer goes wrong keeps the starter, which is what the page shows. So
    does the chapter's algorithm, for which the figures use the course's version.
    """
    code = "\n".join(cell.source for cell in chapter.cells if cell.kind == "code")
    examined = re.findall(r"check\.explore\(\s*(\w+)", code)
    return {
        one.index: one.solution_code
        for one in chapter.exercises
        if one.name not in examined and "headline" not in chapter.cells[one.index].tags
    }


def _last_picture(chapter: Chapter) -> int:
    with_pictures = [
        index
        for index, cell in enumerate(chapter.notebook["cells"])
        if any("image/png" in output.get("data", {}) for output in cell.get("outputs", []))
    ]
    return max(with_pictures, default=-1)
