"""Scenes as the bytes of a file."""

import struct
from collections.abc import Iterable, Mapping
from io import BytesIO

import numpy as np
from isal import isal_zlib
from PIL import GifImagePlugin, Image, PngImagePlugin

from render.paint import Pixels, paint, paint_onto
from render.palette import PALETTE, TRANSPARENT
from render.scene import Scene

_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_EIGHT_BIT_PALETTE = bytes((8, 3, 0, 0, 0))
_CHUNK_BYTES = 5 * 1024
"""To checksum more, Python lets go of the GIL, and must then wait to have it back."""
_KEEP_PREVIOUS_FRAME = 1
_GIF_TRAILER = b";"


def to_png(scene: Scene, notes: Mapping[str, str] | None = None) -> bytes:
    """Each note becomes a text chunk.

    ISA-L compresses six times as fast as Pillow's quickest setting, in as few bytes. So Pillow
    only frames the chunks.
    """
    # Each row begins with its filter, 0. To save a copy, that is a spare column of the row above.
    stride = 1 + scene.width
    rows = np.empty(1 + scene.height * stride, np.uint8)
    paint_onto(rows[1:].reshape(scene.height, stride), scene)
    rows.data[::stride] = bytes(scene.height + 1)
    packed = isal_zlib.compress(rows.data[:-1])
    chunks = [
        (b"IHDR", struct.pack(">II", scene.width, scene.height) + _EIGHT_BIT_PALETTE),
        (b"PLTE", PALETTE),
        *((b"tEXt", f"{name}\0{note}".encode("latin-1")) for name, note in (notes or {}).items()),
        *((b"IDAT", packed[at : at + _CHUNK_BYTES]) for at in range(0, len(packed), _CHUNK_BYTES)),
        (b"IEND", b""),
    ]
    file = BytesIO()
    file.write(_PNG_SIGNATURE)
    for kind, data in chunks:
        PngImagePlugin.putchunk(file, kind, data)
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
