"""Paints a scene as a palette image.

A board is insets, which are painted once and then pasted, and dots. Other shapes have soft
edges, and Pillow blends only in RGB, so the patch beneath them goes to RGB and back.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import NamedTuple

from PIL import Image, ImageDraw

from render import lettering, masks, palette, paths
from render.cache import cached
from render.palette import Colour
from render.scene import (
    Area,
    BareText,
    Box,
    Cross,
    Cutout,
    Dots,
    Hatch,
    Inset,
    Scene,
    SoftShape,
    Stroke,
    Text,
)
from render.window import Window

_NEVER_BLENDED = Inset, Dots, BareText
_FAINTEST = 24
"""A cutout leaves out the pixels that it covers less than this, of 255."""


class _Stamp(NamedTuple):
    """Holds ink to paste through a mask, and where."""

    ink: Image.Image
    mask: Image.Image
    window: Window


def paint(scene: Scene) -> Image.Image:
    canvas = palette.blank(scene.width, scene.height, palette.INDEX[scene.ground])
    pen = ImageDraw.Draw(canvas)
    waiting: list[SoftShape] = []
    for shape in scene.shapes:
        if not isinstance(shape, _NEVER_BLENDED):
            waiting.append(shape)
            continue
        if waiting:
            _blend(canvas, waiting)
            waiting.clear()
        if isinstance(shape, Dots):
            pen.point(
                shape.positions, palette.shade_between(shape.ground, shape.colour, shape.share)
            )
        elif isinstance(shape, BareText):
            _paste_words(canvas, shape, scene.ground)
        else:
            inset = shape.scene
            mask = _silhouette(inset) if isinstance(shape, Cutout) else None
            window = Window.centred(shape.x, shape.y, inset.width, inset.height)
            canvas.paste(_tile(inset), window, mask)
    if waiting:
        _blend(canvas, waiting)
    return canvas


_tile = cached(megabytes=18)(paint)


@cached(megabytes=4)
def _silhouette(scene: Scene) -> Image.Image:
    """Return a mask of every pixel that a scene's soft shapes touch."""
    coverage = Image.new("L", (scene.width, scene.height))
    for _, mask, window in _stamps(each for each in scene.shapes if isinstance(each, SoftShape)):
        coverage.paste(255, window, mask.split()[-1])
    return coverage.point(lambda level: 255 * (level > _FAINTEST), "1")


def _paste_words(canvas: Image.Image, caption: BareText, ground: Colour) -> None:
    look = caption.size, caption.colour, caption.language, ground
    words = [_word(word, *look) for word in lettering.split(caption.text)]
    width = sum(word.width for word in words)
    x = caption.x + (0.5 - caption.align.value) * width
    left, top, _, _ = Window.centred(x, caption.y, width, words[0].height)
    for word in words:
        canvas.paste(word, (left, top))
        left += word.width


@cached(megabytes=3)
def _word(word: str, size: int, colour: Colour, language: str, ground: Colour) -> Image.Image:
    mask = lettering.line(word, size, language)
    patch = Image.new("RGB", mask.size, ground.rgb)
    patch.paste(colour.rgb, mask=mask)
    return palette.indexed(patch)


def _blend(canvas: Image.Image, shapes: Iterable[SoftShape]) -> None:
    stamps = list(_stamps(shapes))
    window = Window.holding(stamp.window for stamp in stamps)
    patch = canvas.crop(window).convert("RGB")
    for ink, mask, (left, top, _, _) in stamps:
        patch.paste(ink, (left - window.left, top - window.top), mask)
    canvas.paste(palette.indexed(patch), window)


def _stamps(shapes: Iterable[SoftShape]) -> Iterator[_Stamp]:
    for shape in shapes:
        match shape:
            case Box(x, y, width, height, colour, radius, outline):
                yield _centred(_sprite(colour, masks.box, (width, height, radius, outline)), x, y)
            case Text(x, y, text, size, colour, align, language):
                sprite = _sprite(colour, lettering.line, (text, size, language))
                yield _centred(sprite, x + (0.5 - align.value) * sprite.width, y)
            case Cross(x, y, size, thickness, colour):
                yield _centred(_sprite(colour, masks.cross, (size, thickness)), x, y)
            case Hatch(x, y, width, height, colour, radius):
                yield _centred(_sprite(colour, masks.hatch, (width, height, radius)), x, y)
            case Stroke(points, thickness, colour):
                for window, stretch in paths.bands(paths.thinned(points), thickness / 2):
                    yield _stencilled(colour, masks.stroke(window, stretch, thickness), window)
            case Area(points, colour):
                window = Window.around(points, 0)
                yield _stencilled(colour, masks.polygon(window, points), window)


@cached(megabytes=3)
def _sprite(
    colour: Colour, draw_mask: Callable[..., Image.Image], arguments: tuple[Hashable, ...]
) -> Image.Image:
    """Paint a shape that recurs. With its alpha premultiplied, it pastes three times as fast."""
    mask = draw_mask(*arguments)
    sprite = Image.new("RGBa", mask.size)
    sprite.paste(Image.new("RGBa", mask.size, (*colour.rgb, 255)), mask=mask)
    return sprite


def _centred(sprite: Image.Image, x: float, y: float) -> _Stamp:
    return _Stamp(sprite, sprite, Window.centred(x, y, *sprite.size))


def _stencilled(colour: Colour, mask: Image.Image, window: Window) -> _Stamp:
    # A plain image pastes twice as fast as its bare colour.
    return _Stamp(Image.new("RGB", mask.size, colour.rgb), mask, window)
