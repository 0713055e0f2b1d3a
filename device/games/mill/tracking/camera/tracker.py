"""Follows a mill board under a camera: reads each still picture, or waits for it to be right."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from device.games.mill.tracking.camera.fixes import corrections, is_in_hand, mistakes, rearranging
from device.games.mill.tracking.camera.owed import Owed
from device.games.mill.tracking.camera.pictures import ALL_POINTS, EMPTY, Pictures
from device.games.mill.tracking.camera.ranking import Fit, Ranking
from device.games.mill.tracking.camera.search import Search
from device.games.mill.tracking.doubt import PATIENCE_MS
from device.games.mill.tracking.readings import (
    Amendment,
    OpenRecord,
    Reading,
    Step,
    occupied,
    points_of,
)
from device.games.mill.tracking.tracker import SWEPT_PAWNS, Tracker
from device.games.mill.tracking.verdict import Verdict
from device.sensing.sensing import Sensing
from rules.actions import Action
from rules.mill import Mill, MillState

# So long a head may lean over the board, while nothing shows that a move has been made.
LEANING_MS = 6000
# So long whatever has newly hidden a point is taken for a hand that has yet to finish.
PASSING_MS = 1500
# So many recorded actions stay open to a question.
_OPEN_ACTIONS = 3


class CameraTracker(Tracker):
    """A picture is still already, so a move needs no rest. While a point is hidden, none is blamed.

    The board may still show the states that were `undone`. `is_late` says that the game was on the
    screen before the first picture came.
    """

    lag_ms = 1000

    def __init__(
        self,
        game: Mill,
        state: MillState,
        sensing: Sensing,
        is_person: Callable[[int], bool],
        undone: Sequence[MillState],
        *,
        pictures: Pictures,
        is_late: bool,
    ) -> None:
        super().__init__(game, sensing, is_person)
        self._pictures, self._owed = pictures, Owed(pictures)
        self._search = Search(game, pictures, self._allows)
        self._may_be_ahead = is_late and not undone
        """Whether the pawns may have been played on while the camera saw nothing."""
        self._recorded, self._last_is_unmade = Reading(state), False
        self._is_stale = False
        """Whether a point has changed since the verdict was reached."""
        self._owed.begin(state, undone)
        self._look_afresh()

    @property
    def watched(self) -> frozenset[str]:
        return self._sensing.sight.watched - self._pictures.excused

    @property
    def wrong(self) -> frozenset[str]:
        return frozenset(self._pictures.wrong(self._recorded.state))

    @property
    def in_order(self) -> bool:
        return not (self.wrong or self.awaiting)

    @property
    def awaiting(self) -> bool:
        return bool(self._owed.had and self._pictures.sight.watched)

    def guide(self, state: MillState, *, owed: frozenset[str] | None = None) -> None:
        self._may_be_ahead = not self._pictures.sight.watched
        self._await(Reading(state), [self._recorded.state])

    def expect(self, before: MillState, action: Action, after: MillState) -> None:
        earlier = self._recorded if self._recorded.state == before else Reading(before)
        self._await(_with(earlier, Step(action, after, earlier.done_ms)), [before])
        self._last_is_unmade = True

    def took(self, certain: Amendment, now_ms: int) -> None:
        kept = self._recorded.first(len(self._recorded.steps) - certain.takes_back)
        self._recorded = _with(kept, self._search.extended(kept, certain.actions[0]).steps[-1])
        self._look_afresh()

    def do_without_the_hidden(self) -> None:
        if self._pictures.sight.watched:
            self._pictures.excused = ALL_POINTS - self._pictures.visible
        self._look_afresh()

    def tick(self, now_ms: int) -> None:
        if self._sensing.sight is not self._pictures.sight:
            if self._pictures.take(self._sensing.sight, now_ms):
                self.touched_ms, self._is_stale = now_ms, True
            self._looks_ms.add(now_ms)
        if self._is_time_to_look(now_ms):
            self.verdict = self._look(now_ms)
            self.guiding = self.awaiting and not self._last_is_unmade

    def _await(self, recorded: Reading, earlier: Sequence[MillState]) -> None:
        self._recorded, self._last_is_unmade = recorded, False
        self._owed.begin(recorded.state, earlier)
        self._look_afresh()

    def _look_afresh(self) -> None:
        self.verdict, self._is_stale = Verdict(), False
        self._looks_ms.add(0)

    def _allows(self, reading: Reading, action: Action) -> bool:
        assert reading.state.turn is not None
        at = len(reading.steps)
        return self._is_person(reading.state.turn) or action in self._recorded.actions[at : at + 1]

    def _look(self, now_ms: int) -> Verdict:
        pictures, owed, goal = self._pictures, self._owed, self._recorded.state
        if not pictures.sight.watched:
            self._may_be_ahead, self._last_is_unmade = True, False
            return Verdict()
        owed.settle(goal)
        if not owed.had:
            self._may_be_ahead = self._last_is_unmade = False
        if self._is_a_hand_at_work(now_ms):
            # A victim may yet be put back, and a sleeve may pass for a pawn.
            return Verdict(fixes=self.verdict.fixes) if self._is_stale else self.verdict
        if standing := self._standing(now_ms):
            return standing
        self._is_stale = False
        if owed.had and (verdict := self._while_owed(now_ms)):
            return verdict
        owed.had, self._may_be_ahead, self._last_is_unmade = {}, False, False
        if not self.wrong:
            return self._waiting_for(self._hidden_actions(goal), LEANING_MS, now_ms)
        ranking = Ranking(self._search, pictures, OpenRecord(self._recorded))
        if certain := ranking.certain(self._game):
            return Verdict(certain)
        if pictures.hidden:
            return self._waiting_for(pictures.hidden, PATIENCE_MS, now_ms)
        best = ranking.best
        if self._is_swept(best):
            return self._pause_for_a_sweep(now_ms)
        if len(ranking.likely) > 1 or best.change.takes_back or best.unseen:
            return self._asking(ranking, now_ms)
        fixes = corrections(self._game, best.reading, best.wrong)
        return Verdict(fixes=fixes, thinking=is_in_hand(self._game, goal, best.wrong))

    def _while_owed(self, now_ms: int) -> Verdict | None:
        """What to do while the board lags behind the record, or None if it has only run ahead."""
        pictures, owed, goal = self._pictures, self._owed, self._recorded.state
        ranking = Ranking(self._search, pictures, OpenRecord(self._recorded, self._last_is_unmade))
        best = ranking.best
        is_ahead = not best.wrong and best.change.actions and not best.change.takes_back
        if is_ahead and owed.have_all_changed:
            return None
        may_be_play = (is_ahead and self._may_be_ahead) or best.change.takes_back
        if may_be_play and not pictures.hidden:
            return self._asking(ranking, now_ms)
        if self._last_is_unmade:
            return self._while_unmade(best, now_ms)
        wrong = pictures.wrong(goal)
        if not pictures.hidden:
            owed.add_the_missing(goal)
            return Verdict(fixes=rearranging(goal, wrong))
        # Only a board that is being set up is corrected now, and only where it is owed.
        if not self._may_be_ahead and (due := {p: wrong[p] for p in wrong if p in owed.had}):
            return Verdict(fixes=rearranging(goal, due))
        return self._waiting_for(pictures.hidden if wrong else owed.had, PATIENCE_MS, now_ms)

    def _while_unmade(self, best: Fit, now_ms: int) -> Verdict:
        """What to do while the computer's action waits for a hand."""
        pictures, had = self._pictures, self._owed.had
        before, after = self._recorded.first(-1).state, self._recorded.state
        points, wrong = points_of(self._recorded.actions[-1]), pictures.wrong(after)
        is_under_way = not wrong or points[-1] in had
        if is_under_way and all(
            p in points and on in (EMPTY, had.get(p)) for p, on in wrong.items()
        ):
            return self._waiting_for(had, LEANING_MS, now_ms)
        if pictures.hidden:
            return self._waiting_for(pictures.hidden, PATIENCE_MS, now_ms)
        if self._is_swept(best):
            return self._pause_for_a_sweep(now_ms)
        # An action that has merely gone astray is put right. Anything else comes before it.
        left = mistakes(after, wrong)
        goal = after if left == 1 or left < mistakes(before, pictures.wrong(before)) else before
        return Verdict(fixes=rearranging(goal, pictures.wrong(goal)))

    def _is_a_hand_at_work(self, now_ms: int) -> bool:
        pictures = self._pictures
        if not pictures.hidden:
            return False
        came_ms = max(pictures.hidden_ms[point] for point in pictures.hidden)
        # Neither a die that has long lain there, nor a head that sways, may hold up the game.
        first_ms, last_ms = sorted((came_ms, self.touched_ms))
        return not self._has_come(min(last_ms + PASSING_MS, first_ms + PATIENCE_MS), now_ms)

    def _is_swept(self, best: Fit) -> bool:
        pictures = self._pictures
        standing = sum(pictures.on[point] != EMPTY for point in pictures.visible)
        gone = len(occupied(self._recorded.state) & pictures.visible) - standing
        return best.mistakes > 1 and gone >= SWEPT_PAWNS

    def _pause_for_a_sweep(self, now_ms: int) -> Verdict:
        self._swept = True
        self.guide(self._recorded.state)
        return self._look(now_ms)

    def _standing(self, now_ms: int) -> Verdict | None:
        """A question or an instruction stands until more is seen, so a hand may obey it."""
        verdict, hidden = self.verdict, self._pictures.hidden
        in_the_way = [point for fix in verdict.fixes for point in fix.points & hidden]
        if in_the_way or (hidden and not self._is_stale and (verdict.fixes or verdict.choices)):
            covered = self._waiting_for(in_the_way, LEANING_MS, now_ms).covered
            return replace(verdict, covered=covered)
        return None

    def _asking(self, ranking: Ranking, now_ms: int) -> Verdict:
        """Ask, after a wait if the pawns may yet decide it."""
        best = ranking.best
        is_final = not (best.wrong or best.unseen or best.change.takes_back)
        if is_final or self._has_come(self.touched_ms + PATIENCE_MS, now_ms):
            return Verdict(choices=ranking.choices())
        return Verdict(unsure=True)

    def _waiting_for(self, points: Iterable[str], for_ms: int, now_ms: int) -> Verdict:
        """Name those of the points that have been hidden for so long, with nothing else changed."""
        pictures = self._pictures
        hidden = pictures.hidden.intersection(points)
        since_ms = {point: max(pictures.hidden_ms[point], self.touched_ms) for point in hidden}
        covered = (p for p, at_ms in since_ms.items() if self._has_come(at_ms + for_ms, now_ms))
        return Verdict(covered=frozenset(covered))

    def _has_come(self, at_ms: int, now_ms: int) -> bool:
        if at_ms > now_ms:
            self._looks_ms.add(at_ms)
        return at_ms <= now_ms

    def _hidden_actions(self, state: MillState) -> frozenset[str]:
        """The points of each action that the player to move could have taken wholly unseen."""
        hidden = self._pictures.hidden
        if not hidden or state.turn is None or not self._is_person(state.turn):
            return frozenset()
        touched = map(points_of, self._game.legal(state))
        return frozenset(p for points in touched if hidden.issuperset(points) for p in points)


def _with(reading: Reading, step: Step) -> Reading:
    longer = Reading(reading.start, (*reading.steps, step))
    return longer.less_its_first_step(frozenset()) if len(longer.steps) > _OPEN_ACTIONS else longer
