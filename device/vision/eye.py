"""The camera with its watcher and the teaching's jobs. It takes orders and gives reports, as JSON.

| Order | Reports |
|---|---|
| `watch`: a number, `view`: a path or null | `watch`, with `spots` or `fault`, at each change |
| `job`: a number, `name`, `arguments` | `job`, with `answer` or `fault`, once |

`spots` are those of `SpotsSeen`. A `fault` is the name of a `Cause`, and its values.
"""

import logging
from pathlib import Path
from typing import Any

from device.files.errors import FileError
from device.vision.jobs import Jobs
from device.vision.recogniser import Recogniser, SampleError
from device.vision.view import load_view
from device.vision.watcher import Watcher
from drivers.camera import Camera
from drivers.errors import Cause, HardwareError, Reason

Message = dict[str, Any]

IDLE_PAUSE_MS = 1000
"""With no board to watch, or no camera, a picture is tried for only this often."""

log = logging.getLogger(__name__)


def open_camera(device: str, simulated_dev: str = "") -> Camera:
    if simulated_dev:
        from drivers.simulated.filming_capture import simulated_ports

        return Camera(device, simulated_ports(Path(simulated_dev)))
    return Camera(device)


class Eye:
    def __init__(self, camera: Camera) -> None:
        self._camera, self._jobs = camera, Jobs(camera.read)
        self.due_ms = 0
        """When it next wants a `step`, if no order comes."""
        self._watch = 0
        self._view: Path | None = None
        self._watcher: Watcher | None = None
        self._learnt: tuple[bytes, Recogniser] | None = None
        """The last view's text and its recogniser, which is slow to make."""
        self._state: str | None = None
        """As last reported: a fault, or "" for a camera that works."""

    def step(self, orders: list[Message], now_ms: int) -> list[Message]:
        reports = []
        for order in orders:
            if "job" in order:
                reports.append({"job": order["job"], **self._do(order["name"], order["arguments"])})
            else:
                self._watch, self._view = order["watch"], order["view"] and Path(order["view"])
                self._watcher, self._state, self.due_ms = None, None, now_ms
        if self._watch and now_ms >= self.due_ms:
            if news := self._look(now_ms):
                reports.append({"watch": self._watch, **news})
            self.due_ms = now_ms + (self._watcher.pause_ms if self._watcher else IDLE_PAUSE_MS)
        return reports

    def close(self) -> None:
        self._camera.close()

    def _do(self, name: str, arguments: dict[str, Any]) -> Message:
        try:
            return {"answer": self._jobs.do(name, arguments)}
        except HardwareError as error:
            return _fault(error.reason)

    def _look(self, now_ms: int) -> Message | None:
        try:
            picture = self._camera.read()
            if self._view and not self._watcher:
                self._watcher = Watcher(self._recogniser(self._view))
            news = self._watcher.follow(picture, now_ms) if self._watcher else None
        except HardwareError as error:
            self._watcher = None
            return _fault(error.reason) if self._is_news(error.reason) else None
        except Exception:
            # A new process would only meet the same picture.
            self._watcher, lost = None, Reason.of(Cause.BOARD_NOT_FOUND)
            if not self._is_news(lost):
                return None
            log.exception("A picture could not be judged.")
            return _fault(lost)
        if self._watcher is None:
            return {"spots": {}} if self._is_news("") else None
        if news is None:
            return None
        self._state = None
        if isinstance(news, Reason):
            return _fault(news)
        on = {spot: news.pawns.get(spot, ()) for spot in news.points}
        return {"spots": on | dict.fromkeys(news.hidden)}

    def _is_news(self, state: str) -> bool:
        before, self._state = self._state, state
        return state != before

    def _recogniser(self, path: Path) -> Recogniser:
        broken = Reason.of(Cause.BROKEN_VIEW)
        if self._state == broken:
            raise HardwareError(broken)
        try:
            text = path.read_bytes()
            if not self._learnt or self._learnt[0] != text:
                self._learnt = None  # or both would be in memory
                self._learnt = text, Recogniser(load_view(path))
        except (OSError, FileError, SampleError) as error:
            log.warning("The camera's view can't be used: %s", error)
            raise HardwareError(broken) from None
        return self._learnt[1]


def _fault(reason: str) -> Message:
    assert isinstance(reason, Reason)
    return {"fault": [reason.cause.name, dict(reason.values)]}
