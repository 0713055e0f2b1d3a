"""Making a match of a log, and telling damage from the work of a later release."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from device.saves.log_lines import FORMAT_VERSION, Log
from device.saves.match import END_LOST, KINDS, LOST, Match, Record
from rules import GAMES, IllegalActionError, parse_action
from rules.events import is_known_event

_logger = logging.getLogger(__name__)


class Obstacle(StrEnum):
    DAMAGED = "damaged"
    """Its first record, which has the game and the players, is lost."""
    NEWER = "newer"
    UNREADABLE = "unreadable"


@dataclass(frozen=True)
class ClosedGame:
    """A saved game that can't be opened. Its files are left as they are."""

    number: int
    obstacle: Obstacle


def open_match(log: Log) -> Match | ClosedGame:
    if log.head.get("format", FORMAT_VERSION) != FORMAT_VERSION:
        return ClosedGame(log.game, Obstacle.NEWER)
    records, offered = list(log.records()), 0

    def offer() -> Iterator[Record]:
        nonlocal offered
        for offered in range(len(records)):
            yield records[offered]

    while records and records[0].get("kind") not in (LOST, END_LOST):
        try:
            return Match(log.game, offer())
        except Exception as error:  # a record that is not understood can hold anything at all
            _logger.info("A record of game %d is not understood (%r).", log.game, error)
            # Only format 1, which lacks `standing`, could be garbled before it had a checksum.
            if "standing" in records[offered] or _is_of_a_later_kind(records[offered]):
                return ClosedGame(log.game, Obstacle.NEWER)
            records[offered] = {"kind": LOST, "records": 1}
    return ClosedGame(log.game, Obstacle.DAMAGED)


def _is_of_a_later_kind(record: Record) -> bool:
    """Whether it names a kind of record, game, action or event that this release lacks."""
    try:
        parse_action(record.get("action", "resign"))
        events = (event["event"] for event in record.get("events", ()))
        game = record["game"]["game"] if "game" in record else GAMES[0]
        return not (record["kind"] in KINDS and game in GAMES and all(map(is_known_event, events)))
    except IllegalActionError:
        return True
    except (LookupError, TypeError, AttributeError):
        return False
