"""All the games of a data folder, in whichever format. Reading them changes nothing."""

import logging
from collections import defaultdict
from collections.abc import Container
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Self

from device.files.atomic import write_atomically
from device.saves.json_files import aside_name
from device.saves.log_files import INDEX, LogFiles
from device.saves.log_lines import HEAD, Log, head_of
from device.saves.match import Match
from device.saves.opening import ClosedGame, Obstacle, open_match

if TYPE_CHECKING:
    from device.saves.format_1 import Format1File

_MAIN, _SIDE = "games.sqlite3", "games.format-1.sqlite3"
# A release of format 1 uses the side file while the main one is of a later format, and a power
# cut may have left either under the name that it had while being mended.
_FORMAT_1_FILES = (f"{_MAIN}.mended", _MAIN, f"{_SIDE}.mended", _SIDE)
# No file of games is as small as `format_1.signpost`, and its size outlasts any flipped bit.
_SIGNPOST_BYTES = 512
# Without an index, the game to continue is looked for among this many.
_MOST_UNLISTED = 20

log = logging.getLogger(__name__)


class GameStore:
    """The games as they were when it was opened. Raises OSError if they can't be listed."""

    def __init__(self, data_dir: Path) -> None:
        self.files = LogFiles(data_dir)
        self.numbers = sorted(self.files.numbers())
        self.in_hand: list[int] = []
        """The game last played in, then any that may be unfinished, most recent first."""
        self.highest = 0
        """The highest number that a game has had, even one whose files are gone."""
        self.newer_file: Path | None = None
        """A later release's file of games, which is left as it is."""
        self._data_dir = data_dir
        self._old_files: list[Format1File] = []
        self._old_games: dict[int, tuple[Format1File, int]] = {}
        """Those that the logs lack all or part of, each with its number in that file."""
        self._indexed: list[int] = []
        self._read_index()
        with ExitStack() as held:
            for path in (data_dir / name for name in _FORMAT_1_FILES):
                if path.exists() and path.stat().st_size != _SIGNPOST_BYTES:
                    from device.saves import format_1

                    self._add_old_file(held.enter_context(closing(format_1.Format1File(path))))
            self._held = held.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self._held.close()

    @property
    def old_file_is_damaged(self) -> bool:
        return any(file.damaged for file in self._old_files)

    def log(self, number: int) -> Log:
        found = self.files.read(number)
        if number not in self._old_games:
            return found
        file, old_number = self._old_games[number]
        return Log(number, {**file.bodies(old_number), **found.bodies}, found.spoilt)

    def game(self, number: int) -> Match | ClosedGame:
        try:
            return open_match(self.log(number))
        except OSError as error:
            log.error("Game %d can't be read for now (%s).", number, error)
            return ClosedGame(number, Obstacle.UNREADABLE)

    def put_first(self, game: int, over: Container[int]) -> None:
        """Note the game as the one last played in. A Pi has no clock to tell that by."""
        if self._indexed[:1] != [game]:
            self.in_hand = [game, *(n for n in self.in_hand if n != game and n not in over)]
            self.highest = max(self.highest, game)
            self._write_index()

    def migrate(self) -> None:
        """Write format 1's games as logs. Its files stay as they are. Safe to repeat."""
        for number in sorted(self._old_games):
            self.files.write(number, self.log(number).bodies)
        if self._old_files:
            self._write_index()

    def set_old_files_aside(self) -> None:
        """Finish migrating, once closed. Until then, an upgrade can be rolled back at no cost."""
        if not self._old_files:
            return
        for file in self._old_files:
            aside = aside_name(file.path)
            for ending in ("", "-wal", "-shm"):
                with suppress(FileNotFoundError):
                    Path(f"{file.path}{ending}").rename(f"{aside}{ending}")
            log.warning("The games of %s are now in format 2. It is kept as %s.", file.path, aside)
        if not self.newer_file:
            from device.saves.format_1 import signpost

            write_atomically(self._data_dir / _MAIN, signpost())
        self._old_files, self._old_games = [], {}

    def _write_index(self) -> None:
        self.files.write(INDEX, {HEAD: head_of(in_hand=self.in_hand, highest=self.highest)})
        self._indexed = self.in_hand

    def _read_index(self) -> None:
        index = {}
        with suppress(OSError):
            found = self.files.read(INDEX)
            index = found.head
            # If it is spoilt, the next record has it written afresh.
            self._indexed = [] if found.spoilt else index.get("in_hand", [])
        self._highest_listed = listed = index.get("highest", 0)
        # A game's first record is written before the index names it.
        unlisted = [number for number in self.numbers[-_MOST_UNLISTED:] if number > listed]
        self.in_hand = [*reversed(unlisted), *index.get("in_hand", ())]
        self.highest = max([listed, *unlisted])

    def _add_old_file(self, file: "Format1File") -> None:
        if file.is_newer:
            self.newer_file = file.path
            return
        self._old_files.append(file)
        # A migration may have been cut off or rolled back, or an old file been put back.
        by_head = defaultdict(list)
        for number in self.numbers:
            with suppress(OSError):
                by_head[self.log(number).bodies.get(HEAD)].append(number)
        numbers = {old: self._place(file, old, by_head[file.head(old)]) for old in file.numbers}
        self.numbers = sorted({*self.numbers, *numbers.values()})
        if any(n in self._old_games or n > self._highest_listed for n in numbers.values()):
            theirs = [numbers[old] for old in file.in_hand]
            self.in_hand = list(dict.fromkeys([*theirs, *self.in_hand]))

    def _place(self, file: "Format1File", old_number: int, same_head: list[int]) -> int:
        """The number of the log that is this game's, or else a new one."""
        for number in same_head:
            logged = self.log(number).bodies.items()
            if file.bodies(old_number, only_the_last=True).items() <= logged:
                return number
            whole = file.bodies(old_number).items()
            if whole <= logged:
                return number
            if logged <= whole:
                break
        else:
            number = self.highest = max(self.highest + 1, old_number)
        self._old_games[number] = file, old_number
        return number
