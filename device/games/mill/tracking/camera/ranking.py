"""The readings of one picture of a mill board, and which of them are likely."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from device.games.mill.tracking.camera.fixes import is_in_hand, mistakes
from device.games.mill.tracking.camera.pictures import EMPTY, Pictures
from device.games.mill.tracking.camera.search import Search
from device.games.mill.tracking.readings import (
    Amendment,
    OpenRecord,
    Reading,
    is_second_thought,
    points_of,
)
from device.games.mill.tracking.verdict import MOST_CHOICES
from rules.actions import Action, Capture
from rules.mill import Mill


@dataclass(frozen=True)
class Fit:
    """How well a reading fits the pictures."""

    reading: Reading
    change: Amendment
    wrong: dict[str, int]
    """What stands on each point in view that it fails to explain."""
    slips: int
    unseen: frozenset[str]
    """The points out of sight on which its change to the record rests."""

    @property
    def mistakes(self) -> int:
        return mistakes(self.reading.state, self.wrong)


class Ranking:
    """The likely readings leave the fewest pawns wrong, and then need the fewest slips."""

    def __init__(self, search: Search, pictures: Pictures, record: OpenRecord) -> None:
        self._search, self._pictures, self._record = search, pictures, record
        self._made = record.reading.first(len(record.actions) - record.last_is_unmade)
        onward = search.after(record.reading, out_of_sight=True)
        distinct: dict[object, Fit] = {}
        for fit in (*map(self._fit, onward), *self._second_thoughts()):
            distinct.setdefault(_by_turns(fit.reading.actions), fit)
        fits = sorted(distinct.values(), key=_rank)
        self.best = fits[0]
        self.likely = [fit for fit in fits if self._is_likely(fit)]

    def certain(self, game: Mill) -> Amendment | None:
        """The next action, if every likely reading has it and the camera saw the whole of it."""
        best, recorded = self.best, self._record.actions
        takes_back = best.change.takes_back
        if not best.change.actions or takes_back > 1:
            return None
        at = len(recorded) - takes_back
        step = best.reading.steps[at]
        if takes_back and (best.unseen or not is_second_thought(step.action, recorded[-1])):
            return None
        if not self._pictures.visible.issuperset(points_of(step.action)):
            return None
        for fit in self.likely:
            if fit.reading.shared_with(best.reading) <= at:
                return None
            # Any other wrong pawn may be the one that was played, or a part of the same mistake.
            if fit.wrong and not is_in_hand(game, fit.reading.state, fit.wrong):
                return None
            # What looks like play out of order may be right play after more than was seen.
            if self._pictures.hidden and fit.reading.slips:
                return None
        return Amendment(takes_back, (step.action,), step.after)

    def choices(self) -> tuple[Amendment, ...]:
        """The answers to offer the players. The record as it stands is always among them."""
        changes = (fit.change for fit in self.likely[: MOST_CHOICES - 1])
        as_it_stands = Amendment(0, (), self._made.state)
        return (*(each for each in changes if each.takes_back or each.actions), as_it_stands)

    def _is_likely(self, fit: Fit) -> bool:
        best = self.best
        longer_by = len(fit.change.actions) - len(best.change.actions)
        if best.wrong:
            return _rank(fit) == _rank(best)
        if fit.wrong:
            return False
        if best.change.actions and not fit.change.actions:
            # A victim that left after the mill was seen was chosen. Another may have been held.
            return self._record.reading.done_ms == fit.reading.done_ms
        # Whole rounds could be played out of sight before any move, but nobody plays so.
        return longer_by < 0 or (fit.slips == best.slips and not (fit.unseen and longer_by > 1))

    def _second_thoughts(self) -> Iterator[Fit]:
        """The readings that fit the picture exactly by changing the end of the record."""
        record = self._record
        if not self._pictures.wrong(self._made.state):
            return
        for kept in reversed(range(len(record.actions))):
            for reading in self._search.after(record.reading.first(kept), out_of_sight=False):
                if reading.slips or reading.shared_with(record.reading) > kept:
                    continue
                fit = self._fit(reading)
                # Pawns alone never take back an action that was plainly made.
                is_allowed = fit.slips <= 1 if fit.change.actions else not fit.slips
                if is_allowed and not fit.wrong:
                    yield fit

    def _fit(self, reading: Reading) -> Fit:
        pictures, recorded = self._pictures, self._record.actions
        change = self._record.amendment(reading)
        taken_back = range(len(recorded) - change.takes_back, len(recorded))
        dropped = [at for at in taken_back if recorded[at] not in change.actions]
        slips = reading.past_doubt + sum(not self._is_in_doubt(at, change) for at in dropped)
        touched = (*change.actions, *(recorded[at] for at in dropped))
        unseen = frozenset(p for action in touched for p in points_of(action)) - pictures.visible
        return Fit(reading, change, pictures.wrong(reading.state), slips, unseen)

    def _is_in_doubt(self, at: int, change: Amendment) -> bool:
        """Whether a recorded action may never have been meant, though nobody made a slip."""
        pictures, recorded = self._pictures, self._record.actions
        if self._record.last_is_unmade and at == len(recorded) - 1:
            return True
        point = points_of(recorded[at])[-1]
        if point not in pictures.put_back:
            return False
        if not isinstance(recorded[at], Capture):
            return Capture(point) in recorded[max(at - 2, 0) : at]
        # A victim that is spared is back before another leaves.
        others = (each.point for each in change.actions if isinstance(each, Capture))
        is_first = all(pictures.since_ms[point] <= pictures.since_ms[other] for other in others)
        return pictures.on[point] != EMPTY and is_first


def _rank(fit: Fit) -> tuple[int, int, bool, int]:
    change = fit.change
    only_takes_back = bool(change.takes_back and not change.actions)
    return fit.mistakes, 0 if fit.wrong else fit.slips, only_takes_back, len(change.actions)


def _by_turns(actions: tuple[Action, ...]) -> tuple[object, ...]:
    """The actions, but for the order of one turn's two victims, which makes no difference."""
    groups = groupby(actions, key=lambda action: isinstance(action, Capture))
    return tuple((frozenset if are_captures else tuple)(group) for are_captures, group in groups)
