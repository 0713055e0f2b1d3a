"""Seeded chance, whose next throws can be chosen."""

from collections import deque
from random import Random

from rules.actions import PIPS


class LoadedDie(Random):
    """Throws the pips in `next`, and then seeded ones. Lots are drawn from the seed alone."""

    def __init__(self, seed: int = 1) -> None:
        super().__init__(seed)
        self.next: deque[int] = deque()

    def randint(self, a: int, b: int) -> int:
        is_loaded = self.next and self._loads(range(a, b + 1))
        return self.next.popleft() if is_loaded else super().randint(a, b)

    def _loads(self, outcomes: range) -> bool:
        return outcomes == PIPS
