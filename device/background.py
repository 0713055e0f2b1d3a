"""The one way to run work on another thread."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

T = TypeVar("T")


class Background:
    """Runs work in the order given, on a thread that lives only while there is some.

    Unlike an executor's, the thread never holds up switching off. Without `threaded`, work is
    done at once by the caller, as a virtual clock needs.
    """

    def __init__(self, name: str, *, threaded: bool = True) -> None:
        self._name, self._threaded = name, threaded
        self._waiting: deque[tuple[Callable[[], Any], Future[Any]]] = deque()
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None

    def run(self, work: Callable[[], T]) -> Future[T]:
        """Queue the work. Raises RuntimeError if the system has no thread to give."""
        future: Future[T] = Future()
        if not self._threaded:
            do_work(work, future)
            return future
        with self._lock:
            if not self._waiting:
                thread = threading.Thread(target=self._drain, name=self._name, daemon=True)
                thread.start()
                self._thread = thread
            self._waiting.append((work, future))
        return future

    def join(self) -> None:
        if self._thread:
            self._thread.join()

    def _drain(self) -> None:
        with self._lock:
            next_work = self._waiting[0]
        while True:
            do_work(*next_work)
            with self._lock:
                self._waiting.popleft()
                if not self._waiting:
                    return
                next_work = self._waiting[0]


def do_work(work: Callable[[], T], future: Future[T]) -> None:
    """Give the future the work's result or its exception, unless it has been cancelled."""
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)
