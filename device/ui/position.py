"""Where the pawns of a game belong, for the page and the simulator."""

from dataclasses import dataclass, replace
from typing import Any, Self

from device.players import Seat
from device.screens import PawnMove
from device.ui.outcome import Outcome
from rules import Game

Spots = tuple[tuple[str, ...], ...]
"""For each player, the spots of their pawns."""


@dataclass(frozen=True)
class Position:
    """A game as far as a scene has told it."""

    game: Game[Any]
    board_key: str
    state: Any
    seats: tuple[Seat, ...]
    wanted: Spots
    entries_told: int = 0
    turn: int | None = None
    """Whose turn is on show. Nobody's, in a game that is only on offer or has been decided."""
    outcome: Outcome | None = None
    """Given once it is on show."""
    by_hand: bool = False
    """Whether the box learns from where pawns are set, so that only a person may set them."""

    @property
    def colours(self) -> tuple[str, ...]:
        return tuple(seat.colour for seat in self.seats)

    def asking(self, move: PawnMove | None) -> Self:
        """This position, with the pawn that the screen asks for wanted just where it asks."""
        if move is None:
            return self
        end = (str(move.end),) if move.end else ()
        pairs = zip(self.seats, self.wanted, strict=True)
        wanted = tuple(end if seat.colour == move.colour else spots for seat, spots in pairs)
        return self if wanted == self.wanted else replace(self, wanted=wanted)
