"""The computer's turn in a race. It picks a lane, and throws the same die as everyone."""

from device.games.race.commentary import last_throw
from device.games.race.labels import place_name, race_of, strip
from device.games.race.lane_screens import lane_picker
from device.games.race.play import RacePlay
from device.games.race.screens import Turn
from device.language import Text
from device.play import PAUSE_MS, ComputerPlayer, TurnPart
from device.screens import Screen
from device.ui import STEP, Awaited, Button, Offer, Wish, sounds
from rules.actions import ChangeLane
from rules.speedway import Speedway

# Its throw would forfeit a person's token, so they get a fair chance to claim it.
CLAIM_PAUSE_MS = 8000
# After its throw, a colour that is called out no longer acts.
COLOUR_PAUSE_MS = 3000


class ComputerTurn(TurnPart[RacePlay]):
    """The computer's turn. ROLL hurries it. It never throws while the board is wrong."""

    def __init__(self, play: RacePlay) -> None:
        super().__init__(play)
        self._watch, self._game = play.watch, race_of(play.match)
        self._computer = ComputerPlayer(play, seed=lambda: 0)
        self._home = self._state.racing()[self._player]
        self._strip = strip(self._match, self._state, self._player)
        self._shown_lane: int | None = None
        self._hurried = False
        self._takes_colour = bool(play.unknown_landing())
        self._stage.play(sounds.JINGLES[self._seat.colour])

    def shown(self) -> None:
        self._watch.await_throw()
        self._computer.resume()

    def screen(self) -> Screen:
        if self._watch.correcting:
            return self._watch.correction()
        if self._shown_lane and isinstance(self._game, Speedway):
            return lane_picker(self._match, self._game, self._player, self._shown_lane)
        detail = place_name(self._home)
        if self._state.unclaimed:
            detail = Text("race.claim", who=self._match.seat(self._state.unclaimed).title)
        return Turn(
            self._seat.portrait,
            self._seat.title,
            Text("seats.throws"),
            detail,
            last_throw(self._match),
            self._game.board.example,
            self._strip,
            claims=bool(self._state.unclaimed),
            aside=Text("colour.call.aside") if self._takes_colour else "",
        )

    def tick(self) -> None:
        self._watch.tick()
        action = self._computer.action_after(self._pause_ms(), board_is_right=self._watch.in_order)
        if action is None:
            return
        lane = action.lane if isinstance(action, ChangeLane) else self._home.lane
        if lane == self._home.lane or self._shown_lane or self._play.never_locked:
            self._play.throw(lane)
        else:
            self._shown_lane, self._hurried = lane, False
            self._computer.resume()
            self._stage.play(sounds.CLICK)

    def press(self, button: Button) -> None:
        if button is Button.ROLL and not self._watch.in_order:
            self._watch.insist()
        elif button is Button.ROLL:
            self._hurried = True
        elif button is Button.BACK:
            self._stage.play(sounds.CLICK)
            self._play.open_menu()
        elif button is Button.PREVIOUS and self._takes_colour and not self._watch.correcting:
            self._stage.play(sounds.CLICK)
            self._play.ask_colour()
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

    def _pause_ms(self) -> int:
        if self._hurried:
            return 0
        if self._shown_lane:
            return PAUSE_MS
        if self._state.unclaimed:
            return CLAIM_PAUSE_MS
        return COLOUR_PAUSE_MS if self._takes_colour else PAUSE_MS
