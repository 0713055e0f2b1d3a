"""What can happen in any race."""

from dataclasses import dataclass

from rules.events import Event
from rules.place import Place


@dataclass(frozen=True)
class Threw(Event, kind="threw"):
    player: int
    pips: int
    """Of all the dice together."""


@dataclass(frozen=True)
class Moved(Event, kind="moved"):
    """Every change of place that play causes is one of these, in the order a hand makes them."""

    player: int
    start: Place
    end: Place | None
    """None when the move crosses the finish."""
    steps: int
    """Fields counted along the track, negative for backwards; 0 for a pawn picked up and sent."""
    cause: str
    """`throw`, `opening` or `bounce`; the colour or effect of `start`; `crash`, or a `meeting`."""


@dataclass(frozen=True)
class ExtraThrow(Event, kind="extra-throw"):
    player: int
    cause: str
    """`blue`, `again` or `six`."""


@dataclass(frozen=True)
class Finished(Event, kind="finished"):
    player: int
    rank: int


@dataclass(frozen=True)
class Retired(Event, kind="retired"):
    player: int


@dataclass(frozen=True)
class PawnPut(Event, kind="put"):
    player: int
    place: Place


@dataclass(frozen=True)
class RaceOver(Event, kind="race-over"):
    places: tuple[int, ...]
