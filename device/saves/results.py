"""Reads the results out of the saved games. It takes time: keep it off the box's thread."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from device.files.errors import FileError
from device.language import Text, Words
from device.players import Seat
from device.saves.database import FILE_NAME, SIDE_FILE_NAME, Database, NewerFormatError
from device.saves.match import Match
from rules.actions import PIPS


@dataclass(frozen=True)
class Tally:
    """One player over all games: a name, the computer, or else whoever had that colour."""

    who: Seat
    """As last seen."""
    games: int
    """Finished ones."""
    wins: int
    throws: tuple[int, ...]
    """How many ones, twos and so on, in every game."""

    @property
    def computer(self) -> bool:
        return bool(self.who.level)

    @property
    def label(self) -> Words:
        return Text("seats.computer.label") if self.computer else self.who.title


def tally(data_dir: Path) -> list[Tally]:
    """Each player's tally, most wins first."""
    last_seen: dict[object, Seat] = {}
    games: Counter[object] = Counter()
    wins: Counter[object] = Counter()
    throws: Counter[tuple[object, int]] = Counter()
    with _opened(data_dir) as database:
        # A game counts for whoever held the seat at its end, a throw at its time.
        for number, status, places in database.summaries():
            seats, thrown = _seats_and_throws(database, number)
            last_seen |= {_identity(seat): seat for seat in [*(s for s, _ in thrown), *seats]}
            throws.update((_identity(seat), pips) for seat, pips in thrown)
            if status == "finished":
                games.update({_identity(seat) for seat in seats})
                wins.update(_identity(seats[winner - 1]) for winner in json.loads(places)[:1])
    tallies = (
        Tally(seat, games[who], wins[who], tuple(throws[who, pips] for pips in PIPS))
        for who, seat in last_seen.items()
    )
    return sorted(
        (each for each in tallies if each.games or any(each.throws)),
        key=lambda each: (-each.wins, each.games),
    )


def past_games(data_dir: Path, *, before: int | None = None, limit: int = 20) -> list[Match]:
    """Games that are over and were played in, newest first, numbered below `before`."""
    matches: list[Match] = []
    with _opened(data_dir) as database:
        for number, status, _ in reversed(database.summaries()):
            if len(matches) == limit:
                break
            if status != "playing" and (before is None or number < before):
                match = database.load(number)
                if match and match.entries:
                    matches.append(match)
    return matches


def past_game(data_dir: Path, number: int) -> Match | None:
    with _opened(data_dir) as database:
        return database.load(number)


def _identity(seat: Seat) -> object:
    if seat.level:
        return "computer"
    return replace(seat, colour="", name=seat.name.casefold()) if seat.name else seat


def _seats_and_throws(database: Database, number: int) -> tuple[list[Seat], list[tuple[Seat, int]]]:
    """A game's last seats and its throws, read without building its states, for speed."""
    seats: list[Seat] = []
    standing: list[tuple[Seat, int] | None] = []
    for kind, action, player, seats_json in database.outline(number):
        if seats_json:
            seats = [Seat.from_data(seat) for seat in json.loads(seats_json)]
        elif kind == "action":
            verb, _, pips = action.partition(" ")
            standing.append((seats[player - 1], int(pips)) if verb == "roll" else None)
        elif kind == "undo":
            standing.pop()
    return seats, list(filter(None, standing))


@contextmanager
def _opened(data_dir: Path) -> Iterator[Database]:
    try:
        try:
            database = _open(data_dir / FILE_NAME)
        except NewerFormatError:
            database = _open(data_dir / SIDE_FILE_NAME)
        with closing(database):
            yield database
    except (OSError, sqlite3.Error, ValueError, LookupError, TypeError) as error:
        problem = f"the games can't be read ({error}): restart the box, which mends what it can"
        raise FileError(data_dir, problem) from None


def _open(path: Path) -> Database:
    database = Database(path, read_only=True) if path.exists() else Database(None)
    if database.is_blank:
        database.close()
        return Database(None)
    return database
