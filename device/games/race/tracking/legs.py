"""The legs along which a throw sends pawns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from rules.events import Event
from rules.place import START, Place
from rules.race import Moved, Race
from rules.track.events import Bumped, Swapped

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

    def is_counted_along(self, trail: Sequence[Place | None]) -> bool:
        """Whether a pawn that was seen so may be counting this leg out, or about to."""
        if trail[-1] == self.move.start:
            return len(trail) == 1
        fields = [place.field for place in trail if place][-2:]
        if len(fields) < 2 or not set(fields) <= set(self.fields):
            return False
        was, now = map(self.fields.index, fields)
        # Quick taps go unseen, but a leap from the very start is no counting.
        return was < now if was else now == 1

    def fields_left(self, place: Place) -> int | None:
        """How many fields remain, if the leg is counted out and the pawn has set off along it."""
        if not self.move.steps or place.field not in self.fields[1:]:
            return None
        return len(self.fields) - 1 - self.fields.index(place.field, 1)


def legs_of(game: Race, events: Iterable[Event]) -> list[Leg]:
    return [Leg.of(game, event) for event in in_order_of_hands(events) if isinstance(event, Moved)]


def in_order_of_hands(events: Iterable[Event]) -> list[Event]:
    """The events, with the pawn that makes way going first: a reed under both sees neither."""
    ordered: list[Event] = []
    for event in events:
        match event:
            case (
                Bumped(place=place)
                | Swapped(place=place)
                | Moved(start=place, cause="bump" | "swap")
            ):
                arrivals = [isinstance(e, Moved) and e.end == place for e in ordered]
                ordered.insert(max(at for at, it_is in enumerate(arrivals) if it_is), event)
            case _:
                ordered.append(event)
    return ordered
