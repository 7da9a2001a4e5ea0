"""Takes a scene, and gives the bytes of a PNG or a GIF."""

from render.encode import to_gif, to_png
from render.lettering import text_width
from render.palette import Colour
from render.scene import (
    Align,
    Area,
    BareText,
    Box,
    Cross,
    Cutout,
    Dots,
    Hatch,
    Inset,
    Point,
    Scene,
    Shape,
    Stroke,
    Text,
)

__all__ = [
    "Align",
    "Area",
    "BareText",
    "Box",
    "Colour",
    "Cross",
    "Cutout",
    "Dots",
    "Hatch",
    "Inset",
    "Point",
    "Scene",
    "Shape",
    "Stroke",
    "Text",
    "text_width",
    "to_gif",
    "to_png",
]
