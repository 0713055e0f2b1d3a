"""Lets a phone act only on the very moment of the game that it was shown."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from device.box.context import Context
from device.ui.offer import Offer, Wish
from device.ui.scene import Scene

Verdict = Literal["done", "stale", "locked"]


@dataclass(frozen=True)
class Request:
    moment: str
    wish: Wish
    answer: Callable[[Verdict], object]


class PhoneControl:
    """A moment lasts while one scene is on top and the game's log stands still."""

    def __init__(self, context: Context) -> None:
        self._context = context
        # A phone that slept through a restart must not meet its old moment again.
        self._run = os.urandom(4).hex()
        self._count = 0
        self._shown: tuple[Scene, int] | None = None

    @property
    def moment(self) -> str:
        return f"{self._run}-{self._count}"

    def offer(self) -> Offer:
        return self._context.stage.top.offer() if self._now() == self._shown else Offer()

    def note_shown(self) -> None:
        """The top scene has been let onto the screen."""
        if (now := self._now()) != self._shown:
            self._shown = now
            self._count += 1

    def carry_out(self, request: Request) -> bool:
        """Answer the request, and say whether it was granted."""
        verdict: Verdict = "stale"
        if request.moment == self.moment and self._now() == self._shown:
            verdict = "done" if self.offer().allows(request.wish) else "locked"
        if verdict == "done":
            self._context.stage.announcements.clear()
            self._context.stage.top.obey(request.wish)
        request.answer(verdict)
        return verdict == "done"

    def _now(self) -> tuple[Scene, int]:
        match = self._context.match
        return self._context.stage.top, match.record_count if match else 0
