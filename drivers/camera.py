"""A camera's newest picture: from a USB webcam through OpenCV, or a ribbon through Picamera2."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn, Protocol, cast

import cv2
import numpy as np
from numpy.typing import NDArray

from drivers.errors import Cause, HardwareError, Reason

Picture = NDArray[np.uint8]
"""Rows of blue, green and red."""

RIBBON = "ribbon"
SIZE = (1280, 720)
"""What is asked for. A webcam gives the nearest that it has."""
# A Pi's codecs are /dev/video* too, and each webcam has a second node that gives no pictures.
_WEBCAMS = "v4l/by-id/*-video-index0"
_FRAMES_A_SECOND = 15
_RIBBON_PATIENCE_S = 2
_TRIES = 5
"""A webcam sends a spoilt frame now and then, most often just after it starts."""


def _picamera2() -> Any:
    from picamera2 import Picamera2

    return Picamera2


@dataclass(frozen=True)
class Ports:
    """Where cameras are found, and the libraries that open them."""

    dev: Path = Path("/dev")
    video_capture: Callable[[str, int], Any] = cv2.VideoCapture
    picamera2: Callable[[], Any] = _picamera2


class _Source(Protocol):
    name: str

    def read(self) -> Picture | None: ...

    def close(self) -> None: ...


class Camera:
    """`device` is a path, a /dev/video number or "ribbon". With none, the first one found."""

    def __init__(self, device: str = "", ports: Ports | None = None) -> None:
        self._device, self._ports = device, ports or Ports()
        self._source: _Source | None = None

    @property
    def name(self) -> str:
        return self._source.name if self._source else self._device

    def read(self) -> Picture:
        """A picture taken after this call began. After a HardwareError, the next call reopens."""
        source = self._source = self._source or self._open()
        if (picture := source.read()) is None:
            self.close()
            self._source = self._open()  # if it was unplugged, this says so
            self.close()
            _fail(Cause.NO_PICTURE, source.name)
        return picture

    def close(self) -> None:
        if self._source:
            self._source.close()
            self._source = None

    def _open(self) -> _Source:
        device, ports = self._device, self._ports
        if device == RIBBON:
            return _Ribbon(ports, is_named=True)
        if device:
            path = ports.dev / f"video{device}" if device.isdecimal() else Path(device)
            if not os.path.exists(path):  # noqa: PTH110 (it never raises)
                _fail(Cause.NO_SUCH_CAMERA, device)
            return _Webcam(path, ports)
        webcams = sorted(ports.dev.glob(_WEBCAMS))
        return _Webcam(webcams[0], ports) if webcams else _Ribbon(ports, is_named=False)


class _Webcam:
    def __init__(self, path: Path, ports: Ports) -> None:
        self.name = path.resolve().name
        if not os.access(path, os.R_OK | os.W_OK):
            _fail(Cause.CAMERA_FORBIDDEN, self.name)
        self._capture = capture = ports.video_capture(str(path), cv2.CAP_V4L2)
        if not capture.isOpened():
            _fail(Cause.NO_PICTURE, self.name)
        # Uncompressed, USB 2 carries only a few pictures of this size a second.
        capture.set(cv2.CAP_PROP_FOURCC, int.from_bytes(b"MJPG", "little"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, SIZE[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, SIZE[1])
        capture.set(cv2.CAP_PROP_FPS, _FRAMES_A_SECOND)
        capture.set(cv2.CAP_PROP_BUFFERSIZE, 1)
        self._buffers = max(int(capture.get(cv2.CAP_PROP_BUFFERSIZE)), 1)

    def read(self) -> Picture | None:
        # The driver may insist on more buffers. They were all filled just after the last read.
        if not all(self._capture.grab() for _ in range(self._buffers)):
            return None
        for _ in range(_TRIES):
            if not self._capture.grab():
                break
            with suppress(cv2.error):
                is_whole, picture = self._capture.retrieve()
                if is_whole:
                    return cast(Picture, picture)
        return None

    def close(self) -> None:
        self._capture.release()


class _Ribbon:
    name = RIBBON

    def __init__(self, ports: Ports, *, is_named: bool) -> None:
        try:
            library = ports.picamera2()
        except (ImportError, OSError, ValueError):  # ValueError: built for another NumPy
            _fail(Cause.NO_PICAMERA2 if is_named else Cause.NO_CAMERA)
        self._camera = None
        try:
            found = [info for info in library.global_camera_info() if "/usb" not in info["Id"]]
            if not found:
                _fail(Cause.NO_CAMERA)
            self._camera = camera = library(found[0]["Num"])
            # Its RGB888 is blue first, as OpenCV's pictures are. With no queue, none is stale.
            main, controls = {"size": SIZE, "format": "RGB888"}, {"FrameRate": _FRAMES_A_SECOND}
            camera.configure(
                camera.create_video_configuration(
                    main=main, controls=controls, buffer_count=2, queue=False
                )
            )
            camera.start()
        except (RuntimeError, OSError):
            self.close()
            _fail(Cause.NO_PICTURE, RIBBON)

    def read(self) -> Picture | None:
        assert self._camera is not None
        try:
            picture: Picture = self._camera.capture_array(wait=_RIBBON_PATIENCE_S)
        except (RuntimeError, OSError):  # its TimeoutError too
            return None
        return picture

    def close(self) -> None:
        if self._camera:
            with suppress(RuntimeError, OSError):
                self._camera.cancel_all_and_flush()  # or it waits for a picture that never comes
                self._camera.close()


def _fail(cause: Cause, device: str = "") -> NoReturn:
    raise HardwareError(Reason.of(cause, device=device))
