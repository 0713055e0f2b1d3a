"""What the box wants of the camera. The camera's link reads it on every scan."""

from collections.abc import Iterable
from concurrent.futures import Future
from typing import Any, NamedTuple

from device.saves.camera_views import CameraView, CameraViews
from drivers.errors import Cause, Reason


class Job(NamedTuple):
    name: str
    arguments: dict[str, Any]
    answer: Future[Any]


class CameraOrders:
    def __init__(self, views: CameraViews) -> None:
        self._views = views
        self.board_key: str | None = None
        """The board that is to be watched."""
        self._jobs: list[Job] = []
        self._colours: frozenset[str] = frozenset()

    def watch(self, board_key: str | None, colours: Iterable[str] = ()) -> None:
        """Watch that board for pawns of these colours, or with None no board."""
        self.board_key, self._colours = board_key, frozenset(colours)

    def view(self) -> CameraView | Reason | None:
        """What the camera was taught of the board to be watched, or why it can't be."""
        if self.board_key is None:
            return None
        if (view := self._views.get(self.board_key)) is None:
            return Reason.of(Cause.UNTAUGHT)
        if not view.spots:
            return Reason.of(Cause.BROKEN_VIEW)
        return view if self._colours <= view.colours else Reason.of(Cause.UNKNOWN_PAWN)

    def ask(self, name: str, /, **arguments: Any) -> Future[Any]:
        """Have the camera's process do a job of `vision/jobs.py`. Arguments and answer are JSON.

        The future fails with HardwareError if there is no camera, or no process, to do it.
        """
        job = Job(name, arguments, Future())
        self._jobs.append(job)
        return job.answer

    def take_jobs(self) -> list[Job]:
        """The jobs that are still waited for."""
        jobs, self._jobs = self._jobs, []
        return [job for job in jobs if job.answer.set_running_or_notify_cancel()]
