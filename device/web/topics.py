"""Turns the box's view into the topics that every page is told."""

from typing import Any

from device.box.page_view import PageView
from device.language import Language, language
from device.web.boards import describe_board
from device.web.standings import describe_players


def describe_texts(words: Language) -> dict[str, Any]:
    desk = {f"desk.{key}": text for key, text in words.section("desk").items()}
    messages = (*words.section("page").items(), *desk.items())
    return {
        "language": words.code,
        "messages": {key: text for key, text in messages if isinstance(text, str)},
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
