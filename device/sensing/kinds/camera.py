"""A camera above the board: a USB webcam, or one on the Pi's ribbon."""

from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from device.sensing.kinds.kind import Clocked, Driver, Hookup, Readers, SensorKind
from rules.entry import Entry


def _read_device(entry: Entry) -> str:
    return str(entry.number(0, 255)) if type(entry.value) is int else entry.text(255)


@dataclass(frozen=True)
class Camera(SensorKind):
    device: str = ""

    picture = "camera"
    readers: ClassVar[Readers] = {"device": _read_device}
    access = ("video", "dev/video*")
    needs_pins = False

    def open(self, hookup: Hookup) -> Driver:
        from device.sensing.camera_channel import OwnProcess, SameProcess
        from device.sensing.camera_link import CameraLink

        channel = OwnProcess if hookup.threaded else SameProcess
        return CameraLink(hookup.camera_orders, lambda: channel(self.address()))

    def address(self) -> tuple[str, str]:
        """The arguments of `vision.eye.open_camera`."""
        return self.device, ""

    def simulate(self, pins: Any, reeds: Any, held: ExitStack) -> tuple["Camera", Clocked]:
        from tempfile import TemporaryDirectory

        from drivers.simulated.webcam import SimulatedWebcam

        dev = held.enter_context(TemporaryDirectory(prefix="boardside-"))
        return _SimulatedCamera(dev=dev), SimulatedWebcam(Path(dev))


@dataclass(frozen=True)
class _SimulatedCamera(Camera):
    dev: str = ""

    def address(self) -> tuple[str, str]:
        return "", self.dev
