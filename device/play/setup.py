"""A game being set up, one answer at a time, and what was answered last time."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any, NamedTuple, Self

from device.play.seats import Seating
from device.players import COLOURS, Seat, Seats
from device.saves.boards import Board, Boards
from device.saves.preferences import Preferences, as_list
from device.sensing.sensing import Sensing
from device.settings import Settings
from device.ui import Position, Spots, Stage
from rules import Game
from rules.computer.advice import LEVELS


@dataclass(frozen=True)
class Draft:
    """The answers so far. The board is looked up each time, as an answer may have changed it."""

    board_key: str
    seats: Seats
    rules: Mapping[str, Any]
    """Settings chosen on top of the board file's."""
    boards: Boards
    spots_of: Callable[[Any], Spots]
    is_first: bool = False
    """Whether this board has never been set up before."""

    def board(self) -> Board:
        board = self.boards.get(self.board_key)
        assert board is not None
        return board

    def game(self) -> Game[Any]:
        return self.board().game(len(self.seats), self.rules)

    def setting(self, name: str) -> Any:
        return self.game().all_settings()[name]

    def with_rules(self, **rules: Any) -> Self:
        return replace(self, rules={**self.rules, **rules})

    def position(self) -> Position:
        game = self.game()
        state = game.start()
        return Position(game, self.board_key, state, self.seats, self.spots_of(state))


class Setup(NamedTuple):
    """What a family's set-up questions work with."""

    stage: Stage
    settings: Settings
    seating: Seating
    simulated: bool
    watch_board: Callable[[], Sensing]
    """Reads the sensors as lying under this board."""
    begin: Callable[[Draft], None]
    invite_to_edit: Callable[[str], None]
    """Shows a phone the way to the editor of the board with that key."""


class Answers(NamedTuple):
    seats: Seats
    rules: dict[str, Any]
    """Only the settings that were changed, so that a board file's other settings still show."""


def last_answers(preferences: Preferences, board_key: str) -> Answers:
    stored = preferences.get(f"answers.{board_key}")
    match stored:
        case {"colours": list(colours), "rules": dict(rules)}:
            names, levels = as_list(stored.get("names")), as_list(stored.get("levels"))
            seen = stored.get("renames_seen")
            then = tuple(
                Seat(
                    colour,
                    name if isinstance(name, str) else "",
                    level if level in LEVELS else 0,
                    seen if isinstance(seen, int) else 0,
                )
                for colour, name, level in zip_longest(colours, names, levels)
                if colour in COLOURS
            )
            seats = (
                seat if seat.name in preferences.names else preferences.with_name(seat, "")
                for seat in preferences.seats_to_play(then)
            )
            return Answers(tuple(seats), rules)
    return Answers((), {})


def remember(preferences: Preferences, board_key: str, answers: Answers) -> None:
    seats = preferences.seats_to_play(answers.seats)
    stored = {
        "colours": [seat.colour for seat in seats],
        "names": [seat.name for seat in seats],
        "renames_seen": len(preferences.renames),
        "levels": [seat.level for seat in seats],
        "rules": answers.rules,
    }
    preferences.choose(f"answers.{board_key}", stored)
