"""Turns the box's view into the topics that every page is told."""

from collections.abc import Sequence
from typing import Any

from device.box.page_view import PageView
from device.games.catalogue import board_is, family_of
from device.language import Language, Text, language
from device.play.family import Json
from device.play.page_words import standing
from rules import Game


def describe_texts(words: Language) -> dict[str, Any]:
    desk = {f"desk.{key}": text for key, text in words.section("desk").items()}
    messages = (*words.section("page").items(), *desk.items())
    return {
        "language": words.code,
        "messages": {key: text for key, text in messages if isinstance(text, str)},
    }


def describe_board(game: Game[Any], colours: Sequence[str], words: Language) -> Json:
    family = family_of(game)
    example = Text(f"page.example.{family.invented}") if board_is(game, "example") else ""
    board = family.page_board(game, colours, words)
    return {"game": game.name, "example": words.say(example), **board}


def describe_players(view: PageView, words: Language) -> list[Json]:
    """How each player stands, in seating order and in words that are ready to show."""
    game, state = view.game, view.state
    return [
        {
            "colour": seat.colour,
            "symbol": seat.symbol,
            "name": words.say(seat.title),
            "computer": words.say(standing("computer")) if seat.level else None,
            "turn": state.turn == player,
            "place": state.places.index(player) + 1 if player in state.places else None,
            "wanted": view.wanted[player - 1],
            "by_hand": view.by_hand,
            **family_of(game).page_player(game, state, player, words),
        }
        for player, seat in enumerate(view.seats, 1)
    ]


class Topics:
    def __init__(self) -> None:
        self._last: PageView | None = None

    def news(self, view: PageView) -> dict[str, Any]:
        """The topics that may differ since the last call: `texts`, `board` and `play`."""
        last, self._last = self._last, view
        if view is last:
            return {}
        words = language(view.language)
        news: dict[str, Any] = {}
        if last is None or view.language != last.language:
            news["texts"] = describe_texts(words)
        if last is None or news or (view.game, view.colours) != (last.game, last.colours):
            news["board"] = describe_board(view.game, view.colours, words)
        news["play"] = {
            "title": view.title,
            "caption": view.caption,
            "spoken": view.spoken,
            "log": view.log,
            "players": describe_players(view, words),
        }
        return news
