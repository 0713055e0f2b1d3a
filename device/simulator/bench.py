"""A simulated part on every pin and bus that a config names."""

from collections.abc import Iterable
from contextlib import ExitStack, suppress
from functools import cached_property
from typing import TYPE_CHECKING

from device.box.config import Config
from device.machine.wifi_link import WifiLink
from device.machine.wiring import Wiring
from device.sensing.kinds.kind import Clocked, SensorKind
from device.simulator.tabletop import Tabletop
from drivers import simulated
from drivers.errors import HardwareError
from drivers.simulated.webcam import SimulatedWebcam

if TYPE_CHECKING:
    from drivers.simulated.network_manager import SimulatedNetworkManager


class Bench:
    """The simulated parts. Choosing another kind of sensors swaps the board, and maybe `reeds`.

    With `edges`, the loop sleeps as on a Pi, and no longer plays scripts and pages every 5 ms.
    """

    def __init__(
        self,
        config: Config,
        kernel: simulated.SimulatedSpiKernel | None = None,
        *,
        edges: bool = False,
    ) -> None:
        self.kernel = kernel or simulated.SimulatedSpiKernel(on=not config.pins_taken_from_spi())
        """As the installer and a boot leave it, unless one is handed on."""
        self._pins = pins = simulated.SimulatedPins(self.kernel, edges=edges)
        self.buttons = {
            button: simulated.SimulatedButton(pins, pin)
            for button, pin in config.button_pins.items()
        }
        self.oled = simulated.SimulatedOled(
            config.settings["display"],
            config.display_address,
            needs_reset=config.display_reset is not None,
        )
        if config.display_reset is not None:
            self.oled.wire_reset(pins, config.display_reset)
        self.piezo = simulated.SimulatedPiezo(pins, config.buzzer_pin)
        self.lamp: simulated.SimulatedLamp | None = None
        with suppress(HardwareError):  # the menu may switch it on, unless its pins are taken
            (lit := config.with_lamp(on=True)).check_lamp()
            self.lamp = simulated.SimulatedLamp(pins, lit.lamp_pins)
        self.reeds = simulated.Reeds(config.sensors().simulated_count())
        self.tabletop = Tabletop()
        """What a camera would see."""
        self._beyond_the_reeds: set[int] = set()
        self._scanned: frozenset[int] | None = None
        self.sensor_board: Clocked | None = None
        self._held = ExitStack()
        wifi = WifiLink(lambda: self.network_manager)
        self.wiring = Wiring(
            pins,
            self.oled.open_bus,
            self._connect_sensors,
            self._poll,
            instant=True,
            wifi=wifi,
            system_root=None,
        )

    @cached_property
    def network_manager(self) -> "SimulatedNetworkManager":
        from drivers.simulated.network_manager import SimulatedNetworkManager

        return SimulatedNetworkManager()

    @property
    def webcam(self) -> SimulatedWebcam | None:
        return self.sensor_board if isinstance(self.sensor_board, SimulatedWebcam) else None

    def close_reeds(self, reeds: Iterable[int]) -> None:
        """Close just these. Any that this board lacks are closed on a larger one that follows."""
        wanted = set(reeds)
        self._beyond_the_reeds = {reed for reed in wanted if reed >= self.reeds.count}
        self.reeds.set_closed(wanted - self._beyond_the_reeds)

    def has_news(self) -> bool:
        """Whether a scan could tell anything that the one after the last call did not."""
        before, self._scanned = self._scanned, self.reeds.closed
        # A board that keeps time is lost unless its heartbeat is heard.
        return self._scanned != before or self.sensor_board is not None

    def close(self) -> None:
        self._held.close()
        self.sensor_board = None

    def _connect_sensors(self, sensors: SensorKind) -> SensorKind:
        self.close()
        self._scanned = None
        if (count := sensors.simulated_count()) != self.reeds.count:
            closed, self.reeds = self.reeds.closed, simulated.Reeds(count)
            self.close_reeds(closed | self._beyond_the_reeds)
        found, self.sensor_board = sensors.simulate(self._pins, self.reeds, self._held)
        self._film()
        return found

    def _poll(self, now_ms: int) -> None:
        self.piezo.poll(now_ms)
        for button in self.buttons.values():
            button.poll(now_ms)
        self._film()
        if self.sensor_board:
            self.sensor_board.poll(now_ms)

    def _film(self) -> None:
        if self.webcam:
            self.webcam.show(self.tabletop.scene)
