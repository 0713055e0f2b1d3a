"""The main loop under a virtual clock: systemd's messages, SIGTERM, missing pins, jumping time."""

import signal
import socket
import tempfile
from contextlib import ExitStack, closing, suppress
from itertools import cycle, pairwise

import pytest
from gpiozero import InputDevice

from device.box.box import BLANK_AFTER_MS
from device.language import language
from device.machine.loop import Clock, Loop
from device.machine.pin_wait import NO_PINS, wait_for_pins
from device.screens.screen import render
from device.simulator.bench import Bench
from drivers.pins import NoGpioError
from tests.device.machine import card
from tests.device.machine.steps import SPEEDWAY, exported, rolls, switch_off, throws
from tests.device.table import ROLL


class Time:
    """A clock for the loop. `each_sleep` is what happens meanwhile."""

    def __init__(self, start_ms=0, each_sleep=lambda now_ms: None):
        self._now_ms, self._each_sleep = start_ms, each_sleep

    def now_ms(self):
        return self._now_ms

    def sleep(self, duration_ms, wake_fd=None):
        self._now_ms += duration_ms
        self._each_sleep(self._now_ms)


class Systemd:
    def __init__(self, listener):
        self._listener = listener
        self.heard = []

    def listen(self, now_ms):
        with suppress(BlockingIOError):
            while True:
                self.heard.append((now_ms, self._listener.recv(100).decode()))

    def times(self, message):
        return [now_ms for now_ms, heard in self.heard if heard == message]


@pytest.fixture
def systemd(monkeypatch):
    # A socket's path must be short, which pytest's folders are not.
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener,
    ):
        listener.bind(f"{folder}/notify")
        listener.setblocking(False)
        monkeypatch.setenv("NOTIFY_SOCKET", f"{folder}/notify")
        monkeypatch.setenv("WATCHDOG_USEC", "4000000")
        yield Systemd(listener)


def serve(table, *, sigterm_after_ms, meanwhile=lambda now_ms: None):
    """Returns for how long the loop ran."""
    began_ms = table.now_ms

    def each_sleep(now_ms):
        meanwhile(now_ms)
        if now_ms - began_ms >= sigterm_after_ms:
            signal.raise_signal(signal.SIGTERM)

    time = Time(began_ms, each_sleep)
    with Loop(lambda: time) as loop:
        table.machine.serve(loop)
    return time.now_ms() - began_ms


def longest_gap_ms(times):
    return max(later - earlier for earlier, later in pairwise(times))


def test_systemd_hears_ready_then_the_watchdog_then_stopping(sit_down, systemd):
    table = sit_down()
    ran_ms = serve(table, sigterm_after_ms=10_000, meanwhile=systemd.listen)
    systemd.listen(table.now_ms + ran_ms)
    first, *pings, last = [message for _, message in systemd.heard]
    assert (first, set(pings), last) == ("READY=1", {"WATCHDOG=1"}, "STOPPING=1")
    # sd_watchdog_enabled(3) asks for a ping every half of the time-out.
    assert longest_gap_ms([now_ms for now_ms, _ in systemd.heard]) <= 2000
    assert len(pings) < 20


def test_a_systemd_that_does_not_listen_holds_nothing_up(sit_down, systemd, monkeypatch):
    monkeypatch.setenv("WATCHDOG_USEC", "20000")
    assert serve(sit_down(), sigterm_after_ms=10_000) == 10_000


def test_sigterm_in_mid_throw_keeps_it_and_blanks_the_screen(sit_down):
    table = sit_down(*SPEEDWAY)
    table.throw(4)
    assert serve(table, sigterm_after_ms=100) == 100
    assert table.bench.oled.lit
    table.close()
    assert table.bench.oled.image().getbbox() is None
    assert exported(table.data_dir)["actions"] == rolls(4)


def test_the_farewell_outlasts_the_sigterm_that_powering_off_brings(sit_down, systemctl):
    table = sit_down()
    switch_off(table)
    systemctl.answer(table, 0)
    assert 3000 <= serve(table, sigterm_after_ms=0) <= 5000
    assert "then unplug" in table.says


@pytest.mark.parametrize("fault", ["no library", "pin taken", "pin taken, reset line"])
def test_the_service_waits_for_its_pins_and_says_so(sit_down, systemd, caplog, fault):
    launch = sit_down(config="[display]\nreset = 15" if "reset" in fault else "").launch
    tries, glass = [], set()
    with closing(Bench(launch.config)) as bench, ExitStack() as other_program:
        if "pin taken" in fault:
            other_program.enter_context(InputDevice(17, pin_factory=bench.wiring.pins))

        def open_wiring():
            tries.append(time.now_ms())
            if fault == "no library" and time.now_ms() < 60_000:
                raise NoGpioError("No GPIO pins are available.")
            return bench.wiring

        def each_sleep(now_ms):
            systemd.listen(now_ms)
            glass.add(bench.oled.image().tobytes())
            if now_ms >= 60_000:
                other_program.close()

        time = Time(0, each_sleep)
        assert wait_for_pins(launch, Loop(lambda: time), open_wiring, bench.oled.open_bus)
    assert glass == {render(NO_PINS, language("en")).image.tobytes()}
    assert 6 <= len(tries) <= 20
    assert len(caplog.records) == 1
    assert len(systemd.times("READY=1")) == 1
    assert longest_gap_ms([now_ms for now_ms, _ in systemd.heard]) <= 2000


def test_the_loops_clock_ignores_a_wall_clock_that_jumps(monkeypatch):
    wall_s, steady_ns = cycle([2e9, 0.0]), iter(range(0, 10**9, 5_000_000))
    with monkeypatch.context() as patch:
        patch.setattr("time.time", lambda: next(wall_s))
        patch.setattr("time.time_ns", lambda: int(next(wall_s)) * 10**9)
        patch.setattr("time.monotonic_ns", lambda: next(steady_ns))
        clock = Clock()
        readings = [clock.now_ms() for _ in range(3)]
    assert readings == [5, 10, 15]


def test_the_game_to_continue_is_not_chosen_by_its_date(sit_down):
    table = sit_down(*SPEEDWAY)
    throws(table, 1)
    table.restart(*SPEEDWAY, "--players", "3")
    throws(table, 2)
    table.close()
    card.rewrite(table.data_dir, 2, '"started_at":"20', '"started_at":"19')
    table.restart()
    assert table.actions == exported(table.data_dir)["actions"] == rolls(2)


def test_a_leap_of_a_month_in_mid_throw_loses_nothing(sit_down):
    table = sit_down(*SPEEDWAY)
    table.throw(4)
    table.now_ms += 31 * 24 * 3600 * 1000
    table.wait_until("4 pips")
    table.wait_until("BLUE | ◉ Throw")
    table.press(ROLL)  # It only wakes the screen.
    throws(table, 6)
    assert (table.actions, table.box.warning) == (rolls(4, 6), "")


def fall_asleep(table):
    table.now_ms += BLANK_AFTER_MS
    table.wait(100)
    assert not table.bench.oled.lit


@pytest.mark.parametrize("phase_ms", range(5))
@pytest.mark.parametrize(("closed_ms", "throws"), [(4, 0), (30, 1)])
def test_the_loop_tells_a_tap_from_a_spike(sit_down, phase_ms, closed_ms, throws):
    table = sit_down(*SPEEDWAY)
    table.bench.buttons[ROLL].tap(table.now_ms + 10 + phase_ms, held_ms=closed_ms)
    serve(table, sigterm_after_ms=100)
    assert len(table.actions) == throws


def test_the_loop_wakes_less_often_while_the_screen_sleeps(sit_down):
    table, awake, asleep = sit_down(), [], []
    table.now_ms += serve(table, sigterm_after_ms=1000, meanwhile=awake.append)
    fall_asleep(table)
    serve(table, sigterm_after_ms=1000, meanwhile=asleep.append)
    assert (len(awake), len(asleep)) == (200, 50)


@pytest.mark.parametrize("phase_ms", range(0, 21, 3))
def test_a_30_ms_tap_wakes_the_screen_and_does_nothing_else(sit_down, phase_ms):
    table = sit_down(*SPEEDWAY)
    fall_asleep(table)
    table.bench.buttons[ROLL].tap(table.now_ms + 101 + phase_ms, held_ms=30)
    serve(table, sigterm_after_ms=150)
    assert (table.bench.oled.lit, table.actions) == (True, [])
