"""The computer's turn in a race. It picks a lane, and throws the same die as everyone."""

from typing import TYPE_CHECKING

from device.games.race.commentary import last_throw
from device.games.race.labels import place_name, race_of, strip
from device.games.race.lanes import lane_picker
from device.language import Text
from device.screens.values import Screen, Turn
from device.ui import sounds
from device.ui.menu import STEP
from device.ui.offer import Offer, Wish
from device.ui.scene import Awaited, Position, Scene
from drivers.buttons import Button
from rules.actions import ChangeLane
from rules.race.state import RaceState
from rules.speedway.game import Speedway

if TYPE_CHECKING:
    from device.games.race.play import RacePlay

PAUSE_MS = 1500
# Its throw would forfeit a person's token, so they get a fair chance to claim it.
CLAIM_PAUSE_MS = 8000


class ComputerTurn(Scene):
    """ROLL hurries it. It never throws while the board is wrong."""

    def __init__(self, play: "RacePlay") -> None:
        self._play, self._match, self._watch = play, play.match, play.watch
        self._stage, self._thinker = play.context.stage, play.context.thinker
        self._state: RaceState = play.match.state
        assert self._state.turn is not None
        self._player = self._state.turn
        self._seat = self._match.seat(self._player)
        self._game = race_of(self._match)
        self._home = self._state.racing()[self._player]
        self._position = play.position()
        self._strip = strip(self._match, self._state, self._player)
        self._advised: int | None = None
        self._showing_lane = self._hurried = False
        self._stage.play(sounds.JINGLES[self._seat.colour])

    def shown(self) -> None:
        self._since_ms = self._stage.now_ms
        self._watch.await_throw()
        if not isinstance(self._game, Speedway):
            self._advised = self._home.lane
        elif self._advised is None:
            self._thinker.ask(self._game, self._state, level=self._seat.level, seed=0)

    def screen(self) -> Screen:
        if self._watch.correcting:
            return self._watch.correction()
        if self._showing_lane and self._advised and isinstance(self._game, Speedway):
            return lane_picker(self._match, self._game, self._player, self._advised)
        detail = place_name(self._home)
        if self._state.unclaimed:
            detail = Text("race.claim", symbol=self._match.seat(self._state.unclaimed).symbol)
        return Turn(
            self._seat.portrait,
            self._seat.title,
            Text("seats.throws"),
            detail,
            last_throw(self._match),
            self._game.board.example,
            self._strip,
        )

    def position(self) -> Position:
        return self._position

    def lamp_colour(self) -> str:
        return self._seat.colour

    def tick(self) -> None:
        self._watch.tick()
        if self._advised is None and (advice := self._thinker.poll()):
            action = advice.action
            self._advised = action.lane if isinstance(action, ChangeLane) else self._home.lane
        if not self._watch.in_order or self._stage.announcements:
            self._since_ms = self._stage.now_ms
            return
        pause_ms = CLAIM_PAUSE_MS if self._state.unclaimed and not self._showing_lane else PAUSE_MS
        due = self._hurried or self._stage.now_ms - self._since_ms >= pause_ms
        if not due or self._advised is None:
            return
        if self._advised == self._home.lane or self._showing_lane or self._play.never_locked:
            self._play.throw(self._advised, None)
        else:
            self._showing_lane, self._hurried, self._since_ms = True, False, self._stage.now_ms
            self._stage.play(sounds.CLICK)

    def press(self, button: Button) -> None:
        if button is Button.ROLL and not self._watch.in_order:
            self._watch.insist()
        elif button is Button.ROLL:
            self._hurried = True
        elif button is Button.BACK:
            self._stage.play(sounds.CLICK)
            self._play.open_menu()
        elif self._state.unclaimed:
            self._play.claim_token()
            self._play.go_on()
        elif self._watch.correcting:
            self._watch.next_fix(STEP[button])

    def waits_for(self) -> Awaited | None:
        return None if self._watch.in_order else self._watch.waits_for

    def offer(self) -> Offer:
        return Offer(token=bool(self._state.unclaimed))

    def obey(self, wish: Wish) -> None:
        self.press(Button.NEXT)
