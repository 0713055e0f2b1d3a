"""Turns raw readings into steady ones: tells a pawn at rest from a bounce, a flicker or a fault."""

from dataclasses import dataclass

# A hand wobbles a pawn for a moment; only a fault keeps it up. At 1 Hz, however lopsided, changes
# are under a second apart.
FLICKER_GAP_MS = 1000
FLICKER_CHANGES = 8
FLICKER_MS = 3000
# A contact that bounces as a pawn is set down has changed once.
BOUNCE_MS = 60
CALM_MS = 30_000
# Longer than a flickering sensor stays closed, so that one is never taken for a pawn.
REST_MS = FLICKER_GAP_MS + 50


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


class Touches:
    """The pawns at rest, by sensor, for teaching and the test. It begins on an empty board."""

    def __init__(self) -> None:
        self.clearing = True
        """Whether it still waits for the board to be empty."""
        self.stuck: frozenset[int] = frozenset()
        """Closed on an empty board, and not open since."""
        self.closed_ms: dict[int, int] = {}
        """When each closed sensor closed, the stuck ones aside."""
        self.touched: frozenset[int] = frozenset()
        """Closed now, and neither stuck nor flickering."""
        self.resting: frozenset[int] = frozenset()
        """Closed for REST_MS, and not stuck."""
        self._steady = SteadySensors(0)

    @property
    def flickering(self) -> frozenset[int]:
        return self._steady.flickering

    @property
    def still(self) -> bool:
        """Whether no sensor has closed just now."""
        return self.touched <= self.resting

    def read(self, closed: frozenset[int], now_ms: int) -> None:
        """Take a reading. Call this on every tick, whether or not anything has changed."""
        self._steady.read(closed, now_ms)
        self._steady.settle(now_ms)
        self.stuck &= closed
        self.closed_ms = {
            sensor: self.closed_ms.get(sensor, now_ms) for sensor in closed - self.stuck
        }
        self.resting = frozenset(
            sensor for sensor, since_ms in self.closed_ms.items() if now_ms - since_ms >= REST_MS
        )
        self.touched = closed - self.stuck - self.flickering | self.resting
        self.clearing &= bool(self.touched)

    def clear_again(self) -> None:
        self.clearing = True

    def take_as_empty(self) -> None:
        """Take the builder's word that no pawn is on the board: whatever is closed is stuck."""
        self.stuck |= self.touched
        self.touched = self.resting = frozenset()
        self.clearing = False
