"""A finished game's last screens, where ROLL is a rematch."""

from collections.abc import Callable, Sequence

from device.box.context import Context
from device.play.draft import play_again
from device.saves.match import Match
from device.screens.values import Screen
from device.ui import sounds
from device.ui.menu import STEP
from device.ui.scene import Position, Scene
from drivers.buttons import Button

SLIDE_MS = 4000
# Hands that were racing are still on the button.
LOCKED_MS = 1500


class EndingScene(Scene):
    def __init__(
        self,
        context: Context,
        match: Match,
        screens: Sequence[Screen],
        winner_colour: str | None,
        position: Position,
        open_menu: Callable[[], None],
    ) -> None:
        self._context, self._match, self._screens = context, match, screens
        self._winner_colour, self._position, self._open_menu = winner_colour, position, open_menu
        self._index = 0
        self._leafed = False
        self._began_ms = context.stage.now_ms

    def screen(self) -> Screen:
        return self._screens[self._index % len(self._screens)]

    def position(self) -> Position:
        return self._position

    def lamp_colour(self) -> str | None:
        return self._winner_colour

    def tick(self) -> None:
        if not self._leafed:
            self._index = (self._context.stage.now_ms - self._began_ms) // SLIDE_MS

    def press(self, button: Button) -> None:
        stage = self._context.stage
        if button is Button.ROLL:
            lockout_ms = min(LOCKED_MS, self._context.launch.config.buttons.roll_lockout_ms)
            if stage.now_ms - self._began_ms >= lockout_ms:
                play_again(self._context, self._match)
            return
        stage.play(sounds.CLICK)
        if button is Button.BACK:
            self._open_menu()
        else:
            self._leafed = True
            self._index += STEP[button]
