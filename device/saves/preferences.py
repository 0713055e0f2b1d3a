"""Choices made in the box's menus. They win over the config file."""

from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path
from typing import Any, TypeVar

from device.files.config import DISPLAY_DRIVERS, Config
from device.language import LANGUAGES
from device.players import COLOURS, Seat
from device.saves.json_files import JsonFiles
from device.saves.writer import Writer
from rules.computer.advice import LEVELS

SENSOR_KINDS = ("none", "shift", "gpio", "serial")

T = TypeVar("T")


@dataclass(frozen=True)
class Answers:
    """What set-up asks for one board."""

    seats: tuple[Seat, ...] = ()
    rules: dict[str, Any] = field(default_factory=dict)
    """Only the settings that were changed, so that a board file's other settings still show."""


class Preferences:
    def __init__(self, data_dir: Path, files: JsonFiles, config: Config) -> None:
        self._path = data_dir / "preferences.json"
        self._files = files
        self._config = config
        self._chosen = files.read(self._path)
        self.display_on_trial: str | None = None
        """Used in place of the chosen controller, and never stored."""
        self.display_last_tried: str | None = None

    @property
    def language(self) -> str:
        return self._among("language", LANGUAGES, self._config.language)

    @property
    def sound(self) -> bool:
        return self._among("sound", (True, False), True)

    @property
    def voice(self) -> bool:
        return self._among("voice", (True, False), self._config.voice)

    @property
    def phones(self) -> bool:
        return self._among("phones", (True, False), False)

    @property
    def real_die(self) -> bool:
        return self._among("real_die", (True, False), False)

    @property
    def sensors(self) -> str:
        return self._among("sensors", SENSOR_KINDS, self._config.sensors.kind)

    @property
    def display(self) -> str:
        chosen = self._among("display", DISPLAY_DRIVERS, self._config.display.driver)
        return self.display_on_trial or chosen

    @property
    def names(self) -> tuple[str, ...]:
        """The family's names. Store them through `names.checked_names`."""
        return tuple(name for name in _listed(self._chosen.get("names")) if isinstance(name, str))

    def choose(self, name: str, value: object) -> None:
        if self._chosen.get(name) != value:
            self._chosen[name] = value
            self._files.write(self._path, self._chosen)

    def answers(self, board_key: str) -> Answers:
        stored: Any = self._chosen.get(f"answers.{board_key}")
        match stored:
            case {"colours": list(colours), "rules": dict(rules)}:
                names, levels = _listed(stored.get("names")), _listed(stored.get("levels"))
                seats = (
                    Seat(
                        colour, name if name in self.names else "", level if level in LEVELS else 0
                    )
                    for colour, name, level in zip_longest(colours, names, levels)
                    if colour in COLOURS
                )
                return Answers(tuple(seats), rules)
        return Answers()

    def remember(self, board_key: str, answers: Answers) -> None:
        stored = {
            "colours": [seat.colour for seat in answers.seats],
            "names": [seat.name for seat in answers.seats],
            "levels": [seat.level for seat in answers.seats],
            "rules": answers.rules,
        }
        self.choose(f"answers.{board_key}", stored)

    def _among(self, name: str, allowed: tuple[T, ...], default: T) -> T:
        chosen = self._chosen.get(name)
        return allowed[allowed.index(chosen)] if chosen in allowed else default


def read_preferences(data_dir: Path, config: Config) -> Preferences:
    """The menu's choices, for a look without opening the folder."""
    return Preferences(data_dir, JsonFiles(Writer(threaded=False)), config)


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else []
