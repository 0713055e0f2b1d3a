"""A simulated part on every pin and bus that a config names."""

import tempfile
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from device.files.config import Config, SensorsConfig
from device.machine.wiring import Wiring
from drivers.buttons import Button
from drivers.simulated import (
    Reeds,
    SimulatedButton,
    SimulatedLamp,
    SimulatedMatrix,
    SimulatedOled,
    SimulatedPiezo,
    SimulatedPins,
    SimulatedSerialBoard,
    SimulatedShiftBoard,
)

SERIAL_REEDS = 192


class Bench:
    """Choosing another kind of sensors in the box's menu swaps the board, and maybe `reeds`."""

    def __init__(self, config: Config) -> None:
        self._pins = pins = SimulatedPins()
        self.buttons = {
            button: SimulatedButton(pins, getattr(config.buttons, button.value))
            for button in Button
        }
        self.oled = SimulatedOled(config.display.driver, config.display.address)
        self.piezo = SimulatedPiezo(pins, config.buzzer.pin)
        self.lamp = SimulatedLamp(pins, config.lamp.pins) if config.lamp.pins else None
        self.reeds = Reeds(_reed_count(config.sensors))
        self._beyond_the_reeds: set[int] = set()
        self._scanned: frozenset[int] | None = None
        self.serial_board: SimulatedSerialBoard | None = None
        self._link_folder: tempfile.TemporaryDirectory[str] | None = None
        self.wiring = Wiring(
            pins, self.oled.open_bus, self._connect_sensors, self._poll, instant=True
        )

    def close_reeds(self, reeds: Iterable[int]) -> None:
        """Close just these. Any that this board lacks are closed on a larger one that follows."""
        wanted = set(reeds)
        self._beyond_the_reeds = {reed for reed in wanted if reed >= self.reeds.count}
        self.reeds.set_closed(wanted - self._beyond_the_reeds)

    def has_news(self) -> bool:
        """Whether a scan could tell anything that the one after the last call did not."""
        before, self._scanned = self._scanned, self.reeds.closed
        # A serial board is lost unless its heartbeat is heard.
        return self._scanned != before or self.serial_board is not None

    def close(self) -> None:
        if self.serial_board and self._link_folder:
            self.serial_board.close()
            self._link_folder.cleanup()
            self.serial_board = None

    def _connect_sensors(self, sensors: SensorsConfig) -> SensorsConfig:
        self.close()
        self._scanned = None
        if (count := _reed_count(sensors)) != self.reeds.count:
            closed, self.reeds = self.reeds.closed, Reeds(count)
            self.close_reeds(closed | self._beyond_the_reeds)
        if sensors.kind == "serial":
            self._link_folder = tempfile.TemporaryDirectory(prefix="boardside-")
            link = Path(self._link_folder.name) / "sensors"
            self.serial_board = SimulatedSerialBoard(self.reeds, link)
            return replace(sensors, port=str(link))
        if sensors.kind == "gpio":
            SimulatedMatrix(
                self._pins, self.reeds, columns=sensors.column_pins, rows=sensors.row_pins
            )
        else:
            SimulatedShiftBoard(
                self._pins,
                self.reeds,
                rows=sensors.row_pins,
                chips=sensors.chips,
                load=sensors.load,
                clock=sensors.clock,
                data=sensors.data,
            )
        return sensors

    def _poll(self, now_ms: int) -> None:
        for button in self.buttons.values():
            button.poll(now_ms)
        if self.serial_board:
            self.serial_board.poll(now_ms)


def _reed_count(sensors: SensorsConfig) -> int:
    columns = {"gpio": len(sensors.column_pins), "shift": sensors.chips * 8}
    if sensors.kind not in columns:
        return SERIAL_REEDS
    return max(len(sensors.row_pins), 1) * columns[sensors.kind]
