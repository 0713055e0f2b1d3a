"""The file of whatever the family has chosen in the box's menus."""

from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from device.players import Seat, Seats
from device.saves.json_files import JsonFiles
from device.saves.writer import Writer


class Rename(NamedTuple):
    """A person's change of name. Saved games are never rewritten, so it is applied on reading."""

    old: str
    new: str
    last_game: int
    """In a later game, the old name is somebody else's."""


class Preferences:
    """The chosen values by name, as stored. Whoever reads one checks it."""

    def __init__(self, data_dir: Path, files: JsonFiles) -> None:
        self._path = data_dir / "preferences.json"
        self._files = files
        self._chosen = files.read(self._path)
        self.renames = tuple(filter(None, map(_read_rename, as_list(self.get("renames")))))
        """Oldest first."""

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

    def rename(self, rename: Rename) -> None:
        """Change a listed name. One write holds the list and the rename: no power cut splits it."""
        self.renames += (rename,)
        self._chosen["renames"] = [each._asdict() for each in self.renames]
        self.choose("names", [rename.new if name == rename.old else name for name in self.names])

    def seats_now(self, game_number: int, seats: Seats) -> Seats:
        """That game's seats, under the names that their people have now."""
        return tuple(
            Seat(seat.colour, self._name_now(game_number, seat), seat.level) for seat in seats
        )

    def seats_to_play(self, seats: Seats, game_number: int = 0) -> Seats:
        """As `seats_now`, but fit to be saved or brought up to date again."""
        seats = self.seats_now(game_number, seats)
        return tuple(self.with_name(seat, seat.name) for seat in seats)

    def with_name(self, seat: Seat, name: str) -> Seat:
        """The seat, for whoever has that name now."""
        return replace(seat, name=name, renames_seen=len(self.renames) if name else 0)

    def _name_now(self, game_number: int, seat: Seat) -> str:
        name = seat.name
        for old, new, last_game in self.renames[seat.renames_seen :]:
            if game_number <= last_game and name.casefold() == old.casefold():
                name = new
        return name


def read_preferences(data_dir: Path) -> Preferences:
    """The preferences, for a look without opening the folder."""
    return Preferences(data_dir, JsonFiles(Writer(threaded=False)))


def _read_rename(stored: object) -> Rename | None:
    match stored:
        case {"old": str(old), "new": str(new), "last_game": int(last_game)} if old and new:
            return Rename(old, new, last_game)
    return None


def as_list(stored: object) -> list[Any]:
    return stored if isinstance(stored, list) else []
