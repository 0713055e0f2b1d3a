"""What the catalogue needs to know to set up the games of one engine."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from operator import or_
from typing import Any

from rules.entry import Entry
from rules.game import Game

Entries = Mapping[str, Entry]


@dataclass(frozen=True, kw_only=True)
class Family:
    players: range
    board_keys: tuple[str, ...]
    """A board file's top-level keys, but for those that every game has."""
    settings: Mapping[str, Callable[[Entry], Any]]
    """Each setting, with its reader, but for `first`: every game has that one."""
    overlay: Callable[[dict[str, Any], dict[str, Any]], dict[str, Any]] = or_
    """The settings named in a board file, under those named beside it."""
    build: Callable[[str, int, Entries, dict[str, Any]], Game[Any]]
    """A checked game from its id, players, board entries and the settings that were named."""
    from_data: Callable[[Mapping[str, Any]], Game[Any]]
    board_table: Callable[[Any], dict[str, Any]]
    """The board's keys, leaving out whatever is built in."""
