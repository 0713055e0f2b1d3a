"""A question that play stops at."""

from collections.abc import Sequence

from device.language import Words
from device.screens.common import Asked
from device.screens.screen import Screen
from device.ui.menu import Menu
from device.ui.prompt import Option, Prompt
from device.ui.scene import Stage
from drivers.buttons import Button

QUIET_MS = 700


class Question(Menu):
    """A menu that play stops at. ROLL must rest first, so a drumming hand answers nothing."""

    def __init__(self, stage: Stage, title: Words, options: Sequence[Option], back: Option) -> None:
        super().__init__(stage, title, options, back=back)
        self._quiet_ms = min(QUIET_MS, stage.roll_lockout_ms)
        self._live_from_ms = 0

    def shown(self) -> None:
        super().shown()
        self._wait_for_quiet()

    def tick(self) -> None:
        if self._stage.announcements:
            self._wait_for_quiet()

    def screen(self) -> Screen:
        return Asked(**vars(super().screen()))

    def press(self, button: Button) -> None:
        if button is not Button.ROLL:
            self._live_from_ms = 0
        elif self._stage.now_ms < self._live_from_ms:
            self._wait_for_quiet()
            return
        super().press(button)

    def prompt(self) -> Prompt:
        return super().prompt()._replace(locked=self._stage.now_ms < self._live_from_ms)

    def _wait_for_quiet(self) -> None:
        self._live_from_ms = self._stage.now_ms + self._quiet_ms
