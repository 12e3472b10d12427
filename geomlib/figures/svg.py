"""A matplotlib renderer for live frames. Its SVG shows sooner than a PNG can be encoded.

matplotlib's own SVG renderer writes the same picture, but spends most of a frame on text, groups
and style sheets.
"""

import base64
import io
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath, text_to_path
from matplotlib.transforms import Affine2D, Transform
from PIL import Image

from .glyphs import Lettering, lettering
from .palette import PIXELS_PER_INCH, SHARPNESS

_COMMANDS = {Path.MOVETO: "M", Path.LINETO: "L", Path.CURVE3: "Q", Path.CURVE4: "C"}
_CAPS = {"butt": "butt", "round": "round", "projecting": "square"}


def to_svg(figure: Figure, paint: Callable[[RendererBase], None]) -> str:
    """What `paint` draws, on a page the size of the figure, whose dpi must be 72."""
    width, height = figure.bbox.size
    renderer = SvgRenderer(width, height)
    paint(renderer)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}">'
        f'<g transform="matrix(1 0 0 -1 0 {height:g})">{"".join(renderer.elements)}</g></svg>'
    )


class SvgRenderer(RendererBase):
    """Collects SVG elements, in points and with y up."""

    def __init__(self, width: float, height: float):
        super().__init__()
        self.width, self.height = width, height
        self.elements: list[str] = []
        self._ids: dict[tuple[str, str], str] = {}

    def flipy(self) -> bool:
        return False

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def get_image_magnification(self) -> float:
        return SHARPNESS * PIXELS_PER_INCH / 72

    def option_scale_image(self) -> bool:
        return True

    def option_image_nocomposite(self) -> bool:
        return True

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        hatch = gc.get_hatch()
        # A browser stalls on a dashed line that runs on far beyond the page.
        page = None if rgbFace is not None or hatch else (0, 0, self.width, self.height)
        outline = _data(path.cleaned(transform, remove_nans=True, clip=page, curves=True))
        fill, stroke = _fill(gc, rgbFace), _stroke(gc)
        if hatch:
            self._add(gc, f'<path d="{outline}" {fill}/>')
            fill = f'fill="{self._hatching(gc)}"'
        self._add(gc, f'<path d="{outline}" {fill}{stroke}/>')

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        outline = _data(marker_path.cleaned(marker_trans, curves=True))
        marker = self._define("path", f'd="{outline}" {_fill(gc, rgbFace)}{_stroke(gc)}>')
        places = trans.transform(path.vertices)
        places = places[np.isfinite(places).all(axis=1)]
        use = f'<use href="#{marker}" x="%.2f" y="%.2f"/>'
        self._add(gc, use * len(places) % tuple(places.ravel().tolist()))

    def draw_image(
        self, gc: GraphicsContextBase, x: float, y: float, im: Any, transform: Any = None
    ) -> None:
        height, width = im.shape[:2]
        opacity = gc.get_alpha()
        if transform is None:  # Resampled already, and its alpha applied.
            transform = Affine2D().scale(width, height).scale(1 / self.get_image_magnification())
            opacity = 1
        png = io.BytesIO()
        Image.fromarray(im).save(png, "PNG", compress_level=1)
        placement = _matrix(transform + Affine2D().translate(x, y))
        self._add(
            gc,
            f'<image width="1" height="1" preserveAspectRatio="none" transform="{placement}" '
            f'opacity="{opacity}" style="image-rendering:pixelated" '
            f'href="data:image/png;base64,{base64.b64encode(png.getvalue()).decode("ascii")}"/>',
        )

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        text = _lettering(s, prop, ismath)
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
        placement = f"translate({x:.2f} {y:.2f}) rotate({angle:g})"
        outline, fill = _text_data(_lettering(s, prop, ismath)), _fill(gc, gc.get_rgb())
        self._add(gc, f'<path d="{outline}" transform="{placement}" {fill}/>')

    def draw_lettering(
        self, text: Lettering, x: float, y: float, color: Any, halo: Any, halo_width: float
    ) -> None:
        """A short cut for `glyphs.write`, which reuses the outline's text from frame to frame."""
        self.elements.append(
            f'<path d="{_text_data(text)}" transform="translate({x:.2f} {y:.2f})" '
            f'fill="{_hex(color)}" stroke="{_hex(halo)}" stroke-width="{halo_width}" '
            'stroke-linejoin="round" paint-order="stroke"/>'
        )

    def _add(self, gc: GraphicsContextBase, element: str) -> None:
        path: Any  # A Path, though matplotlib's stubs say otherwise.
        (path, transform), box = gc.get_clip_path(), gc.get_clip_rectangle()
        if path is not None:
            clip = f'<path d="{_data(path.cleaned(transform, curves=True))}"/>'
        elif box is not None:
            (x0, y0), (x1, y1) = box.get_points().tolist()
            clip = f'<path d="M{x0:.2f} {y0:.2f}H{x1:.2f}V{y1:.2f}H{x0:.2f}z"/>'
        else:
            self.elements.append(element)
            return
        name = self._define("clipPath", f">{clip}")
        self.elements.append(f'<g clip-path="url(#{name})">{element}</g>')

    def _hatching(self, gc: GraphicsContextBase) -> str:
        tile = _hatch_data(gc.get_hatch())
        color, width = _hex(tuple(np.ravel(gc.get_hatch_color()))), gc.get_hatch_linewidth()
        pattern = (
            f'patternUnits="userSpaceOnUse" y="{self.height:g}" width="72" height="72">'
            f'<path d="{tile}" fill="{color}" stroke="{color}" stroke-width="{width}"/>'
        )
        return f"url(#{self._define('pattern', pattern)})"

    def _define(self, tag: str, rest: str) -> str:
        """The id of a definition, which is written the first time that it is asked for."""
        if (name := self._ids.get((tag, rest))) is None:
            name = self._ids[tag, rest] = f"d{len(self._ids)}"
            self.elements.append(f'<defs><{tag} id="{name}" {rest}</{tag}></defs>')
        return name


def _data(cleaned: Path) -> str:
    """SVG path data, from a path that has been through `Path.cleaned`."""
    codes = np.asarray(cleaned.codes)[:-1]
    coordinates = np.asarray(cleaned.vertices)[:-1][codes != Path.CLOSEPOLY]
    return _template(codes.tobytes()) % tuple(coordinates.ravel().tolist())


@lru_cache(maxsize=256)
def _template(codes: bytes) -> str:
    parts, previous = [], None
    for code in np.frombuffer(codes, np.uint8):
        command = _COMMANDS.get(code, "z")
        continued = code == previous and command != "M"
        parts.append("z" if command == "z" else f"{' ' if continued else command}%.2f %.2f")
        previous = code
    return "".join(parts)


@lru_cache(maxsize=1024)
def _text_data(text: Lettering) -> str:
    return _data(text.path.cleaned(curves=True))


@lru_cache(maxsize=32)
def _hatch_data(hatch: str) -> str:
    return _data(Path.hatch(hatch).cleaned(Affine2D().scale(72), curves=True))


@lru_cache(maxsize=256)
def _hex(color: Any) -> str:
    return to_hex(color, keep_alpha=True)


def _matrix(transform: Transform) -> str:
    return f"matrix({' '.join(f'{n:g}' for n in transform.get_matrix()[:2].T.ravel())})"


def _fill(gc: GraphicsContextBase, color: Any) -> str:
    if color is None:
        return 'fill="none"'
    if gc.get_forced_alpha():
        color = (*color[:3], gc.get_alpha())
    return f'fill="{_hex(tuple(color))}"'


def _stroke(gc: GraphicsContextBase) -> str:
    if not gc.get_linewidth():
        return ""
    stroke = (
        f' stroke="{_hex(tuple(gc.get_rgb()))}" stroke-width="{gc.get_linewidth():g}"'
        f' stroke-linecap="{_CAPS[gc.get_capstyle()]}" stroke-linejoin="{gc.get_joinstyle()}"'
    )
    offset, dashes = gc.get_dashes()
    if dashes is None:
        return stroke
    lengths = " ".join(f"{length:g}" for length in np.ravel(dashes))
    return f'{stroke} stroke-dasharray="{lengths}" stroke-dashoffset="{offset:g}"'


def _lettering(text: str, font: FontProperties, ismath: Any) -> Lettering:
    # The caches keep their keys, and an artist may go on to change its font.
    return (_formula if ismath else lettering)(text, font.copy())


@lru_cache(maxsize=256)
def _formula(text: str, font: FontProperties) -> Lettering:
    width, height, descent = text_to_path.get_text_width_height_descent(text, font, ismath=True)
    return Lettering(TextPath((0, 0), text, prop=font), width, -descent, height - descent)
