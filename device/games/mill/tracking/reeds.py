"""What the sensors under a mill board have told so far, and since when."""

from collections import defaultdict
from collections.abc import Iterator
from math import inf

from rules.mill import POINTS, routes

BOUNCE_MS = 90
# A pawn that stood for less was only passing.
TAP_MS = 400
# One magnet can close the reeds of two points that are next on a line, or across a corner.
BESIDE = {
    point: frozenset(other for other, between in routes("rook")[point].items() if not between)
    for point in POINTS
}
# Neighbouring reeds that close within this time may well be under one pawn.
TOGETHER_MS = 1000


class Changes:
    """Pawns' comings and goings, in their true order. Each is held back until too old for a tap."""

    def __init__(self, raw: frozenset[str]) -> None:
        self.raw = raw
        """The points whose sensor is closed at this instant."""
        self.touched_ms: dict[str, int] = {}
        """When each point last changed, however briefly."""
        self.held: list[tuple[int, str]] = []

    def read(self, raw: frozenset[str], now_ms: int) -> None:
        for point in sorted(raw ^ self.raw):
            self.touched_ms[point] = now_ms
            last = max((change for change in self.held if change[1] == point), default=None)
            if last and now_ms - last[0] < (BOUNCE_MS if point in raw else TAP_MS):
                self.held.remove(last)
            else:
                self.held.append((now_ms, point))
        self.raw = raw

    def release(self, now_ms: int) -> Iterator[tuple[int, frozenset[str]]]:
        """The time of each scan that is old enough, and the points that changed in it."""
        while self.held and now_ms - (at_ms := self.held[0][0]) >= TAP_MS:
            points = frozenset(point for when_ms, point in self.held if when_ms == at_ms)
            self.held = [change for change in self.held if change[0] != at_ms]
            yield at_ms, points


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
        """How far apart two points' last changes were."""
        times_ms = self.since_ms[one], self.since_ms[other]
        return abs(times_ms[0] - times_ms[1]) if -inf not in times_ms else inf

    def may_lean_over(self, point: str, pawns: frozenset[str], within_ms: float) -> bool:
        """Whether one of these pawns came to stand beside it at about the time when it closed."""
        return any(self.lag_ms(point, p) <= within_ms for p in BESIDE[point] & pawns & self.closed)
