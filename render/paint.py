"""Paints a scene as a palette image.

Most of a board is insets, which are painted once and then pasted. Other shapes have soft edges,
and Pillow blends only in RGB, so the patch beneath them goes to RGB and back.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import NamedTuple

from PIL import Image

from render import lettering, masks, palette, paths
from render.cache import cached
from render.palette import Colour
from render.scene import Area, Box, Cross, Hatch, Inset, Scene, Stroke, Text
from render.window import Window

_SoftShape = Box | Text | Cross | Hatch | Stroke | Area
_LARGEST_CAPTION = 50_000
"""This is an area, in pixels."""


class _Stamp(NamedTuple):
    """Holds ink to paste through a mask, and where."""

    ink: Image.Image
    mask: Image.Image
    window: Window


def paint(scene: Scene) -> Image.Image:
    canvas = palette.blank(scene.width, scene.height, palette.INDEX[scene.ground])
    waiting: list[_SoftShape] = []
    for shape in scene.shapes:
        if not isinstance(shape, Inset):
            waiting.append(shape)
            continue
        if waiting:
            _blend(canvas, tuple(waiting))
            waiting.clear()
        tile = _tile(shape.scene)
        canvas.paste(tile, Window.centred(shape.x, shape.y, *tile.size))
    if waiting:
        _blend(canvas, tuple(waiting))
    return canvas


_tile = cached(megabytes=10)(paint)


def _blend(canvas: Image.Image, shapes: tuple[_SoftShape, ...]) -> None:
    stamps = list(_stamps(shapes))
    window = Window.holding(stamp.window for stamp in stamps)
    beneath = canvas.crop(window)
    if (
        beneath.width * beneath.height <= _LARGEST_CAPTION
        and (ground := _plain(beneath)) is not None
    ):
        canvas.paste(_caption(shapes, window, ground), window)
    else:
        canvas.paste(_stamped(beneath, window, stamps), window)


def _plain(patch: Image.Image) -> int | None:
    """Return its palette index, if it has only one."""
    match patch.getextrema():
        case (int(low), high) if low == high:
            return low
    return None


@cached(megabytes=5)
def _caption(shapes: tuple[_SoftShape, ...], window: Window, ground: int) -> Image.Image:
    """A small patch on a plain ground, such as a heading, looks the same every time."""
    return _stamped(palette.blank(*window.size, ground), window, _stamps(shapes))


def _stamped(beneath: Image.Image, window: Window, stamps: Iterable[_Stamp]) -> Image.Image:
    patch = beneath.convert("RGB")
    for ink, mask, (left, top, _, _) in stamps:
        patch.paste(ink, (left - window.left, top - window.top), mask)
    return palette.indexed(patch)


def _stamps(shapes: Iterable[_SoftShape]) -> Iterator[_Stamp]:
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


@cached(megabytes=8)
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
