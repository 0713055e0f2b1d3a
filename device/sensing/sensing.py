"""What the sensors say about the board on the table, by spot."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from device.saves.sensor_maps import SensorMap
from device.sensing.steady import SteadySensors


class Fault(StrEnum):
    FLICKERING = "flickering"
    STUCK = "stuck"
    DEAD = "dead"


@dataclass(frozen=True)
class Sight:
    watched: frozenset[str] = frozenset()
    """Spots with a sensor that can be trusted. Empty without sensors."""
    seen: frozenset[str] = frozenset()
    """Those of them on which something rests."""

    def is_empty(self, spot: str) -> bool:
        return spot in self.watched and spot not in self.seen


class Sensing:
    """The sensors' state by spot. A stuck or dead one is trusted again once it changes."""

    def __init__(self, settle_ms: int) -> None:
        self.settle_ms = settle_ms
        self.steady = SteadySensors(settle_ms)
        self.count = 0
        """How many sensors are connected: 0 while there are none, or the link is down."""
        self.link_fault = ""
        """Why the link is down, in the driver's words."""
        self.sight = Sight()
        """The same object until something changes."""
        self.changed_ms = 0
        """When `sight` last changed."""
        self.raw_spots: frozenset[str] = frozenset()
        """Spots whose sensor is closed at this instant, steady or not, trusted or not."""
        self.faults: dict[int, Fault] = {}
        self.fresh_faults: list[tuple[str, Fault]] = []
        """Faults not yet named to the players, by spot. Whoever names them clears the list."""
        self._spots: Sequence[str] = ()
        self._map = SensorMap()
        self._sensor_at: dict[str, int] = {}
        self._spot_of: dict[int, str] = {}
        self._flickering: frozenset[int] = frozenset()
        self._now_ms = 0

    def use_board(self, spots: Sequence[str], sensor_map: SensorMap) -> None:
        self._spots, self._map = spots, sensor_map
        self._remap()

    def read(self, closed: frozenset[int], count: int, now_ms: int) -> None:
        if count == self.count:
            self.steady.read(closed, now_ms)
            self._note_raw_spots()
        else:
            self.count, self.link_fault = count, ""
            self.steady.restart(closed)
            self._remap()

    def disconnect(self, reason: str = "") -> None:
        self.count, self.link_fault = 0, reason
        self.steady.restart(frozenset())
        self._remap()

    def tick(self, now_ms: int) -> None:
        self._now_ms = now_ms
        changed = self.steady.settle(now_ms)
        for sensor in changed:
            if self.faults.get(sensor) in (Fault.STUCK, Fault.DEAD):
                del self.faults[sensor]  # so a hasty override heals
                self._watch()
        if self.steady.flickering != self._flickering:
            for sensor in self._flickering - self.steady.flickering:
                self.faults.pop(sensor, None)
            for sensor in sorted(self.steady.flickering - self._flickering):
                self._distrust(sensor, Fault.FLICKERING)
            self._flickering = self.steady.flickering
            self._watch()
        if changed:
            self._look(self.sight.watched)

    def override(self, occupied: Iterable[str]) -> None:
        """Ignore the sensors that deny the players' word that pawns stand on just these spots."""
        wanted = self.sight.watched.intersection(occupied)
        for spot in sorted(wanted ^ self.sight.seen, key=self._spots.index):
            self._distrust(self._sensor_at[spot], Fault.DEAD if spot in wanted else Fault.STUCK)
        self._watch()

    def _distrust(self, sensor: int, fault: Fault) -> None:
        self.faults[sensor] = fault
        if sensor in self._spot_of:
            self.fresh_faults.append((self._spot_of[sensor], fault))

    def _remap(self) -> None:
        self._sensor_at = self._map.sensors(self._spots, self.count)
        self._spot_of = {sensor: spot for spot, sensor in self._sensor_at.items()}
        self._note_raw_spots()
        self._watch()

    def _note_raw_spots(self) -> None:
        spot_of = self._spot_of
        self.raw_spots = frozenset(
            spot_of[sensor] for sensor in self.steady.raw if sensor in spot_of
        )

    def _watch(self) -> None:
        sensors = self._sensor_at.items()
        self._look(frozenset(spot for spot, sensor in sensors if sensor not in self.faults))

    def _look(self, watched: frozenset[str]) -> None:
        closed = (self._spot_of.get(sensor, "") for sensor in self.steady.closed)
        sight = Sight(watched, watched.intersection(closed))
        if sight != self.sight:
            self.sight, self.changed_ms = sight, self._now_ms


def spot_name(spot: str) -> str:
    """A spot's name, the same in every language: `12/2`, `START 2`, `12` or `d6`."""
    return f"START {spot[2:]}" if spot.startswith("0/") else spot
