"""`boardside check`: validate a board or config file, and print what it means."""

import sys
from argparse import Namespace
from typing import Any

from device.box.config import CONFIG_KEYS, Config, checked_config
from device.files.board_file import checked_board, table_text
from device.files.toml import read_toml
from device.games.catalogue import board_is, family_of
from rules import new_game
from rules.catalogue import BOARD_KEYS, fewest_players
from rules.entry import nearest


def execute(args: Namespace) -> int:
    """Check the file, and print a valid one of the same meaning."""
    table = read_toml(args.file)
    if _is_board(table):
        text = _describe_board(checked_board(args.file, table))
    else:
        text = _describe_config(checked_config(args.file, table))
    if not table:
        text = "# The file sets nothing. As a board file, it would need a game.\n" + text
    print("".join(map(_printable, text)), end="")
    return 0


def _printable(letter: str) -> str:
    """The letter, or its TOML escape where the terminal's encoding lacks it."""
    if letter.encode(sys.stdout.encoding or "utf-8", errors="ignore"):
        return letter
    return f"\\u{ord(letter):04x}" if ord(letter) <= 0xFFFF else f"\\U{ord(letter):08x}"


def _is_board(table: dict[str, Any]) -> bool:
    keys = [nearest(key, BOARD_KEYS.union(CONFIG_KEYS)) for key in table]
    board_keys = sum(key in BOARD_KEYS for key in keys)
    return "game" in keys or board_keys > sum(key in CONFIG_KEYS for key in keys)


def _describe_board(board: dict[str, Any]) -> str:
    players = fewest_players(board.get("rules", {}))
    game = new_game(board["game"], players=players, board=board)
    heading = "# A valid board file. Whatever of the board is not listed here is built in.\n"
    if board_is(game, "example"):
        heading += f"# {family_of(game).example_note}\n"
    return heading + table_text(board | {"rules": game.to_data()["settings"]})


def _describe_config(config: Config) -> str:
    heading = "# A valid config file. With the defaults filled in, it says:\n"
    return heading + table_text(config.as_table())
