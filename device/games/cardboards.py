"""The cardboards that can have sensors."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from device.games.catalogue import emblem, family_of, sensor_map_key, title
from device.language import Text, Words
from device.play.board_map import BoardMap
from device.saves.boards import Board, Boards
from device.ui import Position
from rules import Game, SetupError


@dataclass(frozen=True)
class Cardboard:
    """A physical board, known by any game that is played on it."""

    game: Game[Any]
    board_key: str

    @property
    def map_key(self) -> str:
        return sensor_map_key(self.game, self.board_key)

    @property
    def spots(self) -> tuple[str, ...]:
        return self.game.spots()

    @property
    def map(self) -> BoardMap:
        return family_of(self.game).board_map

    @property
    def title(self) -> Words:
        shared = family_of(self.game).shared_board
        return Text(f"sensors.board.{shared}") if shared else title(self.game, self.board_key)

    @property
    def picture(self) -> str:
        return family_of(self.game).shared_board or emblem(self.game, self.board_key)

    def position(self, spots: Sequence[str]) -> Position:
        """The board with a pawn wanted on each of these spots, and on no other."""
        game, family = self.game, family_of(self.game)
        each, seats = family.pawns_each(game), family.seats((), game.players)
        wanted = tuple(tuple(spots[at * each : (at + 1) * each]) for at in range(game.players))
        return Position(game, self.board_key, game.start(), seats, wanted, by_hand=True)


def cardboards(boards: Boards) -> list[Cardboard]:
    found: dict[str, Cardboard] = {}
    for board in boards.all():
        cardboard = Cardboard(_with_most_players(board), board.key)
        found.setdefault(cardboard.map_key, cardboard)
    return [cardboard for cardboard in found.values() if cardboard.spots]


def _with_most_players(board: Board) -> Game[Any]:
    # A racer has one pawn, and the diode check wants three on the simulator's table.
    for players in (4, 3):
        with suppress(SetupError):
            return board.game(players)
    return board.game(2)
