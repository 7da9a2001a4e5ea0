"""Draws text as a greyscale mask."""

import math
import re
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from render.cache import cached

_FONTS = Path(__file__).parent / "fonts"
_MAIN_FONT = _FONTS / "SourceSans3-Bold.ttf"
_EAST_ASIAN_FONTS = {path.stem.rpartition("-")[2]: path for path in _FONTS.glob("NotoSansCJK-*")}
_EAST_ASIAN = "[\u3000-\uffef]+"
_RUN = re.compile(f"(?P<subscript>[₀-₉]+)|(?P<east_asian>{_EAST_ASIAN})|[^₀-₉\u3000-\uffef]+")
_BREAK = re.compile(f"( |{_EAST_ASIAN})")
_PLAIN_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_SUBSCRIPT_SCALE = 0.8
_SUBSCRIPT_DROP = 0.14
_CAPITAL_HEIGHT = 0.66


def text_width(text: str, size: int, language: str = "") -> int:
    return sum(word.width for word in _words(text, size, language))


def line(text: str, size: int, language: str = "") -> Image.Image:
    words = _words(text, size, language)
    mask, left = Image.new("L", (sum(word.width for word in words), words[0].height)), 0
    for word in words:
        mask.paste(word, (left, 0))
        left += word.width
    return mask


def split(text: str) -> list[str]:
    """Return the words and spaces, which are drawn apart because they recur more than lines do."""
    return _BREAK.split(text)


def _words(text: str, size: int, language: str) -> list[Image.Image]:
    other_font = _EAST_ASIAN_FONTS.get(language, _MAIN_FONT)
    return [_word(word, size, other_font) for word in split(text)]


@cached(megabytes=3)
def _word(word: str, size: int, east_asian_font: Path) -> Image.Image:
    height = 2 * math.ceil(size * 0.7)
    baseline = round((height + size * _CAPITAL_HEIGHT) / 2)
    mask = Image.new("L", (size * (len(word) + 1), height))
    pen, x = ImageDraw.Draw(mask), 0.0
    for run in _RUN.finditer(word):
        lowered = run.lastgroup == "subscript"
        file = east_asian_font if run.lastgroup == "east_asian" else _MAIN_FONT
        font = _font(file, round(size * _SUBSCRIPT_SCALE) if lowered else size)
        plain = run[0].translate(_PLAIN_DIGITS)
        pen.text((x, baseline + lowered * round(size * _SUBSCRIPT_DROP)), plain, 255, font, "ls")
        x += font.getlength(plain)
    return mask.crop((0, 0, math.ceil(x), height))


@lru_cache(maxsize=32)
def _font(file: Path, size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is in every build of Pillow, so text is spaced the same everywhere.
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)
