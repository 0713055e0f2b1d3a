"""Whether the chosen kind of sensors answers, and if not, why."""

from device.language import Text, language
from device.language.mistakes import explain
from device.menus.sensors.outages import Outage, outage_of
from device.screens import GO_ON, Notice, Screen, notice
from device.sensing.sensing import Sensing
from device.settings import Settings
from device.ui import Awaited, Button, Reading, Scene, Stage, sounds


class LinkScene(Scene):
    """The state of the link. It follows it live, so a cable can be mended while it shows."""

    def __init__(self, stage: Stage, sensing: Sensing, settings: Settings) -> None:
        self._stage, self._sensing, self._settings = stage, sensing, settings

    def screen(self) -> Screen:
        if count := self._sensing.count:
            body = Text("sensors.link.count", n=count)
            return Notice(Text("sensors.link.found"), "magnet", body, GO_ON)
        if self._is_connected():
            return notice("camera.found", "camera", GO_ON)
        if not self._sensing.link_fault:
            return Notice(Text("sensors.link.looking"), "hourglass", Text("sensors.link.moment"))
        part = "camera" if self._settings.sensors == "camera" else "sensors.link"
        heading, body = Text("sensors.link.silent"), Text(f"{part}.waiting")
        return Notice(heading, "unplug", body, Text("sensors.link.why"))

    def waits_for(self) -> Awaited | None:
        return Awaited.ANSWER if self._sensing.answers or self._sensing.link_fault else None

    def press(self, button: Button) -> None:
        self._stage.play(sounds.CLICK)
        if button is Button.BACK or (button is Button.ROLL and self._is_connected()):
            self._stage.pop()
        elif button is Button.ROLL and (fault := self._sensing.link_fault):
            why = explain(fault, language(self._settings.language))
            remedy = Text(f"sensors.kind.{self._settings.sensors}.remedy")
            self._stage.push(Reading(self._stage, Text("sensors.title"), why, remedy))

    def _is_connected(self) -> bool:
        outage = outage_of(self._sensing.link_fault)
        return self._sensing.answers or outage is not Outage.PART
