"""Reads the flags that several commands share."""

from argparse import Namespace
from functools import partial
from typing import Any

from device.files.board_file import open_hospitals
from device.files.toml import read_checked
from rules import SetupError
from rules.catalogue import tidy_board
from rules.spelling import proper


class UsageError(Exception):
    """Bad arguments. The message names the flag, the fault and the remedy."""


def board_from(args: Namespace) -> dict[str, Any] | None:
    """The checked `--board` file, which must be for the game named, if one is."""
    if args.board is None:
        return None
    names_entry = any(proper(flag.partition("=")[0]) == "entry" for flag in args.rule)
    return read_checked(args.board, partial(typed_board, game=args.game, names_entry=names_entry))


def typed_board(
    table: dict[str, Any], game: str | None = None, *, names_entry: bool = False
) -> dict[str, Any]:
    """The tidy board, or SetupError. That is also for a hospital whose author forgot `entry`.

    The box's own files have a `format`. They only get a warning, since they must always open.
    """
    board = tidy_board(table, game)
    is_meant = names_entry or "format" in table or "entry" in board.get("rules", {})
    if not is_meant and (hospitals := open_hospitals(board)):
        raise SetupError(hospitals[0])
    return board


def rules_from(args: Namespace) -> dict[str, str]:
    """Each `--rule NAME=VALUE`, for `new_game` to judge. Of two for one name, the later wins."""
    rules = {}
    for flag in args.rule:
        name, equals, value = flag.partition("=")
        if not equals or not proper(name):
            raise UsageError(f"--rule {flag!r}: write NAME=VALUE, such as --rule laps=2")
        rules[proper(name)] = value.strip()
    return rules
