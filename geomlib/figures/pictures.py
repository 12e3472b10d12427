"""Still pictures, as a notebook saves them."""

import base64
import io
import os
import pathlib
import textwrap
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from geomlib import Shape

from .drawing import draw
from .palette import PIXELS_PER_INCH, SHARPNESS, styled
from .sheet import Layout, Scene, Sheet


@dataclass(frozen=True, repr=False)
class Picture:
    """A PNG with its alt text, and `text`, which states in words what it shows."""

    png: bytes = field(repr=False)
    width: int
    height: int
    alt: str
    text: str

    def __repr__(self) -> str:
        return self.text

    def save(self, path: str | os.PathLike[str]) -> None:
        pathlib.Path(path).write_bytes(self.png)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data = {"image/png": base64.b64encode(self.png).decode("ascii"), "text/plain": self.text}
        return data, {"image/png": {"width": self.width, "height": self.height, "alt": self.alt}}


def picture(
    scene: Scene,
    /,
    *,
    alt: str = "",
    view: Any = None,
    axes: Any = True,
    panels: int = 1,
    figsize: tuple[float, float] | None = None,
    **values: Any,
) -> Picture:
    """Draw `scene(ax, **values)` once. The options are `explore`'s."""
    with styled():
        sheet = Sheet(Layout(view, axes, panels, figsize))
        sheet.perform(scene, values)
        sheet.arrange()
        return photograph(sheet.figure, alt, sheet.stage.caption, sheet.stage.readout)


def portrait(shape: Shape) -> tuple[dict[str, Any], dict[str, Any]]:
    """The MIME bundle and its metadata, for a shape that is a cell's last value."""
    try:
        with warnings.catch_warnings():
            for kind in (RuntimeWarning, UserWarning):
                warnings.simplefilter("error", kind)
            drawn = picture(lambda ax: draw(shape), alt=f"A drawing of {shape!r}", figsize=(3, 2.2))
    except (OverflowError, RuntimeWarning, UserWarning):
        return {"text/plain": repr(shape)}, {}  # Too large or too small for matplotlib's floats.
    data, metadata = drawn._repr_mimebundle_()
    return data | {"text/plain": repr(shape)}, metadata


def photograph(figure: Figure, alt: str, caption: str, readout: Sequence[str]) -> Picture:
    """The figure as a small PNG, with its words below so that they are saved with it."""
    lines = "\n".join(readout).splitlines()
    strips = [_pixels(figure)]
    if caption or lines:
        strips.append(_pixels(_words(caption, lines, figure.get_figwidth())))
    width = max(strip.shape[1] for strip in strips)
    padded = [
        np.pad(strip, ((0, 0), (0, width - strip.shape[1]), (0, 0)), constant_values=255)
        for strip in strips
    ]
    image = _with_palette(np.concatenate(padded))
    png = io.BytesIO()
    image.save(png, "PNG")
    text = "\n".join(filter(None, [f"Figure: {alt}" if alt else "Figure", caption, *lines]))
    shown = (round(side / SHARPNESS) for side in image.size)
    return Picture(png.getvalue(), next(shown), next(shown), alt or caption, text)


def _pixels(figure: Figure) -> np.ndarray[Any, np.dtype[np.uint8]]:
    dpi, canvas = figure.dpi, FigureCanvasAgg(figure)
    figure.set_dpi(PIXELS_PER_INCH * SHARPNESS)
    try:
        pixels, (width, height) = canvas.print_to_buffer()  # type: ignore[no-untyped-call]
    finally:
        figure.set_dpi(dpi)
    return np.frombuffer(pixels, np.uint8).reshape(height, width, 4)[..., :3]


def _with_palette(pixels: np.ndarray[Any, np.dtype[np.uint8]]) -> Image.Image:
    """In 256 colours, a third of the bytes. The commonest, which fill the areas, stay exact."""
    packed = pixels.astype(np.int32) @ np.array([1 << 16, 1 << 8, 1], np.int32)
    codes, counts = np.unique(packed, return_counts=True)
    colors = (codes[:, None] >> [16, 8, 0]) & 255
    palette: list[Any] = []
    nearest = np.zeros(len(colors), np.uint8)
    errors = np.full(len(colors), 3 * 255**2 + 1)
    while len(palette) < 256 and errors.any():
        # Each new entry is the colour that the palette so far serves worst.
        color = colors[np.argmax(errors * counts)]
        distances = ((colors - color) ** 2).sum(axis=1)
        nearest[distances < errors] = len(palette)
        errors = np.minimum(errors, distances)
        palette.append(color)
    image = Image.fromarray(nearest[np.searchsorted(codes, packed)])
    image.putpalette(np.ravel(palette).tolist())
    return image


def _words(caption: str, readout: list[str], width: float) -> Figure:
    """A strip of text at least `width` inches wide."""
    indent, line_height = 0.1, 0.22
    width = max(width, 4.5, 2 * indent + 0.088 * max(map(len, readout), default=0))
    sentence = textwrap.wrap(caption, int((width - 2 * indent) / 0.085))
    rows = [(line, "DejaVu Sans", 11.0) for line in sentence]
    rows += [(line, "DejaVu Sans Mono", 10.5) for line in readout]
    height = line_height * len(rows) + 0.1
    strip = Figure(figsize=(width, height))
    for number, (line, family, size) in enumerate(rows, start=1):
        x, y = indent / width, 1 - number * line_height / height
        strip.text(x, y, line, family=[family, "DejaVu Sans"], size=size, parse_math=False)
    return strip
