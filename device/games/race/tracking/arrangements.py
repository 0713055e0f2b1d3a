"""The arrangements of a race's pawns that fit what the sensors have seen.

A reed can't tell whose pawn it feels, or how many. So every arrangement that fits is kept, with
the number of slips that hands must have made to bring it about. Doing what is asked is no slip.
A camera tells each pawn by its colour, which leaves a choice only for those that it can't see.
"""

from collections.abc import Container, Mapping, Sequence
from itertools import combinations, product
from math import inf

from device.games.race.tracking.courses import NOWHERE, Arrangement, Course, Stand, neighbours, on
from device.games.race.tracking.readings import Picture, Reading
from rules.place import Place
from rules.race import Race

# What each mistake counts as. The rarer it is at a table, the more slips.
WRONG_PLACE = 1
ACROSS_TWO = 1
"""A pawn is set down across two reeds."""
PARKED_AGAIN = 1
"""A pawn that has finished and left the board comes back. One that still races is likelier."""
NUDGED = 2
"""A pawn at rest is pushed half onto the next reed."""
WRONG_PLACE_UNSEEN = 2
"""The pawn in play is on a wrong place, and no reed saw it lifted."""
TAKEN_AGAIN_UNSEEN = 4
"""The same for a pawn that this throw has sent out of sight, or that has finished."""
WRONG_PAWN_UNSEEN = 5
"""The same for a pawn that nobody had reason to touch."""
NO_PAWN = 6
"""For a reed that closes under nobody: any one pawn is likelier than a faulty sensor."""

MOST_SLIPS = 3
"""An arrangement that takes more than this, beyond the likeliest, is dropped."""
_MOST_KEPT = 48
# Pawns that are tipped out over the board fit countless ways, and must not hold the box up.
_MOST_STEPS = 4000
# With more reeds closed than this beyond one for each pawn, no identity is worth following.
_MOST_SPARE_REEDS = 3


class Arrangements:
    """The arrangements that fit, as a value. `slips` count from the likeliest, which has none."""

    def __init__(self, slips: Mapping[Arrangement, int], reading: Reading) -> None:
        fewest = min(slips.values())
        ranked = sorted(slips.items(), key=lambda item: item[1])[:_MOST_KEPT]
        self.slips = {each: n - fewest for each, n in ranked if n - fewest <= MOST_SLIPS}
        self.likeliest = [each for each, n in self.slips.items() if not n]
        self.reading = reading

    def stands(self, player: int, slips: int = 0) -> set[Stand]:
        return {each[player - 1] for each, n in self.slips.items() if n <= slips}

    def place(self, player: int, slips: int = 0) -> Place | None:
        """The one place of the pawn in all arrangements of up to that many slips, if it has one."""
        stand, *others = self.stands(player, slips)
        return min(stand) if len(stand) == 1 and not others else None

    def without_slips(self) -> "Arrangements":
        return Arrangements(dict.fromkeys(self.likeliest, 0), self.reading)

    def after(self, reading: Reading, courses: Sequence[Course], game: Race) -> "Arrangements":
        """The arrangements once hands have left the board so, which may be just as it was."""
        if isinstance(reading, Picture):
            stands = (
                reading.stands(player, self.stands(player), self.reading, course, game)
                for player, course in enumerate(courses, 1)
            )
            return Arrangements(dict.fromkeys(product(*stands), 0), reading)
        most_closed = len(courses) + _MOST_SPARE_REEDS
        if len(reading.closed) > most_closed:
            homes = (course.home for course in courses)
            presumed = tuple(NOWHERE if any(map(reading.is_empty, at)) else at for at in homes)
            return Arrangements({presumed: 0}, reading)
        known = self.reading.closed
        if len(known) > most_closed:
            known -= self.reading.unexplained(self.likeliest[0])
        search = _Search(reading, reading.closed - known, courses, game)
        for before, slips in self.slips.items():
            search.go_on_from(before, slips, reading.closed - known.difference(*before))
        return Arrangements(search.found, reading)

    def given(
        self, player: int, stand: Stand, most_slips: int = 0, unless_on: Container[Stand] = ()
    ) -> "Arrangements":
        """The arrangements, with the pawn there in those within `most_slips` if that may be."""
        reading, slips = self.reading, dict[Arrangement, int]()
        for before, count in reversed(self.slips.items()):
            moved = (*before[: player - 1], stand, *before[player:])
            now = moved if count <= most_slips and before[player - 1] not in unless_on else before
            if reading.unexplained(now) <= reading.unexplained(before):
                slips[now] = count
        fits = 0 in slips.values() and not any(map(reading.is_empty, stand))
        return Arrangements(slips, reading) if fits else self


class _Search:
    """Finds what may have become of arrangements in one change. `fresh` reeds have just closed."""

    def __init__(
        self, reading: Reading, fresh: frozenset[Place], courses: Sequence[Course], game: Race
    ) -> None:
        self._reading, self._fresh, self._courses = reading, fresh, courses
        pairs = combinations(sorted(reading.closed), 2)
        self._seen_ends = [on(place) for place in sorted(fresh)] + [
            frozenset(pair)
            for pair in pairs
            if fresh.intersection(pair) and neighbours(game, *pair)
        ]
        self._moves_from: dict[tuple[int, Stand, bool], list[tuple[Stand, int]]] = {}
        self._most_slips, self._steps_left = inf, _MOST_STEPS
        self.found: dict[Arrangement, int] = {}

    def go_on_from(self, before: Arrangement, slips: int, unexplained: frozenset[Place]) -> None:
        options = []
        for number, stand in enumerate(before):
            alone = before.count(stand) == 1
            if (key := (number, stand, alone)) not in self._moves_from:
                moves = self._moves(stand, self._courses[number], alone=alone).items()
                self._moves_from[key] = sorted(moves, key=lambda move: (move[1], not move[0]))
            options.append(self._moves_from[key])
        self._place_the_rest(options, (), frozenset(), slips, unexplained)

    def _place_the_rest(
        self,
        options: Sequence[Sequence[tuple[Stand, int]]],
        placed: Arrangement,
        by_mistake: frozenset[Stand],
        slips: int,
        unexplained: frozenset[Place],
    ) -> None:
        self._steps_left -= 1
        pawns_left = len(options) - len(placed)
        fewest = slips + NO_PAWN * max(len(unexplained) - 2 * pawns_left, 0)
        if fewest > self._most_slips or (self._steps_left < 0 and self.found):
            return
        if not pawns_left:
            self.found[placed] = min(fewest, self.found.get(placed, fewest))
            self._most_slips = min(self._most_slips, fewest + MOST_SLIPS)
            return
        for end, count in options[len(placed)]:
            # NOWHERE stands for a pawn that is dropped on another, until that one leaves.
            if not (end in by_mistake or (count and end in placed)):
                mistakes = by_mistake | {end} if count else by_mistake
                left = unexplained - end
                self._place_the_rest(options, (*placed, end), mistakes, slips + count, left)

    def _moves(self, stand: Stand, course: Course, *, alone: bool) -> dict[Stand, int]:
        kept = frozenset(place for place in stand if not self._reading.is_empty(place))
        if len(kept) > 1:
            kept &= self._reading.closed
        # A pawn at rest moves only where a reed shows it, or anything at all would fit.
        at_rest = kept == stand and stand in course.rests and not course.under_way
        ends = self._seen_ends + ([] if at_rest else self._unseen_ends(course))
        if kept != stand or not (course.home or at_rest):
            ends.append(NOWHERE)
        lifted = kept != stand or not (stand or at_rest)
        moves = {end: self._slips(stand, end, course, lifted, alone) for end in ends}
        return moves | dict.fromkeys((kept, *map(on, kept)), 0)

    def _slips(self, start: Stand, end: Stand, course: Course, lifted: bool, alone: bool) -> int:
        arrived = start == course.home and not course.under_way
        # Under another pawn, one that is misplaced sets off home with no reed the wiser.
        is_buried = not (alone or course.is_kept_by(start)) and len(start) == 1
        in_play = course.strayed or is_buried or (course.in_play and not arrived)
        tapped = any(is_buried or course.allows(place) for place in end & self._fresh)
        called_for = not end or not end.isdisjoint(course.stops | course.home)
        if len(end) > 1 and not end.isdisjoint(start):
            is_sliding = in_play and tapped and alone and start != course.home
            return 0 if is_sliding else NUDGED
        if tapped and not (start or course.home or course.way or course.in_play):
            return PARKED_AGAIN + (ACROSS_TWO if len(end) > 1 else 0)
        if end in course.rests and tapped:
            return 0
        if called_for or (tapped and (lifted or in_play)):
            return ACROSS_TWO if len(end) > 1 else 0
        if lifted:
            wrong = WRONG_PLACE
        elif in_play or (tapped and course.way):
            # One that was only trusted to have arrived may have been in the air all along.
            wrong = WRONG_PLACE_UNSEEN
        else:
            wrong = TAKEN_AGAIN_UNSEEN if course.way or not course.home else WRONG_PAWN_UNSEEN
        return wrong + (ACROSS_TWO if len(end) > 1 else 0)

    def _unseen_ends(self, course: Course) -> list[Stand]:
        places = sorted(self._reading.closed | course.stops | course.home)
        return [on(place) for place in places if not self._reading.is_empty(place)]
