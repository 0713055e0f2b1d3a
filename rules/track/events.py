"""What can happen only on a single track."""

from dataclasses import dataclass

from rules.events import Event
from rules.place import Place


@dataclass(frozen=True)
class Waits(Event, kind="waits"):
    """The pawn has stopped on a field that costs turns."""

    player: int
    field: int
    turns: int


@dataclass(frozen=True)
class MissedTurn(Event, kind="missed-turn"):
    player: int
    field: int
    left: int
    """Turns still to miss after this one."""


@dataclass(frozen=True)
class StillHeld(Event, kind="still-held"):
    """The throw was not one that leaves START or the hospital."""

    player: int
    in_hospital: bool


@dataclass(frozen=True)
class Overshot(Event, kind="overshot"):
    player: int
    needed: int


@dataclass(frozen=True)
class Bumped(Event, kind="bumped"):
    """Followed by the other pawn's move to START."""

    player: int
    other: int
    place: Place


@dataclass(frozen=True)
class Swapped(Event, kind="swapped"):
    """Followed by the other pawn's move to where the throw began."""

    player: int
    other: int
    place: Place


@dataclass(frozen=True)
class TurnedBack(Event, kind="turned-back"):
    """Followed by the player's own move to where the throw began."""

    player: int
    other: int
    place: Place


@dataclass(frozen=True)
class Visited(Event, kind="visited"):
    """The pawn has stopped on a field that has only a story."""

    player: int
    field: int


@dataclass(frozen=True)
class Held(Event, kind="held"):
    player: int
    field: int


@dataclass(frozen=True)
class Freed(Event, kind="freed"):
    player: int
    field: int


@dataclass(frozen=True)
class PassedOver(Event, kind="passed-over"):
    """The turn has gone past a held player."""

    player: int
    field: int


@dataclass(frozen=True)
class AllHeld(Event, kind="all-held"):
    """Nobody can move, so the race is over."""


@dataclass(frozen=True)
class ThrowOffTied(Event, kind="throw-off-tied"):
    players: tuple[int, ...]


@dataclass(frozen=True)
class ThrowOffWon(Event, kind="throw-off-won"):
    player: int
    pips: int
