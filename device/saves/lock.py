"""One box to a data folder.

The lock is on the folder itself. So it can be taken on a full or read-only card, any user can
ask about it, and it ends with its process however that ends.
"""

import fcntl
import os
import time
from pathlib import Path

from device.files.errors import FileError

_TRIES = 50
_PAUSE_S = 0.01


class InUseError(FileError):
    def __init__(self, data_dir: Path) -> None:
        super().__init__(
            data_dir,
            "another Boardside is using this folder: stop it (the installed one with "
            "`sudo systemctl stop boardside`), or name another folder with --data-dir",
        )


class Lock:
    """A folder's lock, held until closed. Raises InUseError, or OSError if it can't be opened."""

    def __init__(self, data_dir: Path) -> None:
        self._descriptor = os.open(data_dir, os.O_RDONLY | os.O_DIRECTORY)
        for _ in range(_TRIES):
            if not _refused(self._descriptor, fcntl.LOCK_EX):
                return
            if is_in_use(data_dir):
                break
            # Only someone asking `is_in_use` was in the way.
            time.sleep(_PAUSE_S)
        self.close()
        raise InUseError(data_dir)

    def close(self) -> None:
        os.close(self._descriptor)


def is_in_use(data_dir: Path) -> bool:
    """Whether a box is running on this folder. Asking changes nothing and needs no privilege."""
    try:
        descriptor = os.open(data_dir, os.O_RDONLY | os.O_DIRECTORY)
    except OSError:
        return False
    try:
        return _refused(descriptor, fcntl.LOCK_SH)
    finally:
        os.close(descriptor)


def _refused(descriptor: int, kind: int) -> bool:
    try:
        fcntl.flock(descriptor, kind | fcntl.LOCK_NB)
    except OSError as error:
        # Some network folders have no locks at all, and must still be playable.
        return isinstance(error, BlockingIOError)
    return False
