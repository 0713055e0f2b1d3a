"""The legs along which a throw sends pawns."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from rules.events import Event
from rules.place import START, Place
from rules.race import Moved, Race
from rules.track.events import Bumped

# A child may walk a pawn along a printed arrow that is no longer than two throws.
LONGEST_COUNTED_JUMP = 12


@dataclass(frozen=True)
class Leg:
    """One move of one pawn, with the fields that a counting hand may tap, in any lane."""

    move: Moved
    fields: tuple[int, ...]
    """From where it starts to where it ends."""

    @classmethod
    def of(cls, game: Race, move: Moved) -> Self:
        start, end = move.start.field, move.end.field if move.end else START
        is_short_jump = end != START and abs(end - start) <= LONGEST_COUNTED_JUMP
        steps = move.steps or (end - start if is_short_jump else 0)
        direction = 1 if steps > 0 else -1
        between = [game.ahead(start, step) for step in range(direction, steps, direction)]
        return cls(move, (start, *between, end))

    @property
    def ahead(self) -> frozenset[int]:
        """The fields to tap. Żużel's START lies between its last field and its first."""
        if not self.move.steps:
            return frozenset(self.fields[1:-1])
        wraps = max(self.fields) - min(self.fields) >= len(self.fields)
        return frozenset(self.fields[1:] + ((START,) if wraps else ()))

    def passes(self, place: Place) -> bool:
        return place.field in self.fields or place.field in self.ahead

    def fields_left(self, place: Place) -> int | None:
        """How many fields remain, if the leg is counted out and the pawn has set off along it."""
        if not self.move.steps or place.field not in self.fields[1:]:
            return None
        return len(self.fields) - 1 - self.fields.index(place.field, 1)


def legs_of(game: Race, events: Iterable[Event]) -> list[Leg]:
    return [Leg.of(game, event) for event in in_order_of_hands(events) if isinstance(event, Moved)]


def in_order_of_hands(events: Iterable[Event]) -> list[Event]:
    """The events, with a bumped pawn leaving first: a reed under both would see neither move."""
    ordered: list[Event] = []
    for event in events:
        if isinstance(event, Bumped) or (isinstance(event, Moved) and event.cause == "bump"):
            place = event.place if isinstance(event, Bumped) else event.start
            arrivals = (isinstance(e, Moved) and e.end == place for e in ordered)
            ordered.insert(list(arrivals).index(True), event)
        else:
            ordered.append(event)
    return ordered
