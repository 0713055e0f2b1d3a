"""Finds the runs of legal actions that would bring a mill board to what its picture shows."""

from collections.abc import Callable, Iterator
from itertools import islice

from device.games.mill.tracking.camera.pictures import ALL_POINTS, EMPTY, Pictures
from device.games.mill.tracking.readings import Reading, Slip, Step, plays_among, points_of
from rules.actions import Action, Capture, Move
from rules.mill import Mill, in_reading_order

# These bound the work: a heap of pawns fits countless orders, and is no play at all.
_MOST_POINTS_WRONG = 8
_MOST_READINGS = 400


class Search:
    """Extends readings. `allows` says whether a hand may take an action: not the computer's."""

    def __init__(
        self, game: Mill, pictures: Pictures, allows: Callable[[Reading, Action], bool]
    ) -> None:
        self._game, self._pictures, self._allows = game, pictures, allows

    def after(self, reading: Reading, *, out_of_sight: bool) -> list[Reading]:
        """The reading and each run after it. An action out of its order in time is a slip.

        With `out_of_sight`, runs may use points that are not seen, and one action only those.
        """
        unseen = ALL_POINTS - self._pictures.visible if out_of_sight else frozenset()
        if len(self._pictures.wrong(reading.state)) > _MOST_POINTS_WRONG:
            return [reading]
        runs = list(islice(self._runs(reading, unseen, may_hide=True), _MOST_READINGS))
        # Some of the runs would make a false certainty.
        return [reading, *runs] if len(runs) < _MOST_READINGS else [reading]

    def extended(self, reading: Reading, action: Action) -> Reading:
        """The reading with one more action, timed as early as the pictures allow."""
        pictures, at_ms, is_late = self._pictures, reading.done_ms, False
        end = points_of(action)[-1]
        if end in pictures.visible and isinstance(action, Capture):
            # A victim may well come off before the mill is closed.
            at_ms = max(at_ms, pictures.until_ms[end]) if pictures.on[end] == EMPTY else at_ms
        elif end in pictures.visible:
            at_ms = max(at_ms, pictures.until_ms[end])
            if isinstance(action, Move) and pictures.on.get(action.start) == EMPTY:
                at_ms = max(at_ms, pictures.until_ms[action.start])
            is_late = at_ms >= pictures.since_ms[end]
        step = Step(action, self._game.apply(reading.state, action)[0], at_ms)
        slips = reading.slips | {Slip(action, at_ms, 1)} if is_late else reading.slips
        return Reading(reading.start, (*reading.steps, step), slips)

    def _runs(
        self, reading: Reading, unseen: frozenset[str], *, may_hide: bool
    ) -> Iterator[Reading]:
        pictures, state = self._pictures, reading.state
        wrong = pictures.wrong(state)
        if not wrong or state.turn is None:
            return
        points = sorted(in_reading_order(frozenset(wrong)), key=pictures.since_ms.__getitem__)
        for action in plays_among(state, points + in_reading_order(unseen)):
            end = points_of(action)[-1]
            lands_well = isinstance(action, Capture) or pictures.on.get(end) == state.turn
            is_seen = not unseen.issuperset(points_of(action))
            if not ((lands_well or end in unseen) and (is_seen or may_hide)):
                continue
            if self._game.fault_of(state, action) or not self._allows(reading, action):
                continue
            longer = self.extended(reading, action)
            # An action that nothing saw shows only by what follows it.
            if is_seen:
                yield longer
            yield from self._runs(longer, unseen, may_hide=may_hide and is_seen)
