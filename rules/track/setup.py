"""Setting up a single-track race from a board file and settings."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules.actions import PIPS
from rules.entry import TOP, Entry
from rules.family import Entries, Family
from rules.faults import Mistake
from rules.languages import LANGUAGES
from rules.place import START
from rules.race.game import PLAYERS
from rules.race.traps import find_traps
from rules.spelling import proper, spelt
from rules.track.board import DAKAR_BOARD, EFFECTS, MOST_FIELDS, RALLY_BOARD, Special, TrackBoard
from rules.track.game import SingleTrack, TrackSettings

LONGEST_NAME = 40
LONGEST_TEXT = 120
LONGEST_WAIT = 9

_BOARDS = {"dakar": DAKAR_BOARD, "rally": RALLY_BOARD}
_SETTINGS = {
    "dakar": TrackSettings(),
    "rally": TrackSettings(throw_off=True, entry=(1, 6), exact_finish=True, bump=True),
}


def _build(name: str, players: int, board: Entries, named: dict[str, Any]) -> SingleTrack:
    game = SingleTrack(
        name=name,
        players=players,
        board=_read_board(board, _BOARDS[name]),
        settings=replace(_SETTINGS[name], **named),
    )
    _check_for_traps(game)
    return game


def _read_entry_throws(entry: Entry) -> tuple[int, ...]:
    return tuple(sorted({item.number(PIPS[0], PIPS[-1], Mistake.THROW) for item in entry.items()}))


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
        if effect in given and (effect not in ("again", "restart") or given[effect].flag())
    ]
    if not effects:
        entry.refuse(Mistake.NO_EFFECT, choices=spelt(EFFECTS))
    if len(effects) > 1:
        entry.refuse(Mistake.TWO_EFFECTS, effects=spelt(effects, joint=" and "))
    return Special(
        effects[0],
        _read_value(effects[0], given[effects[0]], numbers, length),
        text=_read_wording(given["text"], LONGEST_TEXT) if "text" in given else {},
        picture=given["picture"].text(LONGEST_NAME).lower() if "picture" in given else "",
    )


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


def _check_for_traps(game: SingleTrack) -> None:
    board = game.board

    def onward(spot: tuple[int, bool]) -> list[tuple[int, bool] | None]:
        field, held = spot
        ends: list[tuple[int, bool] | None] = []
        for pips in game.settings.entry if held and game.settings.entry else PIPS:
            if not game.overshoots(field, pips):
                landing = game.ahead(field, pips)
                end, special = board.sends_to(landing), board.fields.get(landing)
                in_hospital = special is not None and special.effect == "hospital"
                ends.append((end, in_hospital or end == START) if end < board.length else None)
        return ends

    if traps := find_traps((START, True), onward):
        field, held = max(traps)
        kind = Mistake.TRAP
        if held and game.settings.entry:
            kind = Mistake.HOSPITAL_TRAP if field else Mistake.START_TRAP
        elif held:
            kind = Mistake.FREE_HOSPITAL_TRAP if field else Mistake.FREE_START_TRAP
        after = [field + pips for pips in PIPS]
        Entry.called("fields").refuse(kind, spots=after, field=field)


def _board_table(game: SingleTrack) -> dict[str, Any]:
    board = game.board
    table: dict[str, Any] = {}
    if board.title:
        table["name"] = _wording(board.title)
    if not board.example:
        table["length"] = board.length
    if board.fields != _BOARDS[game.name].fields:
        table["fields"] = {
            str(number): _field_table(special) for number, special in sorted(board.fields.items())
        }
    return table


def _field_table(special: Special) -> dict[str, Any]:
    value = True if special.effect in ("again", "restart") else special.value
    extras = {"text": _wording(special.text), "picture": special.picture}
    return {special.effect: value} | {key: extra for key, extra in extras.items() if extra}


def _wording(texts: Mapping[str, str]) -> str | dict[str, str]:
    distinct = set(texts.values())
    return distinct.pop() if len(distinct) == 1 else dict(texts)


SINGLE_TRACK = Family(
    players=PLAYERS,
    board_keys=("name", "length", "fields"),
    settings={
        "throw_off": Entry.flag,
        "entry": _read_entry_throws,
        "entry_six_repeats": Entry.flag,
        "six_repeats": Entry.flag,
        "extra_throws_stack": Entry.flag,
        "exact_finish": Entry.flag,
        "bump": Entry.flag,
    },
    build=_build,
    from_data=SingleTrack.from_data,
    board_table=_board_table,
)
