"""What the sensors under a mill board have told so far, and since when."""

from collections import defaultdict
from math import inf

from rules.mill.board import POINTS, routes

# One magnet can close the reeds of two points that are next on a line, or across a corner.
BESIDE = {
    point: frozenset(other for other, between in routes("rook")[point].items() if not between)
    for point in POINTS
}
# Neighbouring reeds that close within this time may well be under one pawn.
TOGETHER_MS = 1000


class Reeds:
    def __init__(self, watched: frozenset[str], closed: frozenset[str]) -> None:
        self.closed = closed
        self.watch_only(watched)
        self.since_ms: defaultdict[str, float] = defaultdict(lambda: -inf)
        """When each point last changed."""
        self.before_ms: defaultdict[str, float] = defaultdict(lambda: -inf)
        """And the time before that."""
        self.twins: defaultdict[str, frozenset[str]] = defaultdict(frozenset)
        """The neighbours that closed straight before or after it, when it last closed."""
        self._last_closed: frozenset[str] = frozenset()

    def watch_only(self, watched: frozenset[str]) -> None:
        self.watched, self.blind = watched, frozenset(POINTS) - watched
        self.closed &= watched

    def change(self, points: frozenset[str], at_ms: int) -> None:
        self.closed ^= points
        for point in points:
            self.before_ms[point], self.since_ms[point] = self.since_ms[point], at_ms
        came = points & self.closed
        for point in came:
            beside = BESIDE[point] & self.closed & (self._last_closed | came)
            self.twins[point] = frozenset(p for p in beside if self.lag_ms(point, p) < TOGETHER_MS)
            for twin in self.twins[point]:
                self.twins[twin] |= {point}
        self._last_closed = came or self._last_closed

    def differing(self, pawns: frozenset[str]) -> frozenset[str]:
        return (pawns & self.watched) ^ self.closed

    def lag_ms(self, one: str, other: str) -> float:
        """How far apart their last changes were."""
        times_ms = self.since_ms[one], self.since_ms[other]
        return abs(times_ms[0] - times_ms[1]) if -inf not in times_ms else inf

    def may_lean_over(self, point: str, pawns: frozenset[str], within_ms: float) -> bool:
        """Whether one of these pawns came to stand beside it at about the time when it closed."""
        return any(self.lag_ms(point, p) <= within_ms for p in BESIDE[point] & pawns & self.closed)
