"""The four buttons, sampled and debounced here so that every pin library behaves alike."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from drivers.contacts import open_contacts

if TYPE_CHECKING:
    from gpiozero import Factory

# The least that outlasts a 5 ms spike. Every press is delayed by as much.
SHORTEST_PRESS_MS = 6
# Between samples further apart than this, a spike may have ended and another begun.
_WATCHED_GAP_MS = 3
# A machine that can sample no faster must be able to see a press all the same.
_MOST_UNWATCHED_GAPS = 2
RELEASE_SETTLE_MS = 20
# Closings this near each other are one burst, and one this near a press was its bounce.
_BURST_MS = 50
HOLD_MS = 1500
REPEAT_DELAY_MS = 450
REPEAT_EVERY_MS = 150
# A held arrow gathers speed, so that it passes 1,000 options before it is taken for jammed.
_SINGLE_REPEATS = 20
_REPEATS_A_SPEED = 6
JAMMED_MS = 20_000
# Nothing is done by holding a button at the start, but a hand may be resting on it.
JAMMED_AT_START_MS = 3000


class Button(StrEnum):
    ROLL = "roll"
    PREVIOUS = "previous"
    NEXT = "next"
    BACK = "back"


class Gesture(StrEnum):
    """Every push gives PRESS. Kept down, ◀ and ▶ then give REPEATs; ROLL and BACK, one HOLD."""

    PRESS = "press"
    REPEAT = "repeat"
    HOLD = "hold"
    JAM = "jam"
    """It has been down for longer than any finger would keep it, and is mute from now on."""
    FREE = "free"
    """A jammed button has come up."""


@dataclass(frozen=True)
class ButtonEvent:
    button: Button
    gesture: Gesture = Gesture.PRESS


class _Closing:
    """A contact that every sample has found closed, and that may yet be only spikes."""

    def __init__(self, now_ms: int) -> None:
        self._first_ms = self._watched_from_ms = self._last_ms = now_ms
        self._unwatched_gaps = 0
        self._was_steady = False

    def lasted_ms(self, now_ms: int, *, steady: bool) -> int:
        """Note that it is still closed, and say for how long it has surely been so.

        It is `steady` if the kernel has seen no edge since the last sample.
        """
        # The last sample may have been taken well after its clock was read, so its edges count too.
        is_unbroken, self._was_steady = steady and self._was_steady, steady
        if now_ms - self._last_ms > _WATCHED_GAP_MS and not is_unbroken:
            self._watched_from_ms = now_ms
            self._unwatched_gaps += 1
        self._last_ms = now_ms
        is_slow = self._unwatched_gaps > _MOST_UNWATCHED_GAPS
        return now_ms - (self._first_ms if is_slow else self._watched_from_ms)


class _Debouncer:
    """Turns one contact's samples into gestures: quick to press, slow to release."""

    def __init__(self, *, repeats: bool, down: bool) -> None:
        self._repeats = repeats
        self._down = down
        self.closing: _Closing | None = None
        self._open_since_ms: int | None = None
        self._next_gesture_ms: int | None = None
        self._repeated = 0
        self._jams_ms: int | None = None
        self.jammed = False
        self.spikes = 0
        self._burst_ends_ms = -1

    @property
    def at_rest(self) -> bool:
        return self._down == self.jammed and not self.closing and self._open_since_ms is None

    def sample(
        self, closed: bool, now_ms: int, shortest_press_ms: int, *, steady: bool
    ) -> list[Gesture]:
        if closed == self._down:
            if self.closing:
                self.spikes += now_ms > self._burst_ends_ms
                self._burst_ends_ms = now_ms + shortest_press_ms + _BURST_MS
            self.closing = self._open_since_ms = None
            return self._while_held(now_ms) if closed and not self.jammed else []
        if not closed:
            return self._while_opening(now_ms)
        self.closing = self.closing or _Closing(now_ms)
        if self.closing.lasted_ms(now_ms, steady=steady) < shortest_press_ms:
            return []
        self.spikes -= now_ms <= self._burst_ends_ms
        self._down, self.closing, self._burst_ends_ms = True, None, -1
        self._next_gesture_ms = now_ms + (REPEAT_DELAY_MS if self._repeats else HOLD_MS)
        self._jams_ms, self._repeated = now_ms + JAMMED_MS, 0
        return [Gesture.PRESS]

    def _while_opening(self, now_ms: int) -> list[Gesture]:
        if self._open_since_ms is None:
            self._open_since_ms = now_ms
        if now_ms - self._open_since_ms < RELEASE_SETTLE_MS:
            return []
        self._down, self._open_since_ms = False, None
        was_jammed, self.jammed = self.jammed, False
        return [Gesture.FREE] if was_jammed else []

    def _while_held(self, now_ms: int) -> list[Gesture]:
        if self._jams_ms is None:
            self._jams_ms = now_ms + JAMMED_AT_START_MS
        if now_ms >= self._jams_ms:
            self.jammed = True
            return [Gesture.JAM]
        if self._next_gesture_ms is None or now_ms < self._next_gesture_ms:
            return []
        if not self._repeats:
            self._next_gesture_ms = None
            return [Gesture.HOLD]
        self._next_gesture_ms = now_ms + REPEAT_EVERY_MS
        self._repeated += 1
        # Several at once, not more often: a Pi Zero then has no more frames to draw.
        return [Gesture.REPEAT] * (1 + max(self._repeated - _SINGLE_REPEATS, 0) // _REPEATS_A_SPEED)


class Buttons:
    """Buttons that close to ground. One that is down at the start is mute until released."""

    def __init__(self, pins: Mapping[Button, int], factory: Factory) -> None:
        self._claimed = ExitStack()
        named = {f"the {button} button": pin for button, pin in pins.items()}
        self._contacts = open_contacts(named, factory, self._claimed)
        self._bits = {button: 1 << index for index, button in enumerate(pins)}
        self._grounded = self._contacts.grounded()
        self._debouncers = {
            button: _Debouncer(
                repeats=button in (Button.PREVIOUS, Button.NEXT), down=bool(self._grounded & bit)
            )
            for button, bit in self._bits.items()
        }
        self.edge_fd = self._contacts.fd
        """Readable from a contact's change until the next `poll`. None if nothing tells of that."""
        self.shortest_press_ms = SHORTEST_PRESS_MS
        """A contact that is closed for less is taken for noise. It may be changed at any time."""
        self.closing = False
        """Whether a contact has just changed, or has closed and is not yet known to be a press."""
        self.stirring = True
        """Whether a button may be held, or on its way down or up. A jammed one is at rest."""

    def poll(self, now_ms: int) -> list[ButtonEvent]:
        """Sample every button. Call this about every 5 ms, and every 1 ms while `closing`.

        Unless they are `stirring`, it is enough to call it when `edge_fd` is readable.
        """
        before, self._grounded = self._grounded, self._contacts.grounded()
        edges = self._contacts.take_edges()
        if self._grounded == before and not (edges or self.stirring):
            return []
        steady = 0 if self.edge_fd is None else ~edges
        events = [
            ButtonEvent(button, gesture)
            for button, bit in self._bits.items()
            for gesture in self._debouncers[button].sample(
                bool(self._grounded & bit),
                now_ms,
                self.shortest_press_ms,
                steady=bool(steady & bit),
            )
        ]
        debouncers = self._debouncers.values()
        # An edge may have come after the sample, and will not be told of again.
        self.closing = bool(edges) or any(debouncer.closing for debouncer in debouncers)
        self.stirring = self.closing or not all(debouncer.at_rest for debouncer in debouncers)
        return events

    def spikes(self) -> dict[Button, int]:
        """How many times each contact has closed too briefly for a press, with none following."""
        return {button: debouncer.spikes for button, debouncer in self._debouncers.items()}

    def down(self) -> list[Button]:
        """The buttons whose contact is closed at this instant, the mute ones included."""
        grounded = self._contacts.grounded()
        return [button for button, bit in self._bits.items() if grounded & bit]

    def close(self) -> None:
        self._claimed.close()
