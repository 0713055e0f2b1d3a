"""The table of families, and any game's title, picture, sensor map, commentary and outcome."""

from collections.abc import Callable
from pathlib import PurePath
from typing import Any, Literal

from device.games.mill.family import MILL
from device.games.race.family import SINGLE_TRACK, SPEEDWAY
from device.language import Text, Words
from device.language.text import own_words
from device.play import Family
from device.saves.match import Entry, Match
from device.ui import Outcome
from rules import GAMES, Game

FAMILIES: tuple[Family[Any], ...] = (SPEEDWAY, SINGLE_TRACK, MILL)

_BY_TYPE = {family.game_type: family for family in FAMILIES}


def family_of(game: Game[Any]) -> Family[Any]:
    return _BY_TYPE[type(game)]


def title(game: Game[Any], board_key: str) -> Words:
    if own_title := family_of(game).own_title(game):
        return own_words(own_title)
    return Text(f"common.game.{game.name}") if _is_built_in(board_key) else PurePath(board_key).stem


def emblem(game: Game[Any], board_key: str) -> str:
    """The name of the game's picture."""
    family = family_of(game)
    if family.own_title(game) or not _is_built_in(board_key):
        return "board"
    return family.pictures.get(game.name, game.name)


def sensor_map_key(game: Game[Any], board_key: str) -> str:
    return family_of(game).shared_board or board_key or game.name


def board_is(game: Game[Any], mark: Literal["example", "learning"]) -> bool:
    """Whether its board is our invented example, or one that the box learns as it is played."""
    return bool((game.to_data()["board"] or {}).get(mark))


def comment_on(match: Match, entry: Entry, say: Callable[[Words], str]) -> str:
    """One action in a line of words, for the page and the exported record."""
    return " · ".join(map(say, family_of(match.game).commentary(match, entry)))


def outcome(match: Match) -> Outcome | None:
    """How it has ended. None until it is over or has a winner, after whom others may race on."""
    state = match.state
    if not (state.places or state.turn is None):
        return Outcome((), "", stopped=True) if match.stopped else None
    places, why = tuple(map(match.seat, state.places)), family_of(match.game).why_ended(match)
    return Outcome(places, why, stopped=match.stopped and state.turn is not None)


def _is_built_in(board_key: str) -> bool:
    return board_key in (*GAMES, "")
