"""What the box needs to know of a kind of sensors, and the readers of pins in the config file."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Protocol, Self, TypeAlias

from device.files.errors import FileMistake
from device.sensing.camera_orders import CameraOrders
from drivers.errors import HardwareError
from drivers.pins import HEADER_PIN
from rules.entry import Entry

if TYPE_CHECKING:
    from device.sensing.camera_link import CameraLink
    from drivers.sensors import Sensors

Driver: TypeAlias = "Sensors | CameraLink"
Readers = Mapping[str, Callable[[Entry], Any]]
MATRIX_ROWS = (5, 6, 12, 13, 16, 19, 20, 26)


class Clocked(Protocol):
    """A simulated part that acts by itself."""

    def poll(self, now_ms: int) -> None: ...


class Hookup(NamedTuple):
    """What a kind of sensors may be connected to."""

    pins: Any
    instant: bool
    """Whether lines need no time to settle."""
    camera_orders: CameraOrders
    threaded: bool
    """Without it, all is done by the caller, as a virtual clock needs."""


@dataclass(frozen=True)
class SensorKind(ABC):
    """Sensors of one kind, as wired. Its fields are its keys under [sensors], with their defaults.

    Import drivers where they are used: the config is read before the logo is drawn.
    """

    picture: ClassVar[str]
    readers: ClassVar[Readers] = {}
    """A reader for each field."""
    access: ClassVar[tuple[str, str] | None] = None
    """The group and the files under / that `doctor` must find open to the box."""
    needs_pins: ClassVar[bool] = True

    @abstractmethod
    def open(self, hookup: Hookup) -> Driver:
        """The driver, or HardwareError."""

    @abstractmethod
    def simulate(
        self, pins: Any, reeds: Any, held: ExitStack
    ) -> tuple["SensorKind", Clocked | None]:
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


class NoSensors(SensorKind):
    picture = "no"

    def open(self, hookup: Hookup) -> Driver:
        raise HardwareError("they are switched off")

    def simulate(self, pins: Any, reeds: Any, held: ExitStack) -> tuple[Self, None]:
        return self, None


def read_pin(entry: Entry) -> int:
    named = re.fullmatch(r"(?:gpio|bcm)\s*([0-9]+)", entry.written, re.IGNORECASE)
    number = entry.holding(named[1]) if named else entry
    return number.number(min(HEADER_PIN), max(HEADER_PIN), FileMistake.PIN)


def read_pins(entry: Entry) -> tuple[int, ...]:
    pins = tuple(read_pin(item) for item in entry.items())
    if twice := [pin for pin in HEADER_PIN if pins.count(pin) > 1]:
        entry.refuse(FileMistake.PIN_TWICE, pin=twice[0])
    return pins
