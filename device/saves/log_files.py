"""The files of the logs. Each is kept twice, so that what one copy loses, the other has."""

import logging
import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from device.files.atomic import write_atomically
from device.saves.json_files import aside_name
from device.saves.log_lines import Copy, Log, lines_of

FOLDERS = ("games", "games-copy")
INDEX = 0
"""The number of the one log that is no game's."""
_GAMES_FILE = re.compile(r"[1-9][0-9]{0,8}\.log")

log = logging.getLogger(__name__)


class LogFiles:
    """Logs by number. Raises OSError only where no copy will do. Writing is safe to repeat."""

    def __init__(self, data_dir: Path) -> None:
        self._folders = [data_dir / name for name in FOLDERS]
        self.one_copy_failed = False
        """Whether something was saved in one copy only."""

    def numbers(self) -> set[int]:
        names: set[str] = set()

        def look(folder: Path) -> None:
            with suppress(FileNotFoundError, NotADirectoryError):
                names.update(os.listdir(folder))  # noqa: PTH208 (a Path for each slows the start)

        if (errors := self._in_each_folder(look)) and not names:
            raise errors[0]
        return {int(name[:-4]) for name in filter(_GAMES_FILE.fullmatch, names)}

    def read(self, game: int) -> Log:
        contents: list[bytes] = []

        def look(folder: Path) -> None:
            if (content := _content(_path(folder, game))) is not None:
                contents.append(content)

        errors = self._in_each_folder(look)
        found = Log.joined(game, [Copy.read(game, each) for each in dict.fromkeys(contents)])
        # What seems lost may be in the copy that can't be read just now.
        if errors and (not found.bodies or found.has_losses):
            raise errors[0]
        return Log(game, found.bodies, found.spoilt or bool(errors))

    def write(self, game: int, bodies: Mapping[int, bytes]) -> None:
        """Make each copy hold just these lines. One that was spoilt is kept beside it."""
        lines = lines_of(game, bodies)

        def replace(folder: Path) -> None:
            path = _path(folder, game)
            try:
                old = _content(path)
            except OSError:
                path.rename(aside_name(path))
                old = None
            if old != lines:
                # It may be the only one with some line, so it stays in place until replaced.
                copy = Copy.read(game, old or b"")
                if old and (
                    copy.spoilt or (game != INDEX and copy.bodies.items() - bodies.items())
                ):
                    write_atomically(aside_name(path), old)
                write_atomically(path, lines)

        self._write_each(replace)

    def append(self, game: int, number: int, body: bytes) -> None:
        line = lines_of(game, {number: body})
        self._write_each(lambda folder: _append(_path(folder, game), line))

    def mend(self, found: Log) -> None:
        """Bring both copies up to what was found. With no sound record, nothing is touched."""
        if found.has_records:
            self.write(found.game, found.bodies)

    def try_writing(self) -> None:
        """Find out before the first throw that the card is full or read-only."""

        def attempt(folder: Path) -> None:
            trial = (folder if folder.exists() else folder.parent) / ".trial"
            try:
                trial.write_bytes(b"\n")
            finally:
                trial.unlink(missing_ok=True)

        self._write_each(attempt)

    def _write_each(self, write: Callable[[Path], None]) -> None:
        errors = self._in_each_folder(write)
        if len(errors) == len(self._folders):
            raise errors[0]
        for error in errors:
            self.one_copy_failed = True
            log.warning("One copy of a game was not saved (%s). Check the card.", error)

    def _in_each_folder(self, work: Callable[[Path], None]) -> list[OSError]:
        errors = []
        for folder in self._folders:
            try:
                work(folder)
            except OSError as error:
                errors.append(error)
        return errors


def _path(folder: Path, game: int) -> Path:
    return folder / ("index.log" if game == INDEX else f"{game}.log")


def _content(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None


def _append(path: Path, line: bytes) -> None:
    with path.open("a+b", buffering=0) as file:
        size = file.seek(0, os.SEEK_END)
        # A torn line that could not be mended must not take this one with it.
        rest = line if os.pread(file.fileno(), 1, max(size - 1, 0)) in b"\n" else b"\n" + line
        try:
            while rest:
                rest = rest[file.write(rest) :]
            os.fsync(file.fileno())
        except OSError:
            with suppress(OSError):
                file.truncate(size)
            raise
