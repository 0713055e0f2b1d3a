"""What the sensors say about the board on the table, by spot."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from device.saves.sensor_maps import SensorMap
from device.sensing.camera_memory import CameraMemory, Colours, SpotsSeen
from device.sensing.steady import SteadySensors


class Fault(StrEnum):
    FLICKERING = "flickering"
    STUCK = "stuck"
    DEAD = "dead"
    UNCLEAR = "unclear"


@dataclass(frozen=True)
class Sight:
    watched: frozenset[str] = frozenset()
    """Spots with a sensor that can be trusted. Empty without sensors."""
    seen: frozenset[str] = frozenset()
    """Those of them on which something rests."""
    colours: Mapping[str, Colours] | None = None
    """The pawns on each seen spot. None where the sensors can't tell one pawn from another."""
    hidden: frozenset[str] = frozenset()
    """Watched spots that are covered just now. They stand above as they were last seen."""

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
        """When `sight` last changed, but for what is hidden."""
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
        self._camera = CameraMemory()
        self._sees = False
        self._now_ms = 0

    @property
    def answers(self) -> bool:
        return bool(self.count or self._sees)

    def use_board(self, spots: Sequence[str], sensor_map: SensorMap) -> None:
        self._spots, self._map = spots, sensor_map
        self._remap()

    def read(self, closed: frozenset[int], count: int, now_ms: int) -> None:
        if count == self.count:
            self.steady.read(closed, now_ms)
            self._note_raw_spots()
        else:
            self.count, self.link_fault, self._sees = count, "", False
            self.steady.restart(closed)
            self._remap()

    def see(self, seen: SpotsSeen, now_ms: int) -> None:
        """Take a camera's reading. It needs no settling, as only still pictures are judged."""
        self._now_ms, self.link_fault, self._sees = now_ms, "", True
        self._camera.take(seen)
        self._watch()

    def disconnect(self, reason: str) -> None:
        self.count, self.link_fault, self._sees = 0, reason, False
        self._camera.lose_sight()
        self.steady.restart(frozenset())
        self._remap()

    def start_afresh(self) -> None:
        """Forget what the last kind of sensors said, as another has been chosen."""
        self.faults.clear()
        self._camera = CameraMemory()
        self.disconnect("")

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

    def override(self, pawns: Iterable[tuple[str, str]]) -> None:
        """Ignore what denies the players' word that these are all the pawns: (spot, colour)."""
        if self._sees:
            watched = [spot for spot in self._spots if spot in self.sight.watched]
            in_plain_view = self._camera.overrule(watched, pawns)
            self.fresh_faults += [(spot, Fault.UNCLEAR) for spot in in_plain_view]
        else:
            wanted = self.sight.watched.intersection(spot for spot, _ in pawns)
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
        if self._sees:
            self._look_through(self._camera)
        else:
            sensors = self._sensor_at.items()
            self._look(frozenset(spot for spot, sensor in sensors if sensor not in self.faults))

    def _look_through(self, camera: CameraMemory) -> None:
        known = camera.trusted(self._spots if self._map.in_use else ())
        colours = {spot: pawns for spot, pawns in known.items() if pawns}
        watched = frozenset(known)
        self._show(Sight(watched, frozenset(colours), colours, camera.hidden & watched))

    def _look(self, watched: frozenset[str]) -> None:
        closed = (self._spot_of.get(sensor, "") for sensor in self.steady.closed)
        self._show(Sight(watched, watched.intersection(closed)))

    def _show(self, sight: Sight) -> None:
        if sight != self.sight:
            if sight != replace(self.sight, hidden=sight.hidden):
                self.changed_ms = self._now_ms
            self.sight = sight


def spot_name(spot: str) -> str:
    """A spot's name, the same in every language: `12/2`, `START 2`, `12` or `d6`."""
    return f"START {spot[2:]}" if spot.startswith("0/") else spot
