"""Gives chance that is the same on every machine and Python, which `random` does not promise."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """Gives a stream of rolls that follows from a seed and a topic, such as a game's record."""

    def __init__(self, seed: int, topic: str) -> None:
        # Hexadecimal, because Python refuses to write very long integers in decimal.
        self._state = f"{seed:x} {topic}".encode()

    def below(self, limit: int) -> int:
        self._state = blake2b(self._state, digest_size=16).digest()
        return int.from_bytes(self._state, "big") % limit

    def chance(self, percent: int) -> bool:
        return self.below(100) < percent

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def kernel_seed(self) -> int:
        """Return a seed that fits a kernel's 64-bit integers."""
        return self.below(1 << 62)
