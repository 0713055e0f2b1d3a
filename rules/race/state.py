"""A race at one moment."""

from dataclasses import dataclass, replace
from typing import Any, Self

from rules.actions import Score
from rules.place import Place


@dataclass(frozen=True)
class Pawn:
    place: Place | None
    """None once the pawn has finished or retired."""
    laps: int = 0
    tokens: int = 0
    crossed_line: bool = False
    """Whether it has crossed the line since it last left START."""
    laps_paid_ahead: int = 0
    """Times it was sent back over the line, each a crossing that will earn nothing."""
    wait: int = 0
    in_hospital: bool = False
    held: bool = False
    """Whether it stays on a `hold` field until another pawn comes."""

    @property
    def score(self) -> Score:
        """A pawn that was sent back over the line is riding the old lap again."""
        return Score(max(self.laps - self.laps_paid_ahead, 0) + 1, self.tokens)


@dataclass(frozen=True)
class RaceState:
    turn: int | None
    pawns: tuple[Pawn, ...]
    places: tuple[int, ...] = ()
    retired: tuple[int, ...] = ()
    """In the order of leaving. They join `places` from the bottom when the race is over."""
    unclaimed: int | None = None
    """The player whose lap token is gone at the next throw."""
    extra_throws: int = 0
    """Throws still due to the player to move, after the one they are about to make."""
    throw_off: tuple[int, ...] = ()
    """While the throw-off runs, per player: their pips, 0 if yet to throw, -1 if beaten."""

    def pawn(self, player: int) -> Pawn:
        return self.pawns[player - 1]

    def with_pawn(self, player: int, pawn: Pawn | None = None, **changes: Any) -> Self:
        """This state with the player's pawn replaced, or changed in the named fields."""
        changed = replace(pawn or self.pawn(player), **changes)
        return replace(self, pawns=(*self.pawns[: player - 1], changed, *self.pawns[player:]))

    def racing(self) -> dict[int, Place]:
        """Each player still on the board, with their place."""
        numbered = enumerate(self.pawns, 1)
        return {player: pawn.place for player, pawn in numbered if pawn.place is not None}

    def others_at(self, place: Place, player: int) -> list[int]:
        return [other for other, at in self.racing().items() if at == place and other != player]

    def next_after(self, player: int) -> int:
        """The next player clockwise who is still racing."""
        return min(self.racing(), key=lambda other: (other - player - 1) % len(self.pawns))
