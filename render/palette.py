"""Holds one fixed palette for every picture.

A palette image has a third of the bytes to compress, and tiles that share a palette can simply be
pasted. Edges stay smooth because the palette holds the shades between colours that meet.
"""

from collections.abc import Iterator
from enum import IntEnum
from functools import cache

from PIL import Image

TRANSPARENT = 255
"""Painting never uses this index, which is kept for a GIF's unchanged pixels."""


class Colour(IntEnum):
    """The value is the colour as 0xRRGGBB."""

    NIGHT = 0x10121C
    DUSK = 0x1A1E2F
    PANEL = 0x272C45
    RULE = 0x414869
    FAINT = 0x646C94
    MUTED = 0x98A0C3
    WHITE = 0xFFFFFF
    GOLD = 0xFFD24A
    PAPER = 0xFFF9E8
    PAPER_RULE = 0xE6D5A3
    PAPER_INK = 0x75663C
    GREEN = 0x5BE6A4
    PINK = 0xFF7AA8
    BLUE = 0x52C2FF
    BLUE_DEEP = 0x0B63CE
    BLUE_GHOST = 0x1F4C7A
    BLUE_SHADE = 0x14355B
    ORANGE = 0xFF914D
    ORANGE_DEEP = 0xD2480A
    ORANGE_GHOST = 0x713A24
    ORANGE_SHADE = 0x50271C

    @property
    def rgb(self) -> tuple[int, int, int]:
        return self >> 16, self >> 8 & 255, self & 255


# For each ink, the grounds that it is drawn on and how many shades lie between them.
_RAMPS = {
    Colour.PANEL: {Colour.NIGHT: 3, Colour.RULE: 2},
    Colour.MUTED: {Colour.RULE: 5},
    Colour.WHITE: {Colour.NIGHT: 10, Colour.BLUE_DEEP: 6, Colour.ORANGE_DEEP: 6},
    Colour.GOLD: {Colour.NIGHT: 15, Colour.PANEL: 6, Colour.PAPER: 3},
    Colour.PAPER: {Colour.PAPER_INK: 7, Colour.BLUE_DEEP: 6, Colour.ORANGE_DEEP: 6},
    Colour.GREEN: {Colour.NIGHT: 7},
    Colour.PINK: {Colour.NIGHT: 7},
    Colour.BLUE: {Colour.NIGHT: 13, Colour.PANEL: 7, Colour.BLUE_SHADE: 7, Colour.WHITE: 4},
    Colour.ORANGE: {Colour.NIGHT: 13, Colour.PANEL: 7, Colour.ORANGE_SHADE: 7, Colour.WHITE: 4},
    Colour.BLUE_SHADE: {Colour.NIGHT: 3, Colour.BLUE_GHOST: 2, Colour.WHITE: 6, Colour.GOLD: 5},
    Colour.ORANGE_SHADE: {Colour.NIGHT: 3, Colour.ORANGE_GHOST: 2, Colour.WHITE: 6, Colour.GOLD: 5},
}


def _shades() -> Iterator[tuple[int, ...]]:
    yield from (colour.rgb for colour in Colour)
    for ink, grounds in _RAMPS.items():
        for ground, count in grounds.items():
            for step in range(1, count + 1):
                channels = zip(ground.rgb, ink.rgb, strict=True)
                yield tuple(
                    round(low + (high - low) * step / (count + 1)) for low, high in channels
                )


PALETTE = b"".join(map(bytes, _shades()))
INDEX = {colour: index for index, colour in enumerate(Colour)}


def blank(width: int, height: int, index: int) -> Image.Image:
    image = Image.new("P", (width, height), index)
    image.putpalette(PALETTE)
    return image


_SAMPLE = blank(1, 1, 0)
"""Pillow takes a palette from an image, and keeps its table of nearest colours there."""


def indexed(image: Image.Image) -> Image.Image:
    """Return an RGB image in the nearest colours of the palette."""
    return image.quantize(palette=_SAMPLE, dither=Image.Dither.NONE)


@cache
def shade_between(ground: Colour, ink: Colour, share: float) -> int:
    """Return the index of the shade that is nearest to that share of ink over the ground."""
    under, over = (Image.new("RGB", (1, 1), each.rgb) for each in (ground, ink))
    return indexed(Image.blend(under, over, share)).tobytes()[0]
