"""The config file: which parts the box has, and on which pins."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from device.files.errors import FileError
from device.files.toml import read_toml
from drivers.errors import HardwareError
from drivers.pins import HEADER_PIN, check_pins
from rules.entry import TO_THE_TOP, Entry
from rules.errors import SetupError

DISPLAY_DRIVERS = ("ssd1306", "sh1106", "ssd1309")
LAMP_PINS = (4, 21, 24)
"""Where the wiring guide puts the optional lamp."""
_MATRIX_ROWS = (5, 6, 12, 13, 16, 19, 20, 26)
_GPIO_COLUMNS = (9, 11, 25)
_I2C_PINS = (2, 3)
_SPI_CLOCK, _SPI_DATA = 11, 9
# The shift driver claims this one even where SPI runs in software.
_SPI_SELECT = 8
_SPI_RESERVED = (7, _SPI_SELECT, 10)


@dataclass(frozen=True)
class ButtonsConfig:
    roll: int = 17
    previous: int = 27
    next: int = 22
    back: int = 23
    roll_lockout_ms: int = 2000


@dataclass(frozen=True)
class DisplayConfig:
    driver: str = "ssd1306"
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
    kind: str = "none"
    port: str = ""
    rows: tuple[int, ...] | None = None
    columns: tuple[int, ...] | None = None
    chips: int = 3
    load: int = 25
    clock: int = _SPI_CLOCK
    data: int = _SPI_DATA
    settle_ms: int = 250

    @property
    def row_pins(self) -> tuple[int, ...]:
        """The matrix rows in use. `columns` with no `rows` means a pin for each sensor."""
        if self.kind not in ("gpio", "shift"):
            return ()
        if self.rows is not None:
            return self.rows
        return () if self.kind == "gpio" and self.columns is not None else _MATRIX_ROWS

    @property
    def uses_spi(self) -> bool:
        return self.kind == "shift" and (self.clock, self.data) == (_SPI_CLOCK, _SPI_DATA)

    @property
    def column_pins(self) -> tuple[int, ...]:
        """The Pi's own pins that read sensors."""
        if self.kind != "gpio":
            return ()
        return _GPIO_COLUMNS if self.columns is None else self.columns


@dataclass(frozen=True)
class PhonesConfig:
    port: int = 8048
    """0 takes any free one."""


@dataclass(frozen=True)
class Config:
    language: str = "pl"
    buttons: ButtonsConfig = field(default_factory=ButtonsConfig)
    display: DisplayConfig = field(default_factory=DisplayConfig)
    buzzer: BuzzerConfig = field(default_factory=BuzzerConfig)
    lamp: LampConfig = field(default_factory=LampConfig)
    sensors: SensorsConfig = field(default_factory=SensorsConfig)
    phones: PhonesConfig = field(default_factory=PhonesConfig)
    voice: bool = False

    def pin_uses(self) -> list[tuple[str, int]]:
        """Every BCM pin in use, with the entry or the bus that uses it."""
        sensors = self.sensors
        uses = [("the display's I2C bus", pin) for pin in _I2C_PINS]
        for button in ("roll", "previous", "next", "back"):
            uses.append((f"buttons.{button}", getattr(self.buttons, button)))
        uses.append(("buzzer.pin", self.buzzer.pin))
        uses += [("lamp.pins", pin) for pin in self.lamp.pins]
        uses += [("sensors.rows", pin) for pin in sensors.row_pins]
        uses += [("sensors.columns", pin) for pin in sensors.column_pins]
        if sensors.kind == "shift":
            uses += [(f"sensors.{key}", getattr(sensors, key)) for key in ("load", "clock", "data")]
            reserved = _SPI_RESERVED if sensors.uses_spi else (_SPI_SELECT,)
            uses += [("the sensors' SPI bus", pin) for pin in reserved]
        return uses

    def pins_taken_from_spi(self) -> list[int]:
        """SPI's pins that are used as plain ones, for which it must be switched off."""
        spi_pins = () if self.sensors.uses_spi else (*_SPI_RESERVED, _SPI_CLOCK, _SPI_DATA)
        return sorted(pin for _, pin in self.pin_uses() if pin in spi_pins)


def load_config(path: Path | None) -> Config:
    """The config in the file, or the defaults for None. Raises FileError, for a pin clash too."""
    return Config() if path is None else checked_config(path, read_toml(path))


def checked_config(path: Path, table: Mapping[str, Any]) -> Config:
    """As `load_config`, for a file that has been parsed already."""
    try:
        config = Config(**_read_keys(Entry("", table), _TOP_LEVEL))
        _check_sensors(config.sensors)
        check_pins(config.pin_uses())
    except (SetupError, HardwareError) as error:
        raise FileError(path, str(error)) from None
    return config


def _check_sensors(sensors: SensorsConfig) -> None:
    if sensors.kind == "gpio" and not sensors.column_pins:
        raise SetupError("sensors.columns: the list is empty: name the pins that read the sensors")


def _pin(entry: Entry) -> int:
    named = re.fullmatch(r"(?:gpio|bcm)\s*([0-9]+)", entry.written, re.IGNORECASE)
    number = Entry(entry.name, named[1]) if named else entry
    return number.number(min(HEADER_PIN), max(HEADER_PIN), "BCM number, not a header position,")


def _pins(entry: Entry) -> tuple[int, ...]:
    pins = tuple(_pin(item) for item in entry.items())
    if twice := [pin for pin in HEADER_PIN if pins.count(pin) > 1]:
        entry.refuse(f"GPIO {twice[0]} is listed twice: give each wire its own pin")
    return pins


def _lamp_pins(entry: Entry) -> tuple[int, ...]:
    pins = _pins(entry)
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


_Readers = Mapping[str, Callable[[Entry], Any]]

_SECTIONS: dict[str, tuple[Callable[..., Any], _Readers]] = {
    "buttons": (
        ButtonsConfig,
        dict.fromkeys(("roll", "previous", "next", "back"), _pin)
        | {"roll_lockout_ms": lambda entry: entry.number(0, 60_000)},
    ),
    "display": (
        DisplayConfig,
        {
            "driver": lambda entry: entry.choice(DISPLAY_DRIVERS),
            "address": _address,
        },
    ),
    "buzzer": (BuzzerConfig, {"pin": _pin}),
    "lamp": (LampConfig, {"pins": _lamp_pins}),
    "phones": (PhonesConfig, {"port": lambda entry: entry.number(0, 65_535)}),
    "sensors": (
        SensorsConfig,
        {
            "kind": lambda entry: entry.choice(("none", "gpio", "shift", "serial")),
            "port": lambda entry: entry.text(255),
            "rows": _pins,
            "columns": _pins,
            "chips": lambda entry: entry.number(1, 125),
            "load": _pin,
            "clock": _pin,
            "data": _pin,
            "settle_ms": lambda entry: entry.number(0, 10_000),
        },
    ),
}
_LANGUAGES = {"pl": "pl", "polski": "pl", "polish": "pl", "en": "en", "english": "en"}
# A `pin` under [lamp] is more likely a slip of the pen than the buzzer's.
_HOMES = dict.fromkeys(("language", "voice"), TO_THE_TOP) | {
    key: f"under [{name}]"
    for name, (_, readers) in _SECTIONS.items()
    for key in readers
    if key not in ("pin", "pins")
}


def _read_keys(table: Entry, readers: _Readers) -> dict[str, Any]:
    entries = table.table(tuple(readers), misplaced=_HOMES)
    return {key: readers[key](entry) for key, entry in entries.items()}


def _section(build: Callable[..., Any], readers: _Readers) -> Callable[[Entry], Any]:
    return lambda entry: build(**_read_keys(entry, readers))


_TOP_LEVEL: _Readers = {"language": lambda entry: entry.choice(_LANGUAGES), "voice": Entry.flag} | {
    name: _section(*section) for name, section in _SECTIONS.items()
}
CONFIG_KEYS = frozenset(_TOP_LEVEL)
