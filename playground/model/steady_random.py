"""Random numbers that are the same on every system and in every release. NumPy's need not be.

Students' data come from these, so what they give for a key must never change.
"""

from hashlib import shake_256

import numpy as np

from playground.model.arrays import Floats, Ints


class SteadyRandom:
    def __init__(self, key: str) -> None:
        self._key, self._draws = key, 0

    def random(self, size: int | tuple[int, ...] = ()) -> Floats:
        """Uniform numbers in [0, 1). A larger draw begins with the same numbers."""
        self._draws += 1
        stream = shake_256(f"{self._draws}:{self._key}".encode(errors="replace"))
        words = np.frombuffer(stream.digest(8 * int(np.prod(size))), "<u8")
        return ((words >> np.uint64(11)) / 2.0**53).reshape(size)

    def standard_normal(self, size: tuple[int, ...]) -> Floats:
        """Normal numbers, by Box and Muller's method. Systems may differ in the last digit, so
        round the result."""
        radius, turn = np.sqrt(-2 * np.log(1 - self.random(size))), self.random(size)
        return radius * np.cos(2 * np.pi * turn)

    def permutation(self, count: int) -> Ints:
        return np.argsort(self.random(count), kind="stable")

    def spawn(self, count: int) -> list["SteadyRandom"]:
        return [SteadyRandom(f"{index}/{self._key}") for index in range(count)]


def shuffled(count: int, seeds: tuple[int, ...], is_steady: bool) -> Ints:
    """The numbers below `count` in a random order."""
    if is_steady:
        return SteadyRandom(" ".join(map(str, ("order", *seeds)))).permutation(count)
    return np.random.default_rng(seeds).permutation(count)
