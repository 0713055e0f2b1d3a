"""The board editor: opening a board as a form, previewing the form, and saving it."""

import base64
from pathlib import Path

from device.art.pictures import picture
from device.files.board_file import checked_board
from device.files.errors import FileError
from device.games.titles import own_words
from device.language import Text
from device.saves.boards import Board
from device.web.api import forms, saved_boards
from device.web.api.call import ApiCall, Json
from device.web.boards import describe_board
from rules import GAMES, new_game
from rules.mill.game import Mill
from rules.track.board import EFFECTS
from rules.track.setup import SINGLE_TRACK

_BLANK = Board("", "dakar", {"game": "dakar", "length": 40, "fields": {}})
_TRACKS = ("dakar", "rally")
_EDITABLE = (*_TRACKS, "speedway", "mill-cross")


def open_board(call: ApiCall, payload: Json) -> Json:
    """The board under `key`, or with no key a new single-track game."""
    board = saved_boards.wanted_board(call, payload) if payload.get("key") else _BLANK
    game = saved_boards.game_on(board)
    kind = forms.kind_of(game)
    if kind is None:
        raise call.refusal("garbled", entry="key")
    form = forms.form_of(game)
    in_play = bool(board.key) and call.on_box(lambda c: saved_boards.is_in_play(c, board.key))
    opened: Json = {
        "key": board.key,
        "game": board.game_name,
        "kind": kind,
        "name": saved_boards.name_of(call, board) if board.key else call.say("boards.new"),
        "revision": saved_boards.revision_of(board),
        "form": form,
        "board": describe_board(game, (), call.language),
        "notes": [call.say("boards.in-play")] if in_play else [],
    }
    if kind == "track":
        opened |= {"named": board.key not in GAMES or bool(form["name"]), **_track_choices(call)}
    if kind == "speedway":
        opened["colours"] = {
            look: call.language.say(Text(f"colour.name.{look}"))
            for entry in opened["board"]["legend"]
            if (look := entry["look"]) != "cinder"
        }
    if isinstance(game, Mill):
        opened["pawns_each"] = game.pawns_each
    return opened


def preview_board(call: ApiCall, payload: Json) -> Json:
    """The drawing of a form, or the `problem` that stands in its way. Typing is no refusal."""
    try:
        table = _checked(call, payload, None)
    except FileError as fault:
        return {"problem": call.say("boards.unfit", problem=fault.problem), "entry": _entry(fault)}
    return {"board": describe_board(new_game(table["game"], board=table), (), call.language)}


def save_board(call: ApiCall, payload: Json) -> Json:
    """Asks first if the board is no longer the `revision` that the form was opened on."""
    boards, key = saved_boards.shelved(call), call.take(payload, "key", str, "")
    old = boards.pop(key, None)
    stale = bool(key) and call.take(payload, "revision", str) != saved_boards.revision_of(old)
    if key in GAMES and key != payload.get("game"):
        raise call.refusal("garbled", entry="game")
    try:
        table = _checked(call, payload, None if stale else old)
        name = _file_name(call, table, old, boards) or Path(key).stem
        if stale and not call.take(payload, "anyway", bool, False):
            anyway = (call.say("boards.save-anyway"), {"anyway": True})
            return saved_boards.question(call.say("boards.stale"), anyway)
        return saved_boards.shelve(
            call, table, key=old.key if old else None, name=name, keep_old=stale
        )
    except FileError as fault:
        raise call.refusal("boards.refused", problem=fault.problem) from None


def _checked(call: ApiCall, payload: Json, old: Board | None) -> Json:
    game_name = call.take(payload, "game", str)
    if game_name not in _EDITABLE:
        raise call.refusal("garbled", entry="game")
    same_game = old.table if old and old.game_name == game_name else None
    rules = (same_game or {}).get("rules", {})
    table = forms.table_of(call, game_name, call.take(payload, "form", dict), rules)
    return checked_board(Path(), table)


def _file_name(call: ApiCall, table: Json, old: Board | None, others: dict[str, Board]) -> str:
    """The game's name, if it has one. It must tell the game from the others in the menu."""
    name = table.get("name", "")
    renamed = old is None or name != (old.table or {}).get("name", "")
    if renamed and not name and table["game"] in _TRACKS and not (old and old.key in GAMES):
        raise call.refusal("boards.needs-name")
    if renamed and (rival := saved_boards.namesake(others, table)):
        raise call.refusal("boards.name-taken", name=saved_boards.name_of(call, rival))
    return name if isinstance(name, str) else call.language.say(own_words(name))


def _entry(fault: FileError) -> str:
    """Such as `fields.4.goto`."""
    return fault.problem.partition(": ")[0]


def _track_choices(call: ApiCall) -> Json:
    def house(name: str, part: str) -> str:
        return call.language.say(Text(f"house.{name}.{part}"))

    section = call.language.section("desk")
    pictures = [key.removeprefix("picture.") for key in section if key.startswith("picture.")]
    return {
        "effects": EFFECTS,
        "switches": {
            name: {part: house(name, part) for part in ("label", "true", "false")}
            for name in SINGLE_TRACK.settings
            if name != "entry"
        },
        "pictures": {name: base64.b64encode(picture(name).tobytes()).decode() for name in pictures},
    }
