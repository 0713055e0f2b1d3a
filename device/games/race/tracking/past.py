"""Where a race's pawns may stand when the box has not watched them: after an undo or a restart.

Hands may have stopped at any point of a move, or of taking one back. So each pawn may be on any of
the places that it has lately had, whatever the others have done.
"""

from collections.abc import Iterable, Sequence
from itertools import chain, combinations, product

from device.games.race.tracking.arrangements import NO_PAWN, Arrangements
from device.games.race.tracking.courses import NOWHERE, Arrangement, Stand, on
from device.games.race.tracking.legs import legs_of
from device.games.race.tracking.readings import Picture, Reading
from rules.events import Event
from rules.race import Race, RaceState

_LIFTED = 1
# This bounds the work when a fault closes every reed.
_MOST_SEEN_STANDS = 5


def arrangement_of(state: RaceState) -> Arrangement:
    return tuple(on(pawn.place) for pawn in state.pawns)


def stages_of(game: Race, state: RaceState, events: Iterable[Event]) -> list[Arrangement]:
    """The board after these events have led to this state, and before each move that they ask."""
    stages = [arrangement_of(state)]
    for leg in reversed(legs_of(game, events)):
        player, later = leg.move.player, stages[-1]
        stages.append((*later[: player - 1], on(leg.move.start), *later[player:]))
    return stages


def fitting(stages: Sequence[Arrangement], reading: Reading) -> Arrangements:
    """The arrangements that fit the stages, of which the first is the game's."""
    if isinstance(reading, Picture):
        lately = enumerate(zip(*stages, strict=True), 1)
        ways = (_options_in(reading, player, stands) for player, stands in lately)
        return Arrangements(dict.fromkeys(product(*ways), 0), reading)
    # A reed that no stage closes is left for the search.
    known = Reading(reading.closed & NOWHERE.union(*chain.from_iterable(stages)), reading.watched)
    shared = NOWHERE.union(*map(_shared_places, stages))
    options = [
        _options(list(dict.fromkeys(stands)), reading) for stands in zip(*stages, strict=True)
    ]
    slips = {}
    for chosen in product(*(each.items() for each in options)):
        stands, counts = zip(*chosen, strict=True)
        piled = (_shared_places(stands) - shared) & reading.closed
        slips[stands] = sum(counts) + NO_PAWN * (len(known.unexplained(stands)) + len(piled))
    return Arrangements(slips, known)


def _options(stands: Sequence[Stand], reading: Reading) -> dict[Stand, int]:
    """The stands that the reeds allow, and their slips. `stands` has the pawn's home first."""
    home, *others = stands
    seen = [stand for stand in stands if stand and stand <= reading.closed][:_MOST_SEEN_STANDS]
    # No reed tells one unseen place from another, so one stands for them all.
    unseen = [stand for stand in others if _is_unseen(stand, reading)][:1]
    if _is_unseen(home, reading):
        return {NOWHERE: _LIFTED} | dict.fromkeys((home, *seen, *unseen), 0)
    return {NOWHERE: 0 if others else _LIFTED} | dict.fromkeys((*seen, *unseen), 0)


def _options_in(picture: Picture, player: int, stands: Sequence[Stand]) -> list[Stand]:
    """The stands that the picture allows. `stands` has the pawn's home first."""
    if in_view := picture.in_view(player):
        return [in_view]
    home, *others = stands
    seen = [stand for stand in stands if stand and stand <= picture.seen(player)]
    unseen = [stand for stand in others if _is_unseen(stand, picture)][:1]
    if _is_unseen(home, picture):
        return list(dict.fromkeys((home, *seen, *unseen)))
    return list(dict.fromkeys((*seen, *unseen))) or [NOWHERE]


def _is_unseen(stand: Stand, reading: Reading) -> bool:
    return reading.watched.isdisjoint(map(str, stand))


def _shared_places(stands: Arrangement) -> Stand:
    return NOWHERE.union(*(one & other for one, other in combinations(stands, 2)))
