"""Keeps open whichever kind of sensors is chosen, and turns its readings into box events."""

from device.box.box import SensorsRead
from device.box.config import Config
from device.machine.wiring import Wiring
from device.sensing.camera_memory import SpotsSeen
from device.sensing.camera_orders import CameraOrders
from device.sensing.kinds.kind import Driver, Hookup
from drivers.errors import Cause, HardwareError, Reason
from drivers.sensors import SensorFrame, SensorsLost


class SensorLink:
    def __init__(
        self, config: Config, wiring: Wiring, orders: CameraOrders, *, threaded: bool = True
    ) -> None:
        self._config, self._wiring = config, wiring
        self._hookup = Hookup(wiring.pins, wiring.instant, orders, threaded)
        self._kind = "none"
        self._sensors: Driver | None = None

    def poll(self, kind: str, now_ms: int) -> SensorsRead | SpotsSeen | SensorsLost | None:
        reading = self._read(kind, now_ms)
        # A camera would have taken them.
        for job in self._hookup.camera_orders.take_jobs():
            job.answer.set_exception(HardwareError(Reason.of(Cause.NO_CAMERA)))
        return reading

    def _read(self, kind: str, now_ms: int) -> SensorsRead | SpotsSeen | SensorsLost | None:
        if kind != self._kind:
            self.close()
            self._kind = kind
            config, wiring = self._config.changed({"sensors.kind": kind}), self._wiring
            try:
                config.check_wiring()
                found = wiring.connect_sensors(config.sensors())
                self._sensors = found.open(self._hookup)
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
