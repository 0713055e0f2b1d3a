"""Keeps open whichever kind of sensors is chosen, and turns its readings into box events."""

from dataclasses import replace

from device.box.box import SensorsRead
from device.files.config import Config, SensorsConfig
from device.machine.wiring import Wiring
from drivers.errors import HardwareError
from drivers.pins import check_pins
from drivers.sensors import SensorFrame, Sensors, SensorsLost


class SensorLink:
    def __init__(self, config: Config, wiring: Wiring) -> None:
        self._config = config
        self._wiring = wiring
        self._kind = "none"
        self._sensors: Sensors | None = None

    def poll(self, kind: str, now_ms: int) -> SensorsRead | SensorsLost | None:
        if kind != self._kind:
            self.close()
            self._kind = kind
            if kind == "none":
                return SensorsLost("they are switched off")
            try:
                self._sensors = self._open(replace(self._config.sensors, kind=kind))
            except HardwareError as error:
                return SensorsLost(str(error))
        if self._sensors is None or not self._wiring.worth_scanning():
            return None
        reading = self._sensors.poll(now_ms)
        if isinstance(reading, SensorFrame):
            return SensorsRead(reading.closed, self._sensors.count)
        return reading

    def close(self) -> None:
        if self._sensors:
            self._sensors.close()
            self._sensors = None

    def _open(self, wanted: SensorsConfig) -> Sensors:
        check_pins(replace(self._config, sensors=wanted).pin_uses())
        found, pins = self._wiring.connect_sensors(wanted), self._wiring.pins
        if found.kind == "serial":
            from drivers.sensors.serial import SerialSensors

            return SerialSensors(found.port)
        timing = {"settle_us": 0} if self._wiring.instant else {}
        if found.kind == "gpio":
            from drivers.sensors.gpio import GpioSensors

            return GpioSensors(pins, columns=found.column_pins, rows=found.row_pins, **timing)
        from drivers.sensors.shift import ShiftSensors

        return ShiftSensors(
            pins,
            rows=found.row_pins,
            chips=found.chips,
            load=found.load,
            clock=found.clock,
            data=found.data,
            **timing,
        )
