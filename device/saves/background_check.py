"""Checks a file of games that is too large to check while the box starts."""

import logging
import os
import sys
import threading
from contextlib import closing, suppress
from pathlib import Path

from device.background import Background
from device.files.atomic import write_atomically
from device.saves.database import Database, beside, is_damage
from device.saves.inspection import SUSPECT

# Until then the card is busy with the start.
_DELAY_S = 10
_NICENESS = 19

log = logging.getLogger(__name__)


class BackgroundCheck:
    """A check on another thread. Damage only marks the file, and the next start mends it.

    Mending takes minutes on a Pi Zero, and no throw could be saved meanwhile. The mark is also
    harmless if it is wrong, as it may be for a file that changed while it was read.
    """

    def __init__(self, path: Path, *, threaded: bool) -> None:
        self._path = path
        self._closing = threading.Event()
        self._background = Background("check", threaded=threaded)
        self._background.run(self._work if threaded else self._check)

    def close(self) -> None:
        """Break off a check that is under way."""
        self._closing.set()
        self._background.join()

    def _work(self) -> None:
        if self._closing.wait(_DELAY_S):
            return
        if sys.platform == "linux":  # elsewhere a thread has no priority of its own
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), _NICENESS)
        self._check()

    def _check(self) -> None:
        try:
            with closing(Database(self._path, read_only=True)) as database:
                database.check(give_up=self._closing.is_set)
        except Exception as error:  # a garbled file can hold anything at all
            if is_damage(error) and not self._closing.is_set():
                log.error("%s seems damaged (%s). The next start mends it.", self._path, error)
                with suppress(OSError):
                    write_atomically(beside(self._path, SUSPECT), b"")
