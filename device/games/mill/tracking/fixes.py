"""What is wrong with a mill board, and what would put it right."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from device.games.mill.tracking.doubt import PATIENCE_MS
from device.games.mill.tracking.readings import Reading, occupied, points_of
from device.games.mill.tracking.reeds import BESIDE, Reeds
from rules.actions import Action, Capture, Drop, Move
from rules.mill import BLACK, WHITE, Mill, MillState


@dataclass(frozen=True)
class Fix:
    """An instruction to take pawns off or put them on. With one of each, it is one pawn's way."""

    goal: MillState
    """Where every pawn belongs."""
    take: frozenset[str] = frozenset()
    put: frozenset[str] = frozenset()
    owner: int | None = None
    """Whose pawns are to be put."""
    fault: str = ""
    """The rule that was broken: a key of the rules' FAULTS."""
    may_lean: bool = False
    """There may be no pawn to take, but only a neighbour that leans over the point."""
    swap: frozenset[str] = frozenset()
    """Two pawns that stand on each other's points, or one to be changed for the `owner`'s."""

    @property
    def points(self) -> frozenset[str]:
        return self.take | self.put | self.swap


def rebuilding(
    goal: MillState, missing: frozenset[str], extra: frozenset[str], *, may_move: bool = True
) -> tuple[Fix, ...]:
    """Fixes that take strays off, then put White's pawns, then Black's: sensors see no colour.

    `may_move` takes a lone stray for the one pawn that is missing.
    """
    puts = [Fix(goal, put=missing & goal.pawns_of(owner), owner=owner) for owner in (WHITE, BLACK)]
    puts = [fix for fix in puts if fix.put]
    if may_move and len(missing) == len(extra) == 1:
        return (replace(puts[0], take=extra),)
    return (Fix(goal, extra), *puts) if extra else tuple(puts)


def of_doubtful_colour(
    goal: MillState, undone: Sequence[MillState], reeds: Reeds
) -> frozenset[str]:
    """The pawns that must come off after an undo, unless one of them has only to move back."""
    # Hands may have stopped half-way, so each point may be as in any of the states.
    states = (goal, *undone)
    white = reeds.closed & frozenset[str]().union(*(state.white for state in states))
    black = reeds.closed & frozenset[str]().union(*(state.black for state in states))
    wrong = (white - goal.white) | (black - goal.black)
    missing = (occupied(goal) & reeds.watched) - reeds.closed
    rivals = black if missing <= goal.white else white
    moves_back = len(wrong) == len(missing) == 1 and wrong.isdisjoint(rivals)
    return frozenset() if moves_back else wrong


def allowing_for_leaning(
    fixes: tuple[Fix, ...], reeds: Reeds, leaning: frozenset[str] = frozenset()
) -> tuple[Fix, ...]:
    """The fixes, naming only a point and no pawn where a pawn may just lean over it."""
    if not fixes or not fixes[0].take:
        return fixes
    first, pawns = fixes[0], occupied(fixes[0].goal)
    unexplained = not (first.put or first.fault) and len(first.take) == 1
    for point in sorted(first.take - pawns):
        just_now = reeds.may_lean_over(point, reeds.closed, PATIENCE_MS)
        if just_now or point in leaning or (unexplained and BESIDE[point] & reeds.closed):
            return (replace(first, take=frozenset({point}), fault="", may_lean=True), *fixes[1:])
    return fixes


def corrections(game: Mill, goal: Reading, wrong: frozenset[str]) -> tuple[Fix, ...]:
    """The fixes for a board that no action explains."""
    gone, come = wrong & goal.pawns, wrong - goal.pawns
    fixes = rebuilding(goal.state, gone, come)
    if fault := broken_rule(game, goal, sorted(gone), sorted(come)):
        return (replace(fixes[0], fault=fault), *fixes[1:])
    return fixes


def half_seen(game: Mill, state: MillState, wrong: frozenset[str]) -> list[Action]:
    """The legal actions that would leave the fewest of the sensors in the wrong."""
    counts = {
        action: len(wrong.symmetric_difference(points_of(action)))
        for action in game.legal(state)
        if wrong.intersection(points_of(action))
    }
    fewest = min(counts.values(), default=0)
    return [action for action, count in counts.items() if count == fewest]


def broken_rule(game: Mill, goal: Reading, gone: Sequence[str], come: Sequence[str]) -> str | None:
    """The fault of the one action that would have emptied and filled just these points."""
    state, last = goal.state, goal.actions[-1] if goal.steps else None
    match gone, come, last:
        case [start], [end], Move(came_from, rested_on) if start == rested_on:
            before = goal.first(-1).state
            return None if end == came_from else game.fault_of(before, Move(came_from, end))
        case [start], [end], _ if state.turn:
            may_place = not game.fault_of(state, Drop(end))
            if not may_place or start in state.pawns_of(state.turn):
                return game.fault_of(state, Move(start, end))
        case [], [point], _ if state.turn:
            return game.fault_of(state, Drop(point))
        case [point], [], _ if state.captures_due and not (last and point in points_of(last)):
            return game.fault_of(state, Capture(point))
    return None
