"""Which sensor lies under which spot, kept per board."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from device.saves.json_files import JsonFiles


@dataclass(frozen=True)
class SensorMap:
    taught: Mapping[str, int] | None = None
    """Each spot's sensor. None until taught: the sensors are then in natural order."""
    resume_at: str | None = None
    """The spot at which teaching was left off."""
    in_use: bool = field(default=True, kw_only=True)
    """False for a board that the family plays without sensors."""

    @property
    def half_taught(self) -> bool:
        return self.resume_at is not None

    def sensors(self, spots: Sequence[str], count: int) -> dict[str, int]:
        """The sensor of each of these spots that has one, out of `count` connected."""
        # A half-taught map may mix the new wiring with the old.
        if not self.in_use or self.half_taught:
            return {}
        if self.taught is None:
            return dict(zip(spots, range(count), strict=False))
        taught = self.taught
        return {spot: taught[spot] for spot in spots if taught.get(spot, count) < count}


class SensorMaps:
    def __init__(self, folder: Path, files: JsonFiles) -> None:
        self._folder = folder
        self._files = files
        self._maps = {path.stem: self._read(path) for path in folder.glob("*.json")}

    def get(self, key: str) -> SensorMap:
        return self._maps.get(key, SensorMap())

    def keep(self, key: str, sensor_map: SensorMap) -> None:
        self._maps[key] = sensor_map
        self._files.write(self._folder / f"{key}.json", vars(sensor_map))

    def _read(self, path: Path) -> SensorMap:
        content = self._files.read(path)
        taught, resume_at = content.get("taught"), content.get("resume_at")
        return SensorMap(
            _sound_entries(taught) if isinstance(taught, dict) else None,
            resume_at if isinstance(resume_at, str) else None,
            in_use=content.get("in_use") is not False,
        )


def _sound_entries(taught: Mapping[str, object]) -> dict[str, int]:
    """The usable entries. A spot that could never see its pawn would hold up every game."""
    numbers = {spot: n for spot, n in taught.items() if type(n) is int and n >= 0}
    uses = Counter(numbers.values())
    return {spot: sensor for spot, sensor in numbers.items() if uses[sensor] == 1}
