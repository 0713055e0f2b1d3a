"""Where a race pawn may go, and where it may stay, with nobody having made a mistake."""

from dataclasses import dataclass

from device.games.race.tracking.legs import Leg
from rules.actions import ChangeLane
from rules.place import START, Place
from rules.race import Moved, Race, RaceState
from rules.speedway import LANES, Speedway

Stand = frozenset[Place]
"""Where a pawn is: one place, or two if it is across two reeds."""
NOWHERE: Stand = frozenset()
"""In a hand or off the board."""
Arrangement = tuple[Stand, ...]
"""In the players' order."""


def on(place: Place | None) -> Stand:
    return NOWHERE if place is None else frozenset({place})


def neighbours(game: Race, one: Place, other: Place) -> bool:
    if one.lane != other.lane:
        return one.field == other.field and abs(one.lane - other.lane) == 1
    return game.ahead(one.field, 1) == other.field or game.ahead(other.field, 1) == one.field


@dataclass(frozen=True)
class Course:
    """Where one pawn may go with no slip."""

    home: Stand
    rests: frozenset[Stand]
    """Its home, and wherever else it may stay."""
    stops: frozenset[Place] = frozenset()
    """Where its open legs end."""
    way: frozenset[int] = frozenset()
    """The fields of those legs."""
    taps: frozenset[int] = frozenset()
    """The fields that a hand may have tapped since the throw."""
    under_way: bool = False
    in_play: bool = False
    """The last throw was its own or has it counted along, or its leg is the next."""
    strayed: bool = False
    """It has been misplaced, and may be set down anywhere on its way back."""

    def allows(self, place: Place) -> bool:
        return self.strayed or place.field in self.taps or on(place) in self.rests

    def is_kept_by(self, stand: Stand) -> bool:
        """Whether a pawn that stands so needs no correction."""
        on_its_way = len(stand) == 1 and min(stand).field in self.way
        return not stand or on_its_way or stand in self.rests


def parking(game: Race) -> set[Stand]:
    """Where a pawn that has left the race may stay."""
    if isinstance(game, Speedway):
        return {on(Place(START, lane)) for lane in LANES}
    return {on(Place.parse(game.spots()[-1]))}


def other_lanes(game: Race, state: RaceState) -> list[Place]:
    """Where the pawn about to throw may be set first."""
    if not isinstance(game, Speedway) or state.turn is None:
        return []
    here = state.racing()[state.turn]
    lanes = game.open_lanes(state, state.turn)
    return [Place(here.field, lane) for lane in lanes if lane != here.lane]


def within_a_throw(game: Race, state: RaceState) -> frozenset[Stand]:
    """Wherever the coming throw might take its pawn."""
    changed = (game.apply(state, ChangeLane(at.lane))[0] for at in other_lanes(game, state))
    throws = (game.apply(each, roll)[1] for each in (state, *changed) for roll in game.rolls)
    moves = {event for events in throws for event in events if isinstance(event, Moved)}
    legs = [Leg.of(game, move) for move in moves if move.player == state.turn]
    fields = {field for leg in legs for field in leg.fields[1:]}
    places = (place for place in map(Place.parse, game.spots()) if place.field in fields)
    return frozenset({NOWHERE, *map(on, places)}) if legs else frozenset()
