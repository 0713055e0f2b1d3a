"""What the box needs to know of a kind of sensors."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol, Self

from drivers.errors import HardwareError
from drivers.sensors import Sensors
from rules.entry import Entry

Readers = Mapping[str, Callable[[Entry], Any]]
MATRIX_ROWS = (5, 6, 12, 13, 16, 19, 20, 26)


class Clocked(Protocol):
    """A simulated part that acts by itself."""

    def poll(self, now_ms: int) -> None: ...


@dataclass(frozen=True)
class SensorKind(ABC):
    """Sensors of one kind, as wired. Its fields are its keys under [sensors], with their defaults.

    Import drivers where they are used: the config is read before the logo is drawn.
    """

    picture: ClassVar[str]
    readers: ClassVar[Readers] = {}
    """A reader for each field."""
    device: ClassVar[tuple[str, str] | None] = None
    """The group and the files under / that `doctor` must find open to the box."""
    needs_pins: ClassVar[bool] = True

    @abstractmethod
    def open(self, pins: Any, *, instant: bool) -> Sensors:
        """The driver, or HardwareError. `instant` lines need no time to settle."""

    @abstractmethod
    def simulate(self, pins: Any, reeds: Any, held: ExitStack) -> tuple[Self, Clocked | None]:
        """Wire a simulated board. Returns where it is found, and the board if it keeps time."""

    def simulated_count(self) -> int:
        """How many reeds that board has. Żużel takes 192."""
        return 192

    def check(self) -> None:  # noqa: B027
        """Raise HardwareError if its keys make no sense together."""

    def pin_uses(self) -> list[tuple[str, int]]:
        """Every BCM pin in use, with the entry or the bus that uses it."""
        return []

    def uses_spi(self) -> bool:
        return False

    def row_width(self, count: int) -> int:
        """How many of its sensors share a row. With no matrix they all do."""
        return count


@dataclass(frozen=True)
class NoSensors(SensorKind):
    picture = "no"

    def open(self, pins: Any, *, instant: bool) -> Sensors:
        raise HardwareError("they are switched off")

    def simulate(self, pins: Any, reeds: Any, held: ExitStack) -> tuple[Self, None]:
        return self, None
