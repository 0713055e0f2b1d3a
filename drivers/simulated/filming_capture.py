"""OpenCV's VideoCapture over a `SimulatedWebcam`, with V4L2's queue of stale pictures."""

from collections import deque
from functools import lru_cache
from pathlib import Path
from typing import NoReturn

import cv2

from drivers.camera import Picture, Ports
from drivers.simulated.filming import Film
from drivers.simulated.scene import Scene

_USUAL_BUFFERS, _FEWEST_BUFFERS = 4, 2


class SimulatedCapture:
    def __init__(self, path: str, api: int) -> None:
        self._path = Path(path)
        self._buffers = _USUAL_BUFFERS
        self._queue: deque[str] = deque()
        self._grabbed = self._latest = ""
        self._frame = 0

    def isOpened(self) -> bool:  # noqa: N802
        return self._path.exists()

    def set(self, setting: int, value: float) -> bool:
        if setting == cv2.CAP_PROP_BUFFERSIZE:
            self._buffers = max(int(value), _FEWEST_BUFFERS)
        return True

    def get(self, setting: int) -> float:
        return self._buffers if setting == cv2.CAP_PROP_BUFFERSIZE else 0

    def grab(self) -> bool:
        try:
            now = self._path.read_text()
        except OSError:
            return False
        self._grabbed = self._queue.popleft() if self._queue else now
        self._latest = now
        return True

    def retrieve(self) -> tuple[bool, Picture]:
        # While the reader is busy, every buffer fills.
        self._queue += [self._latest] * (self._buffers - len(self._queue))
        self._frame += 1
        film, scene = _parse(self._grabbed)
        return True, film.picture(scene, self._frame)

    def release(self) -> None:
        self._queue.clear()


def simulated_ports(dev: Path) -> Ports:
    return Ports(dev, SimulatedCapture, _no_picamera2)


def _no_picamera2() -> NoReturn:
    raise ImportError("no ribbon camera is simulated")


@lru_cache(maxsize=1)
def _parse(text: str) -> tuple[Film, Scene]:
    width, height, scene = text.split(" ", 2)
    return _film(int(width), int(height)), Scene.from_json(scene)


@lru_cache(maxsize=1)
def _film(width: int, height: int) -> Film:
    return Film((width, height))
