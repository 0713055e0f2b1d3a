"""The camera's process on a webcam that costs what a real one does, and draws nothing.

Its picture is a JPEG in a folder. It notes the process's CPU time and peak memory there.
"""

import os
import sys
import time
from pathlib import Path
from typing import Any

from benchmarks.child import peak_kb
from device.vision import worker

PICTURE, METER = "picture.jpg", "meter"
_FRAME_S = 1 / 15
_BUFFERS = 2


class _Capture:
    """A frame shows the table as it was when the frame began."""

    def __init__(self, path: str, api: int) -> None:
        self._path, self._jpeg = Path(path), b""
        self._stale = 0

    def isOpened(self) -> bool:  # noqa: N802
        return True

    def set(self, setting: int, value: float) -> bool:
        return True

    def get(self, setting: int) -> float:
        return _BUFFERS

    def grab(self) -> bool:
        if self._stale:
            self._stale -= 1
            return True
        time.sleep(_FRAME_S - time.monotonic() % _FRAME_S)
        self._jpeg = self._path.read_bytes()
        time.sleep(_FRAME_S)
        return True

    def retrieve(self) -> tuple[bool, Any]:
        from device.vision.photos import from_jpeg

        self._stale = _BUFFERS
        with self._path.with_name(METER).open("a") as meter:
            print(time.monotonic(), time.process_time(), peak_kb(), file=meter)
        return True, from_jpeg(self._jpeg)

    def release(self) -> None:
        """It holds nothing."""


def main() -> None:
    os.environ.update(worker.SETTINGS)  # before the libraries load
    from device.vision import eye
    from drivers.camera import Camera, Ports

    camera = Camera(str(Path(sys.argv[1], PICTURE)), Ports(video_capture=_Capture))
    eye.open_camera = lambda *address: camera
    worker.main()


if __name__ == "__main__":
    main()
