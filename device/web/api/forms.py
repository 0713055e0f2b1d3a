"""A board as the editor's form, and a filled-in form as a board file's table.

Nothing here judges a value: what was typed goes to the same reader as a file does.
"""

from collections.abc import Mapping
from typing import Any

from device.games.race.stories import field_story
from device.language import LANGUAGES, language
from device.web.api.call import ApiCall, Json
from rules import Game, new_game
from rules.catalogue import board_table
from rules.mill.game import Mill
from rules.speedway.game import Speedway
from rules.track.board import Special, TrackBoard
from rules.track.game import SingleTrack
from rules.track.setup import SINGLE_TRACK

_WITHOUT_VALUE = ("again", "restart")


def kind_of(game: Game[Any]) -> str | None:
    """Which editor the game's board has, if any."""
    if isinstance(game, Mill):
        return "mill" if game.opening else None
    return "speedway" if isinstance(game, Speedway) else "track"


def form_of(game: Game[Any]) -> Json:
    """Whatever is only our invented example is left blank."""
    if isinstance(game, Speedway):
        colours = {} if game.board.example else game.board.places_by_colour()
        return {"colours": colours, "learning": game.board.learning}
    if isinstance(game, SingleTrack):
        return {
            "name": dict(game.board.title),
            "length": "" if game.board.example else str(game.board.length),
            "rules": _settings(game),
            "fields": _rows(game.board),
        }
    given = board_table(game)
    return {side: list(given.get(side, ())) for side in ("white", "black")}


def table_of(call: ApiCall, game_name: str, form: Json, old_rules: Mapping[str, Any]) -> Json:
    """Unchecked. Those of `old_rules` that the form doesn't show stay as they are."""
    built_in = new_game(game_name)
    table: Json = {"game": game_name, "rules": dict(old_rules)}
    if isinstance(built_in, Speedway):
        learning = call.take(form, "learning", bool)
        return table | {"colours": call.take(form, "colours", dict), "learning": learning}
    if isinstance(built_in, SingleTrack):
        return table | _track_table(call, built_in, form, old_rules)
    return table | {side: call.take(form, side, list) for side in ("white", "black")}


def _track_table(
    call: ApiCall, built_in: SingleTrack, form: Json, old_rules: Mapping[str, Any]
) -> Json:
    usual, chosen = _settings(built_in), call.take(form, "rules", dict)
    rules = {name: value for name, value in old_rules.items() if name not in usual}
    rules |= {name: value for name, value in chosen.items() if value != usual.get(name)}
    table: Json = {"name": call.take(form, "name", dict), "rules": rules}
    length = call.take(form, "length", str)
    if length.strip() or not built_in.board.example:
        table["length"] = length
    # Untouched built-in fields keep their headings, which a file has no way to give.
    rows = call.take(form, "fields", list)
    if rows != _rows(built_in.board):
        table["fields"] = _fields_table(call, rows)
    return table


def _fields_table(call: ApiCall, rows: list[object]) -> Json:
    fields: Json = {}
    for row in rows:
        number, effect = call.take(row, "field", str), call.take(row, "effect", str)
        # The reader trims a key, so it sees a repeated field and refuses it in its own words.
        while number in fields:
            number += " "
        fields[number] = {
            effect: effect in _WITHOUT_VALUE or call.take(row, "value", str),
            "text": call.take(row, "text", dict),
            "picture": call.take(row, "picture", str),
        }
    return fields


def _settings(game: SingleTrack) -> Json:
    settings = {name: getattr(game.settings, name) for name in SINGLE_TRACK.settings}
    return settings | {"entry": list(game.settings.entry)}


def _rows(board: TrackBoard) -> list[Json]:
    return [_row(field, special) for field, special in sorted(board.fields.items())]


def _row(field: int, special: Special) -> Json:
    text, picture = dict(special.text), special.picture
    if special.story:
        story = field_story(special, field)
        text, picture = {code: language(code).say(story.text) for code in LANGUAGES}, story.picture
    return {
        "field": str(field),
        "effect": special.effect,
        "value": "" if special.effect in _WITHOUT_VALUE else str(special.value),
        "text": text,
        "picture": picture,
    }
