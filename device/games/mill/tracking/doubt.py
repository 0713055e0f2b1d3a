"""How unlikely a reading of a mill board is.

Each change of a sensor is either part of an action or a slip, such as a pawn lifted and put back.
A reading's doubt is the sum of the slips that it needs. Careful play needs none.
"""

from collections.abc import Callable
from math import inf

from device.games.mill.tracking.readings import Reading, may_be_moved, points_of
from device.games.mill.tracking.reeds import BESIDE, TOGETHER_MS, Reeds
from rules.actions import Action, Capture, Drop, Move
from rules.mill import Mill

# A pawn is straightened, or a reed finds its magnet again, within this time.
PATIENCE_MS = 3500
# So long a player may hold their pawn and think.
THINKING_MS = 10_000
# Changes this close together may have come in either order.
SAME_SCAN_MS = 40
# A sliding magnet can close the next reed before the last one opens.
_OVERLAP_MS = 250

# The doubt that each thing adds: the rarer at a table, the more.
HASTE = 1
COINCIDENCE = 2
VICTIM_FIRST = 3
SLIP = 4
HOPELESS = 4 * SLIP


class Doubts:
    """Weighs readings. `may_think` says whether a player's missing pawn may be in a hand."""

    def __init__(self, game: Mill, reeds: Reeds, may_think: Callable[[int], bool]) -> None:
        self.game, self.reeds, self._may_think = game, reeds, may_think

    def of(self, reading: Reading, now_ms: float = -inf) -> int:
        """A reading's doubt. Without `now_ms`, whatever is wrong has only just gone wrong."""
        reeds, doubt, wrong = self.reeds, reading.past_doubt, reading.wrong(self.reeds)
        # A pawn on the wrong point stays there until the box says something.
        astray = self._is_one_pawn_astray(wrong)
        for point in wrong:
            weigh = self._of_stray if point in reeds.closed else self._of_absence
            doubt += weigh(reading, point, 0 if astray else now_ms - reeds.since_ms[point])
        return doubt

    def of_ended_slip(self, reading: Reading, point: str) -> int:
        """The doubt for a point that was wrong, and has just come right."""
        for_ms = self.reeds.since_ms[point] - self.reeds.before_ms[point]
        if point not in reading.pawns or for_ms < PATIENCE_MS:
            return SLIP
        # A pawn that could be taken, and was off for so long, was taken.
        is_victim = not self.game.fault_of(reading.state, Capture(point))
        return 3 * SLIP if is_victim else 2 * SLIP - HASTE

    def of_action(self, reading: Reading, action: Action, times_ms: list[float]) -> int:
        """An action's doubt. `times_ms` are when its points changed, as far as any sensor saw."""
        origin, began_ms = points_of(action)[0], min(times_ms)
        doubt = HASTE if began_ms < reading.done_ms + TOGETHER_MS else 0
        if crossed := sum(step.at_ms > began_ms + SAME_SCAN_MS for step in reading.steps):
            first = VICTIM_FIRST if isinstance(action, Capture) else SLIP + HASTE
            doubt = first + SLIP * (crossed - 1)
        if not isinstance(action, Drop) and self._landed_as_a_twin(reading, origin):
            doubt += SLIP
        if isinstance(action, Capture):
            # A neighbour that opens just as the pawn lands is where that pawn slid from.
            beside = any(reading.landed_ms.get(p) == reading.done_ms for p in BESIDE[origin])
            slid = beside and abs(began_ms - reading.done_ms) <= _OVERLAP_MS
            return doubt + SLIP if slid else doubt
        # A spare pawn was set down, and the one that it stands for was taken off later.
        doubt += 2 * SLIP if times_ms[0] > times_ms[-1] + _OVERLAP_MS else 0
        return doubt + self._of_refill(reading, action, times_ms) + self._of_others(reading, action)

    def is_in_play(self, reading: Reading, point: str) -> bool:
        """Whether the player to move has just picked this pawn up, and may be thinking."""
        if self.reeds.since_ms[point] <= reading.done_ms or reading.wrong(self.reeds) != {point}:
            return False
        if reading.state.turn is None or not self._may_think(reading.state.turn):
            return False
        may_move = may_be_moved(self.game, reading.state, point)
        return may_move and not self._landed_as_a_twin(reading, point)

    def may_lean(self, reading: Reading, point: str) -> bool:
        """Whether a pawn came to stand beside this closed point as it closed, or slid off it."""
        return self.reeds.may_lean_over(point, reading.pawns, PATIENCE_MS) or any(
            isinstance(action, Move) and action.start == point and action.end in BESIDE[point]
            for action in reading.actions
        )

    def _of_absence(self, reading: Reading, point: str, for_ms: float) -> int:
        if for_ms < THINKING_MS and self.is_in_play(reading, point):
            return 0
        if for_ms < PATIENCE_MS:
            return SLIP
        # A player who seems to have placed a pawn since, while this one stays off, has moved it.
        was_moved = any(
            isinstance(step.action, Drop)
            and step.at_ms >= self.reeds.since_ms[point]
            and (step.action.point in step.after.white) == (point in step.after.white)
            for step in reading.steps
        )
        return 2 * SLIP + (HOPELESS if was_moved else 0)

    def _of_stray(self, reading: Reading, point: str, for_ms: float) -> int:
        # A pawn may lean over the next reed for a long while, and nobody would notice.
        reeds = self.reeds
        if any(reading.landed_ms.get(twin) == reeds.since_ms[twin] for twin in reeds.twins[point]):
            return HASTE
        if for_ms < PATIENCE_MS:
            return SLIP
        return SLIP + (COINCIDENCE if self.may_lean(reading, point) else SLIP)

    def _of_refill(self, reading: Reading, action: Action, times_ms: list[float]) -> int:
        # A victim's point that is filled again soon may only have got its own pawn back.
        end = points_of(action)[-1]
        taken = next((step for step in reading.steps[-2:] if step.action == Capture(end)), None)
        if taken is None:
            return 0
        if isinstance(action, Move):
            return COINCIDENCE if times_ms[0] >= times_ms[-1] else 0
        left_ms = self.reeds.before_ms[end]
        return COINCIDENCE if times_ms[-1] - left_ms < TOGETHER_MS or left_ms < taken.at_ms else 0

    def _of_others(self, reading: Reading, action: Action) -> int:
        # One pawn is played at a time, so any stray that was there when it landed only leans.
        reeds, end, doubt = self.reeds, points_of(action)[-1], 0
        for stray in (reading.wrong(reeds) & reeds.closed) - {end}:
            if reeds.since_ms[stray] >= reeds.since_ms[end] - SAME_SCAN_MS:
                continue
            if self.may_lean(reading, stray):
                doubt += COINCIDENCE
            elif stray not in BESIDE[end]:
                doubt += 2 * SLIP
            elif reeds.lag_ms(stray, end) > PATIENCE_MS:
                doubt += SLIP
        return doubt

    def _is_one_pawn_astray(self, wrong: frozenset[str]) -> bool:
        in_order = sorted(wrong, key=lambda p: (self.reeds.since_ms[p], p in self.reeds.closed))
        return [point in self.reeds.closed for point in in_order] == [False, True]

    def _landed_as_a_twin(self, reading: Reading, point: str) -> bool:
        """Whether a pawn landed here and on a twin, so that its leaving may be mere centring."""
        landed = reading.landed_ms
        return point in landed and not self.reeds.twins[point].isdisjoint(landed)
