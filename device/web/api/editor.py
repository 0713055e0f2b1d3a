"""The board editor: opening a board as a form, previewing the form, and saving it."""

from pathlib import Path
from typing import Any

from device.files.errors import FileError
from device.games.board_warnings import warnings_of
from device.games.catalogue import family_of
from device.language.text import own_words
from device.play import Editor, Json
from device.saves.boards import Board
from device.web.api import saved_boards
from device.web.api.call import ApiCall, RefusalError
from device.web.topics import describe_board
from rules import GAMES, Game, SetupError, new_game
from rules.catalogue import tidy_board
from rules.faults import Fault

_BLANK = Board("", "dakar", {"game": "dakar", "length": 40, "fields": {}})


class _BadNameError(RefusalError):
    """A game's name that is missing, or another game's."""


def open_board(call: ApiCall, payload: Json) -> Json:
    """The board under `key`, or with no key a new game: blank, or a copy of the game `start`."""
    start = call.take(payload, "start", str, "")
    board = saved_boards.wanted_board(call, payload) if payload.get("key") else _new(call, start)
    game = board.smallest_game()
    editor = saved_boards.editor_of(game)
    if editor is None:
        raise call.refusal("garbled")
    form = editor.form_of(game) if board.key else editor.form_from(game)
    in_play = bool(board.key) and call.on_box(lambda box: saved_boards.is_in_play(box, board.key))
    opened: Json = {
        "key": board.key,
        "game": board.game_name,
        "kind": editor.kind,
        "name": saved_boards.name_of(call, board) if board.key else call.say("boards.new"),
        "revision": saved_boards.revision_of(board),
        "form": form,
        "board": describe_board(game, (), call.language),
        "notes": [call.say("boards.in-play")] if in_play else [],
    }
    if board.key and board.table is None and family_of(game).may_differ(game):
        opened["notes"].append(call.say("boards.compare"))
    if not board.key:
        opened |= {"start": start, "starts": _starts(call)}
    if editor.names_games:
        opened["named"] = board.key not in GAMES or bool(form["name"])
    return opened | editor.choices(game, call.language)


def preview_board(call: ApiCall, payload: Json) -> Json:
    """A form's drawing, `warnings` and `expected` length, or the `problem` that stands in its way.

    Typing is no refusal. Given the form's `key`, it also judges the name, as saving would.
    """
    try:
        table = _checked(call, payload, None)
        if "key" in payload:
            boards = saved_boards.writable_boards(call)
            _file_name(call, table, boards.pop(call.take(payload, "key", str), None), boards)
    except SetupError as error:
        fault = _located(call, error.fault)
        return _unfit(call.say("boards.unfit", problem=fault["text"]), fault)
    except _BadNameError as error:
        return _unfit(str(error), {"text": str(error), "keys": ["name"], "spots": []})
    game = Board("", table["game"], table).smallest_game()
    return {
        "board": describe_board(game, (), call.language),
        "warnings": [_located(call, fault) for fault in warnings_of(table)],
        "expected": _expected_length(call, game),
    }


def save_board(call: ApiCall, payload: Json) -> Json:
    """Save a form. It asks first if the board is no longer the `revision` that was opened."""
    boards, key = saved_boards.writable_boards(call), call.take(payload, "key", str, "")
    old = boards.pop(key, None)
    stale = bool(key) and call.take(payload, "revision", str) != saved_boards.revision_of(old)
    if key in GAMES and key != payload.get("game"):
        raise call.refusal("garbled")
    try:
        table = _checked(call, payload, None if stale else old)
        name = _file_name(call, table, old, boards) or Path(key).stem
        if stale and not call.take(payload, "anyway", bool, False):
            anyway = (call.say("boards.save-anyway"), {"anyway": True})
            return saved_boards.question(call.say("boards.stale"), anyway)
        return saved_boards.save(
            call, table, key=old.key if old else None, name=name, keep_old=stale
        )
    except (SetupError, FileError) as error:
        raise call.refusal("boards.refused", problem=call.explain(error.fault)) from None


def _new(call: ApiCall, start: str) -> Board:
    if start and start not in _copiable_games():
        raise call.refusal("garbled")
    return Board("", start) if start else _BLANK


def _copiable_games() -> list[str]:
    editors = {name: saved_boards.editor_of(new_game(name)) for name in GAMES}
    return [name for name, editor in editors.items() if editor and editor.names_games]


def _starts(call: ApiCall) -> list[Json]:
    names = {name: saved_boards.name_of(call, Board(name, name)) for name in _copiable_games()}
    names = {"": call.say("boards.blank"), **names}
    return [{"start": start, "name": name} for start, name in names.items()]


def _expected_length(call: ApiCall, game: Game[Any]) -> Json | None:
    measure = family_of(game).expected_length
    if measure is None:
        return None
    length, say = measure(game), call.language.say
    return {
        "throws": say(length.throws_in_words()),
        "time": say(length.time_in_words()),
        "long": length.is_long,
    }


def _located(call: ApiCall, fault: Fault | str) -> Json:
    """A fault in words, with the kind, keys and spots that tell a form what to mark."""
    if not isinstance(fault, Fault):
        return {"text": call.explain(fault), "kind": "", "keys": (), "spots": ()}
    where = {"kind": fault.kind.name.lower(), "keys": fault.keys, "spots": fault.spots}
    return {"text": call.explain(fault), **where}


def _unfit(problem: str, fault: Json) -> Json:
    return {"problem": problem, "entry": ".".join(fault["keys"]), "fault": fault}


def _checked(call: ApiCall, payload: Json, old: Board | None) -> Json:
    game_name = call.take(payload, "game", str)
    editor = _editor_for(call, game_name)
    rules = old.rules if old and old.game_name == game_name else {}
    table = editor.table_of(call.take, new_game(game_name), call.take(payload, "form", dict), rules)
    return tidy_board({"game": game_name, **table})


def _editor_for(call: ApiCall, game_name: str) -> Editor[Any]:
    editor = saved_boards.editor_of(new_game(game_name)) if game_name in GAMES else None
    if editor is None:
        raise call.refusal("garbled")
    return editor


def _file_name(call: ApiCall, table: Json, old: Board | None, others: dict[str, Board]) -> str:
    """The game's name, if it has one. It must tell the game from the others in the menu."""
    name = table.get("name", "")
    renamed = old is None or name != (old.table or {}).get("name", "")
    is_built_in = old and old.key in GAMES
    if renamed and not name and _editor_for(call, table["game"]).names_games and not is_built_in:
        raise _BadNameError(call.say("boards.needs-name"))
    if renamed and (rival := saved_boards.namesake(others, table)):
        raise _BadNameError(call.say("boards.name-taken", name=saved_boards.name_of(call, rival)))
    return name if isinstance(name, str) else call.language.say(own_words(name))
