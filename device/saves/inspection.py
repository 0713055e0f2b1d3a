"""Opens a data folder's games for reading, whatever state they are in, and changes nothing."""

import logging
import sqlite3
from dataclasses import dataclass, replace
from pathlib import Path

from device.saves.carving import carve, log_pages
from device.saves.database import (
    FILE_NAME,
    SIDE_FILE_NAME,
    Database,
    NewerFormatError,
    beside,
    is_damage,
)
from device.saves.match import Match
from device.saves.salvage import salvage

MENDED = ".mended"
"""The ending of a damaged file's finished replacement, until it has taken that file's place."""
SUSPECT = ".suspect"
"""The ending of an empty file, which asks the next start to check the games in full."""
# Checking this much adds a few percent to a start. It is about 40 races.
SMALL_FILE_BYTES = 2_000_000

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Inspection:
    path: Path
    """Where this release keeps its games."""
    database: Database
    """To be closed by the caller."""
    current: tuple[Match, ...] = ()
    """The game last played in, then every other unfinished one, most recent first."""
    damaged: bool = False
    """If so, `database` is what could be salvaged."""
    newer: NewerFormatError | None = None
    checked: bool = True
    """If not, only `current` and the end of the log are known to be sound."""


def inspect_games(data_dir: Path, *, hurried: bool = False) -> Inspection:
    """Open the games. Raises OSError or `sqlite3.Error` only if the card or permissions forbid it.

    In a hurry, a large file is checked in full only if there is a reason to doubt it.
    """
    try:
        return _inspect(data_dir / FILE_NAME, hurried)
    except NewerFormatError as newer:
        return replace(_inspect(data_dir / SIDE_FILE_NAME, hurried), newer=newer)


def salvaged(path: Path, cause: Exception) -> Inspection:
    log.error("%s is damaged (%s). Using what can be read of it.", path, cause)
    database = salvage(path)
    return Inspection(path, database, _current(database), damaged=True)


def _inspect(path: Path, hurried: bool) -> Inspection:
    try:
        return _read(path, hurried)
    except NewerFormatError:
        raise
    except Exception as error:  # a garbled record can hold anything at all
        if not is_damage(error):
            raise
        return salvaged(path, error)


def _read(path: Path, hurried: bool) -> Inspection:
    source = beside(path, MENDED) if beside(path, MENDED).exists() else path
    # The log comes first: beside a running box, it must not be the newer of the two.
    logged = log_pages(beside(source, "-wal"))
    database = Database(source, read_only=True) if source.exists() else Database(None)
    try:
        if database.is_blank:
            database.close()
            database = Database(None)
        checked = not (hurried and _can_wait(path, source, database))
        if checked:
            database.check()
        # SQLite silently ends the log at its first bad frame. A power cut explains one record.
        beyond = carve(logged, above_rowid=database.highest_rowid())
        if len({rowid for rowid, values in beyond if _is_record(values)}) > 1:
            raise sqlite3.DatabaseError("its log is broken off")
        return Inspection(path, database, _current(database), checked=checked)
    except BaseException:
        database.close()
        raise


def _can_wait(path: Path, source: Path, database: Database) -> bool:
    large = source.exists() and source.stat().st_size > SMALL_FILE_BYTES
    return large and not beside(path, SUSPECT).exists() and database.ends_soundly()


def _is_record(values: tuple[object, ...]) -> bool:
    return [type(value) for value in values] == [int, int, str]


def _current(database: Database) -> tuple[Match, ...]:
    latest = database.latest_id()
    matches = []
    for game_id in dict.fromkeys([latest, *database.unfinished_ids()] if latest else []):
        match = database.load(game_id)
        if match is None or not hasattr(match, "board_key"):
            raise sqlite3.DatabaseError(f"game {game_id} has lost its start")
        matches.append(match)
    return tuple(matches)
