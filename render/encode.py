"""Scenes as the bytes of a file."""

from collections.abc import Iterable, Mapping
from io import BytesIO

import numpy as np
from PIL import GifImagePlugin, Image, PngImagePlugin

from render.paint import Pixels, paint
from render.palette import PALETTE, TRANSPARENT
from render.scene import Scene

# Higher levels take up to three times as long, to save a seventh of the bytes.
_PNG_COMPRESSION = 2
_KEEP_PREVIOUS_FRAME = 1
_GIF_TRAILER = b";"


def to_png(scene: Scene, notes: Mapping[str, str] | None = None) -> bytes:
    """Each note becomes a text chunk."""
    chunks = PngImagePlugin.PngInfo()
    for name, note in (notes or {}).items():
        chunks.add_text(name, note)
    file = BytesIO()
    _image(paint(scene)).save(file, "PNG", pnginfo=chunks, compress_level=_PNG_COMPRESSION)
    return file.getvalue()


def to_gif(frames: Iterable[tuple[Scene, int]], comment: str = "") -> bytes:
    """An endless loop of scenes of one size, each with its milliseconds on screen.

    Frames are written one at a time and hold only the pixels that changed. Pillow's `save_all`
    would keep every frame in memory, and compare them more slowly.
    """
    parts: list[bytes] = []
    shown = None
    for scene, milliseconds in frames:
        pixels = paint(scene)
        if shown is None:
            settings = {"loop": 0, "comment": comment, "optimize": False}
            parts += GifImagePlugin.getheader(_image(pixels), info=settings)[0]
            patch, corner = pixels, (0, 0)
        else:
            patch, corner = _changes(shown, pixels)
        parts += GifImagePlugin.getdata(
            _image(patch),
            corner,
            duration=milliseconds,
            transparency=TRANSPARENT,
            disposal=_KEEP_PREVIOUS_FRAME,
        )
        shown = pixels
    if shown is None:
        raise ValueError("A GIF needs at least one frame.")
    return b"".join((*parts, _GIF_TRAILER))


def _changes(before: Pixels, after: Pixels) -> tuple[Pixels, tuple[int, int]]:
    """The smallest patch that turns one frame into the next, and its top left corner."""
    changed = before != after
    rows, columns = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
    if not rows.size:
        return after[:1, :1], (0, 0)
    window = slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)
    patch = np.where(changed[window], after[window], np.uint8(TRANSPARENT))
    return patch, (int(columns[0]), int(rows[0]))


def _image(pixels: Pixels) -> Image.Image:
    height, width = pixels.shape
    image = Image.frombuffer("P", (width, height), np.ascontiguousarray(pixels), "raw", "P", 0, 1)
    image.putpalette(PALETTE)
    return image
