"""What was answered in the last set-up of each board."""

from itertools import zip_longest
from typing import Any, NamedTuple

from device.players import COLOURS, Seat, Seats
from device.saves.preferences import Preferences, as_list
from rules.computer.advice import LEVELS


class Answers(NamedTuple):
    seats: Seats
    rules: dict[str, Any]
    """Only the settings that were changed, so that a board file's other settings still show."""


def last_answers(preferences: Preferences, board_key: str) -> Answers:
    stored = preferences.get(f"answers.{board_key}")
    match stored:
        case {"colours": list(colours), "rules": dict(rules)}:
            names, levels = as_list(stored.get("names")), as_list(stored.get("levels"))
            known = preferences.names
            seats = (
                Seat(colour, name if name in known else "", level if level in LEVELS else 0)
                for colour, name, level in zip_longest(colours, names, levels)
                if colour in COLOURS
            )
            return Answers(tuple(seats), rules)
    return Answers((), {})


def remember(preferences: Preferences, board_key: str, answers: Answers) -> None:
    stored = {
        "colours": [seat.colour for seat in answers.seats],
        "names": [seat.name for seat in answers.seats],
        "levels": [seat.level for seat in answers.seats],
        "rules": answers.rules,
    }
    preferences.choose(f"answers.{board_key}", stored)
