"""The results, on the OLED: wins, past games and the throws of the die."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from device.files.errors import FileError
from device.games.catalogue import emblem, family_of, title
from device.language import Text, Words
from device.menus.chart import Chart
from device.saves.data_folder import DataFolder
from device.saves.match import Match
from device.saves.results import Tally, past_games, tally
from device.screens.common import Notice, Rows
from device.screens.layout import fit_line
from device.screens.screen import Screen
from device.ui.menu import ask
from device.ui.prompt import Option
from device.ui.scene import Scene, Stage
from device.ui.slides import Slides
from drivers.buttons import Button

GAMES_AT_A_TIME = 10
_ROWS = 4

Found = TypeVar("Found")


def results_option(stage: Stage, data: DataFolder) -> Option:
    def look_up(key: str, picture: str, show: Callable[[list[Tally]], list[Screen]]) -> Option:
        def then(tallies: list[Tally]) -> None:
            stage.push(Slides(stage, show(tallies) or [_notice("empty")]))

        return Option(Text(key), picture, lambda: stage.push(_Looking(stage, data, tally, then)))

    options = [
        look_up("results.wins", "trophy", _wins),
        Option(Text("results.games"), "list", partial(_list_games, stage, data, None)),
        look_up("results.dice", "chart", _charts),
    ]
    label = Text("results.label")
    return Option(label, "podium", lambda: ask(stage, label, options))


class _Looking(Scene, Generic[Found]):
    """Stands in while another thread reads the saved games."""

    def __init__(
        self,
        stage: Stage,
        data: DataFolder,
        read: Callable[[Path], Found],
        then: Callable[[Found], None],
    ) -> None:
        self._stage, self._then = stage, then
        self._reading: Future[Found] = data.reader.run(partial(read, data.path))

    def screen(self) -> Screen:
        return _notice("looking")

    def waits_for(self) -> None:
        return None

    def tick(self) -> None:
        if self._reading.done():
            self._stage.pop()
            try:
                self._then(self._reading.result())
            except FileError:
                self._stage.announce(_notice("unreadable"))

    def press(self, button: Button) -> None:
        if button is Button.BACK:
            self._stage.pop()


def _notice(key: str) -> Notice:
    return Notice(Text("results.label"), "book", Text(f"results.{key}"))


def _wins(tallies: list[Tally]) -> list[Screen]:
    rows: list[tuple[Words, Words]] = [
        (each.label, Text("results.of", wins=each.wins, n=each.games))
        for each in tallies
        if each.games
    ]
    pages = [tuple(rows[first : first + _ROWS]) for first in range(0, len(rows), _ROWS)]
    return [
        Rows(Text("results.wins" if page is pages[-1] else "results.wins-more"), page)
        for page in pages
    ]


def _charts(tallies: list[Tally]) -> list[Screen]:
    return [
        Chart(Text("results.throws", who=each.label, n=sum(each.throws)), each.throws)
        for each in tallies
        if any(each.throws)
    ]


def _list_games(stage: Stage, data: DataFolder, before: int | None) -> None:

    def option(match: Match) -> Option:
        name = fit_line(stage.say(title(match.game, match.board_key)))
        return Option(
            name,
            emblem(match.game, match.board_key),
            lambda: stage.push(Slides(stage, family_of(match.game).replay(match, stage.say))),
            Text("results.game", number=match.number, outcome=_outcome(match)),
        )

    def then(matches: list[Match]) -> None:
        options = [option(match) for match in matches[:GAMES_AT_A_TIME]]
        if len(matches) > GAMES_AT_A_TIME:
            older = partial(_list_games, stage, data, matches[GAMES_AT_A_TIME - 1].number)
            options.append(Option(Text("results.older"), "hourglass", older))
        if options:
            ask(stage, Text("results.games"), options)
        else:
            stage.push(Slides(stage, [_notice("empty")]))

    read = partial(past_games, before=before, limit=GAMES_AT_A_TIME + 1)
    stage.push(_Looking(stage, data, read, then))


def _outcome(match: Match) -> Words:
    if match.state.places:
        return match.seat(match.state.places[0]).badge
    return Text("common.draw" if match.status == "finished" else "results.abandoned")
