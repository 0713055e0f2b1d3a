"""The results, on the OLED: wins, past games and the throws of the die."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from device.art.font import SMALL
from device.files.errors import FileError
from device.games.catalogue import emblem, family_of, outcome, title
from device.language import Text, Words
from device.saves.data_folder import DataFolder
from device.saves.match import Match
from device.saves.opening import ClosedGame
from device.saves.results import Tally, past_games, tally
from device.screens import DIE_FACES, Canvas, Notice, Rows, Screen, notice
from device.screens.layout import WIDTH, fit_line
from device.ui import Button, Option, Scene, Slides, Stage, ask

GAMES_AT_A_TIME = 10
_ROWS = 4
_FLOOR, _TALLEST, _COLUMN = 52, 27, 21

T = TypeVar("T")


def results_option(stage: Stage, data: DataFolder) -> Option:
    def look_up(key: str, picture: str, show: Callable[[list[Tally]], list[Screen]]) -> Option:
        def then(tallies: list[Tally]) -> None:
            stage.push(Slides(stage, show(tallies) or [_notice("empty")]))

        return Option(Text(key), picture, lambda: stage.push(_Loading(stage, data, tally, then)))

    options = [
        look_up("results.wins", "trophy", _wins),
        Option(Text("results.games"), "list", partial(_list_games, stage, data, None)),
        look_up("results.dice", "chart", _charts),
    ]
    label = Text("results.label")
    return Option(label, "podium", lambda: ask(stage, label, options))


class _Loading(Scene, Generic[T]):
    """The scene that shows while another thread reads the saved games."""

    def __init__(
        self, stage: Stage, data: DataFolder, read: Callable[[Path], T], then: Callable[[T], None]
    ) -> None:
        self._stage, self._then = stage, then
        self._reading = data.reader.run(partial(read, data.path))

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
    def option(match: Match | ClosedGame) -> Option:
        if isinstance(match, ClosedGame):
            why = notice(f"results.closed.{match.obstacle}", "sd-card")
            note = Text("results.game", number=match.number, outcome="")
            return Option(why.heading, "sd-card", lambda: stage.push(Slides(stage, [why])), note)
        game, key = match.game, match.board_key
        ending = outcome(match)
        result = ending.heading if ending else Text("results.no-ending")
        note_key = "results.damaged-game" if match.damaged else "results.game"
        note = Text(note_key, number=match.number, outcome=result)

        def replay() -> None:
            warning = [notice("results.damaged", "sd-card")] if match.damaged else []
            stage.push(Slides(stage, [*warning, *family_of(game).replay(match, stage.say)]))

        return Option(fit_line(stage.say(title(game, key))), emblem(game, key), replay, note)

    def then(matches: list[Match | ClosedGame]) -> None:
        options = [option(match) for match in matches[:GAMES_AT_A_TIME]]
        if len(matches) > GAMES_AT_A_TIME:
            older = partial(_list_games, stage, data, matches[GAMES_AT_A_TIME - 1].number)
            options.append(Option(Text("results.older"), "hourglass", older))
        if options:
            ask(stage, Text("results.games"), options)
        else:
            stage.push(Slides(stage, [_notice("empty")]))

    read = partial(past_games, before=before, limit=GAMES_AT_A_TIME + 1)
    stage.push(_Loading(stage, data, read, then))


@dataclass(frozen=True)
class Chart(Screen):
    """How often each face came up, against the share that a fair die would give."""

    title: Words
    counts: tuple[int, ...]

    told_aloud = False

    def draw(self, canvas: Canvas) -> None:
        canvas.line(self.title, 0, 0, WIDTH, align="centre")
        most = max(*self.counts, 1)
        for number, (face, count) in enumerate(zip(DIE_FACES, self.counts, strict=True)):
            x, height = 1 + number * _COLUMN, round(_TALLEST * count / most)
            canvas.fill(x + 5, _FLOOR - height, _COLUMN - 10, height)
            figure = str(count) if SMALL.width(str(count)) < _COLUMN else f"{count // 1000}k"
            canvas.line(figure, x, 12, _COLUMN, align="centre")
            canvas.line(face, x, _FLOOR, _COLUMN, align="centre", spoken=False)
        fair_y = _FLOOR - round(_TALLEST * sum(self.counts) / len(self.counts) / most)
        for x in range(0, WIDTH, 3):
            canvas.fill(x, fair_y, 1, 1, lit=not canvas.image.getpixel((x, fair_y)))
