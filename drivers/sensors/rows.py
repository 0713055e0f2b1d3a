"""The rows of a diode matrix, whatever reads its columns."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import reduce
from operator import and_
from time import perf_counter_ns
from typing import TYPE_CHECKING

from drivers.errors import claiming

if TYPE_CHECKING:
    from gpiozero import Factory


class Rows:
    """Active-low row pins, released with `claimed`. No pins means one row wired to ground.

    The rows of the last reading stay low, so that the next scan begins with settled lines.
    """

    def __init__(
        self, pins: Sequence[int], factory: Factory, claimed: ExitStack, *, settle_us: int
    ) -> None:
        from gpiozero import OutputDevice

        self.count = max(len(pins), 1)
        self._settle_ns = settle_us * 1000
        self._pins = []
        self._low: set[int] = set()
        self._bits = 0
        self._proof: list[tuple[frozenset[int], int]] = []
        """Rows to read together, each with the columns that they give if nothing has changed."""
        for pin in pins:
            with claiming(f"the sensor row on GPIO {pin}", claimed):
                row = OutputDevice(pin, initial_value=True, pin_factory=factory)
            self._pins.append(claimed.enter_context(row).pin)

    def scan(self, read_columns: Callable[[], int], width: int) -> int:
        """Every row's `width` column bits in one number, the first row lowest."""
        if not self._pins:
            return read_columns()
        try:
            if not self._is_unchanged(read_columns):
                by_row = [self._read(frozenset({row}), read_columns) for row in range(self.count)]
                self._bits = sum(columns << row * width for row, columns in enumerate(by_row))
                self._proof = _proof_of(by_row)
        except Exception:
            self._select(frozenset())
            raise
        return self._bits

    def _is_unchanged(self, read_columns: Callable[[], int]) -> bool:
        self._proof.reverse()
        for rows, columns in self._proof:
            if self._read(rows, read_columns) != columns:
                return False
        return bool(self._proof)

    def _read(self, rows: frozenset[int], read_columns: Callable[[], int]) -> int:
        if rows != self._low:
            self._select(rows)
            # Far shorter than any sleep, which would also hand the CPU to another thread.
            settled_ns = perf_counter_ns() + self._settle_ns
            while perf_counter_ns() < settled_ns:
                pass
        return read_columns()

    def _select(self, rows: frozenset[int]) -> None:
        for row in self._low - rows:
            self._pins[row].state = True
            self._low.remove(row)
        for row in rows - self._low:
            self._pins[row].state = False
            self._low.add(row)


def _proof_of(by_row: Sequence[int]) -> list[tuple[frozenset[int], int]]:
    """Few readings that together give these columns only while every row is as it was.

    A race leaves most rows empty, and those are read along with each of the others. A pawn that
    comes to one shows, unless all the others have its column: only then are they read alone.
    """
    empty = frozenset(row for row, columns in enumerate(by_row) if not columns)
    proof = [(empty | {row}, columns) for row, columns in enumerate(by_row) if columns]
    shared: int = reduce(and_, (columns for _, columns in proof), -1)
    if empty and shared:
        proof.append((empty, 0))
    return proof
