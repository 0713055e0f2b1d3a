"""Tells the players about faults, once each, and keeps a corner icon up while one lasts."""

import logging

from device.box.context import Context
from device.box.file_notices import tell_findings
from device.language import Text, Words
from device.screens.values import Notice
from device.ui import sounds

log = logging.getLogger(__name__)


class Warnings:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._sensors_lost = False
        self._not_saving = False

    @property
    def icon(self) -> str:
        return "not-saving" if self._not_saving else "no-sensors" if self._sensors_lost else ""

    def sensors_lost(self, reason: str) -> None:
        if self._context.data.preferences.sensors == "none":
            self._sensors_lost = False
        elif not self._sensors_lost:
            self._sensors_lost = True
            log.warning("Playing without sensors: %s", reason)
            self._announce("sensors-lost", "unplug", sounds.WRONG)

    def sensors_answered(self) -> None:
        if self._sensors_lost:
            self._sensors_lost = False
            self._announce("sensors-back", "magnet", sounds.ARRIVED)

    def tick(self) -> None:
        tell_findings(self._context)
        if self._context.data.writer.failing != self._not_saving:
            self._not_saving = not self._not_saving
            if self._not_saving:
                self._announce("not-saving", "sd-card", sounds.WRONG)
            else:
                self._announce("saving-again", "sd-card", sounds.ARRIVED)
        faults = self._context.sensing.fresh_faults
        for spot, fault in faults:
            log.warning("Ignoring the sensor at %s: it is %s.", spot, fault)
        if len(faults) > 2:
            self._announce("many-sensors", "magnet", sounds.WRONG, n=len(faults))
        else:
            for spot, fault in faults:
                name = Text("fault.start", lane=spot[2:]) if spot.startswith("0/") else spot
                self._announce(fault.value, "magnet", sounds.WRONG, spot=name)
        faults.clear()

    def _announce(
        self, key: str, picture: str, tune: sounds.Tune, **arguments: Words | int
    ) -> None:
        heading = Text(f"fault.{key}.heading", **arguments)
        self._context.stage.announce(
            Notice(heading, picture, Text(f"fault.{key}.body", **arguments))
        )
        self._context.stage.play(tune)
