"""Text as a greyscale mask."""

import math
import re
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from render.cache import cached

_FONT_FILE = Path(__file__).parent / "fonts" / "SourceSans3-Bold.ttf"
_SUBSCRIPT_RUN = re.compile("([₀-₉]+)")
_PLAIN_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_SUBSCRIPT_SCALE = 0.8
_SUBSCRIPT_DROP = 0.14
_CAPITAL_HEIGHT = 0.66


def text_width(text: str, size: int) -> int:
    return sum(word.width for word in _words(text, size))


def line(text: str, size: int) -> Image.Image:
    words = _words(text, size)
    mask, left = Image.new("L", (sum(word.width for word in words), words[0].height)), 0
    for word in words:
        mask.paste(word, (left, 0))
        left += word.width
    return mask


def _words(text: str, size: int) -> list[Image.Image]:
    """A mask for each word and space, because captions vary far more than their words do."""
    return [_word(word, size) for word in re.split("( )", text)]


@cached(megabytes=4)
def _word(word: str, size: int) -> Image.Image:
    height = 2 * math.ceil(size * 0.7)
    baseline = round((height + size * _CAPITAL_HEIGHT) / 2)
    mask = Image.new("L", (size * (len(word) + 1), height))
    pen, x = ImageDraw.Draw(mask), 0.0
    for index, run in enumerate(_SUBSCRIPT_RUN.split(word)):
        lowered = index % 2
        font = _font(round(size * _SUBSCRIPT_SCALE) if lowered else size)
        plain = run.translate(_PLAIN_DIGITS)
        pen.text((x, baseline + lowered * round(size * _SUBSCRIPT_DROP)), plain, 255, font, "ls")
        x += font.getlength(plain)
    return mask.crop((0, 0, math.ceil(x), height))


@lru_cache(maxsize=16)
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is in every build of Pillow, so text is spaced the same everywhere.
    return ImageFont.truetype(_FONT_FILE, size, layout_engine=ImageFont.Layout.BASIC)
