"""Reads games in format 1, an SQLite file with no checksums, and changes nothing in it."""

import shutil
import sqlite3
from array import array
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from device.saves.log_lines import END_LOST_BODY, FORMAT_VERSION, HEAD, head_of, parsed

_PAGE_BYTES = 4096
_LOG_HEADER_BYTES = 32
_SHORTEST_RECORD_BYTES = 50
# Of the pages that point to those with the records. After so many failures, the end is bad.
_MOST_RECORDS_UNDER_A_PAGE = 20_000
# Far above any real one. Damage can make a number anything.
_LARGEST_NUMBER = 100_000
# Made in this order, the tables begin on the same pages as in every file of format 1.
_SCHEMA = """
CREATE TABLE games (id INTEGER PRIMARY KEY, game, status, places, started_at, play_order);
CREATE INDEX games_by_play_order ON games (play_order);
CREATE INDEX unfinished_games ON games (play_order) WHERE status = 'playing';
CREATE TABLE records (game_id, number, body, PRIMARY KEY (game_id, number));
"""
_LAYOUT = """SELECT t.name, t.rootpage, c.name, c.pk
             FROM sqlite_master t, pragma_table_info(t.name) c ORDER BY t.name, c.cid"""
_FAULTS_OF_THE_CARD = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_NOMEM,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
)


class Format1File:
    """One such file. Raises OSError if the card or permissions forbid reading, never for damage.

    It uses no index, as a flipped bit in one hides or swaps rows without a word.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.damaged = False
        """Whether any of what was asked for so far could not be read."""
        self.in_hand: list[int] = []
        """The game last played in, then the unfinished ones, most recent first."""
        self._started_at: dict[int, object] = {}
        self._rowids: defaultdict[int, array[int]] = defaultdict(lambda: array("L"))
        with ExitStack() as self._held:
            self._connection = self._connect(self._read_only_address())
            self.is_newer = any(version > 1 for (version,) in self._rows("PRAGMA user_version"))
            # A box may have stopped before it made the tables.
            if not self.is_newer and (path.stat().st_size > _PAGE_BYTES or _has_log(path)):
                self._mend_the_first_page()
                self._list_games()
            self._held = self._held.pop_all()

    @property
    def numbers(self) -> list[int]:
        return sorted({*self._started_at, *self._rowids})

    def head(self, game: int) -> bytes:
        started_at = self._started_at.get(game)
        text = started_at.decode(errors="replace") if isinstance(started_at, bytes) else ""
        return head_of(started_at=text, number_in_format_1=game)

    def bodies(self, game: int, *, only_the_last: bool = False) -> dict[int, bytes]:
        """The game's lines as format 2 has them. A record that can't be read leaves a gap."""
        bodies, is_sound = {HEAD: self.head(game)}, False
        for rowid in self._rowids.get(game, ())[-1 if only_the_last else 0 :]:
            match self._rows("SELECT number, body FROM records WHERE rowid = ?", rowid):
                case [(number, bytes(body))] if _is_fit(number) and parsed(body):
                    bodies[number], is_sound = body.replace(b"\n", b" "), True
                case _:
                    self.damaged, is_sound = True, False
        if not is_sound:
            bodies[max(bodies) + 1] = END_LOST_BODY
        return bodies

    def close(self) -> None:
        self._held.close()

    def _list_games(self) -> None:
        query = "SELECT id, started_at, status FROM games NOT INDEXED ORDER BY play_order DESC"
        games = [row for row in self._rows(query) if _is_fit(row[0])]
        self._started_at = {game: started_at for game, started_at, _ in games}
        game = 0
        for rowid, owner in self._records():
            # A record that can't be read is most likely of the same game as the one before.
            game = owner if _is_fit(owner) else game
            if game:
                self._rowids[game].append(rowid)
        listed = [row[0] for row in games if row is games[0] or row[2] == b"playing"]
        self.in_hand = listed or self.numbers[-1:]

    def _records(self) -> Iterator[tuple[int, Any]]:
        """Each record's rowid and game, with None for the game where a bad stretch begins."""
        files = (self.path, Path(f"{self.path}-wal"))
        most = sum(file.stat().st_size for file in files if file.exists()) // _SHORTEST_RECORD_BYTES
        query = "SELECT rowid, game_id FROM records WHERE rowid >= ? ORDER BY rowid LIMIT ?"
        last, failures = 0, 0
        while last < most and failures < _MOST_RECORDS_UNDER_A_PAGE:
            # Damage ends a query and takes the row before it too, so that is asked for alone.
            rows = self._rows(query, last + 1, 1000) or self._rows(query, last + 1, 1)
            if fit := [(rowid, game) for rowid, game in rows if last < rowid <= most]:
                yield from fit
                last, failures = fit[-1][0], 0
            elif rows or self._was_refused:
                if not failures:
                    yield last + 1, None
                last, failures = last + 1, failures + 1
            else:
                return

    def _mend_the_first_page(self) -> None:
        """If the schema is spoilt, go on with a copy that has a sound one."""
        sound = self._connect(":memory:")
        sound.executescript(f"PRAGMA page_size = {_PAGE_BYTES}; {_SCHEMA}")
        if self._rows(_LAYOUT) == sound.execute(_LAYOUT).fetchall():
            return
        page = bytearray(sound.serialize()[:_PAGE_BYTES])
        # A count of 0 pages means the whole file: sqlite.org/fileformat2.html, 1.3.7.
        page[28:32] = bytes(4)
        copy = self._scratch_copy()
        with copy.open("r+b") as file:
            file.write(page)
        self.damaged, self._connection = True, self._connect(copy.as_uri())

    def _rows(self, query: str, *values: int) -> list[Any]:
        """The rows, or as many as come before the damage."""
        rows: list[Any] = []
        self._was_refused = False
        try:
            rows.extend(self._connection.execute(query, values))
        except (sqlite3.Error, UnicodeDecodeError) as error:  # a garbled name in a complaint
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _FAULTS_OF_THE_CARD:
                raise OSError(str(error)) from None
            self.damaged = self._was_refused = True
        return rows

    def _connect(self, address: str) -> sqlite3.Connection:
        connection = self._held.enter_context(closing(sqlite3.connect(address, uri=True)))
        connection.text_factory = bytes
        return connection

    def _read_only_address(self) -> str:
        """An address that writes nothing. A plain reader makes a log and index, or fails trying."""
        path = self.path.absolute()
        path.open("rb").close()  # SQLite would not say why it can't
        if not _has_log(path):
            return f"{path.as_uri()}?immutable=1"
        if path.stat().st_size and Path(f"{path}-shm").exists():
            return f"{path.as_uri()}?mode=ro&readonly_shm=1"
        return self._scratch_copy().as_uri()

    def _scratch_copy(self) -> Path:
        scratch = Path(self._held.enter_context(TemporaryDirectory(prefix="boardside-")))
        for file in (self.path, Path(f"{self.path}-wal")):
            if file.exists():
                shutil.copyfile(file, scratch / file.name)
        return scratch / self.path.name


def signpost() -> bytes:
    """An empty file of a later format, which makes a release of format 1 ask to be upgraded."""
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(f"PRAGMA page_size = 512; PRAGMA user_version = {FORMAT_VERSION}")
        return connection.serialize()


def _is_fit(number: object) -> bool:
    return isinstance(number, int) and 0 < number < _LARGEST_NUMBER


def _has_log(path: Path) -> bool:
    log = Path(f"{path}-wal")
    return log.exists() and log.stat().st_size > _LOG_HEADER_BYTES
