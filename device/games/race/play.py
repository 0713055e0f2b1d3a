"""The flow of a race: turn, throw, result, and on to the next turn or the ending."""

from functools import partial

from device.box.context import Context
from device.games.race.colour_menus import colour_options
from device.games.race.colours import last_landing, painted, repaint
from device.games.race.computer import ComputerTurn
from device.games.race.ending import race_ending
from device.games.race.labels import strip
from device.games.race.menu import open_race_menu
from device.games.race.result import ResultScene
from device.games.race.result_steps import ResultSteps, Step
from device.games.race.turn import TurnScene
from device.games.race.watch import Watch
from device.language import Text
from device.positions import spots_of
from device.saves.match import Match
from device.screens.values import Notice
from device.ui import sounds
from device.ui.menu import Option
from device.ui.question import Question
from device.ui.scene import Position, Scene
from drivers.buttons import Button
from rules.actions import ChangeLane, ClaimToken, Roll
from rules.place import Place
from rules.race.events import Finished
from rules.speedway.board import Colour
from rules.speedway.game import Speedway


def race_scene(context: Context, match: Match) -> Scene:
    return RacePlay(context, match).next_scene()


class RacePlay:
    def __init__(self, context: Context, match: Match) -> None:
        self.context, self.match = context, match
        self.watch = Watch(context, match)
        self._lockout_ms = context.launch.config.buttons.roll_lockout_ms
        self._last_throw: tuple[int, int] | None = None
        """Who threw, and when."""

    @property
    def never_locked(self) -> bool:
        return self._lockout_ms == 0

    def locked_out(self) -> bool:
        if self._last_throw is None:
            return False
        thrower, thrown_ms = self._last_throw
        too_soon = self.context.stage.now_ms - thrown_ms < self._lockout_ms
        return too_soon and thrower != self.match.state.turn

    def next_scene(self) -> Scene:
        if place := self._unknown_landing():
            return self._colour_question(place)
        if self.match.over:
            return race_ending(self.context, self.match, self.position(), self.open_menu)
        events = self.match.entries[-1].events if self.match.entries else ()
        if any(isinstance(event, Finished) and event.rank == 1 for event in events):
            return self._play_on_question()
        return self._turn_scene()

    def go_on(self) -> None:
        self.context.stage.reset(self.next_scene())

    def throw(self, lane: int | None, real_pips: int | None) -> None:
        match, player = self.match, self.match.state.turn
        if lane and lane != match.state.racing()[player].lane:
            match.play(ChangeLane(lane))
        if real_pips is None:
            match.throw(partial(self.context.chance.randint, 1, 6))
        else:
            match.play(Roll(real_pips))
        self._last_throw = (player, self.context.stage.now_ms)
        self.tell(tumble=real_pips is None)

    def tell(self, first: int = 0, *, tumble: bool = False) -> None:
        """Play the last action's steps, from the one numbered `first`."""
        self.watch.follow_last_action()
        steps = self._steps()
        if first < len(steps):
            self.context.stage.reset(ResultScene(self, steps, first=first, tumble=tumble))
        else:
            self.go_on()

    def skip_to_throw(self) -> None:
        self.go_on()
        if isinstance(turn := self.context.stage.top, TurnScene | ComputerTurn):
            turn.press(Button.ROLL)

    def claim_token(self) -> None:
        match = self.match
        earner = match.state.unclaimed
        match.play(ClaimToken())
        body = Text(
            "step.claimed.body",
            who=match.seat(earner).badge,
            n=match.state.pawn(earner).tokens,
        )
        footer = strip(match, match.state, earner)
        self.context.stage.announce(Notice(Text("step.claimed.heading"), "token", body, footer))
        self.context.stage.play(sounds.TOKEN)

    def open_menu(self) -> None:
        open_race_menu(self.context, self.match, self.tell)

    def position(self, *, before_last: bool = False) -> Position:
        match = self.match
        state = match.state_before_last if before_last else match.state
        told = len(match.entries) - before_last
        return Position(match.game, match.board_key, state, match.seats, spots_of(state), told)

    def _steps(self) -> list[Step]:
        # No token is offered before the landing's colour is known: red would take it away.
        offer_token = self._unknown_landing() is None
        return ResultSteps(self.match, self.context.say, offer_token=offer_token).steps

    def _turn_scene(self) -> Scene:
        state = self.match.state
        if state.unclaimed and self.match.seat(state.unclaimed).level:
            self.claim_token()
        return ComputerTurn(self) if self.match.seat(state.turn).level else TurnScene(self)

    def _unknown_landing(self) -> Place | None:
        game, place = self.match.game, last_landing(self.match)
        if not isinstance(game, Speedway) or not place or game.board.knows(place):
            return None
        # A game begun with `--game` asks nothing, until the family has a board of their own.
        board = self.context.data.boards.get(self.match.board_key)
        asks = board is None or {"learning", "colours"}.intersection(board.table or {})
        return place if asks and not self.match.over else None

    def _colour_question(self, place: Place) -> Scene:
        """The throw was saved as if the place were plain, so the answer only adds steps."""
        game = self.match.game
        assert isinstance(game, Speedway)

        def answer(colour: Colour) -> None:
            board = painted(self.context.stage, game.board, [place], colour)
            if board is None:
                return
            told = len(self._steps())
            corrected_since = not isinstance(self.match.entries[-1].action, Roll)
            replayed = repaint(self.context, self.match, board, asked=True)
            if not corrected_since:
                self.tell(told)
            elif replayed:
                self.tell()
            else:
                self.go_on()

        title = Text("colour.question", field=place.field, lane=place.lane)
        options = colour_options(answer, self.position())
        return Question(self.context, title, options, self.open_menu)

    def _play_on_question(self) -> Scene:
        def stop() -> None:
            self.match.stop()
            self.go_on()

        def play_on() -> None:
            self.context.stage.reset(self._turn_scene())

        options = [
            Option(
                Text("common.yes"),
                "podium",
                play_on,
                Text("race.play-on.yes"),
                position=self.position(),
            ),
            Option(
                Text("common.no"), "trophy", stop, Text("race.play-on.no"), position=self.position()
            ),
        ]
        return Question(self.context, Text("race.play-on.question"), options, self.open_menu)
