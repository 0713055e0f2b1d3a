"""Follows a mill board under a camera: reads each still picture, or waits for it to be right."""

from collections.abc import Callable, Sequence

from device.games.mill.tracking.camera.fixes import corrections, rearranging
from device.games.mill.tracking.camera.owed import Owed
from device.games.mill.tracking.camera.pictures import ALL_POINTS, EMPTY, Pictures
from device.games.mill.tracking.camera.ranking import Ranking
from device.games.mill.tracking.camera.search import Search
from device.games.mill.tracking.doubt import PATIENCE_MS
from device.games.mill.tracking.readings import (
    Amendment,
    OpenRecord,
    Reading,
    Step,
    may_be_moved,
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
        self._owed.begin(state, undone)
        self._look_afresh()

    @property
    def watched(self) -> frozenset[str]:
        return self._sensing.sight.watched - self._pictures.excused

    @property
    def wrong(self) -> frozenset[str]:
        return self._pictures.wrong(self._recorded.state)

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
                self.touched_ms = now_ms
                self._look_afresh()
            self._looks_ms.add(now_ms)
        if self._is_time_to_look(now_ms):
            self.verdict = self._look(now_ms)
            self.guiding = self.awaiting and not self._last_is_unmade

    def _await(self, recorded: Reading, earlier: Sequence[MillState]) -> None:
        self._recorded, self._last_is_unmade = recorded, False
        self._owed.begin(recorded.state, earlier)
        self._look_afresh()

    def _look_afresh(self) -> None:
        self.verdict = Verdict()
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
        if owed.had and (verdict := self._while_owed(now_ms)):
            return verdict
        owed.had, self._may_be_ahead, self._last_is_unmade = {}, False, False
        if not self.wrong:
            return self._waiting_for(self._hidden_actions(goal), LEANING_MS, now_ms)
        ranking = Ranking(self._search, pictures, OpenRecord(self._recorded))
        if certain := ranking.certain():
            return Verdict(certain)
        if pictures.hidden:
            return self._standing(now_ms) or self._waiting_for(pictures.hidden, PATIENCE_MS, now_ms)
        best, standing = ranking.best, sum(pictures.on[p] != EMPTY for p in pictures.visible)
        if best.mistakes > 1 and len(occupied(goal) & pictures.visible) - standing >= SWEPT_PAWNS:
            self._swept = True
            self.guide(goal)
            return self._look(now_ms)
        if len(ranking.likely) > 1 or best.change.takes_back or best.unseen:
            return self._asking(ranking, now_ms)
        fixes = corrections(self._game, best.reading, best.wrong)
        lifted = [point for point, pawn in best.wrong.items() if pawn == EMPTY]
        in_hand = len(best.wrong) == len(lifted) == 1
        return Verdict(fixes=fixes, thinking=in_hand and may_be_moved(self._game, goal, *lifted))

    def _while_owed(self, now_ms: int) -> Verdict | None:
        """What to do while the board lags behind the record, or None if it has only run ahead."""
        pictures, owed, goal = self._pictures, self._owed, self._recorded
        ranking = Ranking(self._search, pictures, OpenRecord(goal, self._last_is_unmade))
        best = ranking.best
        is_ahead = not best.wrong and best.change.actions and not best.change.takes_back
        if is_ahead and owed.have_all_changed:
            return None
        may_be_play = (is_ahead and self._may_be_ahead) or best.change.takes_back
        if may_be_play and not pictures.hidden:
            return self._asking(ranking, now_ms)
        wrong, unmade = self.wrong, points_of(goal.actions[-1]) if self._last_is_unmade else ()
        if pictures.hidden:
            if standing := self._standing(now_ms):
                return standing
            # Only a board that is being set up is corrected now, and only where it is owed.
            wrong = frozenset() if unmade or self._may_be_ahead else wrong.intersection(owed.had)
        elif not unmade:
            owed.add_the_missing(goal.state)
        shown = {point: pictures.on[point] for point in wrong}
        if any(
            p not in unmade or pawn not in (EMPTY, owed.had.get(p)) for p, pawn in shown.items()
        ):
            return Verdict(fixes=rearranging(goal.state, shown))
        in_the_way = pictures.hidden if self.wrong.difference(unmade) else frozenset(owed.had)
        return self._waiting_for(in_the_way, LEANING_MS if unmade else PATIENCE_MS, now_ms)

    def _standing(self, now_ms: int) -> Verdict | None:
        """A question or an instruction stands while a hand passes, unless that stays in its way."""
        verdict = self.verdict
        if not (verdict.fixes or verdict.choices):
            return None
        concerned = frozenset[str]().union(*(fix.points for fix in verdict.fixes))
        waiting = self._waiting_for(concerned, LEANING_MS, now_ms)
        return waiting if waiting.covered else verdict

    def _asking(self, ranking: Ranking, now_ms: int) -> Verdict:
        """Ask, after a wait if the pawns may yet decide it."""
        best = ranking.best
        is_final = not (best.wrong or best.unseen or best.change.takes_back)
        if is_final or self._has_come(self.touched_ms + PATIENCE_MS, now_ms):
            return Verdict(choices=ranking.choices())
        return Verdict(unsure=True)

    def _waiting_for(self, points: frozenset[str], for_ms: int, now_ms: int) -> Verdict:
        """Name those of the points that have been hidden for so long, with nothing else changed."""
        pictures = self._pictures
        since_ms = {
            p: max(pictures.hidden_ms[p], self.touched_ms) for p in points & pictures.hidden
        }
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
