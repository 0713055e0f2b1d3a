"""The config file, and its one reader: which parts the box has, and on which pins."""

import tomllib
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from device.files.errors import FileError
from device.files.pins import read_pin, read_pins
from device.files.toml import MOST_BYTES, read_toml
from device.saves.preferences import read_preferences
from device.sensing.kinds import KINDS
from device.sensing.kinds.kind import NoSensors, Readers, SensorKind
from device.sensing.kinds.shift import SPI_PINS
from device.ui.settings import SETTINGS, Settings
from drivers.buttons import Button
from drivers.errors import HardwareError
from drivers.pins import check_pins
from rules.entry import TO_THE_TOP, Entry
from rules.errors import SetupError

LAMP_PINS = (4, 21, 24)
"""Where the wiring guide puts the optional lamp."""
_I2C_PINS = (2, 3)


@dataclass(frozen=True)
class ButtonsConfig:
    roll: int = 17
    previous: int = 27
    next: int = 22
    back: int = 23
    roll_lockout_ms: int = 2000

    def pins(self) -> dict[Button, int]:
        return {button: getattr(self, button.value) for button in Button}


@dataclass(frozen=True)
class DisplayConfig:
    address: int = 0x3C


@dataclass(frozen=True)
class BuzzerConfig:
    pin: int = 18


@dataclass(frozen=True)
class LampConfig:
    pins: tuple[int, ...] = ()
    """Red, green and blue; empty when there is no lamp."""


@dataclass(frozen=True)
class SensorsConfig:
    settle_ms: int = 250
    wiring: Mapping[str, Any] = field(default_factory=dict)
    """The keys that the file gives, of any kind: the menu may choose another."""

    def of_kind(self, name: str) -> SensorKind:
        kind = KINDS[name]
        return kind(**{key: value for key, value in self.wiring.items() if key in kind.readers})


@dataclass(frozen=True)
class PhonesConfig:
    port: int = 8048
    """0 takes any free one."""


@dataclass(frozen=True)
class Config:
    buttons: ButtonsConfig = field(default_factory=ButtonsConfig)
    display: DisplayConfig = field(default_factory=DisplayConfig)
    buzzer: BuzzerConfig = field(default_factory=BuzzerConfig)
    lamp: LampConfig = field(default_factory=LampConfig)
    sensors: SensorsConfig = field(default_factory=SensorsConfig)
    phones: PhonesConfig = field(default_factory=PhonesConfig)
    settings: Mapping[str, Any] = field(
        default_factory=lambda: {name: setting.choices[0] for name, setting in SETTINGS.items()}
    )
    """Each setting's value, until another is chosen in the menu."""

    @property
    def sensor_kind(self) -> SensorKind:
        return self.sensors.of_kind(self.settings["sensors"])

    def with_settings(self, **settings: Any) -> Self:
        return replace(self, settings={**self.settings, **settings})

    def as_chosen(self, data_dir: Path) -> Self:
        """With the choices made in the menu in place of the file's."""
        chosen = Settings(read_preferences(data_dir), self.settings)
        return self.with_settings(**{name: getattr(chosen, name) for name in SETTINGS})

    def pin_uses(self) -> list[tuple[str, int]]:
        """Every BCM pin in use, with the entry or the bus that uses it."""
        return [
            *(("the display's I2C bus", pin) for pin in _I2C_PINS),
            *((f"buttons.{button.value}", pin) for button, pin in self.buttons.pins().items()),
            ("buzzer.pin", self.buzzer.pin),
            *(("lamp.pins", pin) for pin in self.lamp.pins),
            *self.sensor_kind.pin_uses(),
        ]

    def check_wiring(self) -> None:
        """Raises HardwareError, as for two parts on one pin."""
        self.sensor_kind.check()
        check_pins(self.pin_uses())

    def pins_taken_from_spi(self) -> list[int]:
        """SPI's pins that are used as plain ones, for which it must be switched off."""
        spi_pins = () if self.sensor_kind.uses_spi() else SPI_PINS
        return sorted(pin for _, pin in self.pin_uses() if pin in spi_pins)

    def as_table(self) -> dict[str, Any]:
        """The config as a file would give it, with every default that counts filled in."""
        table: dict[str, Any] = {name: {} for name in _SECTIONS}
        for (section, key), setting in _SETTING_AT.items():
            (table[section] if section else table)[key] = self.settings[setting.name]
        for name in _SECTIONS.keys() - {"sensors"}:
            table[name] |= vars(getattr(self, name))
        table["display"]["address"] = f"0x{self.display.address:02X}"
        if not isinstance(self.sensor_kind, NoSensors):
            table["sensors"] |= {**vars(self.sensor_kind), "settle_ms": self.sensors.settle_ms}
        return table


def load_config(path: Path | None) -> Config:
    """The config in the file, or the defaults for None. Raises FileError, for a pin clash too."""
    return Config() if path is None else checked_config(path, read_toml(path))


def checked_config(path: Path, table: Mapping[str, Any]) -> Config:
    """As `load_config`, for a file that has been parsed already."""
    settings: dict[str, Any] = {}
    try:
        config = Config(**_read_section("", Entry("", table), settings)).with_settings(**settings)
        config.check_wiring()
    except (SetupError, HardwareError) as error:
        raise FileError(path, str(error)) from None
    return config


def readable_part(path: Path) -> Config:
    """The defaults, but for a broken config's sound lines on the language and the display.

    Without those, the fault might be shown to another address, garbled, or in the wrong language.
    """
    table: dict[str, Any] = {}
    with suppress(OSError), path.open("rb") as file:
        for line in file.read(MOST_BYTES).decode("utf-8-sig", errors="replace").splitlines():
            with suppress(ValueError, RecursionError, FileError):
                entry = tomllib.loads(line)
                if entry.keys() & {"driver", "address"}:
                    entry = {"display": table.get("display", {}) | entry}
                elif "language" not in entry:
                    continue
                checked_config(path, entry)
                table |= entry
    return checked_config(path, table)


def _lamp_pins(entry: Entry) -> tuple[int, ...]:
    pins = read_pins(entry)
    if len(pins) not in (0, 3):
        entry.refuse(f"a lamp has 3 pins, not {len(pins)}: list red, green and blue")
    return pins


def _address(entry: Entry) -> int:
    # The three controllers answer only at these two; some modules print them doubled.
    spellings = {"60": 0x3C, "3c": 0x3C, "0x3c": 0x3C, "61": 0x3D, "3d": 0x3D, "0x3d": 0x3D}
    if entry.written.lower() not in spellings:
        is_byte = type(entry.value) is int and 0 <= entry.value <= 0xFF
        shown = f"0x{entry.value:02X}" if is_byte else entry.shown
        entry.refuse(
            f"{shown} is not an OLED's address: write 0x3C (marked 0x78 on some modules) "
            "or 0x3D (marked 0x7A)"
        )
    return spellings[entry.written.lower()]


def _sensors(settle_ms: int = SensorsConfig.settle_ms, **wiring: Any) -> SensorsConfig:
    return SensorsConfig(settle_ms, wiring)


_SECTIONS: dict[str, tuple[Callable[..., Any], Readers]] = {
    "buttons": (
        ButtonsConfig,
        {button.value: read_pin for button in Button}
        | {"roll_lockout_ms": lambda entry: entry.number(0, 60_000)},
    ),
    "display": (DisplayConfig, {"address": _address}),
    "buzzer": (BuzzerConfig, {"pin": read_pin}),
    "lamp": (LampConfig, {"pins": _lamp_pins}),
    "sensors": (
        _sensors,
        {key: reader for kind in KINDS.values() for key, reader in kind.readers.items()}
        | {"settle_ms": lambda entry: entry.number(0, 10_000)},
    ),
    "phones": (PhonesConfig, {"port": lambda entry: entry.number(0, 65_535)}),
}
_SETTING_AT = {
    setting.config_key.rpartition(".")[::2]: setting
    for setting in SETTINGS.values()
    if setting.config_key
}
"""By section, "" for the top, and key."""


def _keys(section: str) -> list[str]:
    settings = [key for home, key in _SETTING_AT if home == section]
    return [*settings, *(_SECTIONS[section][1] if section else _SECTIONS)]


CONFIG_KEYS = frozenset(_keys(""))
# A `pin` under [lamp] is more likely a slip of the pen than the buzzer's. Of two homes, the
# earlier section wins.
_HOMES = {key: TO_THE_TOP for home, key in _SETTING_AT if not home} | {
    key: f"under [{name}]"
    for name in reversed(_SECTIONS)
    for key in _keys(name)
    if key not in ("pin", "pins")
}


def _read_section(section: str, table: Entry, settings: dict[str, Any]) -> dict[str, Any]:
    """A section's values by key. Those that are settings go into `settings` instead."""
    values = {}
    for key, entry in table.table(_keys(section), misplaced=_HOMES).items():
        if setting := _SETTING_AT.get((section, key)):
            settings[setting.name] = setting.read(entry)
        elif section:
            values[key] = _SECTIONS[section][1][key](entry)
        else:
            values[key] = _SECTIONS[key][0](**_read_section(key, entry, settings))
    return values
