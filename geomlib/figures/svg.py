"""Live frames as SVG, which a browser shows sooner than a PNG can be encoded."""

import io
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath, text_to_path
from matplotlib.transforms import Affine2D, Transform

from .glyphs import Lettering, lettering
from .palette import PIXELS_PER_INCH

_NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])


def to_svg(figure: Figure, paint: Callable[[RendererBase], None]) -> str:
    """What `paint` draws, on a page the size of the figure, whose dpi must be SVG's 72."""
    text = io.StringIO()
    renderer = _Renderer(
        *figure.bbox.size, text, image_dpi=1.5 * PIXELS_PER_INCH, metadata=_NO_METADATA
    )
    paint(renderer)
    renderer.finalize()
    return "<svg" + text.getvalue().partition("<svg")[2]


class _Renderer(RendererSVG):
    """matplotlib's renderer, with cached text and no groups."""

    def open_group(self, s: str, gid: str | None = None) -> None:
        """Groups only name things, and cost time at both ends."""

    def close_group(self, s: str) -> None:
        """See `open_group`."""

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        if gc.get_hatch() and rgbFace is not None:
            # In one pass, SVG would fade the hatching with the fill, which the PNG does not.
            plain = self.new_gc()
            plain.copy_properties(gc)
            plain.set_hatch(None)
            plain.set_linewidth(0)
            super().draw_path(plain, path, transform, rgbFace)
            rgbFace = None
        super().draw_path(gc, path, transform, rgbFace)

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        text = _outline(s, prop, ismath)
        return text.width, text.top - text.bottom, -text.bottom

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        placement = Affine2D().rotate_deg(angle).translate(x, self.height - y)
        gc.set_linewidth(0)
        self.draw_path(gc, _outline(s, prop, ismath).path, placement, gc.get_rgb())


def _outline(text: str, font: FontProperties, ismath: Any) -> Lettering:
    # The caches keep their keys, and an artist may go on to change its font.
    return (_formula if ismath else lettering)(text, font.copy())


@lru_cache(maxsize=256)
def _formula(text: str, font: FontProperties) -> Lettering:
    width, height, descent = text_to_path.get_text_width_height_descent(text, font, ismath=True)
    return Lettering(TextPath((0, 0), text, prop=font), width, -descent, height - descent)
