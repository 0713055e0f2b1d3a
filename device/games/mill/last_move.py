"""A game's last move, made on the board, stays open for a few seconds: the pawn may slide on."""

from device.games.mill.diagrams import after_last_turn
from device.games.mill.labels import footer, mill_cheer, notation, player_screen
from device.games.mill.play import MillPlay
from device.language import Text
from device.play.play import TurnPart
from device.screens.screen import Screen
from drivers.buttons import Button

OPEN_MS = 3000
# A winner who waves the pawn about still gets the fanfare.
LONGEST_OPEN_MS = 8000


class LastMoveScene(TurnPart[MillPlay]):
    def __init__(self, play: MillPlay) -> None:
        match, entry = play.match, play.match.entries[-1]
        super().__init__(play, entry.player)
        self._watch, self._since_ms = play.watch, play.stage.now_ms
        self._screen = player_screen(
            self._seat,
            after_last_turn(match),
            mill_cheer(entry) or Text("mill.turn.last"),
            notation(entry.action),
            footer(match),
        )

    def screen(self) -> Screen:
        # A winner may clear the board at once, and is not asked to set it up again.
        return (not self._watch.tracker.guiding and self._watch.screen()) or self._screen

    def waits_for(self) -> None:
        return None

    def tick(self) -> None:
        self._play.follow_board()
        tracker = self._watch.tracker
        open_ms = OPEN_MS if tracker.in_order or tracker.guiding else LONGEST_OPEN_MS
        if self._stage.top is self and self._stage.now_ms - self._since_ms >= open_ms:
            self._play.go_on()

    def press(self, button: Button) -> None:
        self._play.go_on()
