"""The main loop."""

import signal
import time
from collections.abc import Callable
from typing import Self

from device.machine.service_manager import Heartbeat

STEP_MS = 5

Step = Callable[[int], None]


class Clock:
    """Milliseconds since it was made. Monotonic, as a Pi's wall clock jumps when it gets online."""

    def __init__(self) -> None:
        self._began_ns = time.monotonic_ns()

    def now_ms(self) -> int:
        return (time.monotonic_ns() - self._began_ns) // 1_000_000

    def sleep(self, duration_ms: int) -> None:
        time.sleep(duration_ms / 1000)


class Loop:
    """While it is entered, on the main thread, SIGTERM and Ctrl-C only ask for a clean stop."""

    def __init__(self, new_clock: Callable[[], Clock] = Clock) -> None:
        self._new_clock = new_clock
        self.asked_to_stop = False

    def __enter__(self) -> Self:
        self._handlers = {
            number: signal.signal(number, self._on_signal)
            for number in (signal.SIGTERM, signal.SIGINT)
        }
        return self

    def __exit__(self, *exception: object) -> None:
        for number, handler in self._handlers.items():
            signal.signal(number, handler)

    def run(self, step: Step, until: Callable[[], bool], step_ms: Callable[[], int]) -> None:
        """Call `step` with a clock that starts at 0, and feed the watchdog between calls."""
        clock, heartbeat = self._new_clock(), Heartbeat()
        while not until():
            now_ms = clock.now_ms()
            step(now_ms)
            heartbeat.beat(now_ms)
            clock.sleep(max(step_ms() - (clock.now_ms() - now_ms), 1))

    def _on_signal(self, number: int, frame: object) -> None:
        self.asked_to_stop = True
