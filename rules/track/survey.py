"""What a lone pawn can meet on a board: an endless chain, a trap, and how long the way is."""

from collections import defaultdict
from functools import lru_cache
from math import inf
from typing import NamedTuple, NoReturn

from rules.actions import Roll, rolls_of
from rules.entry import Entry
from rules.faults import Mistake
from rules.place import START
from rules.race.traps import find_traps
from rules.track.board import TrackBoard
from rules.track.route import Hop, hops
from rules.track.settings import TrackSettings

_MOST_FIELDS_NAMED = 6


class _Spot(NamedTuple):
    field: int
    entering: bool
    """Whether the pawn is on START or in hospital."""


_Ends = dict[_Spot | None, int]
"""Where a throw can leave a pawn, with None for the finish, and in how many ways of the dice."""
_FIRST = _Spot(START, entering=True)


# The set-up menus build the same game again for each of their entries.
@lru_cache(maxsize=16)
def check_playable(board: TrackBoard, settings: TrackSettings) -> None:
    """Raise SetupError for an endless chain, or a trap."""
    survey = _Survey(board, settings)
    if settings.chain:
        # A correction can put a pawn on any field, so even one that play never reaches is tried.
        for field in range(board.length):
            survey.ends(_Spot(field, entering=False))
    if traps := find_traps(_FIRST, survey.ends):
        _refuse_trap(max(traps), board, settings)


def expected_throws(board: TrackBoard, settings: TrackSettings) -> float:
    """The mean number that a lone pawn needs, if `hold` let it go at once. It may be infinite."""
    survey, ways = _Survey(board, settings), rolls_of(settings.dice).total()
    odds: dict[_Spot, dict[_Spot | None, float]] = {}
    to_visit = [_FIRST]
    while to_visit:
        if (spot := to_visit.pop()) not in odds:
            odds[spot] = {end: count / ways for end, count in survey.ends(spot).items()}
            to_visit += filter(None, odds[spot])
    throws = dict.fromkeys(odds, 1.0)
    # Each spot in turn is folded into those that lead to it, START last. Nothing is subtracted,
    # so the figure is sound even for a board that takes millions of throws.
    for spot in sorted(odds, reverse=True):
        onward = odds.pop(spot)
        onward.pop(spot, None)
        if not (leaving := sum(onward.values())):
            return inf
        throws[spot] /= leaving
        for source, ends in odds.items():
            if chance := ends.pop(spot, 0):
                throws[source] += chance * throws[spot]
                for end, share in onward.items():
                    ends[end] = ends.get(end, 0) + chance * share / leaving
    return throws[_FIRST]


class _Survey:
    def __init__(self, board: TrackBoard, settings: TrackSettings) -> None:
        self._board, self._settings = board, settings
        self._last_hops: dict[tuple[Hop, int], Hop] = {}
        """Where a field's hop ends up, by the pips. Long chains are walked only once."""

    def ends(self, spot: _Spot) -> _Ends:
        ends: _Ends = defaultdict(int)
        for roll, ways in rolls_of(self._settings.dice).items():
            may_go = not spot.entering or self._settings.enters(roll)
            last = self._last_hop(spot.field, roll) if may_go else None
            if last is None:
                ends[spot] += ways
            elif last.end == self._board.length:
                ends[None] += ways
            else:
                ends[_Spot(last.end, last.end == START or last.cause == "hospital")] += ways
        return ends

    def _last_hop(self, start: int, roll: Roll) -> Hop | None:
        chain: dict[Hop, None] = {}
        last, pips = None, roll.pips
        for last in hops(self._board, self._settings, start, roll):
            if known := self._last_hops.get((last, pips)):
                last = known
                break
            if last in chain:
                _refuse_endless(start, pips, list(chain)[list(chain).index(last) :])
            if last.is_by_field:
                chain[last] = None
        if last:
            self._last_hops |= {(hop, pips): last for hop in chain}
        return last


def _refuse_endless(start: int, pips: int, loop: list[Hop]) -> NoReturn:
    fields = [hop.start for hop in loop]
    named = fields if len(fields) <= _MOST_FIELDS_NAMED else [*fields[:_MOST_FIELDS_NAMED], "..."]
    way = ", ".join(map(str, named))
    Entry.called("fields").refuse(
        Mistake.ENDLESS_CHAIN, spots=fields, start=start, pips=pips, way=way, field=fields[-1]
    )


def _refuse_trap(trap: _Spot, board: TrackBoard, settings: TrackSettings) -> NoReturn:
    field, entering = trap
    if settings.exact_finish and field + settings.dice > board.length:
        Entry.called("fields").refuse(Mistake.LAST_FIELD_TRAP, spots=[field], field=field)
    kind = Mistake.TRAP
    if entering and settings.entry:
        kind = Mistake.HOSPITAL_TRAP if field else Mistake.START_TRAP
    elif entering:
        kind = Mistake.FREE_HOSPITAL_TRAP if field else Mistake.FREE_START_TRAP
    after = sorted({field + roll.pips for roll in rolls_of(settings.dice)})
    Entry.called("fields").refuse(kind, spots=after, field=field)
