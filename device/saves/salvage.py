"""Gathers what can still be read from a damaged file of games."""

import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from device.saves.carving import carve, file_pages, log_pages
from device.saves.database import Database, Row, beside, body_of
from device.saves.match import Match, Record

# Far above any real one, and far enough below SQLite's limit to count on from.
_LARGEST_NUMBER = 2**31


@dataclass
class _Remains:
    bodies: dict[int, str] = field(default_factory=dict)
    """By record number."""
    last_written: int = 0
    summary: tuple[int, str, str] | None = None
    """Its place in the order of play, its status and when it began."""


def salvage(path: Path) -> Database:
    """A sound database in memory, of what can still be read. The file is not changed.

    Each record holds its resulting state, so a game outlives the loss of any but its first.
    """
    database = Database(None)
    games = _remains(path)
    for game_id in sorted(games, key=lambda game_id: games[game_id].last_written):
        for row in _rows(game_id, games[game_id]):
            database.write(row)
        if summary := games[game_id].summary:
            database.set_started_at(game_id, summary[2])
    return database


def _remains(path: Path) -> dict[int, _Remains]:
    games: defaultdict[int, _Remains] = defaultdict(_Remains)
    for rowid, values in carve(file_pages(path) + log_pages(beside(path, "-wal"))):
        match values:
            case (int(game_id), int(number), str(body)) if _fit(game_id, number):
                game = games[game_id]
                # The log may hold a page many times over, and damage may have spared one.
                if game.bodies.get(number) != body and _parsed(body):
                    game.bodies[number] = body
                game.last_written = max(game.last_written, rowid)
            case (None, str(), str(status), str(), str(started_at), int(order)) if _fit(rowid):
                summary = (order, status, started_at)
                games[rowid].summary = max(summary, games[rowid].summary or summary)
    return games


def _fit(*numbers: int) -> bool:
    return all(0 < number < _LARGEST_NUMBER for number in numbers)


def _parsed(body: str) -> Record | None:
    with suppress(ValueError, RecursionError):
        if isinstance(record := json.loads(body), dict):
            return record
    return None


def _rows(game_id: int, remains: _Remains) -> list[Row]:
    records = {number: json.loads(remains.bodies[number]) for number in sorted(remains.bodies)}
    match = _playable(game_id, records)
    if match is None:
        return []
    if remains.summary and remains.summary[1] in ("finished", "abandoned") and not match.over:
        # Its ending is lost. It must not come back as a game to continue.
        match.on_record = lambda _, record: records.update({max(records) + 1: record})
        match.stop()
    summed_up = Row.of(match, {})
    return [replace(summed_up, number=n, body=body_of(record)) for n, record in records.items()]


def _playable(game_id: int, records: dict[int, Record]) -> Match | None:
    """The match that the records make, once each that the game refuses is removed from them."""
    offered: list[int] = []

    def offer() -> Iterator[Record]:
        for number, record in records.items():
            offered.append(number)
            yield record

    while records:
        try:
            match = Match(game_id, offer())
            Row.of(match, {})
        except Exception:  # a garbled record can hold anything at all
            del records[offered[-1]]
        else:
            return match
    return None
