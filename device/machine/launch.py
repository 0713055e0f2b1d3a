"""What the command line asks of the box."""

import os
import tomllib
from argparse import Namespace
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from device.cli.flags import board_from, rules_from
from device.files import installed
from device.files.config import LAMP_PINS, Config, LampConfig, checked_config, load_config
from device.files.errors import FileError
from device.files.toml import MOST_BYTES, read_toml
from drivers.errors import HardwareError
from drivers.pins import check_pins
from rules import GAMES, SetupError, new_game
from rules.catalogue import game_id

SERVICE_VARIABLE = "BOARDSIDE_SERVICE"
"""Set to 1 by the systemd unit, and by nothing else."""


@dataclass(frozen=True)
class Launch:
    config: Config
    data_dir: Path
    simulated: bool = False
    game: str | None = None
    """Go straight to this game."""
    players: int | None = None
    board_path: Path | None = None
    board: Mapping[str, Any] | None = None
    rules: dict[str, str] = field(default_factory=dict)
    faults: tuple[FileError, ...] = ()
    """To be shown on the OLED."""
    service: bool = False
    """Whether this is the installed service, the only box that may power its machine off."""


def launch_from(args: Namespace, *, simulated: bool = False) -> Launch:
    """Bad flags raise. So does a bad config, except on the real box, whose terminal is unread."""
    faults: tuple[FileError, ...] = ()
    try:
        config = load_config(args.config if simulated else installed.config_path(args.config))
    except FileError as fault:
        if simulated:
            raise
        config, faults = _enough_to_be_read(fault.path), (fault,)
    launch = _from_game_flags(
        args,
        _fully_equipped(config, args.config) if simulated else config,
        (installed.simulator_data_dir if simulated else installed.data_dir)(args.data_dir),
    )
    service = not simulated and os.environ.get(SERVICE_VARIABLE) == "1"
    return replace(launch, simulated=simulated, faults=faults, service=service)


def headless_launch(args: Namespace, data_dir: Path) -> Launch:
    """As for the real box, but from the flags alone, so that it is the same on any computer."""
    return _from_game_flags(args, load_config(args.config), data_dir)


def _from_game_flags(args: Namespace, config: Config, data_dir: Path) -> Launch:
    launch = Launch(
        config=config,
        data_dir=data_dir,
        game=game_id(args.game) if args.game else None,
        players=args.players,
        board_path=args.board,
        board=board_from(args),
        rules=rules_from(args),
    )
    _check_flags(launch)
    return launch


def _enough_to_be_read(path: Path) -> Config:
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


def _check_flags(launch: Launch) -> None:
    """With no game named, the flags must suit at least one."""
    named = launch.game or (launch.board["game"] if launch.board else None)
    players = 2 if launch.players is None else launch.players
    errors = []
    for name in [named] if named else GAMES:
        try:
            new_game(name, players=players, board=launch.board, rules=launch.rules)
        except SetupError as error:
            errors.append(error)
        else:
            return
    raise errors[0]


def _fully_equipped(config: Config, path: Path | None) -> Config:
    """Add the sensors and the lamp, unless the config speaks of them or needs their pins."""
    sections = {key.strip().lower() for key in read_toml(path)} if path else set()
    extras: dict[str, Any] = {
        "sensors": replace(config.sensors, kind="shift"),
        "lamp": LampConfig(LAMP_PINS),
    }
    for section, part in extras.items():
        if section not in sections:
            with suppress(HardwareError):
                equipped = replace(config, **{section: part})
                check_pins(equipped.pin_uses())
                config = equipped
    return config
