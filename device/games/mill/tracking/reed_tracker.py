"""Follows a mill board by its reeds: keeps the readings that fit, or waits for it to be right."""

from collections.abc import Callable, Sequence
from math import inf

from device.games.mill.tracking.doubt import PATIENCE_MS, THINKING_MS, Doubts
from device.games.mill.tracking.fixes import allowing_for_leaning, of_doubtful_colour, rebuilding
from device.games.mill.tracking.readings import (
    Amendment,
    OpenRecord,
    Reading,
    Step,
    occupied,
    points_of,
)
from device.games.mill.tracking.reeds import Changes, Reeds
from device.games.mill.tracking.search import Search
from device.games.mill.tracking.tracker import SWEPT_PAWNS, Tracker
from device.games.mill.tracking.verdict import Ranking, Verdict
from device.sensing.sensing import Sensing
from rules.actions import Action
from rules.mill import Mill, MillState

# A sensor that flickers at 1 Hz or faster never stands this long, so it can't make a move.
REST_MS = 1000
# So many recorded actions stay open to a question.
_OPEN_ACTIONS = 5


class ReedTracker(Tracker):
    """Goes by the order and timing of changes. The board may still show the `undone` states."""

    def __init__(
        self,
        game: Mill,
        state: MillState,
        sensing: Sensing,
        is_person: Callable[[int], bool],
        undone: Sequence[MillState] = (),
    ) -> None:
        super().__init__(game, sensing, is_person)
        self._rest_ms = max(REST_MS, sensing.settle_ms)
        self._changes = Changes(sensing.raw_spots)
        self._undone = undone
        self._unmade: Reading | None = None
        """The computer's last action, from the state before it, until a hand has made it."""
        self._watch(sensing.sight.watched)
        self.guide(state)

    @property
    def wrong(self) -> frozenset[str]:
        sight = self._sensing.sight
        return (self._recorded.pawns & sight.watched) ^ sight.seen

    @property
    def in_order(self) -> bool:
        verdict = self.verdict
        has_message = verdict.fixes or verdict.unsure or verdict.choices
        return self._shows(self._recorded.state) and not has_message

    @property
    def awaiting(self) -> bool:
        return self.guiding or self._unmade is not None

    def guide(
        self,
        state: MillState,
        miscoloured: frozenset[str] = frozenset(),
        *,
        owed: frozenset[str] | None = None,
    ) -> None:
        """`miscoloured` points must be emptied first."""
        if self._unmade and self._unmade.state != state:
            self._unmade = None
        self._recorded = Reading(state)
        self._readings = [self._recorded]
        self._miscoloured, self._owed = miscoloured, owed
        self.guiding = True
        self._guide()

    def expect(self, before: MillState, action: Action, after: MillState) -> None:
        self._unmade = Reading(before, (Step(action, after),))
        if self._reeds.watched and self._recorded.state == before and not self.guiding:
            self._extend_the_record(0, Step(action, after))
            if not self._will_see(action):
                # No sensor will tell, so the players' word is taken for it.
                self._unmade, unmade = None, self._recorded.actions[:-1]
                readings = self._search.continued(self._readings, self._reeds.blind)
                self._readings = [each for each in readings if each.actions != unmade]
            if any(map(self._record.is_just, self._readings)):
                return
        self.guide(after, owed=frozenset(points_of(action)))

    def took(self, certain: Amendment, now_ms: int) -> None:
        self._extend_the_record(certain.takes_back, Step(certain.actions[0], certain.state))
        self._looks_ms.add(now_ms)

    def tick(self, now_ms: int) -> None:
        changes, sensing = self._changes, self._sensing
        if sensing.raw_spots is not changes.raw:
            points = (sensing.raw_spots ^ changes.raw) & self._reeds.watched
            changes.read(sensing.raw_spots, now_ms)
            if points:
                self._touched(points, now_ms)
        if sensing.sight.watched != self._reeds.watched:
            self._rewatch(sensing.sight.watched, now_ms)
        for at_ms, changed in changes.release(now_ms):
            if points := changed & self._reeds.watched:
                self._reeds.change(points, at_ms)
                if self.guiding:
                    self._guide()
                else:
                    self._keep(self._search.after_a_change(self._readings, points))
        if self._is_time_to_look(now_ms) and not self.guiding:
            self._look(now_ms)

    @property
    def _record(self) -> OpenRecord:
        return OpenRecord(self._recorded, last_is_unmade=self._unmade is not None)

    def _shows(self, state: MillState) -> bool:
        return not (occupied(state) ^ self._changes.raw) & self._reeds.watched

    def _will_see(self, action: Action) -> bool:
        return not self._reeds.watched.isdisjoint(points_of(action))

    def _touched(self, points: frozenset[str], now_ms: int) -> None:
        self._looks_ms |= {now_ms + ms for ms in (self._rest_ms, PATIENCE_MS, THINKING_MS)}
        self.touched_ms, fixes = now_ms, self.verdict.fixes
        if self.verdict.choices:
            self.verdict = Verdict(unsure=True)
        elif fixes and not self.guiding:
            # An instruction stands while it is being obeyed. Anything else may have made it false.
            elsewhere = any(points.isdisjoint(fix.points) for fix in fixes)
            if elsewhere or self._shows(fixes[0].goal):
                self.verdict = Verdict()

    def _watch(self, watched: frozenset[str]) -> None:
        self._changes.held.clear()
        self._reeds = Reeds(watched, self._changes.raw)
        self._doubts = Doubts(self._game, self._reeds, self._may_think)
        self._search = Search(self._doubts, self._allows)

    def _rewatch(self, watched: frozenset[str], now_ms: int) -> None:
        """Change which sensors are trusted. What changed while none could see it is no move."""
        state = self._recorded.state
        if self.awaiting or not watched or watched - self._reeds.watched:
            self._watch(watched)
            self.guide(state, self._miscoloured)
            return
        # A move that was made beside a flickering sensor still counts.
        self._reeds.watch_only(watched)
        self._recorded = Reading(state)
        self._keep(self._search.continued([self._recorded], watched | self._reeds.blind))
        self._looks_ms.add(now_ms)

    def _may_think(self, player: int) -> bool:
        # A pawn that the computer sends to a point with no sensor is there once it has left.
        unmade = self._unmade
        ends_unseen = unmade is not None and points_of(unmade.actions[0])[-1] in self._reeds.blind
        return self._is_person(player) or not ends_unseen

    def _allows(self, reading: Reading, action: Action) -> bool:
        assert reading.state.turn is not None
        if self._is_person(reading.state.turn):
            return True
        return self._recorded.actions[: len(reading.steps) + 1] == (*reading.actions, action)

    def _keep(self, likeliest_first: list[Reading]) -> None:
        """Keep the likely readings, and the one that is just the record, however far behind."""
        self._readings, record = self._search.worth_keeping(likeliest_first), self._record
        if not any(map(record.is_just, self._readings)):
            self._readings += filter(record.is_just, likeliest_first)

    def _extend_the_record(self, takes_back: int, step: Step) -> None:
        kept = self._recorded.steps[: len(self._recorded.steps) - takes_back]
        self._recorded = recorded = Reading(self._recorded.start, (*kept, step))
        self.verdict = Verdict()
        if len(recorded.steps) > _OPEN_ACTIONS:
            kept_open = [reading for reading in self._readings if reading.shared_with(recorded)]
            in_all = frozenset.intersection(*(reading.slips for reading in kept_open))
            self._recorded = recorded.less_its_first_step(in_all)
            self._readings = [reading.less_its_first_step(in_all) for reading in kept_open]

    def _guide(self) -> None:
        reeds, goal, unmade = self._reeds, self._recorded, self._unmade
        if reeds.watched and self._undone:
            self._miscoloured |= of_doubtful_colour(goal.state, self._undone, reeds)
            self._undone = ()
        self._miscoloured &= reeds.closed
        if unmade and self._will_see(unmade.actions[0]):
            before = Reading(unmade.start)
            if not (before.wrong(reeds) or self._miscoloured):
                self._recorded, self._readings = unmade, [before]
                self.guiding, self.verdict = False, Verdict()
                return
        wrong = goal.wrong(reeds)
        missing, extra = wrong & goal.pawns, (wrong - goal.pawns) | self._miscoloured
        owed = goal.pawns if self._owed is None else self._owed
        if extra or len(missing) > 1 or missing & owed:
            fixes = rebuilding(goal.state, missing, extra, may_move=not self._miscoloured)
            is_a_real_pawn = self._owed is not None and extra <= self._owed
            self.verdict = Verdict(
                fixes=fixes if is_a_real_pawn else allowing_for_leaning(fixes, reeds)
            )
            return
        self.guiding, self._unmade, self.verdict = False, None, Verdict()
        self._looks_ms.add(0)
        if reeds.watched:
            self._keep(self._search.continued([goal], reeds.blind))

    def _look(self, now_ms: int) -> None:
        reeds, touched_ms = self._reeds, self._changes.touched_ms
        restless = frozenset(
            p for p in reeds.watched if now_ms - touched_ms.get(p, -inf) < self._rest_ms
        )
        ranking = Ranking(self._readings, self._doubts, self._record, now_ms)
        missing = ranking.best.wrong(reeds) - reeds.closed
        if len(missing) >= SWEPT_PAWNS:
            if not restless:
                self._pause_for_a_sweep(missing, now_ms)
            return
        if self._unmade and all(map(self._record.is_borne_out_by, ranking.likely)):
            if not restless.isdisjoint(points_of(self._unmade.actions[0])):
                return
            self._unmade = None
            self._look(now_ms)
            return
        self.verdict = ranking.verdict(restless) or self.verdict

    def _pause_for_a_sweep(self, missing: frozenset[str], now_ms: int) -> None:
        """Guide every pawn back. One that came to rest in the sweep may be of either colour."""
        since_ms = self._reeds.since_ms
        began_ms = max(now_ms - PATIENCE_MS, min(since_ms[point] for point in missing))
        scattered = frozenset(point for point in self._reeds.closed if since_ms[point] > began_ms)
        self.guide(self._recorded.state, scattered)
        self._swept = True
