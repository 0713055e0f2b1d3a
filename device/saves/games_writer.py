"""The writing side of the saved games: opens their file as soon as the card allows."""

import logging
from collections import deque
from contextlib import closing
from dataclasses import replace
from enum import StrEnum
from pathlib import Path

from device.files.atomic import write_atomically
from device.saves.database import Database, Row, beside, is_damage
from device.saves.inspection import MENDED, Inspection, inspect_games, salvaged
from device.saves.json_files import aside_name

log = logging.getLogger(__name__)


class Finding(StrEnum):
    """Something about the saved games that the family should be told."""

    DAMAGED = "damaged"
    NEWER = "newer"
    UNREADABLE = "unreadable"


class GamesWriter:
    """Writes records. `open` and `write` raise while the card fails, and are safe to repeat."""

    def __init__(self, data_dir: Path) -> None:
        self._data_dir = data_dir
        self.findings: deque[Finding] = deque()
        self._path: Path | None = None
        """None until the games have been read."""
        self._replacement: bytes | None = None
        self._database: Database | None = None
        self._games_unseen = 0

    def take_note(self, found: Inspection) -> None:
        self._path = found.path
        if found.newer:
            log.error("%s. It is left as it is; games go to %s.", found.newer, found.path.name)
            self.findings.append(Finding.NEWER)
        if found.damaged:
            self._replacement = found.database.as_bytes()
            self.findings.append(Finding.DAMAGED)

    def open(self) -> Database:
        if self._path is None:
            found = inspect_games(self._data_dir)
            with closing(found.database):
                # The box has been numbering its games from 1, as it could see no others.
                self._games_unseen = found.database.highest_id()
                self.take_note(found)
        assert self._path is not None
        if self._database is None:
            if self._replacement is not None:
                write_atomically(beside(self._path, MENDED), self._replacement)
                self._replacement = None
            if beside(self._path, MENDED).exists():
                _swap_in_mended(self._path)
            self._database = Database(self._path)
        return self._database

    def write(self, row: Row) -> None:
        try:
            self._write(row)
        except Exception as error:
            if self._path is None or not is_damage(error):
                raise
            found = salvaged(self._path, error)
            with closing(found.database):
                self.take_note(found)
            self._write(row)

    def close(self) -> None:
        if self._database:
            database, self._database = self._database, None
            database.close()

    def _write(self, row: Row) -> None:
        try:
            self.open().write(replace(row, game_id=row.game_id + self._games_unseen))
        except Exception:
            # A file that was opened on a read-only card stays read-only.
            self.close()
            raise


def _swap_in_mended(path: Path) -> None:
    """Put the mended file in the damaged one's place. After a power cut, a repeat finishes it."""
    aside = aside_name(path)
    for ending in ("-wal", "-shm", "-journal", ""):
        if beside(path, ending).exists():
            beside(path, ending).rename(beside(aside, ending))
    beside(path, MENDED).rename(path)
    log.warning("The damaged file is kept as %s.", aside)
