"""The menu's hint: what the strongest computer player would do, and why."""

from collections.abc import Callable

from device.language import Text
from device.play.play import Play
from device.screens import Notice, Screen
from device.ui import Awaited, Button, Option, Scene, sounds
from rules.computer.advice import LEVELS, Advice


def hint_options(play: Play, show: Callable[[Advice], Screen]) -> list[Option]:
    """One option on a person's turn, and otherwise none."""
    if play.match.over or play.match.seat(play.match.state.turn).level:
        return []
    return [Option(Text("hint.label"), "bulb", lambda: play.stage.push(Hint(play, show)))]


class Hint(Scene):
    def __init__(self, play: Play, show: Callable[[Advice], Screen]) -> None:
        self._stage, self._thinker, self._show = play.stage, play.thinker, show
        self._sensing, self._changed_ms = play.sensing, play.sensing.changed_ms
        self._answer: Screen | None = None
        self._thinker.ask(play.match.game, play.match.state, level=LEVELS[-1], seed=0)

    def screen(self) -> Screen:
        return self._answer or Notice(Text("hint.label"), "bulb", Text("hint.thinking"))

    def waits_for(self) -> Awaited | None:
        return Awaited.ANSWER if self._answer else None

    def tick(self) -> None:
        # A hand that has begun to play must be followed. One that only covers the board has not.
        if self._sensing.changed_ms != self._changed_ms:
            self._close()
        elif self._answer is None and (advice := self._thinker.poll()):
            self._answer = self._show(advice)
            self._stage.play(sounds.GOOD)

    def press(self, button: Button) -> None:
        if button is Button.BACK or (button is Button.ROLL and self._answer):
            self._stage.play(sounds.CLICK)
            self._close()

    def _close(self) -> None:
        self._thinker.cancel()
        self._stage.pop(2)
