"""A game being set up, one answer at a time."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self

from device.box.context import Context
from device.players import COLOURS, MILL_COLOURS, Seat, seated
from device.positions import spots_of
from device.saves.boards import Board
from device.saves.match import Match
from device.saves.preferences import Answers
from device.ui.scene import Position
from rules import Game, SetupError
from rules.catalogue import fewest_players
from rules.race.game import Race
from rules.speedway.game import Speedway


@dataclass(frozen=True)
class Draft:
    board_key: str
    seats: tuple[Seat, ...]
    rules: Mapping[str, Any]
    """Settings chosen on top of the board file's."""

    @classmethod
    def remembered(cls, context: Context, board: Board) -> Self:
        """Last time's answers, under the command line's flags, as far as they suit the board."""
        launch = context.launch
        answers = context.data.preferences.answers(board.key or board.game_name)
        fewest = fewest_players((board.table or {}).get("rules", {}))
        if isinstance(board.game(fewest), Race):
            players = min(max(launch.players or len(answers.seats), fewest), 4)
            seats = filled(answers.seats, players)
        elif tuple(seat.colour for seat in answers.seats) == MILL_COLOURS:
            seats = answers.seats
        else:
            seats = seated(MILL_COLOURS)
        for rules in (answers.rules | launch.rules, launch.rules, answers.rules):
            try:
                board.game(len(seats), rules)
            except SetupError:
                continue
            return cls(board.key, seats, rules)
        return cls(board.key, seats, {})

    def board(self, context: Context) -> Board:
        board = context.data.boards.get(self.board_key)
        assert board is not None
        return board

    def game(self, context: Context) -> Game[Any]:
        return self.board(context).game(len(self.seats), self.rules)

    def with_rules(self, **rules: Any) -> Self:
        return replace(self, rules={**self.rules, **rules})

    def position(self, context: Context) -> Position:
        game = self.game(context)
        state = game.start()
        return Position(game, self.board_key, state, self.seats, spots_of(state))

    def begin(self, context: Context) -> None:
        """Start the game, and remember the answers."""
        board = self.board(context)
        flags = context.launch.rules
        answered = {name: value for name, value in self.rules.items() if flags.get(name) != value}
        answers = Answers(self.seats, answered)
        context.data.preferences.remember(board.key or board.game_name, answers)
        context.begin(self.game(context), board.key, self.seats)


def filled(seats: tuple[Seat, ...], count: int) -> tuple[Seat, ...]:
    """That many seats: these first, then people with the colours that are left."""
    by_colour = {seat.colour: seat for seat in seats}
    colours = [*by_colour, *(colour for colour in COLOURS if colour not in by_colour)]
    return tuple(by_colour.get(colour, Seat(colour)) for colour in colours[:count])


def play_again(context: Context, match: Match) -> None:
    """The same players and settings, on the family's board as it is now."""
    game, board = match.game, context.data.boards.get(match.board_key)
    if match.board_key and board and board.table and board.game_name == game.name:
        # The old settings may make a changed board impossible to finish.
        settings = game.to_data()["settings"]
        for rules in (settings, {"first": settings["first"]}):
            with suppress(SetupError):
                game = board.game(game.players, rules)
                break
    game = context.without_example_colours(game)
    learning = isinstance(game, Speedway) and game.board.learning
    if learning and board and not board.is_given and not context.launch.game:
        # Set-up would have asked about the colours, and kept the answer.
        context.data.boards.keep(match.board_key, game)
    context.begin(game, match.board_key, match.seats)
