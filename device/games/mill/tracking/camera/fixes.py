"""What is wrong with a mill board whose colours are seen, and what would put it right."""

from collections.abc import Mapping
from dataclasses import replace

from device.games.mill.tracking.camera.pictures import EMPTY, HEAP, standing_on
from device.games.mill.tracking.fixes import Fix, broken_rule
from device.games.mill.tracking.readings import Reading, may_be_moved, points_of
from rules.mill import BLACK, WHITE, Mill, MillState

Shown = Mapping[str, int]
"""What stands on each point that is wrong."""


def mistakes(goal: MillState, wrong: Shown) -> int:
    """How many pawns and heaps a hand would have to deal with."""
    shown, belong = list(wrong.values()), [standing_on(point, goal) for point in wrong]
    return sum(max(shown.count(each), belong.count(each)) for each in (WHITE, BLACK, HEAP))


def is_in_hand(game: Mill, goal: MillState, wrong: Shown) -> bool:
    """Whether all that is wrong is one pawn that the player to move may have picked up."""
    return list(wrong.values()) == [EMPTY] and may_be_moved(game, goal, *wrong)


def rearranging(goal: MillState, wrong: Shown) -> tuple[Fix, ...]:
    """Fixes that swap or move a lone pawn of each colour, take strays off, and put the rest."""
    if len(wrong) == 1 and mistakes(goal, wrong) == 2 and HEAP not in wrong.values():
        return (Fix(goal, owner=standing_on(min(wrong), goal), swap=frozenset(wrong)),)
    strays = {point for point, pawn in wrong.items() if pawn != EMPTY}
    moves, puts = [], []
    for owner in (WHITE, BLACK):
        take = frozenset(point for point, pawn in wrong.items() if pawn == owner)
        put = goal.pawns_of(owner).intersection(wrong)
        if len(take) == len(put) == 1:
            moves.append(Fix(goal, take, put, owner))
            strays -= take
        elif put:
            puts.append(Fix(goal, put=put, owner=owner))
    if len(moves) == 2 and (moves[0].take, moves[0].put) == (moves[1].put, moves[1].take):
        moves = [Fix(goal, swap=moves[0].take | moves[0].put)]
    # A point is cleared before another pawn is sent there.
    moves.sort(key=lambda fix: any(wrong[point] != EMPTY for point in fix.put))
    return (*([Fix(goal, frozenset(strays))] if strays else []), *moves, *puts)


def corrections(game: Mill, goal: Reading, wrong: Shown) -> tuple[Fix, ...]:
    """The fixes for a board that no action explains, with the rule that one pawn broke."""
    fixes = rearranging(goal.state, wrong)
    if len(fixes) != 1 or HEAP in wrong.values():
        return fixes
    (fix,), state = fixes, goal.state
    slid_on = goal.steps and fix.put == {points_of(goal.actions[-1])[-1]}
    if len(fix.take) == 1 and state.turn not in (None, wrong[min(fix.take)]) and not slid_on:
        fault: str | None = "capture-first" if state.captures_due else "not-yours"
    else:
        fault = broken_rule(game, goal, sorted(fix.put), sorted(fix.take))
    return (replace(fix, fault=fault or ""),)
