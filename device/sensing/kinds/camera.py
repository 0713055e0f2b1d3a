"""A camera above the board: a USB webcam, or one on the Pi's ribbon."""

from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from device.sensing.kinds.kind import Driver, Readers, SensorKind
from drivers.errors import Cause, HardwareError, Reason


@dataclass(frozen=True)
class Camera(SensorKind):
    device: str = ""

    picture = "usb"
    readers: ClassVar[Readers] = {"device": lambda entry: entry.text(255)}
    access = ("video", "dev/video*")
    needs_pins = False

    def open(self, pins: Any, *, instant: bool) -> Driver:
        raise HardwareError(Reason.of(Cause.NO_CAMERA))

    def simulate(self, pins: Any, reeds: Any, held: ExitStack) -> tuple[Self, None]:
        return self, None
