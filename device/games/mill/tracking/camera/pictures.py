"""What a camera's still pictures of a mill board have shown so far, and since when."""

from collections import defaultdict
from collections.abc import Sequence
from math import inf

from device.games.mill.tracking.doubt import PATIENCE_MS
from device.sensing.sensing import Sight
from rules.mill import BLACK, POINTS, WHITE, MillState

# What stands on a point is a player's pawn, or one of these.
EMPTY, HEAP = 0, -1
ALL_POINTS = frozenset(POINTS)


def standing_on(point: str, state: MillState) -> int:
    return WHITE if point in state.white else BLACK if point in state.black else EMPTY


class Pictures:
    """A point changed at some time after its `until_ms`, and no later than its `since_ms`."""

    def __init__(self, colours: Sequence[str], sight: Sight, now_ms: int) -> None:
        self._players = {(): EMPTY, (colours[0],): WHITE, (colours[1],): BLACK}
        self.on: dict[str, int] = {}
        """What each point showed when it was last seen."""
        self.visible: frozenset[str] = frozenset()
        self.excused: frozenset[str] = frozenset()
        """Points out of sight, about which the players' word is taken until they are seen again."""
        self.since_ms: defaultdict[str, float] = defaultdict(lambda: -inf)
        self.until_ms: defaultdict[str, float] = defaultdict(lambda: -inf)
        self.hidden_ms: dict[str, int] = {}
        """When each point that is out of sight went out of it."""
        self.put_back: set[str] = set()
        """Points whose last pawn came so soon after one of its colour that it may be the same."""
        self._seen_ms: defaultdict[str, float] = defaultdict(lambda: -inf)
        self._before: dict[str, int] = {}
        self.take(sight, now_ms)

    @property
    def hidden(self) -> frozenset[str]:
        """The points that are out of sight, and worth waiting for."""
        return ALL_POINTS - self.visible - self.excused

    def take(self, sight: Sight, now_ms: int) -> bool:
        """Take the next picture. Returns whether any point shows something new."""
        self.sight, colours, has_changed = sight, sight.colours or {}, False
        for point in sight.watched:
            pawn = self._players.get(colours.get(point, ()), HEAP)
            if pawn != self.on.get(point):
                self._change(point, pawn, now_ms)
                has_changed = True
        self.visible = sight.watched - sight.hidden
        self.excused -= self.visible
        self._seen_ms.update(dict.fromkeys(self.visible, now_ms))
        unseen = ALL_POINTS - self.visible if sight.watched else ()
        self.hidden_ms = {point: self.hidden_ms.get(point, now_ms) for point in unseen}
        return has_changed

    def wrong(self, state: MillState) -> dict[str, int]:
        """What stands on each point in plain view that differs from this state."""
        return {p: self.on[p] for p in self.visible if self.on[p] != standing_on(p, state)}

    def _change(self, point: str, pawn: int, now_ms: int) -> None:
        was = self.on.get(point, EMPTY)
        if pawn != EMPTY:
            is_soon = was == EMPTY and now_ms - self.since_ms[point] < PATIENCE_MS
            is_back = is_soon and self._before.get(point) == pawn
            (self.put_back.add if is_back else self.put_back.discard)(point)
        self._before[point], self.on[point] = was, pawn
        self.until_ms[point], self.since_ms[point] = self._seen_ms[point], now_ms
