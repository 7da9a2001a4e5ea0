"""Describes what a picture is made of.

Lengths are pixels, and `x, y` is a shape's centre unless stated.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from typing import Any

from render.palette import Colour

Point = tuple[float, float]


class Align(Enum):
    """The value is how much of the text lies to the left of `x`."""

    LEFT = 0.0
    CENTRE = 0.5
    RIGHT = 1.0


@dataclass(frozen=True, slots=True)
class Box:
    """A box is a rounded rectangle, or a circle when the radius is half its side."""

    x: float
    y: float
    width: int
    height: int
    colour: Colour
    radius: float = 0
    outline: float = 0
    """The thickness of a border, drawn inwards in place of the fill."""


@dataclass(frozen=True, slots=True)
class Hatch:
    """These are diagonal stripes within a rounded rectangle."""

    x: float
    y: float
    width: int
    height: int
    colour: Colour
    radius: float = 0


@dataclass(frozen=True, slots=True)
class Cross:
    x: float
    y: float
    size: int
    thickness: float
    colour: Colour


@dataclass(frozen=True, slots=True)
class Text:
    """This is one line, with its capitals centred on `y`.

    Subscript digits are drawn extra large.
    """

    x: float
    y: float
    text: str
    size: int
    colour: Colour
    align: Align = Align.CENTRE
    language: str = ""
    """Chooses the font for East Asian characters, which Japanese and Chinese draw differently."""


@dataclass(frozen=True, slots=True)
class BareText(Text):
    """This is text on the scene's bare ground, which can be pasted word by word."""


@dataclass(frozen=True, slots=True)
class Stroke:
    """A stroke is a line through points, with round ends and joins."""

    points: tuple[Point, ...]
    thickness: float
    colour: Colour


@dataclass(frozen=True, slots=True, eq=False)
class Dots:
    """Dots are single pixels, which replace what is beneath them."""

    positions: Any
    """This is a buffer of 32-bit floats: x, y, x, y and so on."""
    colour: Colour
    ground: Colour
    share: float
    """Their shade is this far from the ground to the colour."""


@dataclass(frozen=True, slots=True)
class Area:
    """This is a filled polygon."""

    points: tuple[Point, ...]
    colour: Colour


@dataclass(frozen=True, slots=True)
class Inset:
    """This is a small opaque scene that recurs.

    Pass the same object each time, to reuse its pixels.
    """

    x: float
    y: float
    scene: Scene


@dataclass(frozen=True, slots=True)
class Cutout(Inset):
    """This is an inset of which only the shapes show. Their edges still fade to its ground."""


SoftShape = Box | Hatch | Cross | Text | Stroke | Area
"""These are blended with whatever is beneath them, which is exact but slow."""
Shape = SoftShape | Dots | Inset


@dataclass(frozen=True, eq=False)
class Scene:
    width: int
    height: int
    shapes: tuple[Shape, ...]
    """They go from back to front."""
    ground: Colour = Colour.NIGHT
