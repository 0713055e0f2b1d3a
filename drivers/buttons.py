"""The four buttons, polled and debounced here so that every pin library behaves alike."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from drivers.errors import claiming

if TYPE_CHECKING:
    from gpiozero import Factory

# The second sample at 200 Hz, even with jitter; two polls in quick succession are not enough.
PRESS_SETTLE_MS = 3
RELEASE_SETTLE_MS = 20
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


class _Debouncer:
    """Turns one contact's samples into gestures: quick to press, slow to release."""

    def __init__(self, *, repeats: bool, down: bool) -> None:
        self._repeats = repeats
        self._down = down
        self._differs_since_ms: int | None = None
        self._next_gesture_ms: int | None = None
        self._repeated = 0
        self._jams_ms: int | None = None
        self.jammed = False

    @property
    def at_rest(self) -> bool:
        return self._down == self.jammed and self._differs_since_ms is None

    def sample(self, closed: bool, now_ms: int) -> list[Gesture]:
        if closed == self._down:
            self._differs_since_ms = None
            return self._while_held(now_ms) if closed and not self.jammed else []
        if self._differs_since_ms is None:
            self._differs_since_ms = now_ms
        if now_ms - self._differs_since_ms < (PRESS_SETTLE_MS if closed else RELEASE_SETTLE_MS):
            return []
        self._down = closed
        self._differs_since_ms = None
        if not closed:
            was_jammed, self.jammed = self.jammed, False
            return [Gesture.FREE] if was_jammed else []
        self._next_gesture_ms = now_ms + (REPEAT_DELAY_MS if self._repeats else HOLD_MS)
        self._jams_ms, self._repeated = now_ms + JAMMED_MS, 0
        return [Gesture.PRESS]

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
        from gpiozero import InputDevice

        self._claimed = ExitStack()
        self._contacts = []
        self.stirring = True
        """Whether a button may be held, or on its way down or up. A jammed one is at rest."""
        for button, pin in pins.items():
            with claiming(f"the {button} button on GPIO {pin}", self._claimed):
                contact = InputDevice(pin, pull_up=True, pin_factory=factory)
                self._claimed.enter_context(contact)
                debouncer = _Debouncer(
                    repeats=button in (Button.PREVIOUS, Button.NEXT), down=contact.is_active
                )
            self._contacts.append((button, contact.pin, debouncer))

    def poll(self, now_ms: int) -> list[ButtonEvent]:
        """Sample every button. Call this about every 5 ms."""
        if not self.stirring:
            # Nearly every poll ends here, so it calls nothing but the pins.
            for _, pin, debouncer in self._contacts:
                if (not pin.state) is not debouncer.jammed:
                    break
            else:
                return []
        events = [
            ButtonEvent(button, gesture)
            for button, pin, debouncer in self._contacts
            for gesture in debouncer.sample(not pin.state, now_ms)
        ]
        self.stirring = not all(debouncer.at_rest for _, _, debouncer in self._contacts)
        return events

    def down(self) -> list[Button]:
        """The buttons whose contact is closed at this instant, the mute ones included."""
        return [button for button, pin, _ in self._contacts if not pin.state]

    def close(self) -> None:
        self._contacts.clear()
        self._claimed.close()
