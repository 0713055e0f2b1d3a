"""What the sensors say of a race's places: reeds that something is there, a camera also whose."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Self

from device.games.race.tracking.courses import NOWHERE, Arrangement, Course, Stand, neighbours, on
from device.sensing.sensing import Sight
from rules.place import Place
from rules.race import Race


@dataclass(frozen=True)
class Reading:
    """Where something stands. It is all that reeds can say."""

    closed: frozenset[Place] = frozenset()
    watched: frozenset[str] = frozenset()

    def is_empty(self, place: Place) -> bool:
        return place not in self.closed and str(place) in self.watched

    def unexplained(self, arrangement: Arrangement) -> frozenset[Place]:
        return self.closed.difference(*arrangement)


@dataclass(frozen=True)
class Picture(Reading):
    """A camera's reading. A place that is hidden is neither closed nor empty."""

    colours: tuple[str, ...] = ()
    """The players', in their order."""
    last_seen: Mapping[str, frozenset[Place]] = field(default_factory=dict)
    """Each colour's places, with the hidden ones as they last were."""
    hidden: frozenset[Place] = frozenset()

    @classmethod
    def of(cls, sight: Sight, colours: tuple[str, ...]) -> Self:
        last_seen: dict[str, frozenset[Place]] = {}
        for spot, pawns in (sight.colours or {}).items():
            for colour in pawns:
                last_seen[colour] = last_seen.get(colour, NOWHERE) | on(Place.parse(spot))
        closed, hidden = places_of(sight.seen - sight.hidden), places_of(sight.hidden)
        return cls(closed, sight.watched, colours, last_seen, hidden)

    def is_empty(self, place: Place) -> bool:
        return place not in self.hidden and super().is_empty(place)

    def unexplained(self, arrangement: Arrangement) -> frozenset[Place]:
        return frozenset(self.spare_pawns(arrangement))

    def spare_pawns(self, arrangement: Arrangement) -> dict[Place, str]:
        """The pawns that are nobody's: of a colour that does not play, or a second of its kind."""
        # A player's pawn that has been seen elsewhere is no longer on its hidden place.
        own = {c: stand | self.hidden for c, stand in zip(self.colours, arrangement, strict=True)}
        return {
            place: colour
            for colour, places in self.last_seen.items()
            for place in places - own.get(colour, NOWHERE)
        }

    def seen(self, player: int) -> frozenset[Place]:
        """Where the player's colour was last seen."""
        return self.last_seen.get(self.colours[player - 1], NOWHERE)

    def in_view(self, player: int) -> frozenset[Place]:
        return self.seen(player) - self.hidden

    def stands(
        self, player: int, were: Iterable[Stand], before: Reading, course: Course, game: Race
    ) -> list[Stand]:
        """Where a pawn may be now, that may have been on any of those stands `before`."""
        if places := self.in_view(player):
            pairs = (pair for pair in combinations(sorted(places), 2) if neighbours(game, *pair))
            stands = [*map(frozenset, pairs)] or [*map(on, sorted(places))]
            return [max(stands, key=lambda stand: _suits(stand, course))]
        ends = (self._out_of_view(player, stand, before, course) for stand in were)
        return list(dict.fromkeys(stand for stands in ends for stand in stands))

    def _out_of_view(
        self, player: int, stand: Stand, before: Reading, course: Course
    ) -> Sequence[Stand]:
        # Nothing is supposed to have happened under a cover: the box waits for it to go.
        if covered := stand & self.hidden:
            return [covered]
        called_for = sorted(course.stops | course.home)
        unwatched = [on(place) for place in called_for if str(place) not in self.watched]
        if not course.home:
            unwatched.append(NOWHERE)
        at_rest = stand in course.rests and not course.under_way
        was_seen = isinstance(before, Picture) and bool(stand & before.seen(player))
        if kept := frozenset(place for place in stand if str(place) not in self.watched):
            return [kept] if at_rest else [kept, *unwatched]
        if stand and stand <= self.closed:
            # It may be behind the pawn that is seen there, and surely is if that has just come.
            if at_rest:
                return [stand, NOWHERE] if was_seen and not self._joined(stand, before) else [stand]
            if not was_seen:
                return [stand, *unwatched]
        return [NOWHERE, *unwatched, *(on(place) for place in called_for if place in self.closed)]

    def _joined(self, stand: Stand, before: Reading) -> bool:
        """Whether a pawn has come to the stand since."""
        earlier = before.last_seen if isinstance(before, Picture) else {}
        return any(stand & at - earlier.get(c, NOWHERE) for c, at in self.last_seen.items())


def places_of(spots: Iterable[str]) -> frozenset[Place]:
    return frozenset(map(Place.parse, spots))


def _suits(stand: Stand, course: Course) -> tuple[bool, bool, bool]:
    """A sort key. Of two pawns of one colour, the player's is the one that does as it should."""
    return stand == course.home, stand in course.rests, course.is_kept_by(stand)
