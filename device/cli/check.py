"""`boardside check`: validate a board or config file, and print what it means."""

import sys
from argparse import Namespace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from device.box.config import CONFIG_KEYS, Config, checked_config
from device.cli.flags import typed_board
from device.files.board_file import table_text
from device.files.toml import read_checked
from rules import new_game
from rules.catalogue import BOARD_KEYS, fewest_players
from rules.entry import MOST_ENTRIES
from rules.spelling import nearest, spellings


def execute(args: Namespace) -> int:
    """Check the file, and print a valid one of the same meaning."""
    text = read_checked(args.file, partial(_describe, args.file))
    print("".join(map(_printable, text)), end="")
    return 0


def _describe(path: Path, table: dict[str, Any]) -> str:
    if _is_board(table):
        return _describe_board(typed_board(table))
    empty = "" if table else "# The file sets nothing. As a board file, it would need a game.\n"
    return empty + _describe_config(checked_config(path, table))


def _printable(letter: str) -> str:
    """The letter, or its TOML escape where the terminal's encoding lacks it."""
    if letter.encode(sys.stdout.encoding or "utf-8", errors="ignore"):
        return letter
    return f"\\u{ord(letter):04x}" if ord(letter) <= 0xFFFF else f"\\U{ord(letter):08x}"


def _is_board(table: dict[str, Any]) -> bool:
    known = spellings(BOARD_KEYS.union(CONFIG_KEYS))
    keys = [nearest(key, known) for key in islice(table, MOST_ENTRIES)]
    board_keys = sum(key in BOARD_KEYS for key in keys)
    return "game" in keys or board_keys > sum(key in CONFIG_KEYS for key in keys)


def _describe_board(board: dict[str, Any]) -> str:
    # Loaded late: they take most of the command's time, and a refusal needs neither.
    from device.games.board_warnings import warnings_of
    from device.games.catalogue import board_is, family_of
    from device.language import language

    players = fewest_players(board.get("rules", {}))
    game = new_game(board["game"], players=players, board=board)
    heading = "# A valid board file. Whatever of the board is not listed here is built in.\n"
    if board_is(game, "example"):
        heading += f"# {family_of(game).example_note}\n"
    if measure := family_of(game).expected_length:
        length, say = measure(game), language("en").say
        heading += f"# {say(length.throws_in_words())} {say(length.time_in_words())}\n"
    heading += "".join(f"# Warning: {warning}\n" for warning in warnings_of(board))
    return heading + table_text(board | {"rules": game.to_data()["settings"]})


def _describe_config(config: Config) -> str:
    heading = "# A valid config file. With the defaults filled in, it says:\n"
    return heading + table_text(config.as_table())
