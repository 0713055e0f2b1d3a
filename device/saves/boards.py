"""The boards on offer: those built in, our example, and the family's own files in `boards/`."""

import logging
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import Any

from device.files.atomic import write_atomically
from device.files.board_file import board_text, read_board
from device.files.errors import FileError
from device.saves.json_files import aside_name
from device.saves.writer import Writer
from rules import GAMES, Game, SetupError, new_game
from rules.catalogue import board_table, fewest_players, game_id
from rules.spelling import fold

EXAMPLES = Path(__file__).parents[1] / "boards"
_LONGEST_STEM = 40
_EDITORS_ENDINGS = ("", ".txt", ".rtf", ".doc", ".docx", ".odt")
"""What Notepad, TextEdit or Word may put after the name that was typed."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Board:
    key: str
    """A built-in game's id, another file's name, or "" for a file from outside the folder."""
    game_name: str
    table: Mapping[str, Any] | None = None
    """The family's board file; None while they have given none."""
    path: Path | None = None
    """Where changes are kept; None for a file from outside the folder."""

    @property
    def is_given(self) -> bool:
        """Whether the family's file describes their board, and not just rules or an example."""
        table = self.table or {}
        return bool(table.keys() - {"game", "rules"}) and not table.get("example")

    @property
    def rules(self) -> Mapping[str, Any]:
        rules: Mapping[str, Any] = (self.table or {}).get("rules", {})
        return rules

    def smallest_game(self) -> Game[Any]:
        return self.game(fewest_players(self.rules))

    def game(self, players: int = 2, rules: Mapping[str, object] | None = None) -> Game[Any]:
        return new_game(self.game_name, players=players, board=self.table, rules=rules)


class Boards:
    """The boards on offer. A file named after its game is its board; any other is its own game."""

    def __init__(self, folder: Path, writer: Writer) -> None:
        self._folder = folder
        self._writer = writer
        self._boards = {name: Board(name, name, None, folder / f"{name}.toml") for name in GAMES}
        self.faults: list[FileError] = []
        for path in sorted(EXAMPLES.glob("*.toml")):
            self._add(path)
        self._shipped = dict(self._boards)
        # Editors and macOS leave hidden companions beside a file.
        for path in sorted(folder.glob("[!.]*.[tT][oO][mM][lL]")):
            self._add(path)
        for path in sorted(folder.glob("[!.~]*")):
            if path.suffix.lower() in _EDITORS_ENDINGS and path.is_file():
                self._add_misnamed(path)
        self._keep_clear_of_own_games()

    def all(self) -> list[Board]:
        return list(self._boards.values())

    def get(self, key: str) -> Board | None:
        return self._boards.get(key)

    def borrow(self, path: Path, table: Mapping[str, Any]) -> Board:
        """Offer a file named on the command line. The box never writes one outside its folder."""
        for board in self._boards.values():
            if board.table is not None and board.path and board.path.resolve() == path.resolve():
                return board
        self._boards = {"": Board("", table["game"], table), **self._boards}
        return self._boards[""]

    def keep(self, key: str, game: Game[Any]) -> None:
        """Make the game's board the family's, leaving their file's `[rules]` as they are."""
        if board := self._boards.get(key):
            self.put(key, board_table(game) | ({"rules": board.rules} if board.rules else {}))

    def put(self, key: str, table: Mapping[str, Any], *, keep_old: bool = False) -> Board:
        """Save a tidy table under a key that is in use, or one from `free_key`.

        A file that isn't what the box knew is set aside, and with `keep_old` any file is.
        """
        old = self._boards.get(key) or Board(key, "", None, self._folder / key)
        board = self._boards[key] = replace(old, game_name=table["game"], table=table)
        if board.path:
            self.faults = [fault for fault in self.faults if fault.path != board.path]
            self._writer.submit(partial(_write, board.path, table, None if keep_old else old.table))
        return board

    def free_key(self, name: str, file_names: Iterable[str]) -> str:
        """A safe file name for a new game, unlike any game's and any of those files'."""
        words = re.findall(r"[a-z0-9]+", fold(name))
        stem = "-".join(words)[:_LONGEST_STEM].rstrip("-") or "game"
        taken = {other.casefold() for other in (*self._boards, *file_names)}
        stems = chain([stem], (f"{stem}-{number}" for number in count(2)))
        return next(f"{s}.toml" for s in stems if f"{s}.toml" not in taken and not game_named(s))

    def is_ours(self, board: Board) -> bool:
        """Whether the family gave this board, so that there is a file of theirs to remove."""
        return board.path is not None and board != self._shipped.get(board.key)

    def remove(self, key: str) -> None:
        """Set the family's file aside. What the box came with under that key comes back."""
        path = self._boards[key].path
        if key in self._shipped:
            self._boards[key] = self._shipped[key]
        else:
            del self._boards[key]
        if path:
            self._writer.submit(partial(_set_aside, path))

    def remove_unreadable(self, file_name: str) -> None:
        """Set aside the file of that name among `faults`, if there is one."""
        for fault in [fault for fault in self.faults if fault.path.name == file_name]:
            self.faults.remove(fault)
            self._writer.submit(partial(_set_aside, fault.path))

    def _keep_clear_of_own_games(self) -> None:
        """A family's own game may have a built-in one's file name, as from before it came."""
        in_use = {str(board.path).casefold() for board in self.all() if board.key not in GAMES}
        for name in GAMES:
            # Dashes at its end leave a file named after its game.
            paths = (self._folder / f"{name}{'-' * dashes}.toml" for dashes in count())
            path = next(path for path in paths if str(path).casefold() not in in_use)
            self._shipped[name] = replace(self._shipped[name], path=path)
            if not self._boards[name].table:
                self._boards[name] = self._shipped[name]

    def _add_misnamed(self, path: Path) -> None:
        """Add a file that lacks the ending .toml, if its name or its text is a board's."""
        stem = re.sub(r"(?i)\.toml$", "", path.stem)
        if stem == path.stem and not game_named(stem) and not _holds_board(path):
            return
        name = f"{stem}.toml"
        is_taken = self._boards.get(name) != self._shipped.get(name)
        self._add(path, path.name if is_taken else name)

    def _add(self, path: Path, name: str = "") -> None:
        try:
            table = read_board(path)
        except FileError as fault:
            log.error("%s", fault)
            self.faults.append(fault)
            return
        name, game_name = name or path.name, table["game"]
        is_built_in = game_named(Path(name).stem) == game_name and not self._boards[game_name].table
        key = game_name if is_built_in else name
        self._boards[key] = Board(key, game_name, table, self._folder / path.name)


def game_named(text: str) -> str | None:
    try:
        return game_id(text)
    except SetupError:
        return None


def _holds_board(path: Path) -> bool:
    try:
        return bool(read_board(path))
    except FileError:
        return False


def _write(path: Path, table: Mapping[str, Any], known: Mapping[str, Any] | None) -> None:
    """Write the file, setting aside one that does not say what `known` does. Safe to repeat."""
    try:
        expected = read_board(path) in (table, known)
    except FileError:
        expected = False
    if not expected:
        _set_aside(path)
    write_atomically(path, board_text(table))


def _set_aside(path: Path) -> None:
    if path.exists():
        path.rename(aside_name(path))
