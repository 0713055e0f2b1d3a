"""Choosing a mill action by buttons."""

from collections.abc import Iterable

from device.games.mill.tracking.readings import points_of
from rules.actions import Action, Capture, Drop, Move
from rules.mill import LINES, MillState, coordinates

_MAKES_A_MILL = 100


class Picker:
    """A cursor on the legal actions, which lie from left to right, and top to bottom in a column.

    A move lies where its pawn stands. An arrow jumps to the middle of what is left on its side, so
    a few presses reach anything. Once nothing is left there, arrows go one by one, and round.
    """

    def __init__(self, legal: Iterable[Action], state: MillState) -> None:
        actions = (action for action in legal if isinstance(action, Drop | Move | Capture))
        self._actions = sorted(actions, key=lambda action: [*map(coordinates, points_of(action))])
        self._weights = [_weight(action, state) for action in self._actions]
        self.start_over()

    @property
    def action(self) -> Action:
        return self._actions[self._index]

    def start_over(self) -> None:
        self._left = range(len(self._actions))
        """Those that no arrow has pointed away from."""
        self._index = self._middle()

    def step(self, by: int) -> None:
        left, index = self._left, self._index
        self._left = range(index + 1, left.stop) if by > 0 else range(left.start, index)
        if left and self._left:
            self._index = self._middle()
        else:
            self._left, self._index = range(0), (index + by) % len(self._actions)

    def _middle(self) -> int:
        left, weights = self._left, self._weights

        def imbalance(at: int) -> tuple[int, int]:
            before, after = sum(weights[left.start : at]), sum(weights[at + 1 : left.stop])
            return abs(before - after), -weights[at]

        return min(left, key=imbalance)


def _weight(action: Action, state: MillState) -> int:
    """How often such an action is wanted: pawns mostly go into line with others of one colour."""
    if isinstance(action, Capture):
        return 1
    assert state.turn is not None
    *start, end = points_of(action)
    own = state.pawns_of(state.turn)
    mine, theirs = own.difference(start), (state.white | state.black) - own
    lines = [set(line) - {end} for line in LINES if end in line]
    if any(line <= mine for line in lines):
        return _MAKES_A_MILL
    unmixed = (line for line in lines if not (line & mine and line & theirs))
    return 1 << max((len(line & (mine | theirs)) for line in unmixed), default=0)
