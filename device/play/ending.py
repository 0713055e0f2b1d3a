"""A finished game's last screens, where ROLL is a rematch."""

from collections.abc import Callable

from device.language import Text
from device.play.play import Play
from device.screens import Notice, Screen
from device.ui import STEP, Button, Option, Position, Prompt, Scene, sounds

SLIDE_MS = 4000


class EndingScene(Scene):
    """The ending: who won and why, and one more screen, shown by turns."""

    # Hands that were racing are still on the button.
    settle_ms = 1500

    def __init__(self, play: Play, last_screen: Callable[[], Screen]) -> None:
        self._play, self._stage, self._last_screen = play, play.stage, last_screen
        self.shown()
        self._index = 0
        self._leafed = False
        self._since_ms = self._stage.now_ms
        self._stage.play(sounds.FANFARE if self._winner else sounds.GOOD)

    def shown(self) -> None:
        self._position = self._play.decided()
        outcome = self._position.outcome
        assert outcome is not None
        self._winner = outcome.winner
        picture = "trophy" if outcome.winner else "handshake"
        first = Notice(outcome.heading, picture, outcome.why, Text("menu.rematch"))
        self._screens = (first, self._last_screen())

    def screen(self) -> Screen:
        return self._screens[self._index % len(self._screens)]

    def position(self) -> Position:
        return self._position

    def lamp_colour(self) -> str | None:
        return self._winner.colour if self._winner else None

    def tick(self) -> None:
        stage = self._stage
        if stage.announcements:
            self._since_ms = stage.now_ms
        elif not self._leafed and stage.has_told(self.screen(), self._since_ms, SLIDE_MS):
            self._index, self._since_ms = self._index + 1, stage.now_ms

    def press(self, button: Button) -> None:
        if button is Button.ROLL:
            self._play.rematch()
            return
        self._stage.play(sounds.CLICK)
        if button is Button.BACK:
            self._play.open_menu()
        else:
            self._leafed = self._stage.hushed = True
            self._index += STEP[button]

    def prompt(self) -> Prompt:
        rematch = Option(Text("page.menu.rematch"), "again", self._play.rematch)
        return Prompt((rematch, self._play.menu_option()))
