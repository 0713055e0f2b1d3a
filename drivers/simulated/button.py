"""A push button between a pin and ground."""

import threading
from collections import deque
from collections.abc import Iterable
from functools import partial
from random import Random

from drivers.simulated.pins import SimulatedPins


class SimulatedButton:
    """Worked at once by `press` and `release`, or by a script that `poll` plays out."""

    def __init__(self, pins: SimulatedPins, pin: int) -> None:
        self._closed = False
        self._script: deque[tuple[int, bool]] = deque()
        self._script_lock = threading.Lock()
        self._chatter = Random(pin)
        pins.wire(pin).is_grounded = lambda: self._closed
        self._edge = partial(pins.gpio_kernel.edge, pin)

    def press(self) -> None:
        self._set(closed=True)

    def release(self) -> None:
        self._set(closed=False)

    def script(self, changes: Iterable[tuple[int, bool]]) -> None:
        """Add (at_ms, closed) changes of the contact to the script."""
        with self._script_lock:
            self._script = deque(sorted([*self._script, *changes], key=lambda change: change[0]))

    def tap(self, at_ms: int, held_ms: int = 80, bounce_ms: int = 0) -> None:
        """Script one push, with seeded chatter for `bounce_ms` after the make and the break."""
        if bounce_ms > held_ms:
            raise ValueError(f"a push of {held_ms} ms cannot bounce for {bounce_ms} ms")
        for edge_ms, closed in ((at_ms, True), (at_ms + held_ms, False)):
            chatter = [(edge_ms + ms, self._chatter.random() < 0.5) for ms in range(1, bounce_ms)]
            self.script([(edge_ms, closed), *chatter, (edge_ms + bounce_ms, closed)])

    def spike(self, at_ms: int, width_ms: int = 5, *, times: int = 1, every_ms: int = 0) -> None:
        """Script noise on a long wire, which pulls the pin low with nobody pressing."""
        starts_ms = [at_ms + spike * every_ms for spike in range(times)]
        self.script(change for ms in starts_ms for change in ((ms, True), (ms + width_ms, False)))

    def poll(self, now_ms: int) -> None:
        """Play the script up to `now_ms`. Call this before the driver's own `poll`."""
        if not self._script:
            return
        with self._script_lock:
            while self._script and self._script[0][0] <= now_ms:
                self._set(closed=self._script.popleft()[1])

    def _set(self, *, closed: bool) -> None:
        if closed != self._closed:
            self._closed = closed
            self._edge()
