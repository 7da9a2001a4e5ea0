"""Encodes scenes as the bytes of a file."""

from collections.abc import Iterable, Mapping
from io import BytesIO
from itertools import starmap

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from render.paint import paint
from render.palette import PALETTE, TRANSPARENT
from render.scene import Scene

_COMPRESS_LEVEL = 2
"""This is as quick as level 1 on these pictures, and smaller."""
_KEEP_PREVIOUS_FRAME = 1
_GIF_PALETTE = PALETTE + b"".join(
    bytes((index, 0, 255)) for index in range(len(PALETTE) // 3, TRANSPARENT + 1)
)
"""Pillow searches at length for any colour that a frame lacks, or has twice."""


def to_png(scene: Scene, notes: Mapping[str, str] | None = None) -> bytes:
    """Each note becomes a text chunk."""
    chunks = PngInfo()
    for name, note in (notes or {}).items():
        chunks.add_text(name, note)
    file = BytesIO()
    paint(scene).save(file, "PNG", pnginfo=chunks, compress_level=_COMPRESS_LEVEL)
    return file.getvalue()


def to_gif(frames: Iterable[tuple[Scene, int]], comment: str = "") -> bytes:
    """Return an endless loop of scenes of one size, each with its milliseconds on screen.

    Pillow holds every frame until it has them all, at a byte a pixel.
    """
    images = starmap(_frame, frames)
    if (first := next(images, None)) is None:
        raise ValueError("A GIF needs at least one frame.")
    file = BytesIO()
    first.save(
        file,
        "GIF",
        save_all=True,
        append_images=images,
        loop=0,
        comment=comment,
        # One palette for the file, and in each frame only the pixels that changed.
        palette=_GIF_PALETTE,
        optimize=True,
        transparency=TRANSPARENT,
        disposal=_KEEP_PREVIOUS_FRAME,
    )
    return file.getvalue()


def _frame(scene: Scene, milliseconds: int) -> Image.Image:
    image = paint(scene)
    image.putpalette(_GIF_PALETTE)
    image.info["duration"] = milliseconds
    return image
