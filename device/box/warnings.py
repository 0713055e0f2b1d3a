"""Tells the players about faults, once each, and keeps a corner icon up while one lasts."""

import logging

from device.language import Text, Words
from device.saves.writer import Writer
from device.screens.common import Notice
from device.sensing.sensing import Sensing
from device.ui import sounds
from device.ui.scene import Stage
from device.ui.settings import Settings

log = logging.getLogger(__name__)


class Warnings:
    def __init__(self, stage: Stage, settings: Settings, sensing: Sensing, writer: Writer) -> None:
        self._stage, self._settings, self._sensing, self._writer = stage, settings, sensing, writer
        self._sensors_lost = False
        self._not_saving = False

    @property
    def icon(self) -> str:
        return "not-saving" if self._not_saving else "no-sensors" if self._sensors_lost else ""

    def sensors_lost(self, reason: str) -> None:
        if self._settings.sensors == "none":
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
        if self._writer.failing != self._not_saving:
            self._not_saving = not self._not_saving
            if self._not_saving:
                self._announce("not-saving", "sd-card", sounds.WRONG)
            else:
                self._announce("saving-again", "sd-card", sounds.ARRIVED)
        faults = self._sensing.fresh_faults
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
        self._stage.announce(Notice(heading, picture, Text(f"fault.{key}.body", **arguments)))
        self._stage.play(tune)
