"""The box's saved games: what to continue, and where new records go."""

import logging
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from device.players import Seat
from device.saves.background_check import BackgroundCheck
from device.saves.database import Row, beside
from device.saves.games_writer import Finding, GamesWriter
from device.saves.inspection import SUSPECT, Inspection, inspect_games
from device.saves.match import Match, Record
from device.saves.writer import Writer
from rules.game import Game

log = logging.getLogger(__name__)


class SavedGames:
    """The saved games, read only at the start. From then on the writer's thread has the file."""

    def __init__(self, data_dir: Path, writer: Writer, *, threaded: bool = True) -> None:
        self._writer = writer
        self._games_writer = GamesWriter(data_dir)
        self._current: tuple[Match, ...] = ()
        self.highest_id = 0
        self._check: BackgroundCheck | None = None
        found = None
        try:
            found = inspect_games(data_dir, hurried=True)
            with closing(found.database):
                self._take(found)
        except (OSError, sqlite3.Error) as error:
            log.error("The games in %s can't be read for now (%s).", data_dir, error)
            self._games_writer.findings.append(Finding.UNREADABLE)
        writer.begin_with(self._games_writer.open, lane=self)
        if found and not found.checked:
            self._check = BackgroundCheck(found.path, threaded=threaded)
        elif found and (mark := beside(found.path, SUSPECT)).exists():
            # In this lane, it goes only once a mended file has taken the damaged one's place.
            writer.submit(partial(_remove, mark), lane=self)

    def latest(self) -> Match | None:
        """The game last played in before this start."""
        return next(iter(self._current), None)

    def unfinished(self, fits: Callable[[Match], bool] = lambda match: True) -> Match | None:
        """The unfinished game last played in before this start, among those that fit."""
        return next((match for match in self._current if not match.over and fits(match)), None)

    def begin(self, game: Game[Any], board_key: str, seats: Sequence[Seat]) -> Match:
        self.highest_id += 1
        return Match.begin(self.highest_id, game, board_key, seats, self._save)

    def take_findings(self) -> list[Finding]:
        findings = self._games_writer.findings
        return [findings.popleft() for _ in range(len(findings))]

    def close(self) -> None:
        if self._check:
            self._check.close()
        self._games_writer.close()

    def _take(self, found: Inspection) -> None:
        for match in found.current:
            lost = found.database.highest_number(match.number) - match.record_count
            match.on_record = partial(self._save, records_lost=lost)
        self.highest_id, self._current = found.database.highest_id(), found.current
        self._games_writer.take_note(found)

    def _save(self, match: Match, record: Record, records_lost: int = 0) -> None:
        row = Row.of(match, record)
        row = replace(row, number=row.number + records_lost)
        self._writer.submit(partial(self._games_writer.write, row), lane=self)


def _remove(mark: Path) -> None:
    with suppress(OSError):  # a mark that stays costs time, and must not hold up the saving
        mark.unlink()
