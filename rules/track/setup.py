"""Setting up a single-track race from a board file and settings."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules.actions import PIPS
from rules.entry import TO_THE_TOP, Entry, fold
from rules.errors import SetupError
from rules.family import UNDER_RULES, Entries, Family
from rules.languages import LANGUAGES
from rules.place import START
from rules.race.game import PLAYERS
from rules.race.traps import find_traps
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
    return tuple(sorted({item.number(PIPS[0], PIPS[-1], "throw") for item in entry.items()}))


def _read_board(entries: Entries, board: TrackBoard) -> TrackBoard:
    if "name" in entries:
        board = replace(board, title=_read_wording(entries["name"], LONGEST_NAME))
    if "length" in entries:
        length = entries["length"].number(2, MOST_FIELDS, "number of fields")
        board = replace(board, length=length, example=False)
        if "fields" not in entries and length <= max(board.fields):
            entries["length"].refuse(
                f"{length} is too short for the built-in field {max(board.fields)}: give "
                f"{max(board.fields) + 1} or more, or list your own [fields]"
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
        if fold(key.written) in SINGLE_TRACK.board_keys:
            key.refuse_as_misplaced(TO_THE_TOP)
        if fold(key.written) in SINGLE_TRACK.settings:
            key.refuse_as_misplaced(UNDER_RULES)
        number = key.number(1, length - 1, f"field short of the finish (length = {length}),")
        if number in fields:
            key.refuse(f"field {number} is listed twice: keep only one")
        fields[number] = _read_special(entry, number, length)
    return dict(sorted(fields.items()))


def _read_special(entry: Entry, number: int, length: int) -> Special:
    if not isinstance(entry.value, Mapping):
        entry.refuse(f"{entry.shown} names no effect: write one such as {number} = {{ wait = 1 }}")
    given = entry.table((*EFFECTS, "text", "picture"))
    effects = [
        effect
        for effect in EFFECTS
        if effect in given and (effect not in ("again", "restart") or given[effect].flag())
    ]
    if not effects:
        entry.refuse(f"the field has no effect: give it one of {', '.join(EFFECTS)}, or remove it")
    if len(effects) > 1:
        entry.refuse(f"a field has one effect, not {' and '.join(effects)}: keep only one")
    return Special(
        effects[0],
        _read_value(effects[0], given[effects[0]], number, length),
        text=_read_wording(given["text"], LONGEST_TEXT) if "text" in given else {},
        picture=given["picture"].text(LONGEST_NAME).lower() if "picture" in given else "",
    )


def _read_value(effect: str, entry: Entry, number: int, length: int) -> int:
    match effect:
        case "wait":
            return entry.number(1, LONGEST_WAIT, "number of turns")
        case "move":
            steps = entry.number(-MOST_FIELDS, MOST_FIELDS, "number of steps")
            if not steps:
                entry.refuse("a move of 0 goes nowhere: give steps on, or back such as -4")
            return steps
        case "goto":
            end = entry.number(START, length, "field on the board,")
            if end == number:
                entry.refuse(f"field {number} leads to itself: name another field")
            return end
        case "hospital":
            return entry.number(1, length - 1, "field short of the finish,")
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
        where = f"{'held in hospital ' if held else ''}on field {field}" if field else "on START"
        remedy = "change the fields just after it"
        if held and game.settings.entry:
            remedy += ", or add throws to the setting entry"
        raise SetupError(f"fields: a pawn {where} could never reach the finish: {remedy}")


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
    board_keys={key: key for key in ("name", "length", "fields")},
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
