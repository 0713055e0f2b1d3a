"""Switching off."""

from device.box.context import Context
from device.language import Text
from device.screens.values import Notice, Screen
from device.ui import sounds
from device.ui.menu import Option, confirm
from device.ui.scene import Scene
from device.ui.slides import Slides
from drivers.buttons import Button

FAREWELL_MS = 4000


def switch_off_option(context: Context) -> Option:
    def ask_first() -> None:
        saved = not context.data.writer.failing
        note = Text("menu.off.saved" if saved else "menu.off.unsaved")
        confirm(context.stage, Text("menu.off.question"), context.switch_off, note)

    return Option(Text("menu.off.label"), "power", ask_first)


class Farewell(Scene):
    """The last screen. It speaks of the plug only once the Pi is known to be going down."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.powers_off = context.launch.service
        self.waiting = self.powers_off
        """Whether the machine has yet to say if it is going down."""
        self._since_ms = context.stage.now_ms

    @property
    def read(self) -> bool:
        return not self.waiting and self._context.stage.now_ms - self._since_ms >= FAREWELL_MS

    def answer(self, *, going_down: bool) -> None:
        stage = self._context.stage
        self.waiting, self._since_ms = False, stage.now_ms
        if not going_down:
            self._context.show_home()
            heading, body = Text("menu.off.failed.heading"), Text("menu.off.failed.body")
            stage.push(Slides(stage, [Notice(heading, "warning", body, Text("common.next"))]))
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
        """It is too late for any press."""
