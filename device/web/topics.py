"""The topics that every page is told: made from the box's view, and kept for each viewer."""

import asyncio
import json
from collections.abc import AsyncIterator, Mapping, Sequence
from typing import Any

from device.box.page_view import PageView
from device.games.catalogue import board_is, family_of
from device.language import Language, Text, language
from device.play import Json, standing
from device.ui import Position
from rules import Game


def describe_texts(words: Language) -> dict[str, Any]:
    messages = dict(words.section("page"))
    for name in ("desk", "book"):
        messages |= {f"{name}.{key}": text for key, text in words.section(name).items()}
    return {
        "language": words.code,
        "messages": {key: text for key, text in messages.items() if isinstance(text, str)},
    }


def describe_board(game: Game[Any], colours: Sequence[str], words: Language) -> Json:
    family = family_of(game)
    example = Text(f"page.example.{family.invented}") if board_is(game, "example") else ""
    board = family.page_board(game, colours, words)
    return {"game": game.name, "example": words.say(example), **board}


def describe_players(position: Position, words: Language) -> list[Json]:
    """How each player stands, in seating order and in words that are ready to show."""
    game, state = position.game, position.state
    return [
        {
            "colour": seat.colour,
            "symbol": seat.symbol,
            "name": words.say(seat.title),
            "computer": words.say(standing("computer")) if seat.level else None,
            "turn": position.turn == player,
            "place": state.places.index(player) + 1 if player in state.places else None,
            "wanted": position.wanted[player - 1],
            "by_hand": position.by_hand,
            **family_of(game).page_player(game, state, player, words),
        }
        for player, seat in enumerate(position.seats, 1)
    ]


def describe_headline(position: Position, words: Language) -> Json | None:
    """Whose turn it is or how the game has ended, to be read from a sofa."""
    say, outcome = words.say, position.outcome
    seat = position.seats[position.turn - 1] if position.turn else outcome and outcome.winner
    if not seat:
        return {"name": say(outcome.heading)} if outcome else None
    label = "winner" if outcome else "turn"
    return {
        "label": say(Text(f"page.play.{label}_computer" if seat.level else f"page.play.{label}")),
        "colour": seat.colour,
        "symbol": seat.symbol,
        "name": say(seat.title),
    }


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
        board = (view.position.game, view.position.colours)
        if last is None or news or board != (last.position.game, last.position.colours):
            news["board"] = describe_board(*board, words)
        news["play"] = {
            "title": view.title,
            "caption": view.caption,
            "spoken": view.spoken,
            "log": view.log,
            "players": describe_players(view.position, words),
            "headline": describe_headline(view.position, words),
            "damaged": view.damaged,
        }
        return news


class LatestTopics:
    """Each topic's latest value, on the server's thread. A slow viewer skips values."""

    def __init__(self) -> None:
        self._latest: dict[str, str] = {}
        self._posted = asyncio.Event()

    def post(self, topics: Mapping[str, object]) -> None:
        for topic, value in topics.items():
            self._latest[topic] = json.dumps(value, separators=(",", ":"))
        self._posted.set()
        self._posted = asyncio.Event()

    async def follow(self) -> AsyncIterator[str]:
        """JSON objects by topic: first all that stands, then whatever has changed since."""
        told: dict[str, str] = {}
        while True:
            posted = self._posted
            news = {topic: text for topic, text in self._latest.items() if told.get(topic) != text}
            if news:
                told |= news
                yield "{" + ",".join(f'"{topic}":{text}' for topic, text in news.items()) + "}"
            await posted.wait()
