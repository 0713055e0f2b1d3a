"""The camera's process: an order a line in, a report a line out, and a blank line as a heartbeat.

It exits when its input closes, as that does however the box ends.
"""

import json
import logging
import os
import resource
import sys
import time
from typing import BinaryIO

from device.side_process import Lines
from drivers.errors import Cause

_HEARTBEAT_MS = 1000
# Read as the libraries load. One core is the camera's share, and a lost webcam is noticed in 2 s.
SETTINGS = {
    "LIBCAMERA_LOG_LEVELS": "*:ERROR",
    "OPENBLAS_NUM_THREADS": "1",
    "OPENCV_FOR_THREADS_NUM": "1",
    "OPENCV_LOG_LEVEL": "ERROR",
    "OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT": "2",
}

log = logging.getLogger(__name__)


def main() -> None:
    os.environ.update(SETTINGS)
    # A crash must not leave the family's table on the card.
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # A library's print must not pass for a report, and libjpeg may complain of every frame.
    sys.stderr = os.fdopen(os.dup(2), "w", buffering=1, errors="backslashreplace")
    with os.fdopen(os.dup(1), "wb", buffering=0) as reports:
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        try:
            _serve(Lines(sys.stdin.fileno()), reports)
        except (EOFError, BrokenPipeError):
            return


def _serve(lines: Lines, reports: BinaryIO) -> None:
    try:
        from device.vision.eye import Eye, open_camera
    except ImportError as error:
        log.warning("OpenCV can't be loaded: %s", error)
        _send(reports, [{"fatal": Cause.NO_OPENCV.name}])
        return
    eye, spoke_ms = Eye(open_camera(*sys.argv[1:])), 0
    order = lines.read()
    while True:
        news = eye.step([json.loads(order)] if order else [], now_ms := _now_ms())
        if news or now_ms - spoke_ms >= _HEARTBEAT_MS:
            _send(reports, news)
            spoke_ms = now_ms
        order = lines.read(max(eye.due_ms - _now_ms(), 0))


def _send(reports: BinaryIO, news: list[dict[str, object]]) -> None:
    unsent = memoryview("\n".join(map(json.dumps, news)).encode() + b"\n")
    while unsent:
        unsent = unsent[reports.write(unsent) :]


def _now_ms() -> int:
    return time.monotonic_ns() // 1_000_000


if __name__ == "__main__":
    main()
