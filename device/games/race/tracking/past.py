"""Where a race's pawns may stand when the box has not watched them: after an undo or a restart.

Hands may have stopped at any point of a move, or of taking one back. So each pawn may be on any of
the places that it has lately had, whatever the others have done.
"""

from collections.abc import Iterable, Sequence
from itertools import chain, combinations, product

from device.games.race.tracking.arrangements import NO_PAWN, Arrangement, Arrangements, Reeds
from device.games.race.tracking.courses import NOWHERE, Stand, on
from device.games.race.tracking.legs import legs_of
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


def fitting(stages: Sequence[Arrangement], reeds: Reeds) -> Arrangements:
    """The arrangements that fit the stages, of which the first is the game's."""
    # A reed that no stage closes is left for the search.
    known = Reeds(reeds.closed & NOWHERE.union(*chain.from_iterable(stages)), reeds.watched)
    shared = NOWHERE.union(*map(_shared_places, stages))
    options = [_options(list(dict.fromkeys(stands)), reeds) for stands in zip(*stages, strict=True)]
    slips = {}
    for chosen in product(*(each.items() for each in options)):
        stands, counts = zip(*chosen, strict=True)
        piled = (_shared_places(stands) - shared) & reeds.closed
        slips[stands] = sum(counts) + NO_PAWN * (len(known.unexplained(stands)) + len(piled))
    return Arrangements(slips, known)


def _options(stands: Sequence[Stand], reeds: Reeds) -> dict[Stand, int]:
    """The stands that the reeds allow, and their slips. `stands` has the pawn's home first."""
    home, *others = stands
    seen = [stand for stand in stands if stand and stand <= reeds.closed][:_MOST_SEEN_STANDS]
    # No reed tells one unseen place from another, so one stands for them all.
    unseen = [stand for stand in others if _is_unseen(stand, reeds)][:1]
    if _is_unseen(home, reeds):
        return {NOWHERE: _LIFTED} | dict.fromkeys((home, *seen, *unseen), 0)
    return {NOWHERE: 0 if others else _LIFTED} | dict.fromkeys((*seen, *unseen), 0)


def _is_unseen(stand: Stand, reeds: Reeds) -> bool:
    return reeds.watched.isdisjoint(map(str, stand))


def _shared_places(stands: Arrangement) -> Stand:
    return NOWHERE.union(*(one & other for one, other in combinations(stands, 2)))
