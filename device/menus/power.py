"""Switching off."""

from collections.abc import Callable

from device.language import Text
from device.saves.writer import Writer
from device.screens import GO_ON, Notice, Screen, notice
from device.ui import Button, Option, Scene, Slides, Stage, confirm, sounds

FAREWELL_MS = 4000


def switch_off_option(stage: Stage, writer: Writer, switch_off: Callable[[], None]) -> Option:
    def ask_first() -> None:
        note = Text("menu.off.unsaved" if writer.failing else "menu.off.saved")
        confirm(stage, Text("menu.off.question"), switch_off, note)

    return Option(Text("menu.off.label"), "power", ask_first)


class Farewell(Scene):
    """The last screen. It speaks of the plug only once the Pi is known to be going down."""

    def __init__(self, stage: Stage, show_home: Callable[[], object], *, powers_off: bool) -> None:
        self._stage, self._show_home = stage, show_home
        self.powers_off = powers_off
        self.waiting = self.powers_off
        """Whether the machine has yet to say if it is going down."""
        self._since_ms = stage.now_ms

    @property
    def read(self) -> bool:
        return not self.waiting and self._stage.has_told(self.screen(), self._since_ms, FAREWELL_MS)

    def set_outcome(self, *, going_down: bool) -> None:
        stage = self._stage
        self.waiting, self._since_ms = False, stage.now_ms
        if not going_down:
            self._show_home()
            stage.push(Slides(stage, [notice("menu.off.failed", "warning", GO_ON)]))
            stage.play(sounds.WRONG)

    def screen(self) -> Screen:
        heading = Text("menu.off.heading")
        if self.waiting:
            return Notice(heading, "hourglass", Text("menu.off.waiting"))
        if self.powers_off:
            return Notice(heading, "unplug", Text("menu.off.body"))
        return Notice(heading, "power", Text("menu.off.program-only"))

    def waits_for(self) -> None:
        return None

    def press(self, button: Button) -> None:
        """Do nothing: it is too late for any press."""
