"""The whole box on the bench, under a virtual clock that outlasts a restart."""

from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial

from device.box.box import Box
from device.box.launch import Launch
from device.machine.machine import Machine
from device.simulator.bench import Bench
from device.simulator.camera_teacher import CameraTeacher
from device.simulator.loaded_die import LoadedDie
from device.simulator.standing_pawns import StandingPawns
from device.web.network import NO_NETWORK
from drivers.buttons import RELEASE_SETTLE_MS, Button
from drivers.display import Brightness
from drivers.simulated.espeak import SimulatedEspeak
from drivers.speech import Speaker

# After a press, so that the next one is not taken for its bounce. A sample falls at either end.
LET_GO_MS = RELEASE_SETTLE_MS + 10


class HeadlessBox:
    """A repeatable box on a virtual clock. Time passes only in `wait`, `press` and `restart`."""

    def __init__(self, launch: Launch) -> None:
        self._launch = launch
        self.now_ms = 0
        self.die = LoadedDie()
        self.espeak = SimulatedEspeak(lambda: self.now_ms)
        self._pawns = StandingPawns()
        self._parts = ExitStack()
        self._running = False
        try:
            self.restart()
        except BaseException:
            self.close()
            raise

    @property
    def box(self) -> Box:
        return self.machine.box

    @property
    def lit(self) -> bool:
        """Whether the screen is neither asleep nor switched off."""
        return self._running and self.box.brightness is not Brightness.OFF

    def restart(self) -> None:
        """Start the box afresh, and return once the sensors have been read."""
        self.close()  # with no threads, this saves nothing more
        self.bench = bench = self._parts.enter_context(closing(Bench(self._launch.config)))
        wiring = replace(
            bench.wiring,
            worth_scanning=bench.has_news,
            network=NO_NETWORK,
            open_speaker=partial(Speaker, start=self.espeak.start, threaded=False),
            has_usb_speaker=lambda: False,
        )
        self.machine = self._parts.enter_context(
            Machine(self._launch, wiring, chance=self.die, threaded=False)
        )
        self._teacher = self._parts.enter_context(closing(CameraTeacher(bench.tabletop)))
        self._running, self._started_ms = True, self.now_ms
        self._teacher.follow(self.box)
        self._pawns.follow(self.box)
        self._update_table()
        self._step()
        sensing, settings = self.box.sensing, self.box.settings
        while settings.sensors != "none" and not (sensing.answers or sensing.link_fault):
            self.wait(self._due_ms - self.now_ms)

    def close(self) -> None:
        self._running = False
        self._parts.close()

    def wait(self, duration_ms: int) -> None:
        until_ms = self.now_ms + duration_ms
        while self._running and self._due_ms <= until_ms:
            self.now_ms = self._due_ms
            self._step()
        self.now_ms = until_ms

    def press(self, button: Button, held_ms: int) -> None:
        contact = self.bench.buttons[button]
        for change, duration_ms in ((contact.press, held_ms), (contact.release, LET_GO_MS)):
            change()
            self._due_ms = self.now_ms
            self.wait(duration_ms)

    def stand(self, spot: str, colour: str = "") -> None:
        self._pawns.stand(spot, colour, self.box)
        self._update_table()

    def lift(self, spot: str, colour: str = "") -> None:
        # No reed can tell colours apart.
        self._pawns.lift(spot, colour if self.bench.webcam else "", self.box)
        self._update_table()

    def _update_table(self) -> None:
        self.bench.close_reeds(self._pawns.closed_reeds)
        self._teacher.stand(self._pawns.pawns)

    def _step(self) -> None:
        self.machine.step(self.now_ms - self._started_ms)
        self._due_ms = self._started_ms + self.machine.next_work_ms()
        if self._pawns.follow(self.box) | self._teacher.follow(self.box):
            self._update_table()
        if self.box.switched_off:
            self.close()
