"""A random number generator whose output is the same in every version of Python."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

from reference.problem import Point

T = TypeVar("T")


class StableRandom:
    def __init__(self, seed: str) -> None:
        # Python guarantees a stable sequence for random() only, so the other methods build on it.
        self.random = Random(seed).random

    def randint(self, low: int, high: int) -> int:
        return low + int(self.random() * (high - low + 1))

    def choice(self, choices: Sequence[T]) -> T:
        return choices[self.randint(0, len(choices) - 1)]

    def draw_point(self, low: int, high: int) -> Point:
        return self.randint(low, high), self.randint(low, high)

    def shuffle(self, items: Iterable[T]) -> tuple[T, ...]:
        """Return `items` in random order, as a new tuple."""
        return tuple(sorted(items, key=lambda _: self.random()))
