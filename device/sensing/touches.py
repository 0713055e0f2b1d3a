"""Tells a pawn at rest from a passing magnet, a flicker and a sensor that never opens."""

from device.sensing.steady import FLICKER_GAP_MS, SteadySensors

# Longer than a flickering sensor stays closed, so that one is never taken for a pawn.
REST_MS = FLICKER_GAP_MS + 50


class Touches:
    """Works on sensor numbers, and begins by waiting for an empty board."""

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
        """Call this on every tick, whether or not anything has changed."""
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
        """The builder says that no pawn is on the board: whatever is closed is stuck."""
        self.stuck |= self.touched
        self.touched = self.resting = frozenset()
        self.clearing = False
