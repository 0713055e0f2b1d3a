"""Reed switches, and how a matrix of them pulls its columns low."""

from collections.abc import Iterable, Sequence

from drivers.sensors.readings import to_bits
from drivers.simulated.pins import SimulatedPins


class Reeds:
    """Switches numbered from 0. Any thread may set or read them."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._closed: frozenset[int] = frozenset()
        self.bits = 0
        """Reed i as bit i."""

    @property
    def closed(self) -> frozenset[int]:
        return self._closed

    def set_closed(self, closed: Iterable[int]) -> None:
        """Close exactly these reeds, all in the same instant."""
        numbers = frozenset(closed)
        if strays := sorted(number for number in numbers if not 0 <= number < self.count):
            raise ValueError(f"there is no reed {strays[0]}: they run from 0 to {self.count - 1}")
        self._closed, self.bits = numbers, to_bits(numbers)


class ReedMatrix:
    """Reed i joins row i // width to column i % width. No row pins means one grounded row."""

    def __init__(
        self, pins: SimulatedPins, reeds: Reeds, rows: Sequence[int], width: int, *, diodes: bool
    ) -> None:
        crossings = max(len(rows), 1) * width
        if reeds.count > crossings:
            raise ValueError(f"{reeds.count} reeds do not fit a board with room for {crossings}")
        self._reeds = reeds
        self._rows = [pins.wire(row) for row in rows]
        self._width = width
        self._diodes = diodes

    def low_columns(self) -> int:
        """A bit for each column that has a path to a low row."""
        bits = self._reeds.bits
        if not self._rows:
            return bits
        mask = (1 << self._width) - 1
        low = 0
        for index, row in enumerate(self._rows):
            if (closed := bits >> index * self._width & mask) and row.drives_low:
                low |= closed
        if not self._diodes:
            # Current also runs backwards through a reed, into its row and out of that row's
            # other reeds. Where a low row and a high one contend, the low one is taken to win.
            closed_by_row = [bits >> index * self._width & mask for index in range(len(self._rows))]
            while reached := [row for row in closed_by_row if row & low and row & ~low]:
                low |= reached[0]
        return low
