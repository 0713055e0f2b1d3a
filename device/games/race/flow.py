"""The flow of a race: turn, throw, result, and on to the next turn or the ending."""

from dataclasses import replace
from itertools import takewhile
from operator import eq
from typing import Any

from device.games.race import colours
from device.games.race.commentary import who_and_what
from device.games.race.computer import ComputerTurn
from device.games.race.labels import race_of, strip
from device.games.race.menu import RaceMenu, race_rules
from device.games.race.play import RacePlay
from device.games.race.result import ResultScene
from device.games.race.result_steps import STORY_MS, ResultSteps, Step
from device.games.race.standings import standings
from device.games.race.stories import COLOUR_PICTURES
from device.games.race.turn import TurnScene
from device.language import Text, Words
from device.play import EndingScene
from device.saves.match import BoardChange, Entry
from device.screens import Screen, notice
from device.ui import Button, Option, Question, Scene, ask, option_for
from rules import Game
from rules.actions import ClaimToken, Roll
from rules.place import Place
from rules.race import Finished, RaceState
from rules.speedway import Colour, Speedway
from rules.speedway.events import TokenAwarded


class RaceFlow(RacePlay):
    def next_scene(self) -> Scene:
        if self.match.over:
            return EndingScene(self, self._results)
        events = self.match.entries[-1].events if self.match.entries else ()
        if any(isinstance(event, Finished) and event.rank == 1 for event in events):
            return self._play_on_question()
        return self._turn_scene()

    def tell(self, first: int = 0, *, tumble: bool = False) -> None:
        self.watch.follow_last_action()
        steps = self._steps()
        if first < len(steps):
            self.stage.reset(ResultScene(self, steps, first=first, tumble=tumble))
        else:
            self.go_on()

    def skip_to_throw(self) -> None:
        self.go_on()
        if isinstance(turn := self.stage.top, TurnScene | ComputerTurn):
            turn.press(Button.ROLL)

    def unknown_landing(self) -> Place | None:
        game, place = self.match.game, colours.last_landing(self.match)
        if not isinstance(game, Speedway) or not place or game.board.knows(place):
            return None
        # A game begun with `--game` offers nothing, until the family has a board of their own.
        board = self.data.boards.get(self.match.board_key)
        asks = board is None or {"learning", "colours"}.intersection(board.table or {})
        return place if asks and not self.match.over else None

    def ask_colour(self) -> None:
        """The throw was saved as if the place were plain, so an answer only adds steps."""
        game, place = self.match.game, self.unknown_landing()
        assert isinstance(game, Speedway)
        assert place is not None
        telling = self._result_being_told()

        def answer(colour: Colour) -> None:
            board = colours.painted(self.stage, game.board, [place], colour)
            if board is None:
                return
            told = telling.steps_told if telling else self._steps()
            corrected_since = not isinstance(self.match.entries[-1].action, Roll)
            replayed = colours.repaint(self, board, asked=True)
            if not corrected_since:
                still_true = takewhile(bool, map(eq, told, self._steps()))
                self.tell(sum(still_true))
            elif replayed:
                self.tell()
            else:
                self.go_on()

        # It comes first and stores nothing, so a careless ROLL teaches the box nothing.
        none = option_for("colour.none", COLOUR_PICTURES[Colour.PLAIN], self.stage.pop)
        _, *coloured = colours.colour_options(answer)
        ask(
            self.stage,
            Text("colour.question", field=place.field, lane=place.lane),
            [none, *coloured],
        )

    def last_told(self) -> list[Screen]:
        if not self.match.entries or self._result_being_told():
            return []
        return [step.recalled() for step in self._steps()]

    def menu_options(self) -> list[Option]:
        return RaceMenu(self).options()

    def rules_in_short(self) -> list[Words]:
        return race_rules(race_of(self.match))

    def reminder(self) -> Screen:
        return standings(self.match)

    def describe(self, step: Entry | BoardChange) -> Words:
        if isinstance(step, BoardChange):
            return colours.change_in_two_lines(step)
        seat, what = who_and_what(self.match, step)
        return Text("log.two-lines", who=seat.badge, what=what)

    def author(self, entry: Entry) -> int:
        match entry.action, entry.events:
            case ClaimToken(), [TokenAwarded(earner)]:
                return earner
        return entry.player

    def after_undo(self, undone_game: Game[Any], undone_state: RaceState) -> None:
        RaceMenu(self).after_undo(undone_game, undone_state)

    def _result_being_told(self) -> ResultScene | None:
        bottom = self.stage.scenes[0]
        return bottom if isinstance(bottom, ResultScene) else None

    def _steps(self) -> list[Step]:
        match = self.match
        steps = ResultSteps(match, self.stage.say).steps
        throws = sum(isinstance(entry.action, Roll) for entry in match.entries)
        if throws <= match.game.players and self.unknown_landing() and steps:
            how = notice("colour.call", "palette", strip(match, match.state, None))
            steps.append(Step(how, (), steps[-1].moves, steps[-1].state, STORY_MS))
        return steps

    def _turn_scene(self) -> Scene:
        state = self.match.state
        if state.unclaimed and self.match.seat(state.unclaimed).level:
            self.claim_token()
        return ComputerTurn(self) if self.match.seat(state.turn).level else TurnScene(self)

    def _play_on_question(self) -> Scene:
        def stop() -> None:
            self.match.stop()
            self.go_on()

        def play_on() -> None:
            self.stage.reset(self._turn_scene())

        def options() -> list[Option]:
            yes = Option(Text("common.yes"), "podium", play_on, Text("race.play-on.yes"))
            no = Option(Text("common.no"), "trophy", stop, Text("race.play-on.no"))
            return [replace(option, position=self.decided()) for option in (yes, no)]

        return Question(self.stage, Text("race.play-on.question"), options, back=self.menu_option())

    def _results(self) -> Screen:
        return replace(standings(self.match), title=Text("race.results-rematch"))
