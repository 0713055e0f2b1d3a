"""The box with its drivers: pins → events → box → save → screen → bus."""

from contextlib import ExitStack, closing
from random import Random, SystemRandom
from typing import Self

from device.box.box import Box, BoxEvent, Tick
from device.box.launch import Launch
from device.box.page_view import PageView, PageViewCache
from device.computer.thinker import Thinker
from device.findings import Findings
from device.language import language
from device.machine.intervals import BUSY, intervals
from device.machine.loop import STEP_MS, Loop, Step, notify
from device.machine.outputs import Outputs
from device.machine.phone_link import PhoneLink
from device.machine.power_switch import PowerSwitch
from device.machine.recovery import Recovery
from device.machine.self_test import check_parts, slow_checks
from device.machine.sensor_link import SensorLink
from device.machine.status import status_line
from device.machine.wiring import Wiring
from device.saves.data_folder import DataFolder
from device.settings import Settings
from drivers.buttons import Buttons
from drivers.display import Brightness
from rules import SetupError

# While a contact closes. Spikes that follow each other are told from a press by their gaps.
CLOSING_STEP_MS = 1
# For polled buttons while the screen sleeps, unless that would leave too little of a quick tap.
ASLEEP_STEP_MS = 20
QUICK_TAP_MS = 30


class Machine:
    """The box on its drivers. One thread calls `step` every `step_ms`, on a clock from near 0.

    An unexpected exception in a scene is logged and recovered from, unless `forgiving` is off.
    """

    def __init__(
        self,
        launch: Launch,
        wiring: Wiring,
        *,
        chance: Random | None = None,
        threaded: bool = True,
        forgiving: bool = True,
    ) -> None:
        config = launch.config
        self._wiring, self._forgiving = wiring, forgiving
        self._recovery = Recovery(self._redraw)
        self._now_ms = 0
        with ExitStack() as parts:
            held = parts.enter_context
            data = held(closing(DataFolder(launch.data_dir, threaded=threaded)))
            self._settings = settings = Settings(data.preferences, config.settings)
            self._buttons = held(closing(Buttons(config.button_pins, wiring.pins)))
            self._buttons.shortest_press_ms = settings.shortest_press_ms
            self.outputs = held(closing(Outputs(config, settings, wiring, threaded=threaded)))
            self._power = held(closing(PowerSwitch()))
            thinker = held(closing(Thinker(in_process=not threaded)))
            self.box = Box(launch, data, settings, chance or SystemRandom(), thinker)
            self.box.self_test.look = lambda: (
                self.check_parts(),
                slow_checks(self.box, wiring.system_root),
            )
            sensors = SensorLink(config, wiring, self.box.camera, threaded=threaded)
            self._sensors = held(closing(sensors))
            self._open_box()
            wiring.wifi.serve(self.box, threaded=threaded)
            self._page_views = PageViewCache(self.box)
            phones = PhoneLink(self.box, wiring.network, self._look, threaded=threaded)
            self._phones = held(closing(phones))
            self._parts = parts.pop_all()
        self._next_scan_ms = self._sensed_ms = self._stirred_ms = self._delivered_ms = 0
        self._intervals = BUSY
        self._asleep = False

    @property
    def view(self) -> PageView:
        """What the page sees: the same object until something changes."""
        try:
            return self._look()
        except Exception:
            if not self._forgiving:
                raise
            self._recovery.recover(self.box)
            return self._look()

    def status_line(self) -> str:
        return status_line(self.check_parts().all, language(self._settings.language))

    def check_parts(self) -> Findings:
        return check_parts(self.box, self.outputs, self._buttons.spikes())

    def step_ms(self) -> int:
        """How soon after the last step the next one is due."""
        if self._buttons.stirring:
            return CLOSING_STEP_MS if self._buttons.closing else STEP_MS
        if self.outputs.sounding:
            return STEP_MS
        if self._buttons.edge_fd is not None:
            return self._next_scan_ms - self._now_ms
        if not self._asleep:
            return STEP_MS
        spare_ms = QUICK_TAP_MS - self._buttons.shortest_press_ms - 2 * CLOSING_STEP_MS
        return max(STEP_MS, min(spare_ms, ASLEEP_STEP_MS))

    def next_work_ms(self) -> int:
        """When a step can next change anything but the buzzer's note, unless a contact does first.

        A virtual clock may skip the steps before that.
        """
        scan_ms = max(self._next_scan_ms, self._now_ms + 1)  # it may have been put off
        return min(self._now_ms + self.step_ms(), scan_ms) if self._buttons.stirring else scan_ms

    def step(self, now_ms: int) -> None:
        self._now_ms = now_ms
        self._wiring.poll(now_ms)
        self.outputs.poll(now_ms)  # first, or a slow frame would eat into the next note
        is_tick_due = now_ms - self._delivered_ms >= self._intervals.tick_ms
        events: list[BoxEvent] = []
        if is_tick_due or not self._woke_only_to_scan(now_ms):
            events += self._buttons.poll(now_ms)
        # A press is answered before any scan, but a box that it wakes must look at the board first.
        if self._asleep if events else self._is_time_to_scan(now_ms):
            reading = self._sensors.poll(self._settings.sensors, now_ms)
            if reading:
                self._sensed_ms = now_ms
            self._wiring.wifi.poll(now_ms)
            events += self._phones.poll(now_ms)
            if reading or events or is_tick_due:
                self._deliver([reading or Tick(), *events])
            self._next_scan_ms = self._scan_after(now_ms)
        elif events:
            self._deliver(events)
            self._next_scan_ms = min(self._next_scan_ms, self._scan_after(now_ms))
        if (farewell := self.box.farewell) and farewell.waiting:
            going_down = self._power.ask(now_ms)
            if going_down is not None:
                farewell.set_outcome(going_down=going_down)

    def serve(self, loop: Loop, each_step: Step = lambda now_ms: None) -> bool:
        """Run until the loop is asked to stop, or the box is switched off or must restart.

        Says whether a new machine is to follow, on restored data.
        """

        def step(now_ms: int) -> None:
            self.step(now_ms)
            each_step(now_ms)

        def done() -> bool:
            # Powering off brings a SIGTERM, and the farewell must outlast it to be read.
            if farewell := self.box.farewell:
                return self.box.switched_off or (loop.asked_to_stop and not farewell.powers_off)
            return loop.asked_to_stop or self.box.restoring.restarts

        loop.run(step, done, self.step_ms, self._wake_fd)
        restarts = self.box.restoring.restarts and not (loop.asked_to_stop or self.box.farewell)
        if restarts:
            loop.ask_for_patience()
        else:
            notify("STOPPING=1")
        return restarts

    def _wake_fd(self) -> int | None:
        """While a contact is sampled every millisecond, its chatter must not hurry the loop."""
        return None if self._buttons.closing else self._buttons.edge_fd

    def _woke_only_to_scan(self, now_ms: int) -> bool:
        """Then the buttons need no sample: an edge would wake the loop again at once."""
        buttons = self._buttons
        return now_ms >= self._next_scan_ms and buttons.edge_fd is not None and not buttons.stirring

    def _is_time_to_scan(self, now_ms: int) -> bool:
        """A scan waits while a press is judged, as it would leave a gap in its samples."""
        wait_ms = self._buttons.shortest_press_ms + CLOSING_STEP_MS if self._buttons.closing else 0
        return now_ms >= self._next_scan_ms + wait_ms

    def _scan_after(self, now_ms: int) -> int:
        """Counted from the last change, a scan falls just as its settling time ends."""
        every_ms = self._intervals.scan_ms
        return now_ms + every_ms - (now_ms - self._sensed_ms) % every_ms

    def _look(self) -> PageView:
        return self._page_views.look(self.outputs.canvas)

    def _open_box(self) -> None:
        try:
            self.box.open(has_speaker=self._wiring.has_usb_speaker())
            self.outputs.follow(self.box, now_ms=0)
        except Exception as error:
            # A SetupError is the fault of the flags, and is for whoever typed them.
            if not self._forgiving or isinstance(error, SetupError):
                raise
            self.box.open(blank=True)
            self._recovery.recover(self.box)

    def _deliver(self, events: list[BoxEvent]) -> None:
        canvas, self._delivered_ms = self.outputs.canvas, self._now_ms
        try:
            for event in events:
                self.box.handle(event, self._now_ms)
            self.outputs.follow(self.box, self._now_ms)
            if events != [Tick()] or self.outputs.canvas is not canvas:
                self._stirred_ms = self._now_ms
                self._buttons.shortest_press_ms = self._settings.shortest_press_ms
            self._intervals = intervals(self.box, self._now_ms - self._stirred_ms)
            self._asleep = self.box.brightness is Brightness.OFF
        except Exception:
            if not self._forgiving:
                raise
            self._intervals = BUSY
            self._recovery.recover(self.box)

    def _redraw(self) -> None:
        self.box.handle(Tick(), self._now_ms)
        self.outputs.follow(self.box, self._now_ms)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._parts.close()
