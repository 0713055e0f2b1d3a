"""Turns the flags of `run`, `sim` and `headless` into a `Launch`."""

import os
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from device.box.config import LAMP_PINS, Config, load_config, readable_part
from device.box.launch import Launch
from device.cli.flags import board_from, rules_from
from device.files import installed
from device.files.errors import FileError
from device.files.toml import read_toml
from device.games.current import GameFlags
from drivers.errors import HardwareError
from rules import GAMES, SetupError, new_game
from rules.catalogue import game_id

SERVICE_VARIABLE = "BOARDSIDE_SERVICE"
"""Set to 1 by the systemd unit, and by nothing else."""


def launch_from(args: Namespace, *, simulated: bool = False) -> Launch:
    """Build the launch. Bad flags raise. So does a bad config, but only in the simulator."""
    faults: tuple[FileError, ...] = ()
    try:
        config = load_config(args.config if simulated else installed.config_path(args.config))
    except FileError as fault:
        if simulated:
            raise
        # Nobody reads the real box's terminal, so the OLED shows the fault.
        config, faults = readable_part(fault.path), (fault,)
    service = not simulated and os.environ.get(SERVICE_VARIABLE) == "1"
    if simulated:
        config = _fully_equipped(config, args.config)
    data_dir = (installed.simulator_data_dir if simulated else installed.data_dir)(args.data_dir)
    return Launch(config, data_dir, _game_flags(args, simulated=simulated), faults, service)


def headless_launch(args: Namespace, data_dir: Path) -> Launch:
    """Build the real box's launch from the flags alone, so that it is the same on any computer."""
    return Launch(load_config(args.config), data_dir, _game_flags(args, simulated=False))


def _game_flags(args: Namespace, *, simulated: bool) -> GameFlags:
    """The checked flags. With no game named, they must suit at least one."""
    game, board, rules = args.game and game_id(args.game), board_from(args), rules_from(args)
    named = game or (board["game"] if board else None)
    errors = []
    for name in [named] if named else GAMES:
        try:
            new_game(
                name, players=2 if args.players is None else args.players, board=board, rules=rules
            )
        except SetupError as error:
            errors.append(error)
        else:
            return GameFlags(game, args.players, args.board, board, rules, simulated)
    raise errors[0]


def _fully_equipped(config: Config, path: Path | None) -> Config:
    """Add the sensors and the lamp, unless the config speaks of them or needs their pins."""
    sections = {key.strip().lower() for key in read_toml(path)} if path else set()
    for key, value in {"sensors.kind": "shift", "lamp.pins": LAMP_PINS}.items():
        if key.partition(".")[0] not in sections:
            with suppress(HardwareError):
                equipped = config.changed({key: value})
                equipped.check_wiring()
                config = equipped
    return config
