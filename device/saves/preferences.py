"""The file of whatever the family has chosen in the box's menus."""

from pathlib import Path
from typing import Any

from device.saves.json_files import JsonFiles
from device.saves.writer import Writer


class Preferences:
    """The chosen values by name, as stored. Whoever reads one checks it."""

    def __init__(self, data_dir: Path, files: JsonFiles) -> None:
        self._path = data_dir / "preferences.json"
        self._files = files
        self._chosen = files.read(self._path)

    @property
    def names(self) -> tuple[str, ...]:
        """The family's names. Store them through `names.checked_names`."""
        return tuple(name for name in as_list(self.get("names")) if isinstance(name, str))

    def get(self, name: str) -> Any:
        return self._chosen.get(name)

    def choose(self, name: str, value: object) -> None:
        if self._chosen.get(name) != value:
            self._chosen[name] = value
            self._files.write(self._path, self._chosen)


def read_preferences(data_dir: Path) -> Preferences:
    """The preferences, for a look without opening the folder."""
    return Preferences(data_dir, JsonFiles(Writer(threaded=False)))


def as_list(stored: object) -> list[Any]:
    return stored if isinstance(stored, list) else []
