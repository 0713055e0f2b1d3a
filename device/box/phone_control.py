"""Lets a phone act only on the very moment that it was shown."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from device.box.eager_fingers import EagerFingers
from device.games.current import CurrentGame
from device.ui import SIGNS, Button, Offer, Prompt, Scene, Stage, Wish

Verdict = Literal["done", "stale", "locked"]

_BUTTON_OF: dict[object, Button] = {sign: button for button, sign in SIGNS.items()}


@dataclass(frozen=True)
class Request:
    moment: str
    wish: Wish
    answer: Callable[[Verdict], object]
    phone: str = ""
    """Tells one phone's taps from another's."""


class PhoneControl:
    """Grants or refuses requests. A moment lasts while the scene, its prompt and the log stand."""

    def __init__(
        self,
        stage: Stage,
        current: CurrentGame,
        fingers: EagerFingers,
        withholding: Callable[[], bool],
    ) -> None:
        self._fingers = fingers
        self._stage, self._current, self._withholding = stage, current, withholding
        # A phone that slept through a restart must not meet its old moment again.
        self._run = os.urandom(4).hex()
        self._count = 0
        self._shown: tuple[Scene, int] | None = None
        self._prompt = Prompt()

    def look(self) -> tuple[str, Offer, Prompt]:
        """The moment, and what may be done in it. Nothing new shows before it is on the OLED."""
        moment, offer, prompt = self._look()
        if self._fingers.is_settling() or self._fingers.has_just_answered():
            return moment, Offer(), prompt._replace(locked=True)
        return moment, offer, prompt

    def _look(self) -> tuple[str, Offer, Prompt]:
        is_shown = self._is_shown()
        if is_shown:
            before, self._prompt = self._prompt, self._stage.top.prompt()
            if not self._prompt.asks_the_same(before):
                self._count += 1
        offer = self._stage.top.offer() if is_shown else Offer()
        return f"{self._run}-{self._count}", offer, self._prompt

    def note_shown(self) -> None:
        """Note that the top scene has been let onto the screen."""
        if (now := self._now()) != self._shown:
            self._shown = now
            self._count += 1

    def carry_out(self, request: Request) -> bool:
        """Answer the request, and say whether it was granted."""
        (moment, offer, prompt), wish = self._look(), request.wish
        button = Button.ROLL
        if wish.do == "choose":
            allowed = not prompt.locked and 0 <= wish.option < len(prompt.options)
            if allowed:
                button = _BUTTON_OF.get(prompt.options[wish.option].label, button)
            grant = partial(self._stage.top.answer, wish.option)
        else:
            allowed, grant = offer.allows(wish), partial(self._stage.top.obey, wish)
        verdict: Verdict = "stale"
        is_meant = self._fingers.is_meant(request.phone, button)
        if request.moment == moment and self._is_shown():
            verdict = "done" if allowed and is_meant else "locked"
        if verdict == "done":
            self._stage.announcements.clear()
            grant()
        request.answer(verdict)
        return verdict == "done"

    def _is_shown(self) -> bool:
        """False from a change of the game or of a menu until the OLED may show it."""
        unsaved = self._withholding() and not self._stage.top.prompt().asks_the_same(self._prompt)
        return self._now() == self._shown and not unsaved

    def _now(self) -> tuple[Scene, int]:
        match = self._current.match
        return self._stage.top, match.record_count if match else 0
