"""Setting up a single-track race from a board file and settings."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules.entry import TOP, Entry
from rules.family import Entries, Family
from rules.faults import Mistake
from rules.languages import LANGUAGES
from rules.place import START
from rules.race.game import PLAYERS
from rules.spelling import proper, spelt
from rules.track.board import EFFECTS, MOST_FIELDS, WITHOUT_VALUE, Special, TrackBoard
from rules.track.built_in import BOARDS, SETTINGS
from rules.track.game import SingleTrack
from rules.track.named_settings import READERS, overlaid, settings_from
from rules.track.survey import check_playable

LONGEST_NAME = 40
LONGEST_TEXT = 120
LONGEST_WAIT = 9


def _build(name: str, players: int, entries: Entries, named: dict[str, Any]) -> SingleTrack:
    board = _read_board(entries, BOARDS[name])
    settings = settings_from(named, SETTINGS[name], board.length)
    check_playable(board, settings)
    return SingleTrack(name=name, players=players, board=board, settings=settings)


def _read_board(entries: Entries, board: TrackBoard) -> TrackBoard:
    if "name" in entries:
        board = replace(board, title=_read_wording(entries["name"], LONGEST_NAME))
    if "length" in entries:
        length = entries["length"].number(2, MOST_FIELDS, Mistake.LENGTH)
        board = replace(board, length=length, example=False)
        if "fields" not in entries and length <= max(board.fields):
            last = max(board.fields)
            entries["length"].refuse(
                Mistake.SHORT_TRACK, length=length, field=last, lowest=last + 1
            )
    if "fields" in entries:
        board = replace(board, fields=_read_fields(entries["fields"], board.length))
    return board


def _read_wording(entry: Entry, most_letters: int) -> dict[str, str]:
    """One text, or one for each language. A missing language borrows the other's."""
    given = entry.table(LANGUAGES) if isinstance(entry.value, Mapping) else {LANGUAGES[0]: entry}
    texts = {language: text.text(most_letters) for language, text in given.items()}
    fallback = next(filter(None, texts.values()), "")
    return {language: texts.get(language) or fallback for language in LANGUAGES if fallback}


def _read_fields(table: Entry, length: int) -> dict[int, Special]:
    fields: dict[int, Special] = {}
    for key, entry in table.pairs():
        if proper(key.written) in SINGLE_TRACK.board_keys:
            key.refuse_as_misplaced(TOP)
        if proper(key.written) in SINGLE_TRACK.settings:
            key.refuse_as_misplaced("rules")
        numbers = _read_field_numbers(key, length)
        if twice := sorted(fields.keys() & numbers):
            key.refuse(Mistake.FIELD_TWICE, spots=twice, field=twice[0])
        fields |= dict.fromkeys(numbers, _read_special(entry, numbers, length))
    return dict(sorted(fields.items()))


def _read_field_numbers(key: Entry, length: int) -> list[int]:
    """One field, or several in rising order, as on a rule sheet: `28/29`, `53-54`, `7, 83`."""

    def read(entry: Entry) -> int:
        return entry.number(1, length - 1, Mistake.FIELD, length=length)

    if not re.fullmatch(r"[0-9]+(?: *[-/,] *[0-9]+)+", key.written):
        return [read(key)]
    numbers: list[int] = []
    for joint, digits in re.findall(r"(^|[-/,]) *([0-9]+)", key.written):
        number = read(key.holding(digits))
        if numbers and number <= numbers[-1]:
            return [read(key)]
        numbers += range(numbers[-1] + 1, number + 1) if joint == "-" else [number]
    return numbers


def _read_special(entry: Entry, numbers: list[int], length: int) -> Special:
    if not isinstance(entry.value, Mapping):
        entry.refuse(Mistake.NOT_AN_EFFECT, field=numbers[0])
    given = entry.table((*EFFECTS, "text", "picture"))
    effects = [
        effect
        for effect in EFFECTS
        if effect in given and (effect not in WITHOUT_VALUE or given[effect].flag())
    ]
    if len(effects) > 1:
        entry.refuse(Mistake.TWO_EFFECTS, effects=spelt(effects, joint=" and "))
    special = Special(
        effects[0] if effects else "",
        _read_value(effects[0], given[effects[0]], numbers, length) if effects else 0,
        text=_read_wording(given["text"], LONGEST_TEXT) if "text" in given else {},
        picture=given["picture"].text(LONGEST_NAME).lower() if "picture" in given else "",
    )
    if special == Special():
        entry.refuse(Mistake.NO_EFFECT, choices=spelt(EFFECTS))
    return special


def _read_value(effect: str, entry: Entry, numbers: list[int], length: int) -> int:
    match effect:
        case "wait":
            return entry.number(1, LONGEST_WAIT, Mistake.TURNS)
        case "move":
            steps = entry.number(-MOST_FIELDS, MOST_FIELDS, Mistake.STEPS)
            if not steps:
                entry.refuse(Mistake.NO_STEPS)
            return steps
        case "goto":
            end = entry.number(START, length, Mistake.GOTO)
            if end in numbers:
                entry.refuse(Mistake.GOTO_ITSELF, field=end)
            return end
        case "hospital":
            return entry.number(1, length - 1, Mistake.HOSPITAL)
    return 0


def _board_table(game: SingleTrack) -> dict[str, Any]:
    board = game.board
    table: dict[str, Any] = {}
    if board.title:
        table["name"] = _wording(board.title)
    if not board.example:
        table["length"] = board.length
    if board.fields != BOARDS[game.name].fields:
        table["fields"] = {
            str(number): _field_table(special) for number, special in sorted(board.fields.items())
        }
    return table


def _field_table(special: Special) -> dict[str, Any]:
    value = True if special.effect in WITHOUT_VALUE else special.value
    effect = {special.effect: value} if special.effect else {}
    extras = {"text": _wording(special.text), "picture": special.picture}
    return effect | {key: extra for key, extra in extras.items() if extra}


def _wording(texts: Mapping[str, str]) -> str | dict[str, str]:
    distinct = set(texts.values())
    return distinct.pop() if len(distinct) == 1 else dict(texts)


SINGLE_TRACK = Family(
    players=PLAYERS,
    board_keys=("name", "length", "fields"),
    settings=READERS,
    overlay=overlaid,
    build=_build,
    from_data=SingleTrack.from_data,
    board_table=_board_table,
)
