"""The comings and goings of pawns on a mill board, less bounces and taps."""

from collections.abc import Iterator

BOUNCE_MS = 90
# A pawn that stood for less was only passing.
TAP_MS = 400


class Changes:
    """Each is held back until it is too old to be a tap, so all come out in their true order."""

    def __init__(self, raw: frozenset[str]) -> None:
        self.raw = raw
        """The points whose sensor is closed at this instant."""
        self.touched_ms: dict[str, int] = {}
        """When each point last changed, however briefly."""
        self.held: list[tuple[int, str]] = []

    def feel(self, raw: frozenset[str], now_ms: int) -> None:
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
