"""What the editor and the uploads share: looking at the saved boards, and saving one."""

import hashlib
import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from device.box.box import Box
from device.files.board_file import board_text, read_board
from device.games.board_warnings import warnings_of
from device.games.catalogue import family_of, title
from device.language import LANGUAGES, language
from device.menus.home import notice_changed_board
from device.play import Editor, Family, Json, last_answers, remember
from device.saves.boards import Board
from device.saves.writer import PATIENCE_MS
from device.web.api.call import ApiCall
from rules import Game, new_game
from rules.spelling import fold

_MOST_WARNINGS = 3


def editor_of(game: Game[Any]) -> Editor[Any] | None:
    editor = family_of(game).editor
    return editor if editor and editor.suits(game) else None


def name_of(call: ApiCall, board: Board) -> str:
    return call.language.say(title(board.smallest_game(), board.key))


def revision_of(board: Board | None) -> str:
    """A hash that differs once the board does."""
    return hashlib.sha256(repr(board and board.table).encode()).hexdigest()[:16]


def writable_boards(call: ApiCall) -> dict[str, Board]:
    """The boards by key, without a file named on the command line, which the box never writes."""
    boards = call.on_box(lambda box: box.data.boards.all())
    return {board.key: board for board in boards if board.path}


def wanted_board(call: ApiCall, payload: Json) -> Board:
    board = writable_boards(call).get(call.take(payload, "key", str))
    if board is None:
        raise call.refusal("boards.gone")
    return board


def namesake(boards: Mapping[str, Board], table: Mapping[str, Any]) -> Board | None:
    """The game that the box's menu could not tell from this one, in some language."""
    if "name" not in table:
        return None
    names = _names(Board("", table["game"], table))
    return next((board for board in boards.values() if names & _names(board)), None)


def warnings(call: ApiCall, table: Mapping[str, Any] | None) -> list[str]:
    """The first few of a tidy board's warnings. The editor shows them all."""
    return [call.explain(fault) for fault in warnings_of(table or {})[:_MOST_WARNINGS]]


def is_in_play(box: Box, key: str | None) -> bool:
    return bool(
        box.current.match and not box.current.match.over and box.current.match.board_key == key
    )


def question(text: str, *answers: tuple[str, Json]) -> Json:
    """A question for the user. Nothing is done until the request returns with an answer added."""
    return {"question": text, "answers": [{"label": label, "add": add} for label, add in answers]}


def save(
    call: ApiCall, table: Json, *, key: str | None, name: str = "", keep_old: bool = False
) -> Json:
    """Save under `key`, or with None as a new game whose file is called after `name`."""
    # The box must be able to read at its next start what it writes now.
    table = read_board(Path(name), content=board_text(table).encode())
    files: list[str] = []
    with suppress(OSError):
        files = [path.name for path in (call.data_dir / "boards").iterdir()]
    family = family_of(new_game(table["game"]))

    def put(box: Box) -> Board:
        boards = box.data.boards
        place = key or boards.free_key(name, files)
        _forget_overruled_answers(box, boards.get(place), place, table, family)
        board = boards.put(place, table, keep_old=keep_old)
        notice_changed_board(box.stage, place)
        return board

    board = call.on_box(put)
    saved = outcome(call, "boards.saved", name_of(call, board), board.key)
    saved["notes"] += warnings(call, table)
    return saved


def outcome(call: ApiCall, message: str, name: str, key: str | None, lane: object = None) -> Json:
    """Wait until the change is on the card, and tell the user all that follows from it."""
    written = threading.Event()

    def follow(box: Box) -> tuple[bool, bool]:
        box.data.writer.submit(written.set, lane=lane)
        return box.data.writer.failing, is_in_play(box, key)

    failing, in_play = call.on_box(follow)
    notes = [call.say("boards.in-play")] if in_play else []
    if not written.wait(0 if failing else PATIENCE_MS / 1000):
        notes.append(call.say("boards.not-written"))
    return {"key": key, "done": call.say(message, name=name), "notes": notes}


def _forget_overruled_answers(
    box: Box, old: Board | None, key: str, table: Json, family: Family[Any]
) -> None:
    # Set-up's remembered house rules win over the file's, and would hide a changed setting.
    preferences = box.data.preferences
    before = old.rules if old else {}
    answers, after = last_answers(preferences, key), table.get("rules", {})
    changed = {name for name in (*before, *after) if before.get(name) != after.get(name)}
    kept = family.not_overruled(answers.rules, changed) if old else {}
    if kept != answers.rules:
        remember(preferences, key, answers._replace(rules=kept))


def _names(board: Board) -> set[tuple[str, str]]:
    words = title(board.smallest_game(), board.key)
    return {(code, fold(language(code).say(words))) for code in LANGUAGES}
