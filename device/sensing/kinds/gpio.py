"""Reeds on the Pi's own pins: a matrix, or a pin for each."""

from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from device.sensing.kinds.kind import MATRIX_ROWS, Driver, Hookup, Readers, SensorKind, read_pins
from drivers.errors import Cause, HardwareError, Reason

_COLUMNS = (9, 11, 25)


@dataclass(frozen=True, init=False)
class Gpio(SensorKind):
    rows: tuple[int, ...]
    columns: tuple[int, ...]

    picture = "wire"
    readers: ClassVar[Readers] = {"rows": read_pins, "columns": read_pins}

    def __init__(
        self, rows: tuple[int, ...] | None = None, columns: tuple[int, ...] | None = None
    ) -> None:
        # `columns` with no `rows` means a pin for each sensor.
        usual_rows = MATRIX_ROWS if columns is None else ()
        object.__setattr__(self, "rows", usual_rows if rows is None else rows)
        object.__setattr__(self, "columns", _COLUMNS if columns is None else columns)

    def open(self, hookup: Hookup) -> Driver:
        from drivers.sensors.gpio import GpioSensors

        timing: dict[str, Any] = {"settle_us": 0} if hookup.instant else {}
        return GpioSensors(hookup.pins, **vars(self), **timing)

    def simulate(self, pins: Any, reeds: Any, held: ExitStack) -> tuple[Self, None]:
        from drivers.simulated import SimulatedMatrix

        SimulatedMatrix(pins, reeds, **vars(self))
        return self, None

    def simulated_count(self) -> int:
        return max(len(self.rows), 1) * len(self.columns)

    def check(self) -> None:
        if not self.columns:
            raise HardwareError(Reason.of(Cause.NO_COLUMNS))

    def pin_uses(self) -> list[tuple[str, int]]:
        return [(f"sensors.{key}", pin) for key, pins in vars(self).items() for pin in pins]

    def row_width(self, count: int) -> int:
        return count // max(len(self.rows), 1)
