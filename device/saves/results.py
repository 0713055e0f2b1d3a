"""Reads the results out of the saved games. It takes time: keep it off the box's thread."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from device.files.errors import FileError
from device.language import Text, Words
from device.players import Seat, Seats
from device.saves.game_store import GameStore
from device.saves.log_lines import Log
from device.saves.match import Match, seats_in
from device.saves.opening import ClosedGame, open_match
from device.saves.preferences import Preferences, read_preferences
from rules.actions import PIPS, Roll
from rules.catalogue import game_from_data

# Most records are actions, and parsing them whole would be most of a tally's time.
_ACTION = re.compile(rb'{"kind":"action","action":"(?:roll ([1-6 ]+)".*?"player":([0-9]))?')


@dataclass(frozen=True)
class Tally:
    """One player over all games: a name, the computer, or else whoever had that colour."""

    who: Seat
    """As last seen."""
    games: int
    """Finished ones."""
    wins: int
    throws: tuple[int, ...]
    """How many ones, twos and so on, in every game. Each die counts."""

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
    seats_now = read_preferences(data_dir).seats_now
    with opened(data_dir) as store:
        # A game counts for whoever held the seat at its end, a throw at its time.
        for number, last_seats, thrown, places in _outlines(store):
            for (seat_then, pips), count in Counter(thrown).items():
                (seat,) = seats_now(number, (seat_then,))
                last_seen[_identity(seat)] = seat
                throws[_identity(seat), pips] += count
            seats = seats_now(number, last_seats)
            last_seen |= {_identity(seat): seat for seat in seats}
            if places is not None:
                games.update({_identity(seat) for seat in seats})
                wins.update(_identity(seats[winner - 1]) for winner in places[:1])
    tallies = (
        Tally(seat, games[who], wins[who], tuple(throws[who, pips] for pips in PIPS))
        for who, seat in last_seen.items()
    )
    return sorted(
        (each for each in tallies if each.games or any(each.throws)),
        key=lambda each: (-each.wins, each.games),
    )


def past_games(
    data_dir: Path, *, before: int | None = None, limit: int = 20
) -> list[Match | ClosedGame]:
    """Games that are over and were played in, newest first, numbered below `before`."""

    def is_past(game: Match | ClosedGame) -> bool:
        # One that has lost its ending is no longer in hand.
        return isinstance(game, ClosedGame) or bool(
            game.entries and (game.over or game.number not in store.in_hand)
        )

    with opened(data_dir) as store:
        numbers = (n for n in reversed(store.numbers) if before is None or n < before)
        games = islice(filter(is_past, map(store.game, numbers)), limit)
        return list(map(partial(named_as_now, read_preferences(data_dir)), games))


def past_game(data_dir: Path, number: int) -> Match | ClosedGame | None:
    with opened(data_dir) as store:
        if number not in store.numbers:
            return None
        return named_as_now(read_preferences(data_dir), store.game(number))


def named_as_now(preferences: Preferences, game: Match | ClosedGame) -> Match | ClosedGame:
    if isinstance(game, Match):
        game.seats = preferences.seats_now(game.number, game.seats)
    return game


@contextmanager
def opened(data_dir: Path) -> Iterator[GameStore]:
    try:
        try:
            store = GameStore(data_dir)
        except FileNotFoundError:  # the box has just set a file of format 1 aside
            store = GameStore(data_dir)
        with store:
            yield store
    except OSError as error:
        cause = error.strerror or error
        problem = f"the games can't be read ({cause}): check the folder's name and permissions"
        raise FileError(data_dir, problem) from None


def _identity(seat: Seat) -> object:
    if seat.level:
        return "computer"
    return replace(seat, colour="", name=seat.name.casefold()) if seat.name else seat


class _Outline(NamedTuple):
    number: int
    seats: Seats
    """At the game's end."""
    throws: list[tuple[Seat, int]]
    places: tuple[int, ...] | None
    """None unless it was finished."""


def _outlines(store: GameStore) -> Iterator[_Outline]:
    for number in store.numbers:
        try:
            log = store.log(number)
        except OSError:
            continue
        try:
            yield _skim(log)
        except Exception:  # whatever is wrong, the slow way knows what to make of it
            if isinstance(match := open_match(log), Match):
                yield _outline_of(match)


def _outline_of(match: Match) -> _Outline:
    rolls = [
        (entry.seat, pips)
        for entry in match.entries
        if isinstance(entry.action, Roll)
        for pips in entry.action.dice
    ]
    places = match.state.places if match.status == "finished" else None
    return _Outline(match.number, match.seats, rolls, places)


def _skim(log: Log) -> _Outline:
    """The outline of a whole log, read without building its states, for speed."""
    if log.has_losses:
        raise ValueError("only a match knows what stands after a loss")
    seats: Seats = ()
    standing: list[list[tuple[Seat, int]]] = []
    stopped = False
    bodies = [log.bodies[number] for number in range(1, max(log.bodies) + 1)]
    for body in bodies:
        if action := _ACTION.match(body):
            dice, player = action.groups(b"")
            standing.append([(seats[int(player) - 1], int(pips)) for pips in dice.split()])
            continue
        match json.loads(body):
            case {"kind": "start" | "seats"} as record:
                seats = seats_in(record)
            case {"kind": "undo"}:
                standing.pop()
                stopped = False
            case {"kind": "stop" | "board-undo" as kind}:
                stopped = kind == "stop"
            case {"kind": "revision" | "board"}:
                pass
            case _:
                raise ValueError("a record of this kind can't be skimmed")
    game = game_from_data(json.loads(bodies[0])["game"])
    state = game.state_from_data(json.loads(bodies[-1])["state"])
    finished = state.turn is None or (stopped and state.places)
    rolls = list(chain.from_iterable(standing))
    return _Outline(log.game, seats, rolls, state.places if finished else None)
