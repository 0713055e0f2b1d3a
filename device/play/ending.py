"""A finished game's last screens, where ROLL is a rematch."""

from device.language import Text, Words
from device.play.play import Play
from device.players import Seat
from device.screens import Notice, Screen
from device.ui import STEP, Button, Option, Position, Prompt, Scene, sounds

SLIDE_MS = 4000
# Hands that were racing are still on the button.
LOCKED_MS = 1500


class EndingScene(Scene):
    """The ending: who won and why, and one more screen, shown by turns."""

    def __init__(self, play: Play, winner: Seat | None, why: Words, last: Screen) -> None:
        self._play, self._stage, self._winner = play, play.stage, winner
        heading, picture = (
            (winner.badge, "trophy") if winner else (Text("common.draw"), "handshake")
        )
        self._screens = (Notice(heading, picture, why, Text("menu.rematch")), last)
        self._position = play.position()
        self._index = 0
        self._leafed = False
        self._began_ms = self._stage.now_ms
        self._stage.play(sounds.FANFARE if winner else sounds.GOOD)

    def screen(self) -> Screen:
        return self._screens[self._index % len(self._screens)]

    def position(self) -> Position:
        return self._position

    def lamp_colour(self) -> str | None:
        return self._winner.colour if self._winner else None

    def tick(self) -> None:
        if not self._leafed:
            self._index = (self._stage.now_ms - self._began_ms) // SLIDE_MS

    def press(self, button: Button) -> None:
        if button is Button.ROLL:
            if not self._locked():
                self._play.rematch()
            return
        self._stage.play(sounds.CLICK)
        if button is Button.BACK:
            self._play.open_menu()
        else:
            self._leafed = True
            self._index += STEP[button]

    def prompt(self) -> Prompt:
        rematch = Option(Text("page.menu.rematch"), "again", self._play.rematch)
        return Prompt((rematch, self._play.menu_option()), locked=self._locked())

    def _locked(self) -> bool:
        return self._stage.now_ms - self._began_ms < min(LOCKED_MS, self._stage.roll_lockout_ms)
