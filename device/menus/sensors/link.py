"""Whether the chosen kind of sensors answers, and if not, why."""

from device.box.context import Context
from device.language import Text
from device.screens.values import Notice, Screen
from device.ui import sounds
from device.ui.scene import Awaited, Scene
from device.ui.slides import Reading
from drivers.buttons import Button


def silence_screen(context: Context) -> Screen:
    """For while no sensor answers."""
    if not context.sensing.link_fault:
        return Notice(Text("sensors.link.looking"), "hourglass", Text("sensors.link.moment"))
    heading, body = Text("sensors.link.silent"), Text("sensors.link.waiting")
    return Notice(heading, "unplug", body, Text("sensors.link.why"))


def explain_silence(context: Context) -> None:
    """The driver's own words, which are English, and then the usual remedy."""
    if fault := context.sensing.link_fault:
        remedy = Text(f"sensors.kind.{context.data.preferences.sensors}.remedy")
        context.stage.push(Reading(context, Text("sensors.title"), fault, remedy))


class LinkScene(Scene):
    """Follows the link live, so a cable can be mended while it shows."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def screen(self) -> Screen:
        if count := self._context.sensing.count:
            body = Text("sensors.link.count", n=count)
            return Notice(Text("sensors.link.found"), "magnet", body, Text("common.next"))
        return silence_screen(self._context)

    def waits_for(self) -> Awaited | None:
        sensing = self._context.sensing
        return Awaited.ANSWER if sensing.count or sensing.link_fault else None

    def press(self, button: Button) -> None:
        context = self._context
        context.stage.play(sounds.CLICK)
        if button is Button.BACK or (button is Button.ROLL and context.sensing.count):
            context.stage.pop()
        elif button is Button.ROLL:
            explain_silence(context)
