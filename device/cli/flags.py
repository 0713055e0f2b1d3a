"""Reads the flags that several commands share."""

from argparse import Namespace
from typing import Any

from device.files.board_file import read_board
from rules.entry import fold


class UsageError(Exception):
    """Bad arguments. The message names the flag, the fault and the remedy."""


def board_from(args: Namespace) -> dict[str, Any] | None:
    """The checked `--board` file, which must be for the game named, if one is."""
    return None if args.board is None else read_board(args.board, args.game)


def rules_from(args: Namespace) -> dict[str, str]:
    """Each `--rule NAME=VALUE`, for `new_game` to judge. Of two for one name, the later wins."""
    rules = {}
    for flag in args.rule:
        name, equals, value = flag.partition("=")
        if not equals or not fold(name):
            raise UsageError(f"--rule {flag!r}: write NAME=VALUE, such as --rule laps=2")
        rules[fold(name)] = value.strip()
    return rules
