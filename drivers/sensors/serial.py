"""A sensor board that sends BS1 frames over a serial port, and may come and go."""

import errno
import termios
from contextlib import suppress
from pathlib import Path

from serial import Serial

from drivers.errors import Cause, HardwareError, Reason, describe
from drivers.sensors.bs1 import FrameReader
from drivers.sensors.readings import ChangeFilter, SensorFrame, SensorsLost

SILENCE_MS = 1000
RETRY_EVERY_MS = 500

_BAUD = 115200
# A terminal hands over 4 KiB a read. Enough reads to clear a backlog, but not a flood.
_READ_BYTES = 4096
_READS_PER_POLL = 32
# pyserial's own error is an OSError, but it lets these others through.
_PORT_ERRORS = (OSError, termios.error, ValueError)
_CAUSES = {
    errno.ENOENT: Cause.NO_PORT,
    errno.EACCES: Cause.PORT_FORBIDDEN,
    errno.EAGAIN: Cause.PORT_IN_USE,
    errno.EBUSY: Cause.PORT_IN_USE,
}


class SerialSensors:
    """With `port=""`, uses the only entry of `by_id_folder`. `count` is 0 until the first frame.

    Of the frames that arrive between two polls, the last is reported.
    """

    def __init__(self, port: str, by_id_folder: Path = Path("/dev/serial/by-id")) -> None:
        self.count = 0
        self._port = port
        self._by_id_folder = by_id_folder
        self._changes = ChangeFilter()
        self._link: Serial | None = None
        self._reader = FrameReader()
        self._retry_ms: int | None = None
        self._last_frame_ms = 0
        self._heard_noise = False

    def poll(self, now_ms: int) -> SensorFrame | SensorsLost | None:
        if self._link is None:
            if self._retry_ms is not None and now_ms < self._retry_ms:
                return None
            self._retry_ms = now_ms + RETRY_EVERY_MS
            try:
                self._link = _open(self._port or _only_port(self._by_id_folder))
            except HardwareError as error:
                return self._changes.lose(error.reason)
            self._reader = FrameReader()
            self._last_frame_ms, self._heard_noise = now_ms, False
        try:
            received = _drain(self._link)
        except _PORT_ERRORS:
            self.close()
            return self._changes.lose(Reason.of(Cause.UNPLUGGED))
        return self._interpret(received, now_ms)

    def close(self) -> None:
        link, self._link = self._link, None
        if link is not None:
            with suppress(*_PORT_ERRORS):
                link.close()

    def _interpret(self, received: bytes, now_ms: int) -> SensorFrame | SensorsLost | None:
        if frame := self._reader.newest(received):
            self._last_frame_ms, self._heard_noise = now_ms, False
            if frame.sensor_count != self.count:
                self.count, self._changes = frame.sensor_count, ChangeFilter()
            return self._changes.read(frame.bits)
        self._heard_noise |= bool(received)
        if now_ms - self._last_frame_ms <= SILENCE_MS:
            return None
        # The port stays open: opening it again would reset an Arduino that is still starting.
        cause = Cause.NOISE if self._heard_noise else Cause.SILENT
        return self._changes.lose(Reason.of(cause, baud=_BAUD))


def _only_port(folder: Path) -> str:
    ports = []
    with suppress(OSError):  # the folder exists only while some serial device is plugged in
        ports = sorted(folder.iterdir())
    if not ports:
        raise HardwareError(Reason.of(Cause.NO_BOARD))
    if len(ports) > 1:
        names = ", ".join(port.name for port in ports)
        raise HardwareError(Reason.of(Cause.SEVERAL_BOARDS, folder=folder, names=names))
    return str(ports[0])


def _open(port: str) -> Serial:
    try:
        # Two readers of one port would each get half of every frame.
        return Serial(port, _BAUD, timeout=0, exclusive=True)
    except _PORT_ERRORS as error:
        cause = _CAUSES.get(getattr(error, "errno", 0), Cause.NOT_A_PORT)
        raise HardwareError(Reason.of(cause, port=port, error=describe(error))) from error


def _drain(link: Serial) -> bytes:
    received = b""
    for _ in range(_READS_PER_POLL):
        if not (piece := link.read(_READ_BYTES)):
            break
        received += piece
    return received
