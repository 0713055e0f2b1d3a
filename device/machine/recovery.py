"""Keeps the box usable after a bug of ours: no restart, and always a way past the bad position."""

import logging
from collections.abc import Callable
from contextlib import suppress

from device.box.context import Context
from device.language import Text
from device.saves.match import Match
from device.screens.values import Notice, Screen
from device.ui import sounds
from device.ui.menu import Option, ask, confirm
from device.ui.slides import Slides

log = logging.getLogger(__name__)


def open_in_the_dark(context: Context) -> None:
    """An opening that shows nothing, for when the usual one has failed."""
    context.match = context.data.games.unfinished() or context.data.games.latest()
    context.stage.reset(Slides(context.stage, [Screen()]))


class Recovery:
    """`redraw` makes the box show its top scene, and raises if that can't be done."""

    def __init__(self, redraw: Callable[[], None]) -> None:
        self._redraw = redraw
        self._troubled: Match | None = None

    def recover(self, context: Context) -> None:
        """Call from an `except` block. Raises only if the box can't show even its first menu."""
        log.exception("A fault in Boardside itself. Please report it, with `boardside export`.")
        context.stage.announcements.clear()
        self._go_home(context)
        match = context.match
        if match and match is self._troubled and not match.over:
            _offer_ways_out(context, match)
        else:
            notice = Notice(Text("storage.bug.heading"), "warning", Text("storage.bug.body"))
            context.stage.announce(notice)
        self._troubled = match
        context.stage.play(sounds.WRONG)
        self._redraw()

    def _go_home(self, context: Context) -> None:
        try:
            context.show_home()
            self._redraw()
        except Exception:
            match, context.match = context.match, None
            context.show_home()
            self._redraw()
            # So it is that game which can't be shown, and it would greet every start.
            if match and not match.over:
                with suppress(Exception):
                    match.stop()


def _offer_ways_out(context: Context, match: Match) -> None:
    """The game's own menu may be out of reach. Only the family decides what is given up."""

    def undo() -> None:
        match.undo()
        context.show_match()

    def end_game() -> None:
        match.stop()
        context.show_home()

    def ask_to_end() -> None:
        confirm(context.stage, Text("menu.end.question"), end_game, Text("menu.end.note"))

    options = [
        Option(Text("storage.bug.retry"), "again", context.show_match),
        *[Option(Text("menu.undo"), "undo", undo)] * bool(match.entries),
        Option(Text("menu.end.label"), "stop", ask_to_end),
    ]
    ask(context.stage, Text("storage.bug.again"), options)
