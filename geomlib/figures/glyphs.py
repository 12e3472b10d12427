"""Text as outlines, put together from cached letters, since a font engine is slow per frame."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D
from matplotlib.typing import ColorType

from .palette import legible


class Lettering(NamedTuple):
    """An outline in points. Its first baseline starts at the origin."""

    path: Path
    width: float
    bottom: float
    top: float


@lru_cache(maxsize=64)
def plain_font(size: float) -> FontProperties:
    return FontProperties(family=["DejaVu Sans"], size=size)


@lru_cache(maxsize=4096)
def _letter(character: str, font: FontProperties) -> tuple[Path, float]:
    def width(text: str) -> float:
        return text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]

    vertices, codes = text_to_path.get_text_path(font, character)
    scale = font.get_size_in_points() / text_to_path.FONT_SCALE
    outline = Path(np.reshape(vertices, (-1, 2)) * scale, codes)
    # A lone letter's width is only its ink; between bars it includes its spacing.
    return outline, width(f"|{character}|") - width("||")


@lru_cache(maxsize=1024)
def lettering(text: str, font: FontProperties) -> Lettering:
    vertices, codes = [np.empty((0, 2))], [np.empty(0, np.uint8)]
    width = 0.0
    for row, line in enumerate(text.split("\n")):
        x, y = 0.0, -1.25 * row * font.get_size_in_points()
        for character in line:
            outline, advance = _letter(character, font)
            vertices.append(np.add(outline.vertices, (x, y)))
            codes.append(np.asarray(outline.codes, np.uint8))
            x += advance
        width = max(width, x)
    points, steps = np.concatenate(vertices), np.concatenate(codes)
    heights = points[steps != Path.CLOSEPOLY, 1]
    return Lettering(Path(points, steps), width, heights.min(initial=0), heights.max(initial=0))


def write(renderer: RendererBase, text: Lettering, x: float, y: float, color: ColorType) -> None:
    """Draw text from (x, y), in pixels, with a white halo that keeps it readable over lines."""
    ink, halo, halo_width = (*legible(color), 1), (1, 1, 1, 0.7), 2.5
    if hasattr(renderer, "draw_lettering"):
        renderer.draw_lettering(text, x, y, ink, halo, halo_width)
        return
    scale = points_to_pixels(renderer)
    placement = Affine2D.from_values(scale, 0, 0, scale, x, y)
    pen = renderer.new_gc()
    pen.set_foreground(halo, isRGBA=True)
    pen.set_linewidth(halo_width)
    renderer.draw_path(pen, text.path, placement)
    pen.set_linewidth(0)
    renderer.draw_path(pen, text.path, placement, ink)
    pen.restore()


def points_to_pixels(renderer: RendererBase) -> float:
    return float(np.asarray(renderer.points_to_pixels(1.0)))
