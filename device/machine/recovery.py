"""Keeps the box usable after a bug of ours: no restart, and always a way past the bad position."""

import logging
from collections.abc import Callable
from contextlib import suppress

from device.box.box import Box
from device.language import Text
from device.menus.game_menu import end_option
from device.saves.match import Match
from device.screens import notice
from device.ui import Option, ask, sounds

log = logging.getLogger(__name__)


class Recovery:
    """Gets the box past a bug. `redraw` shows the top scene, and raises if it can't."""

    def __init__(self, redraw: Callable[[], None]) -> None:
        self._redraw = redraw
        self._troubled: Match | None = None

    def recover(self, box: Box) -> None:
        """Go home, from an `except` block. Raises only if not even the first menu can be shown."""
        log.exception("A fault in Boardside itself. Please report it, with `boardside export`.")
        box.stage.announcements.clear()
        self._go_home(box)
        match = box.current.match
        if match and match is self._troubled and not match.over:
            _offer_ways_out(box, match)
        else:
            box.stage.announce(notice("storage.bug", "warning"))
        self._troubled = match
        box.stage.play(sounds.WRONG)
        self._redraw()

    def _go_home(self, box: Box) -> None:
        try:
            box.show_home()
            self._redraw()
        except Exception:
            match, box.current.match = box.current.match, None
            box.show_home()
            self._redraw()
            # So it is that game which can't be shown, and it would greet every start.
            if match and not match.over:
                with suppress(Exception):
                    match.stop()


def _offer_ways_out(box: Box, match: Match) -> None:
    # The game's own menu may be out of reach. Only the family decides what is given up.

    def undo() -> None:
        match.undo()
        box.current.show()

    options = [Option(Text("storage.bug.retry"), "again", box.current.show)]
    if match.unbroken:
        options.append(Option(Text("menu.undo"), "undo", undo))
    options.append(end_option(box.stage, match, box.show_home))
    ask(box.stage, Text("storage.bug.again"), options)
