"""Does the box's writing, in order and off the main thread, and outlasts a failing card."""

import logging
import threading
from collections import deque
from collections.abc import Callable

from device.background import Background

RETRY_MS = 2000
# A card that takes longer than this is treated as failing, so that it can't hold up play.
PATIENCE_MS = 3000

Job = Callable[[], object]

log = logging.getLogger(__name__)


class Writer:
    """Runs writing jobs in order, in lanes. A failed job is retried, so it must be safe to repeat.

    It stays first in its lane, and holds up no other: a bad board file must not cost a game.
    """

    def __init__(self, *, threaded: bool = True) -> None:
        self._lanes: dict[object, deque[Job]] = {}
        self._stuck: set[object] = set()
        self._closing = False
        self._now_ms = self._waiting_since_ms = self._tried_ms = 0
        self._wake = threading.Event()
        self._working = Background("disk").run(self._work) if threaded else None

    @property
    def failing(self) -> bool:
        return bool(self._stuck) or (self._busy() and self._overdue())

    @property
    def saving(self) -> bool:
        """Whether something is on its way to the card, and worth waiting for."""
        return self._busy() and not self._overdue()

    def submit(self, job: Job, *, lane: object = None) -> None:
        if not self._busy():
            self._waiting_since_ms = self._now_ms
        self._lanes.setdefault(lane, deque()).append(job)
        if lane not in self._stuck:
            self._try()

    def begin_with(self, job: Job, *, lane: object = None) -> None:
        """Give the very first job its first try at once, on the caller's thread."""
        self._lanes[lane] = deque([job])
        self._drain()

    def poll(self, now_ms: int) -> None:
        self._now_ms = now_ms
        if self._stuck and now_ms - self._tried_ms >= RETRY_MS:
            self._try()

    def close(self) -> None:
        """Give what is left one last try."""
        self._closing = True
        self._try()
        if self._working:
            self._working.result()

    def _busy(self) -> bool:
        return any(jobs and lane not in self._stuck for lane, jobs in self._lanes.items())

    def _overdue(self) -> bool:
        return self._now_ms - self._waiting_since_ms > PATIENCE_MS

    def _try(self) -> None:
        self._tried_ms = self._now_ms
        if self._working:
            self._wake.set()
        else:
            self._drain()

    def _work(self) -> None:
        while True:
            self._wake.wait()
            self._wake.clear()
            last_round = self._closing
            self._drain()
            if last_round:
                return

    def _drain(self) -> None:
        for lane, jobs in self._lanes.copy().items():
            try:
                while jobs:
                    jobs[0]()
                    jobs.popleft()
            except Exception as error:  # whatever it was, this thread must live to try again
                if lane not in self._stuck:
                    log.error("Not saving (%s). Play goes on; free or replace the card.", error)
                self._stuck.add(lane)
            else:
                if lane in self._stuck:
                    self._stuck.remove(lane)
                    # A job may have come just too late for this round, and woken no one.
                    self._wake.set()
