"""The SQLite file of saved games."""

import json
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from device.files.errors import FileError
from device.saves.carving import LOG_HEADER_BYTES, PAGE_BYTES
from device.saves.match import Match, Record

FILE_NAME = "games.sqlite3"
FORMAT_VERSION = 1

SIDE_FILE_NAME = f"games.format-{FORMAT_VERSION}.sqlite3"
"""Where games go while the usual file belongs to a later release."""
# SQLite refuses to compare with anything larger.
_LARGEST_ID = 2**63 - 1
_SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    status TEXT NOT NULL,
    places TEXT NOT NULL,
    started_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')),
    play_order INTEGER NOT NULL
);
CREATE INDEX games_by_play_order ON games (play_order);
CREATE INDEX unfinished_games ON games (play_order) WHERE status = 'playing';
CREATE TABLE records (
    game_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (game_id, number)
);
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""
_STEPS_PER_POLL = 20_000
_FAULTS_OF_THE_CARD = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_NOMEM,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
)


def is_damage(error: Exception) -> bool:
    """Whether the fault lies in what the file holds, so that trying again would not help."""
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return not isinstance(error, OSError) and primary_code not in _FAULTS_OF_THE_CARD


def beside(path: Path, ending: str) -> Path:
    """A companion file's path, such as that of SQLite's log (`-wal`) or its index (`-shm`)."""
    return path.with_name(path.name + ending)


class NewerFormatError(FileError):
    """Raised for a file that a later release wrote, which must be left as it is."""


@dataclass(frozen=True)
class Row:
    """One record with its game's summary, frozen for the thread that writes it."""

    game_id: int
    number: int
    body: str
    game: str
    status: str
    places: str

    @classmethod
    def of(cls, match: Match, record: Record) -> Self:
        places = json.dumps(match.state.places)
        body = body_of(record)
        return cls(match.number, match.record_count, body, match.game.name, match.status, places)


def body_of(record: Record) -> str:
    text = json.dumps(record, ensure_ascii=False, separators=(",", ":"))
    # A board's file name may not be Unicode. Python's escape for such a byte is JSON's too.
    return text.encode(errors="backslashreplace").decode()


class Database:
    """The file of games, for one thread at a time. Raises `sqlite3.Error` if it or the card fails.

    With `read_only`, nothing in the folder is made or changed, and a box may be running on it.
    With no `path`, it is an empty database in memory.
    """

    def __init__(self, path: Path | None, *, read_only: bool = False) -> None:
        with ExitStack() as held:
            if path is None:
                address = ":memory:"
            else:
                address = _read_only_address(path, held) if read_only else path.absolute().as_uri()
            connection = sqlite3.connect(address, uri=True, check_same_thread=False)
            self._connection = held.enter_context(closing(connection))
            self._prepare(path, read_only)
            self._held = held.pop_all()

    def _prepare(self, path: Path | None, read_only: bool) -> None:
        version = self._number("PRAGMA user_version")
        if path and version > FORMAT_VERSION:
            raise NewerFormatError(
                path,
                f"it has format {version}, and this release reads up to {FORMAT_VERSION}: "
                "upgrade Boardside",
            )
        is_new = version == 0 and not self._number("SELECT count(*) FROM sqlite_master")
        if version != FORMAT_VERSION and not is_new:
            raise sqlite3.DatabaseError("it does not hold Boardside's games")
        if not read_only:
            self._connection.execute(f"PRAGMA page_size = {PAGE_BYTES}")
            self._connection.execute("PRAGMA journal_mode = WAL")
            self._connection.execute("PRAGMA synchronous = FULL")
            # SQLite opens a write-protected file without a word, and would refuse only later.
            self._connection.executescript(_SCHEMA if is_new else "DELETE FROM games WHERE 0")
        self.is_blank = is_new and read_only
        """Whether its first box stopped before making the tables, so nothing can be asked."""

    def write(self, row: Row) -> None:
        """Add a record. Safe to repeat. `play_order` counts, since a Pi has no clock when off."""
        with self._connection:
            self._connection.execute(
                "INSERT OR REPLACE INTO records VALUES (:game_id, :number, :body)", vars(row)
            )
            self._connection.execute(
                """INSERT INTO games (id, game, status, places, play_order)
                   VALUES (:game_id, :game, :status, :places,
                           (SELECT coalesce(max(play_order), 0) + 1 FROM games))
                   ON CONFLICT (id) DO UPDATE
                   SET status = :status, places = :places, play_order = excluded.play_order""",
                vars(row),
            )

    def set_started_at(self, game_id: int, started_at: str) -> None:
        with self._connection:
            query = "UPDATE games SET started_at = ? WHERE id = ?"
            self._connection.execute(query, (started_at, game_id))

    def check(self, give_up: Callable[[], bool] | None = None) -> None:
        """Read the whole file, and raise if any of it is damaged, or once `give_up` says so."""
        self._connection.set_progress_handler(give_up, _STEPS_PER_POLL)
        (verdict,) = self._connection.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(verdict)
        self._check_schema()
        if self._number("SELECT count(*) FROM records WHERE NOT json_valid(body)"):
            raise sqlite3.DatabaseError("a record is garbled")

    def ends_soundly(self) -> bool:
        """Whether the last record written is the one that the indexes lead to. It reads little."""
        self._check_schema()
        query = "SELECT game_id, number FROM records ORDER BY rowid DESC LIMIT 1"
        last, latest = self._connection.execute(query).fetchone(), self.latest_id()
        return latest is not None and last == (latest, self.highest_number(latest))

    def highest_id(self) -> int:
        return self._number("SELECT coalesce(max(id), 0) FROM games")

    def highest_rowid(self) -> int:
        """SQLite's own count, which grows with every record written."""
        return self._number("SELECT coalesce(max(rowid), 0) FROM records")

    def highest_number(self, game_id: int) -> int:
        """The game's last record number, which is above their count if some were lost to damage."""
        return self._number("SELECT max(number) FROM records WHERE game_id = ?", game_id)

    def latest_id(self) -> int | None:
        """The game that was last played in."""
        query = "SELECT id FROM games ORDER BY play_order DESC LIMIT 1"
        row = self._connection.execute(query).fetchone()
        return int(row[0]) if row else None

    def unfinished_ids(self) -> list[int]:
        """The unfinished games, with the one last played in first."""
        query = "SELECT id FROM games WHERE status = 'playing' ORDER BY play_order DESC"
        return [game_id for (game_id,) in self._connection.execute(query)]

    def summaries(self) -> list[tuple[int, str, str]]:
        """Each game's id, status and places (as JSON), oldest first."""
        return self._connection.execute(
            "SELECT id, status, places FROM games ORDER BY id"
        ).fetchall()

    def outline(self, game_id: int) -> Iterator[tuple[str, str, int, str]]:
        """A record's kind, action, first event's player and seats (as JSON), where it has them."""
        query = """SELECT json_extract(body, '$.kind'), json_extract(body, '$.action'),
                          json_extract(body, '$.events[0].player'), json_extract(body, '$.seats')
                   FROM records WHERE game_id = ? ORDER BY number"""
        return self._connection.execute(query, (game_id,))

    def records(self, game_id: int) -> Iterator[Record]:
        query = "SELECT body FROM records WHERE game_id = ? ORDER BY number"
        return (json.loads(body) for (body,) in self._connection.execute(query, (game_id,)))

    def load(self, game_id: int) -> Match | None:
        if abs(game_id) > _LARGEST_ID:
            return None
        match = Match(game_id, self.records(game_id))
        return match if match.record_count else None

    def as_bytes(self) -> bytes:
        return self._connection.serialize()

    def close(self) -> None:
        self._held.close()

    def _check_schema(self) -> None:
        # Asking for every column finds a garbled one.
        self._connection.execute("SELECT id, game, status, places, started_at FROM games LIMIT 0")

    def _number(self, query: str, *values: int) -> int:
        return int(self._connection.execute(query, values).fetchone()[0])


def _read_only_address(path: Path, held: ExitStack) -> str:
    """An address that writes nothing. A plain reader makes a log and index, or fails trying."""
    log = beside(path, "-wal")
    if not log.exists() or log.stat().st_size <= LOG_HEADER_BYTES:
        return f"{path.absolute().as_uri()}?immutable=1"
    if not path.stat().st_size:
        raise sqlite3.DatabaseError("it is empty, but has a log")  # which SQLite would delete
    if beside(path, "-shm").exists():
        return f"{path.absolute().as_uri()}?mode=ro&readonly_shm=1"
    scratch = Path(held.enter_context(TemporaryDirectory(prefix="boardside-")))
    for file in (path, log):
        shutil.copyfile(file, scratch / file.name)
    return (scratch / path.name).as_uri()
