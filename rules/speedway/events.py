"""What can happen only in Żużel."""

from dataclasses import dataclass

from rules.events import Event
from rules.place import Place


@dataclass(frozen=True)
class ChangedLane(Event, kind="changed-lane"):
    player: int
    place: Place


@dataclass(frozen=True)
class TokenAwarded(Event, kind="token-awarded"):
    """A lap is done, and its token is the player's: given by the box, or claimed."""

    player: int
    tokens: int


@dataclass(frozen=True)
class TokenOffered(Event, kind="token-offered"):
    """A lap is done, and its token must be claimed before the next throw."""

    player: int


@dataclass(frozen=True)
class TokenForfeited(Event, kind="token-forfeited"):
    player: int
    lap_lost: bool


@dataclass(frozen=True)
class ScoreSet(Event, kind="score-set"):
    """Follows a `put` that names the lap and the tokens."""

    player: int
    lap: int
    tokens: int


@dataclass(frozen=True)
class Crashed(Event, kind="crashed"):
    """Followed by each pawn's move to START."""

    player: int
    other: int
    place: Place


@dataclass(frozen=True)
class Accident(Event, kind="accident"):
    """Followed by the pawn's move to START."""

    player: int
    place: Place
    tokens_returned: int
