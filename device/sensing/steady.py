"""Turns raw readings into steady ones, and spots sensors that never settle."""

from dataclasses import dataclass

# A hand wobbles a pawn for a moment; only a fault keeps it up. At 1 Hz, however lopsided, changes
# are under a second apart.
FLICKER_GAP_MS = 1000
FLICKER_CHANGES = 8
FLICKER_MS = 3000
# A contact that bounces as a pawn is set down has changed once.
BOUNCE_MS = 60
CALM_MS = 30_000


@dataclass
class _Burst:
    """One sensor's changes in quick succession."""

    began_ms: int
    latest_ms: int
    counted_ms: int
    changes: int = 1


class SteadySensors:
    def __init__(self, settle_ms: int) -> None:
        self._settle_ms = settle_ms
        self.raw: frozenset[int] = frozenset()
        self.closed: frozenset[int] = frozenset()
        """Each sensor as it last stood for `settle_ms`."""
        self.flickering: frozenset[int] = frozenset()
        self._bursts: dict[int, _Burst] = {}

    def restart(self, closed: frozenset[int]) -> None:
        """Take the first reading of a link as steady: there is nothing to compare it with."""
        self.raw = self.closed = closed

    def read(self, closed: frozenset[int], now_ms: int) -> None:
        for sensor in closed ^ self.raw:
            burst = self._bursts.get(sensor)
            if burst is None or now_ms - burst.latest_ms > FLICKER_GAP_MS:
                burst = self._bursts[sensor] = _Burst(now_ms, now_ms, now_ms)
            burst.latest_ms = now_ms
            if now_ms - burst.counted_ms >= BOUNCE_MS:
                burst.counted_ms = now_ms
                burst.changes += 1
            if burst.changes >= FLICKER_CHANGES and now_ms - burst.began_ms >= FLICKER_MS:
                self.flickering |= {sensor}
        self.raw = closed

    def settle(self, now_ms: int) -> list[int]:
        """Bring `closed` up to date. Returns the sensors that changed, earliest first."""
        if self.flickering:
            self.flickering = frozenset(
                sensor for sensor in self.flickering if self._still_ms(sensor, now_ms) < CALM_MS
            )
        changed = [
            sensor
            for sensor in self.raw ^ self.closed
            if self._still_ms(sensor, now_ms) >= self._settle_ms
        ]
        if changed:
            changed.sort(key=lambda sensor: (self._bursts[sensor].latest_ms, sensor in self.raw))
            self.closed = self.closed.symmetric_difference(changed)
        return changed

    def _still_ms(self, sensor: int, now_ms: int) -> int:
        return now_ms - self._bursts[sensor].latest_ms
