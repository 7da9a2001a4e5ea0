"""Ways to look at a picture, and positions that strain one."""

import random
from io import BytesIO

import numpy as np
from PIL import Image

from bot.rules import Pair, Quantum, Square
from bot.rules.quantum import grid
from render import Inset, Text
from tests.games import random_game


def opened(picture):
    return Image.open(BytesIO(picture.data))


def pixels(picture):
    return np.asarray(opened(picture).convert("RGB"))


def share(rgb, colour, centre=None, side=0):
    """How much of the picture, or of a square part of it, is exactly this colour."""
    if centre:
        left, top = (round(along - side / 2) for along in centre)
        rgb = rgb[top : top + side, left : left + side]
    return (rgb == colour.rgb).all(axis=2).mean()


def texts(scene):
    for shape in scene.shapes:
        if isinstance(shape, Text):
            yield shape
        elif isinstance(shape, Inset):
            yield from texts(shape.scene)


def played(size, pairs):
    position = Quantum.start(size)
    for one, another in pairs:
        position = position.play(Pair.of(one, another))
    return position


def star(size, closed=False):
    """Every mark in one square: N² of them once closed."""
    hub = Square(size // 2, size // 2)
    others = [square for square in grid(size) if square != hub]
    return played(size, [(hub, square) for square in others + others[:closed]])


def tangle(size, closed=False):
    """One chain through every square in a random order: a cycle of N² once closed."""
    squares = random.Random(size).sample(grid(size), size**2)
    return played(size, zip(squares, squares[1:] + squares[:closed], strict=False))


def fullest(name, seed):
    return max(random_game(name, seed), key=lambda position: len(position.quantum_marks))


def first_position(name, wanted):
    games = (random_game(name, seed) for seed in range(200))
    return next(position for game in games for position in game if wanted(position))
