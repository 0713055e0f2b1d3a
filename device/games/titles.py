"""What each game is called, and its picture."""

from collections.abc import Mapping
from pathlib import PurePath
from typing import Any

from device.language import OwnWords, Text, Words
from rules import GAMES, Game
from rules.track.game import SingleTrack

_PICTURES = {"dakar": "jeep", "rally": "car"}


def own_words(by_language: Mapping[str, str]) -> OwnWords:
    return OwnWords(tuple(by_language.items()))


def is_family_game(game: Game[Any], board_key: str) -> bool:
    """Whether it is a game of the family's own, and not their board for a built-in one."""
    return board_key not in (*GAMES, "") or (
        isinstance(game, SingleTrack) and bool(game.board.title)
    )


def title(game: Game[Any], board_key: str) -> Words:
    if isinstance(game, SingleTrack) and game.board.title:
        return own_words(game.board.title)
    if is_family_game(game, board_key):
        return PurePath(board_key).stem
    return Text(f"common.game.{game.name}")


def emblem(game: Game[Any], board_key: str) -> str:
    return "board" if is_family_game(game, board_key) else _PICTURES.get(game.name, game.name)
