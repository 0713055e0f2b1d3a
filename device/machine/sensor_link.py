"""Keeps open whichever kind of sensors is chosen, and turns its readings into box events."""

from device.box.box import SensorsRead
from device.box.config import Config
from device.machine.wiring import Wiring
from drivers.errors import HardwareError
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
            config, wiring = self._config.changed({"sensors.kind": kind}), self._wiring
            try:
                config.check_wiring()
                found = wiring.connect_sensors(config.sensors())
                self._sensors = found.open(wiring.pins, instant=wiring.instant)
            except HardwareError as error:
                return SensorsLost(error.reason)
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
