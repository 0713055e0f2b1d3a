"""Whether a mill player is about to be left with no move, whatever they do."""

from rules.computer.mill_turns import WINS, Position, Turns, after_turn

TURNS = 4
"""Of the opponent's. A family would not see the point of a warning that came sooner."""
# A player with more turns to choose from is taken to get away.
_FEW = 3
# This runs when the search's time is already up.
_MOST_POSITIONS = 3000


class Blockades:
    """It claims only what it has proved, and proves nothing more once it has seen its fill."""

    def __init__(self, turns: Turns) -> None:
        self._turns = turns
        self._known: dict[tuple[Position, int], bool] = {}

    def can_force(self, position: Position, within: int = TURNS) -> bool:
        """Whether the player to move can block the other within that many turns of their own."""
        return any(
            not turn & WINS and self._is_caught(after_turn(position, turn), within - 1)
            for turn in self._turns.all_turns(position)
        )

    def _is_caught(self, position: Position, within: int) -> bool:
        key = position, within
        if key not in self._known and len(self._known) < _MOST_POSITIONS:
            replies = self._turns.all_turns(position)
            self._known[key] = len(replies) <= (_FEW if within else 0) and all(
                not turn & WINS and self.can_force(after_turn(position, turn), within)
                for turn in replies
            )
        return self._known.get(key, False)
