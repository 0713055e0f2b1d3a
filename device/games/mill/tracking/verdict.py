"""What to do about a mill board: record what all its likely readings share, or wait, or ask."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from device.games.mill.tracking.doubt import HASTE, PATIENCE_MS, SLIP, Doubts
from device.games.mill.tracking.fixes import Fix, allowing_for_leaning, corrections, rebuilding
from device.games.mill.tracking.readings import (
    Amendment,
    OpenRecord,
    Reading,
    is_second_thought,
    points_of,
)
from rules.actions import Capture, Move

# A question can name so many of the last actions, to tell readings with one picture apart.
TELLING_ACTIONS = 4
# The likeliest come first, so a long list costs presses only when they are all wrong.
MOST_CHOICES = 16


@dataclass(frozen=True)
class Verdict:
    """What to do about the board: record, wait, ask or correct. Empty while it is in order."""

    certain: Amendment | None = None
    """One action, in place of at most one."""
    unsure: bool = False
    """Readings differ, and a pawn that comes back may yet decide between them."""
    choices: tuple[Amendment, ...] = ()
    """Readings that fit, among which only the players can choose."""
    fixes: tuple[Fix, ...] = ()
    thinking: bool = False
    """The only fix is for a pawn that the player to move has picked up."""
    covered: frozenset[str] = frozenset()
    """Points on which play waits, and which have long been hidden from the camera."""


class Ranking:
    """The readings at one moment, the least doubtful first."""

    def __init__(
        self, readings: Sequence[Reading], doubts: Doubts, record: OpenRecord, now_ms: int
    ) -> None:
        self._readings, self._record, self._now_ms = readings, record, now_ms
        self._doubts, self._reeds = doubts, doubts.reeds
        # An action that no sensor can see shows only by what follows it.
        ranked = [
            (doubts.of(reading, now_ms), reading)
            for reading in readings
            if record.is_just(reading) or not reading.ends_unseen(self._reeds)
        ]
        ranked.sort(key=lambda pair: (pair[0], not record.is_borne_out_by(pair[1])))
        distinct: dict[object, tuple[int, Reading]] = {}
        for doubt, reading in ranked:
            ending = (replace(reading.state, trail=""), reading.actions[-TELLING_ACTIONS:])
            distinct.setdefault(ending, (doubt, reading))
        self._ranked = list(distinct.values())
        self._least, self.best = self._ranked[0]
        self.likely = [each for doubt, each in self._ranked if self._is_likely(each, doubt)]

    def verdict(self, restless: frozenset[str]) -> Verdict | None:
        """What to do, or None while the points that have yet to come to rest may change that."""
        if certain := self._certain():
            return Verdict(certain) if restless.isdisjoint(points_of(certain.actions[0])) else None
        if restless:
            return None
        if all(map(self._record.is_just, self.likely)):
            wrong, fixes = self.best.wrong(self._reeds), self._fixes()
            thinking = len(wrong) == 1 and self._doubts.is_in_play(self.best, *wrong)
            if thinking or not fixes or not self._has_rival():
                return Verdict(fixes=fixes, thinking=thinking)
        stirred = (point for reading in self.likely for point in reading.wrong(self._reeds))
        if any(self._now_ms - self._reeds.since_ms[point] < PATIENCE_MS for point in stirred):
            return Verdict(unsure=True)
        return Verdict(choices=self._choices())

    def _is_likely(self, reading: Reading, doubt: int) -> bool:
        """Whether the best reading fails to beat this one clearly.

        A rival with more points wrong will show itself when they come right. One that fits as well
        never will, so the best must lead it by more than the slips that only the best needs.
        """
        best, margin = self.best, HASTE
        if len(reading.wrong(self._reeds)) <= len(best.wrong(self._reeds)):
            shared = sum(slip.doubt for slip in best.slips & reading.slips)
            margin = max(margin, min(self._least - shared, SLIP))
        return doubt <= self._least + margin

    def _certain(self) -> Amendment | None:
        """The next action, if every likely reading has it and the sensors saw the whole of it."""
        reeds, recorded = self._reeds, self._record.actions
        whole = self._record.amendment(self.best)
        if self._record.last_is_unmade or not whole.actions or whole.takes_back > 1:
            return None
        at = len(recorded) - whole.takes_back
        step = self.best.steps[at]
        action, points = step.action, points_of(step.action)
        if whole.takes_back and not is_second_thought(action, recorded[-1]):
            return None
        if whole.takes_back and isinstance(action, Capture):
            # Unless the first victim was back before this one left, a pawn was moved there.
            (first,) = points_of(recorded[-1])
            if first not in reeds.closed or reeds.since_ms[first] > step.at_ms:
                return None
        never_left = isinstance(action, Move) and action.start in reeds.closed
        if not reeds.watched.issuperset(points) or (
            never_left and reeds.since_ms[points[0]] < step.at_ms
        ):
            return None
        for reading in self.likely:
            if reading.shared_with(self.best) <= at:
                return None
            # A pawn that is off since before may be the one set down. Two may begin a sweep.
            missing, at_ms = reading.wrong(reeds) - reeds.closed, reading.steps[at].at_ms
            if len(missing) > 1 or any(reeds.since_ms[point] <= at_ms for point in missing):
                return None
        return Amendment(whole.takes_back, (action,), step.after)

    def _has_rival(self) -> bool:
        """Whether a reading with one more slip would make an instruction false."""
        wrong, limit = self.best.wrong(self._reeds), self._doubts.of(self.best) + SLIP
        return any(
            theirs < wrong or (len(theirs) == 1 and theirs != wrong)
            for reading in self._within(2 * SLIP)
            if self._doubts.of(reading) <= limit
            for theirs in [reading.wrong(self._reeds)]
        )

    def _choices(self) -> tuple[Amendment, ...]:
        """The answers to offer the players. The record as it stands is always among them."""
        offered = self._within(3 * SLIP)
        runs = {reading.actions for reading in offered}
        unseen = (reading for reading in self._readings if reading.ends_unseen(self._reeds))
        offered += (reading for reading in unseen if reading.actions[:-1] in runs)
        offered = [*offered[: MOST_CHOICES - 1], *filter(self._record.is_just, self._readings)]
        return tuple(dict.fromkeys(map(self._record.amendment, offered)))

    def _within(self, margin: int) -> list[Reading]:
        return [reading for doubt, reading in self._ranked if doubt <= self._least + margin]

    def _fixes(self) -> tuple[Fix, ...]:
        reeds, goal = self._reeds, self.best
        wrong = goal.wrong(reeds)
        if not self._record.last_is_unmade:
            leaning = frozenset(point for point in wrong if self._doubts.may_lean(goal, point))
            fixes = corrections(self._doubts.game, goal, wrong)
            return allowing_for_leaning(fixes, reeds, leaning)
        action = self._record.actions[-1]
        *origin, end = points_of(action)
        if wrong <= {*origin, end}:
            return ()
        # Once the computer's pawn has been set down somewhere, it is shown where it should go.
        if wrong & reeds.closed and wrong.issuperset(origin) and not isinstance(action, Capture):
            goal = self._record.reading
        wrong = goal.wrong(reeds)
        fixes = rebuilding(goal.state, wrong & goal.pawns, wrong - goal.pawns)
        return allowing_for_leaning(fixes, reeds)
