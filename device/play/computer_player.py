"""The computer's part in a turn of any game."""

from collections.abc import Callable

from device.play.play import Play
from rules.actions import Action
from rules.computer.advice import Advice

PAUSE_MS = 1500
"""Time to see whose turn it is, and for a pawn that is still sliding to arrive."""


class ComputerPlayer:
    """Thinks about the position, and gives its action once the table has been ready for a while."""

    def __init__(self, play: Play, seed: Callable[[], int]) -> None:
        self._match, self._stage, self._thinker = play.match, play.stage, play.thinker
        self._seed = seed
        self._advice: Advice | None = None
        self._since_ms = 0

    def resume(self) -> None:
        """Begin the pause afresh, and the thinking too, which a menu may have broken off."""
        game, state = self._match.game, self._match.state
        self._since_ms = self._stage.now_ms
        if self._advice is None:
            level = self._match.seat(state.turn).level
            self._thinker.ask(game, state, level=level, seed=self._seed())

    def action_after(self, pause_ms: int, *, board_is_right: bool) -> Action | None:
        """The action, once the board has been right for `pause_ms`. Call this on every tick.

        Unless it is hurried, with no pause, it waits for the voice too.
        """
        self._advice = self._advice or self._thinker.poll()
        if not board_is_right or self._stage.announcements:
            self._since_ms = self._stage.now_ms
        elif self._advice and (not pause_ms or self._stage.has_lasted(self._since_ms, pause_ms)):
            return self._advice.action
        return None
