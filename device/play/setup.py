"""A game being set up, one answer at a time."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from device.play.seats import ask_who_sits
from device.players import Seats
from device.saves.boards import Board, Boards
from device.sensing.sensing import Sensing
from device.ui.position import Position, Spots
from device.ui.scene import Stage
from device.ui.settings import Settings
from rules import Game


@dataclass(frozen=True)
class Draft:
    """The answers so far. The board is looked up each time, as an answer may have changed it."""

    board_key: str
    seats: Seats
    rules: Mapping[str, Any]
    """Settings chosen on top of the board file's."""
    boards: Boards
    spots_of: Callable[[Any], Spots]

    def board(self) -> Board:
        board = self.boards.get(self.board_key)
        assert board is not None
        return board

    def game(self) -> Game[Any]:
        return self.board().game(len(self.seats), self.rules)

    def setting(self, name: str) -> Any:
        return self.game().to_data()["settings"][name]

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
    levels: tuple[int, ...]
    """Those at which the computer can play this game."""
    simulated: bool
    watch_board: Callable[[], Sensing]
    """Reads the sensors as lying under this board."""
    begin: Callable[[Draft], None]

    def ask_name(self, seats: Seats, index: int, then: Callable[[Seats], object]) -> None:
        """Ask who sits there, if there are names to pick from and the seat is a person's."""
        preferences = self.settings.preferences
        if preferences.names and not seats[index].level:
            ask_who_sits(self.stage, preferences, seats, index, (), then)
        else:
            then(seats)
