"""Goes through the old games while the box runs, so that both copies of each stay sound."""

import logging
import threading
from collections.abc import Callable, Sequence
from functools import partial

from device.background import Background

# Until then the card is busy with the start.
_DELAY_S = 10
# Play must not notice it, even on one core.
_PAUSE_S = 0.2

log = logging.getLogger(__name__)


class BackgroundCheck:
    def __init__(self, mend: Callable[[int], None], *, threaded: bool) -> None:
        self._mend, self._threaded = mend, threaded
        self._closing = threading.Event()
        self._background = Background("check", threaded=threaded)

    def begin(self, games: Sequence[int]) -> None:
        if games:
            self._background.run(partial(self._work, games))

    def close(self) -> None:
        """Break off a check that is under way."""
        self._closing.set()
        self._background.join()

    def _work(self, games: Sequence[int]) -> None:
        for game in games:
            if self._threaded and self._closing.wait(_DELAY_S if game == games[0] else _PAUSE_S):
                return
            try:
                self._mend(game)
            except OSError as error:
                log.warning("Game %d could not be checked (%s).", game, error)
