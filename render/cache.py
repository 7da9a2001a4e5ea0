"""Remembers images, within a budget of bytes."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVarTuple

from PIL.Image import Image

Key = TypeVarTuple("Key")

_BYTES_BESIDE_PIXELS = 3000
"""This is roughly what an image's objects, palette and key take."""


class ImageCache(Generic[*Key]):
    """Wraps a function that makes images. The oldest are forgotten first.

    `lru_cache` counts entries, and ours differ a hundredfold in size.
    """

    def __init__(self, make: Callable[[*Key], Image], budget: int) -> None:
        self._make = make
        self._room = budget
        self._images = OrderedDict[Hashable, Image]()
        self._lock = Lock()

    def __call__(self, *key: *Key) -> Image:
        """The image is shared, so never paint on it."""
        if (image := self._images.get(key)) is None:
            image = self._make(*key)
            self._keep(key, image)
        return image

    def _keep(self, key: Hashable, image: Image) -> None:
        with self._lock:
            if key not in self._images:
                self._images[key] = image
                self._room -= _weight(image)
            while self._room < 0:
                self._room += _weight(self._images.popitem(last=False)[1])


def cached(megabytes: float) -> Callable[[Callable[[*Key], Image]], ImageCache[*Key]]:
    return lambda make: ImageCache(make, round(megabytes * 1_000_000))


def _weight(image: Image) -> int:
    depth = 1 if image.mode in ("1", "L", "P") else 4
    return image.width * image.height * depth + _BYTES_BESIDE_PIXELS
