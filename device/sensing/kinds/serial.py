"""Reeds on a microcontroller, such as a Pico, that reports them over USB."""

from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar, Self

from device.sensing.kinds.kind import Clocked, Driver, Hookup, Readers, SensorKind

# As the Pico's firmware ships: a matrix has eight rows, and 24 sensors or fewer have none.
_ROWS, _MOST_DIRECT = 8, 24


@dataclass(frozen=True)
class Serial(SensorKind):
    port: str = ""

    picture = "usb"
    readers: ClassVar[Readers] = {"port": lambda entry: entry.text(255)}
    access = ("dialout", "dev/serial/by-id/*")
    needs_pins = False

    def open(self, hookup: Hookup) -> Driver:
        from drivers.sensors.serial import SerialSensors

        return SerialSensors(self.port)

    def simulate(self, pins: Any, reeds: Any, held: ExitStack) -> tuple[Self, Clocked]:
        from tempfile import TemporaryDirectory

        from drivers.simulated import SimulatedSerialBoard

        link = Path(held.enter_context(TemporaryDirectory(prefix="boardside-"))) / "sensors"
        board = held.enter_context(closing(SimulatedSerialBoard(reeds, link)))
        return replace(self, port=str(link)), board

    def row_width(self, count: int) -> int:
        return count // _ROWS if count > _MOST_DIRECT else count
