"""A question that play stops at."""

from collections.abc import Callable, Sequence

from device.box.context import Context
from device.language import Words
from device.screens.values import Asked, Screen
from device.ui.menu import Menu, Option
from drivers.buttons import Button

QUIET_MS = 700


class Question(Menu):
    """A hand that is still drumming on ROLL answers nothing: the button must rest first."""

    def __init__(
        self,
        context: Context,
        title: Words,
        options: Sequence[Option],
        open_menu: Callable[[], None],
    ) -> None:
        super().__init__(context.stage, title, options, on_back=open_menu)
        self._quiet_ms = min(QUIET_MS, context.launch.config.buttons.roll_lockout_ms)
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

    def _wait_for_quiet(self) -> None:
        self._live_from_ms = self._stage.now_ms + self._quiet_ms
