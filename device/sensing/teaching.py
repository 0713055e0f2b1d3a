"""Learns which sensor lies under which spot, from one pawn set on each in turn."""

from collections.abc import Sequence
from dataclasses import replace

from device.saves.sensor_maps import SensorMap
from device.sensing.steady import Touches


class Teaching:
    """Teaches one board. `sensor_map` is what to keep: half-taught from a change until `finish`."""

    def __init__(self, spots: Sequence[str], sensor_map: SensorMap, touches: Touches) -> None:
        self._spots = spots
        self._touches = touches
        self.sensor_map = sensor_map
        self._fallback = (
            SensorMap(in_use=sensor_map.in_use) if sensor_map.half_taught else sensor_map
        )
        self.taught = {
            spot: sensor for spot, sensor in (sensor_map.taught or {}).items() if spot in spots
        }
        self.index = spots.index(sensor_map.resume_at) if sensor_map.resume_at in spots else 0
        self._dealt_with: frozenset[int] = frozenset()

    @property
    def spot(self) -> str:
        return self._spots[self.index]

    @property
    def at_last_spot(self) -> bool:
        return self.index == len(self._spots) - 1

    @property
    def offered(self) -> frozenset[int]:
        """The sensors under a pawn that has come to rest since the last step."""
        touches = self._touches
        is_news = touches.still and not touches.clearing and touches.resting != self._dealt_with
        return touches.resting if is_news else frozenset()

    def owner(self, sensor: int) -> str | None:
        """The other spot to which this sensor already belongs."""
        owners = (spot for spot, its in self.taught.items() if its == sensor and spot != self.spot)
        return next(owners, None)

    def follow(self) -> int | None:
        """The sensor that this spot can take with no question asked. Call after each reading."""
        # A pawn that was lifted is news again, wherever it is put down.
        self._dealt_with &= self._touches.touched
        offered = self.offered
        if len(offered) == 1 and not self.owner(min(offered)):
            return min(offered)
        return None

    def learn(self, sensor: int) -> None:
        """Give this spot the sensor, taking it from any other, and go on."""
        self.taught = {spot: its for spot, its in self.taught.items() if its != sensor}
        self.taught[self.spot] = sensor
        self._go_on_changed()

    def unlearn(self) -> None:
        self.taught.pop(self.spot, None)
        self._go_on_changed()

    def step(self, by: int) -> None:
        # Moving between spots erases nothing, so a held button can't undo an hour's work.
        self.index = min(max(self.index + by, 0), len(self._spots) - 1)
        self._dealt_with = self._touches.touched
        if self.sensor_map.half_taught:
            self.sensor_map = replace(self.sensor_map, resume_at=self.spot)

    def finish(self) -> None:
        """Put the map to use. Spots that were not taught have no sensor."""
        # Teaching no sensor at all leaves the finished map that it began with, or none.
        self.sensor_map = SensorMap(dict(self.taught)) if self.taught else self._fallback

    def _go_on_changed(self) -> None:
        self.sensor_map = replace(self.sensor_map, taught=dict(self.taught), resume_at=self.spot)
        self.step(1)
