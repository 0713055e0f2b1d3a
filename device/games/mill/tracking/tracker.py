"""What a mill game asks of whatever follows its board: reeds or a camera."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from device.games.mill.tracking.readings import Amendment
from device.games.mill.tracking.verdict import Verdict
from device.sensing.sensing import Sensing
from rules.actions import Action
from rules.mill import Mill, MillState

SWEPT_PAWNS = 3


class Tracker(ABC):
    """Reads a mill board as actions, except while it guides pawns into place, as it does at first.

    `is_person` says whether a hand chooses that player's actions.
    """

    lag_ms = 0
    """How much later than a reed it may learn that a pawn has been touched."""

    def __init__(self, game: Mill, sensing: Sensing, is_person: Callable[[int], bool]) -> None:
        self._game, self._sensing, self._is_person = game, sensing, is_person
        self._looks_ms: set[int] = set()
        """The moments at which time alone may change the verdict."""
        self._swept = False
        self.verdict = Verdict()
        self.guiding = False
        self.touched_ms = 0
        """When a point last changed."""

    @property
    def watched(self) -> frozenset[str]:
        """The points on which play need not be entered by the buttons."""
        return self._sensing.sight.watched

    @property
    @abstractmethod
    def wrong(self) -> frozenset[str]:
        """The points at which the board is seen to differ from the game just now."""

    @property
    @abstractmethod
    def in_order(self) -> bool:
        """Whether the board shows the game, with not even a change that has yet to settle."""

    @property
    @abstractmethod
    def awaiting(self) -> bool:
        """Whether the board has yet to show what is recorded."""

    @abstractmethod
    def guide(self, state: MillState, *, owed: frozenset[str] | None = None) -> None:
        """Wait for the board to show this state.

        If only some points are `owed` a change, one other pawn may be in a hand by then.
        """

    @abstractmethod
    def expect(self, before: MillState, action: Action, after: MillState) -> None:
        """Expect the computer's action, which is recorded, though no hand may have made it yet."""

    @abstractmethod
    def took(self, certain: Amendment, now_ms: int) -> None:
        """Note that the verdict's certain action has been recorded."""

    @abstractmethod
    def tick(self, now_ms: int) -> None:
        """Bring the verdict up to date."""

    def do_without_the_hidden(self) -> None:  # noqa: B027
        """Wait no longer for the points that are out of sight."""

    def take_sweep(self) -> bool:
        """Whether the pawns have been swept off since this was last asked."""
        swept, self._swept = self._swept, False
        return swept

    def _is_time_to_look(self, now_ms: int) -> bool:
        if not self._looks_ms or min(self._looks_ms) > now_ms:
            return False
        self._looks_ms = {at_ms for at_ms in self._looks_ms if at_ms > now_ms}
        return True
