"""The cardboards that can have sensors, and what their places are called."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from device.box.context import sensor_map_key
from device.games.titles import emblem, title
from device.language import Text, Words
from device.players import COLOURS, MILL_COLOURS, seated
from device.saves.boards import Board, Boards
from device.screens.sensor_values import Shape
from device.ui.scene import Position
from rules import Game, SetupError
from rules.mill.game import Mill
from rules.speedway.game import Speedway


@dataclass(frozen=True)
class Cardboard:
    map_key: str
    board_key: str
    game: Game[Any]
    """Any game that is played on it."""

    @property
    def spots(self) -> tuple[str, ...]:
        return self.game.spots()

    @property
    def shape(self) -> Shape:
        if isinstance(self.game, Mill):
            return Shape.MILL
        return Shape.LANES if isinstance(self.game, Speedway) else Shape.TRACK

    @property
    def title(self) -> Words:
        is_mill = self.shape is Shape.MILL
        return Text("sensors.board.mills") if is_mill else title(self.game, self.board_key)

    @property
    def picture(self) -> str:
        return "mill" if self.shape is Shape.MILL else emblem(self.game, self.board_key)

    def position(self, spots: Sequence[str]) -> Position:
        """The board with a pawn wanted on each of these spots, and on no other."""
        game = self.game
        colours: tuple[str, ...]
        if self.shape is Shape.MILL:
            colours, wanted = MILL_COLOURS, [tuple(spots), ()]
        else:
            colours = COLOURS[: game.players]
            wanted = [tuple(spots[at : at + 1]) for at in range(game.players)]
        seats = seated(colours)
        return Position(game, self.board_key, game.start(), seats, tuple(wanted), by_hand=True)


def cardboards(boards: Boards) -> list[Cardboard]:
    found: dict[str, Cardboard] = {}
    for board in boards.all():
        game = _with_most_players(board)
        key = sensor_map_key(game, board.key)
        found.setdefault(key, Cardboard(key, board.key, game))
    return list(found.values())


def spot_name(spot: str) -> str:
    """The same in every language: `12/2`, `START 2`, `12` or `d6`."""
    return f"START {spot[2:]}" if spot.startswith("0/") else spot


def _with_most_players(board: Board) -> Game[Any]:
    """A racer has one pawn, and the diode check wants three on the simulator's table."""
    for players in (4, 3):
        with suppress(SetupError):
            return board.game(players)
    return board.game(2)
