"""The family's board files: listing, uploading, downloading and removing them."""

import base64
from pathlib import Path, PureWindowsPath

from device.box.box import Box
from device.files.board_file import board_text, read_board
from device.files.errors import FileError
from device.games.catalogue import board_is, family_of
from device.menus.home import notice_changed_board
from device.play import Json
from device.saves.boards import Board
from device.web.api import saved_boards
from device.web.api.call import ApiCall
from rules import GAMES


def list_boards(call: ApiCall, _payload: Json) -> Json:
    """Every board that has an editor or a file, and the files that can't be read."""

    def look(box: Box) -> tuple[list[tuple[Board, bool]], list[FileError]]:
        boards = box.data.boards
        return [(b, boards.is_ours(b)) for b in boards.all() if b.path], list(boards.faults)

    boards, faults = call.on_box(look)
    listed = (_listing(call, board, ours) for board, ours in boards)
    return {
        "boards": [entry for entry in listed if entry["kind"] or entry["file"]],
        "faults": [
            {"file": error.path.name, "problem": call.explain(error.fault)} for error in faults
        ],
    }


def upload_board(call: ApiCall, payload: Json) -> Json:
    """Save a file, given its `name` and its `content` in base64. It asks before it replaces one."""
    # Only ever a label. Windows' rules take both kinds of slash.
    file = PureWindowsPath(call.take(payload, "name", str))
    try:
        content = base64.b64decode(call.take(payload, "content", str), validate=True)
    except ValueError:
        raise call.refusal("garbled") from None
    try:
        table = read_board(Path(file.name), content=content)
        return _place(call, table, file.name.partition(".")[0], call.take(payload, "as", str, ""))
    except FileError as error:
        problem = call.explain(error.fault)
        raise call.refusal("boards.bad-file", file=file.name[:80], problem=problem) from None


def download_board(call: ApiCall, payload: Json) -> Json:
    board = saved_boards.wanted_board(call, payload)
    if board.table is None or board.path is None:
        raise call.refusal("boards.nothing-ours", name=saved_boards.name_of(call, board))
    return {"name": board.path.name, "text": board_text(board.table)}


def remove_board(call: ApiCall, payload: Json) -> Json:
    """Remove a board's file. It asks first, until the request says `sure`."""
    board = saved_boards.wanted_board(call, payload)
    name = saved_boards.name_of(call, board)
    if not call.on_box(lambda box: box.data.boards.is_ours(board)):
        raise call.refusal("boards.nothing-ours", name=name)
    if not call.take(payload, "sure", bool, False):
        return _ask_before_removing(call, name)

    def remove(box: Box) -> None:
        if box.data.boards.get(board.key):
            box.data.boards.remove(board.key)
            notice_changed_board(box.stage, board.key)

    call.on_box(remove)
    return saved_boards.outcome(call, "boards.removed", name, board.key)


def remove_unreadable(call: ApiCall, payload: Json) -> Json:
    """Remove a `file` that the list gave as unreadable, asking as `remove_board` does."""
    name = call.take(payload, "file", str)
    faults = call.on_box(lambda box: list(box.data.boards.faults))
    if name not in (fault.path.name for fault in faults):
        raise call.refusal("boards.gone")
    if not call.take(payload, "sure", bool, False):
        return _ask_before_removing(call, name)
    call.on_box(lambda box: box.data.boards.remove_unreadable(name))
    return saved_boards.outcome(call, "boards.removed", name, None)


def _ask_before_removing(call: ApiCall, name: str) -> Json:
    sure = (call.say("remove"), {"sure": True})
    return saved_boards.question(call.say("boards.ask-remove", name=name), sure)


def _listing(call: ApiCall, board: Board, ours: bool) -> Json:
    game = board.smallest_game()
    editor = saved_boards.editor_of(game)
    kind = editor.kind if editor else None
    if board.key not in GAMES:
        status = "own" if ours else "sample"
    elif board_is(game, "example"):
        status = f"example.{kind}"
    elif board_is(game, "learning"):
        status = "learning"
    elif ours:
        status = "ours"
    else:
        status = "may-differ" if family_of(game).may_differ(game) else "built-in"
    return {
        "key": board.key,
        "name": saved_boards.name_of(call, board),
        "kind": kind,
        "status": call.say(f"boards.{status}"),
        "wanting": status.startswith("example"),
        "file": board.table is not None,
        "ours": ours,
        "warnings": saved_boards.warnings(call, board.table),
    }


def _place(call: ApiCall, table: Json, stem: str, answer: str) -> Json:
    """Save an upload: a named one is a game of its own, and any other may be a built-in's board."""
    boards = saved_boards.writable_boards(call)
    named = "name" in table
    rival = saved_boards.namesake(boards, table) if named else boards[table["game"]]
    if rival is None or (answer == "separate" and not named):
        return saved_boards.save(call, table, key=None, name=stem)
    name = saved_boards.name_of(call, rival)
    if rival.key in GAMES and rival.key != table["game"]:
        raise call.refusal("boards.name-taken", name=name)
    if answer == "replacement":
        return saved_boards.save(call, table, key=rival.key, keep_old=True)
    replacement = {"as": "replacement"}
    if named:
        replace = (call.say("boards.replace"), replacement)
        return saved_boards.question(call.say("boards.ask-replace", name=name), replace)
    return saved_boards.question(
        call.say("boards.ask-use", name=name),
        (call.say("boards.use"), replacement),
        (call.say("boards.separate"), {"as": "separate"}),
    )
