"""Carries messages to and from the camera's `Eye`. They are described in `vision/eye.py`."""

import json
import os
import subprocess
from contextlib import suppress
from importlib.util import find_spec
from typing import Any, Protocol

from device.side_process import Lines, start_side_process
from drivers.errors import Cause, HardwareError, Reason

Message = dict[str, Any]

# A small Pi takes many seconds to load OpenCV. After that, the process speaks every second.
START_PATIENCE_MS, PATIENCE_MS = 60_000, 20_000


class Channel(Protocol):
    def exchange(self, orders: list[Message], now_ms: int) -> list[Message]:
        """Send these, and give the reports that have come. Raises OSError or EOFError."""

    def close(self) -> None: ...


class OwnProcess:
    """The eye in a niced process. Nothing here waits for it."""

    def __init__(self, address: tuple[str, str]) -> None:
        check_libraries()
        self._process = process = start_side_process("-m", "device.vision.worker", *address)
        assert process.stdin is not None
        assert process.stdout is not None
        self._to_eye, self._reports = process.stdin.fileno(), Lines(process.stdout.fileno())
        os.set_blocking(self._to_eye, False)
        self._unsent = b""
        self._give_up_ms: int | None = None

    def exchange(self, orders: list[Message], now_ms: int) -> list[Message]:
        self._unsent += b"".join(json.dumps(order).encode() + b"\n" for order in orders)
        if self._unsent:
            # If it has ended, its last words may say why.
            with suppress(BlockingIOError, BrokenPipeError):
                self._unsent = self._unsent[os.write(self._to_eye, self._unsent) :]
        lines: list[bytes] = []
        try:
            while (line := self._reports.read(0)) is not None:
                lines.append(line)
        except EOFError:
            if not lines:
                raise
        if lines or self._give_up_ms is None:
            self._give_up_ms = now_ms + (PATIENCE_MS if lines else START_PATIENCE_MS)
        elif now_ms > self._give_up_ms:
            raise TimeoutError("it has fallen silent")
        return [json.loads(line) for line in lines if line]

    def close(self) -> None:
        process = self._process
        process.kill()
        for pipe in filter(None, (process.stdin, process.stdout)):
            pipe.close()
        # One that is stuck in a camera's driver is reaped when the next is started.
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.2)


class SameProcess:
    """The eye on the caller's thread, for a virtual clock."""

    def __init__(self, address: tuple[str, str]) -> None:
        check_libraries()
        from device.vision.eye import Eye, open_camera

        self._eye = Eye(open_camera(*address))

    def exchange(self, orders: list[Message], now_ms: int) -> list[Message]:
        reports: list[Message] = json.loads(json.dumps(self._eye.step(orders, now_ms)))
        return reports

    def close(self) -> None:
        self._eye.close()


def check_libraries() -> None:
    if not (find_spec("cv2") and find_spec("numpy")):
        raise HardwareError(Reason.of(Cause.NO_OPENCV))
