"""Carries the readings of a mill board over each change of its sensors."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from device.games.mill.tracking.doubt import HOPELESS, SAME_SCAN_MS, Doubts
from device.games.mill.tracking.readings import Reading, Slip, Step, plays_among, points_of
from device.games.mill.tracking.reeds import BESIDE
from rules.actions import Action, Capture, Move
from rules.mill import in_reading_order

# These two bound the work: a heap of pawns fits countless orders, and is no play at all.
_MOST_READINGS = 48
_MOST_POINTS_WRONG = 8


class Search:
    """Extends readings. `allows` says whether a hand may take an action: not the computer's."""

    def __init__(self, doubts: Doubts, allows: Callable[[Reading, Action], bool]) -> None:
        self._doubts, self._game, self._reeds = doubts, doubts.game, doubts.reeds
        self._allows = allows

    def after_a_change(self, readings: Iterable[Reading], changed: frozenset[str]) -> list[Reading]:
        """The readings, likeliest first, with the change as a slip or as part of an action."""
        carried, since_ms = [], self._reeds.since_ms
        for reading in readings:
            ended = {
                Slip(point, since_ms[point], self._doubts.of_ended_slip(reading, point))
                for point in changed - reading.wrong(self._reeds)
            }
            carried.append(replace(reading, slips=reading.slips | ended) if ended else reading)
        return self.continued(carried, changed)

    def continued(self, readings: list[Reading], by: frozenset[str]) -> list[Reading]:
        """The readings, and each run of actions after them that fits and begins on one of `by`."""
        found = list(readings)
        longer = [each for reading in readings for each in self._one_more(reading, by)]
        while longer:
            if len(longer) > _MOST_READINGS:
                longer = sorted(longer, key=self._doubts.of)[:_MOST_READINGS]
            found += longer
            longer = [each for reading in longer for each in self._one_more(reading)]
        by_actions: dict[tuple[Action, ...], Reading] = {}
        for reading in sorted(found, key=self._doubts.of):
            by_actions.setdefault(reading.actions, reading)
        return list(by_actions.values())

    def worth_keeping(self, likeliest_first: list[Reading]) -> list[Reading]:
        limit = self._doubts.of(likeliest_first[0]) + HOPELESS
        return [each for each in likeliest_first[:_MOST_READINGS] if self._doubts.of(each) <= limit]

    def _one_more(self, reading: Reading, by: frozenset[str] | None = None) -> Iterator[Reading]:
        reeds, state, wrong = self._reeds, reading.state, reading.wrong(self._reeds)
        if len(wrong) > _MOST_POINTS_WRONG or state.turn is None:
            return
        # Pawns are set down in the order in which they are played.
        too_old_ms = reading.done_ms - SAME_SCAN_MS
        fresh = frozenset(p for p in wrong & reeds.closed if reeds.since_ms[p] > too_old_ms)
        points = in_reading_order((wrong - reeds.closed) | fresh | reeds.blind)
        actions = list(plays_among(state, points))
        # A pawn that has slid only part of the way still closes the reed that it came from.
        standing = state.pawns_of(state.turn) & reeds.closed
        for end in in_reading_order(fresh & (by or frozenset())):
            actions += (Move(start, end) for start in in_reading_order(BESIDE[end] & standing))
        for action in actions:
            is_wanted = by is None or not by.isdisjoint(points_of(action))
            if is_wanted and self._may_follow(reading, action):
                yield self._with(reading, action, wrong)

    def _may_follow(self, reading: Reading, action: Action) -> bool:
        reeds = self._reeds
        if reading.ends_unseen(reeds) and reeds.blind.issuperset(points_of(action)):
            return False
        match reading.actions[-1:], action:
            case [Capture(first)], Capture(second) if {first, second} <= reeds.watched:
                # Two victims are recorded in the order in which they came off.
                if first not in reeds.closed and reeds.since_ms[second] < reeds.since_ms[first]:
                    return False
        return not self._game.fault_of(reading.state, action) and self._allows(reading, action)

    def _with(self, reading: Reading, action: Action, wrong: frozenset[str]) -> Reading:
        after, _ = self._game.apply(reading.state, action)
        times_ms = [self._reeds.since_ms[point] for point in points_of(action) if point in wrong]
        step, slips = Step(action, after, max([*times_ms[-1:], reading.done_ms])), reading.slips
        if times_ms and (doubt := self._doubts.of_action(reading, action, times_ms)):
            slips |= {Slip(action, step.at_ms, doubt)}
        return Reading(reading.start, (*reading.steps, step), slips)
