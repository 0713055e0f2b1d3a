"""The main loop, which tells systemd that the box is ready and alive."""

import os
import select
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Self

_PINGS_PER_TIMEOUT = 4
# As long as the unit allows for a start.
_PATIENCE_US = 600_000_000
STEP_MS = 5

Step = Callable[[int], None]


def notify(message: str) -> None:
    """Send one sd_notify message, such as `READY=1`, if under systemd. It never waits or fails."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        import socket

        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as link:
            link.setblocking(False)
            # An address in Linux's abstract namespace is written with @ for its leading zero.
            link.sendto(message.encode(), "\0" + address[1:] if address[0] == "@" else address)


class Heartbeat:
    """Feeds systemd's watchdog. Call `beat` after each step, so that a stuck loop is restarted."""

    def __init__(self) -> None:
        timeout_us = os.environ.get("WATCHDOG_USEC", "")
        self._every_ms = (
            int(timeout_us) // 1000 // _PINGS_PER_TIMEOUT if timeout_us.isdecimal() else 0
        )
        self._last_ms: int | None = None

    def beat(self, now_ms: int) -> None:
        if self._last_ms is None:
            self._last_ms = now_ms
            notify("READY=1")
        elif 0 < self._every_ms <= now_ms - self._last_ms:
            self._last_ms = now_ms
            notify("WATCHDOG=1")


class Clock:
    """A clock in ms from 0. It is monotonic, as a Pi's wall clock jumps when it gets online."""

    def __init__(self) -> None:
        self._began_ns = time.monotonic_ns()

    def now_ms(self) -> int:
        return (time.monotonic_ns() - self._began_ns) // 1_000_000

    def sleep(self, duration_ms: int, wake_fd: int | None = None) -> None:
        """It ends early if `wake_fd` is readable."""
        if wake_fd is None:
            time.sleep(duration_ms / 1000)
        else:
            select.select((wake_fd,), (), (), duration_ms / 1000)


class Loop:
    """The main loop. While entered, on the main thread, SIGTERM and Ctrl-C only ask it to stop."""

    def __init__(self, new_clock: Callable[[], Clock] = Clock) -> None:
        self._new_clock = new_clock
        self.asked_to_stop = False
        self._usual_timeout_us = ""

    def __enter__(self) -> Self:
        self._handlers = {
            number: signal.signal(number, self._on_signal)
            for number in (signal.SIGTERM, signal.SIGINT)
        }
        return self

    def __exit__(self, *exception: object) -> None:
        for number, handler in self._handlers.items():
            signal.signal(number, handler)

    def run(
        self,
        step: Step,
        until: Callable[[], bool],
        step_ms: Callable[[], int],
        wake_fd: Callable[[], int | None] = lambda: None,
    ) -> None:
        """Call `step` with a clock that starts at 0, and feed the watchdog between calls.

        The next call comes after `step_ms`, or as soon as `wake_fd` is readable.
        """
        clock, heartbeat = self._new_clock(), Heartbeat()
        if self._usual_timeout_us:
            notify(f"WATCHDOG_USEC={self._usual_timeout_us}")
        while not until():
            now_ms = clock.now_ms()
            step(now_ms)
            heartbeat.beat(now_ms)
            clock.sleep(max(step_ms() - (clock.now_ms() - now_ms), 1), wake_fd())

    def ask_for_patience(self) -> None:
        """Have the watchdog wait for the next `run`, as it would for a start."""
        self._usual_timeout_us = os.environ.get("WATCHDOG_USEC", "")
        if self._usual_timeout_us:
            notify(f"WATCHDOG_USEC={_PATIENCE_US}")

    def _on_signal(self, number: int, frame: object) -> None:
        self.asked_to_stop = True
