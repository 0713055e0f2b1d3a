"""The loop on pins whose edges wake it, as under lgpio: how seldom it runs, and what it catches."""

import select
from contextlib import closing
from functools import partial

import pytest

from device.box.box import BLANK_AFTER_MS
from device.machine.loop import Loop
from device.simulator.bench import Bench
from device.ui import Awaited
from tests.device.machine.steps import SPEEDWAY
from tests.device.table import ROLL, SENSORS, Table


class Sleeper:
    """The loop's clock. Fingers go on while it sleeps, and only the descriptor can wake it."""

    def __init__(self, table):
        self._table, self.wakes = table, 0
        self._loop = Loop(lambda: self)

    def now_ms(self):
        return self._table.now_ms

    def sleep(self, duration_ms, wake_fd):
        table = self._table
        for _ in range(duration_ms):
            if wake_fd and select.select([wake_fd], [], [], 0)[0]:
                break
            table.now_ms += 1
            table.bench.buttons[ROLL].poll(table.now_ms)
        self.wakes += 1

    def run(self, limit_ms, until=lambda: False):
        """Returns the time of the last step."""
        until_ms, self.wakes, self._loop.asked_to_stop = self.now_ms() + limit_ms, 0, False
        steps_ms = []

        def each_step(now_ms):
            steps_ms.append(now_ms)
            self._loop.asked_to_stop = bool(until()) or now_ms >= until_ms

        self._table.machine.serve(self._loop, each_step)
        return steps_ms[-1]


@pytest.fixture
def table(tmp_path, monkeypatch, request):
    monkeypatch.setattr("tests.device.table.Bench", partial(Bench, edges=True))
    config = SENSORS + getattr(request, "param", "")
    with closing(Table(tmp_path, *SPEEDWAY, config=config)) as table:
        table.obey()
        Sleeper(table).run(8000)
        assert table.box.waits_for is Awaited.THROW
        yield table


def fall_asleep(table):
    table.now_ms += BLANK_AFTER_MS
    Sleeper(table).run(1000)
    assert not table.bench.oled.lit


def test_a_waiting_box_wakes_ten_times_a_second_and_a_sleeping_one_four(table):
    loop = Sleeper(table)
    loop.run(1000)
    assert loop.wakes <= 11
    fall_asleep(table)
    loop.run(1000)
    assert loop.wakes <= 5


@pytest.mark.parametrize("after_ms", [0, 1, 57, 99])
def test_a_press_counts_as_soon_as_it_has_lasted(table, after_ms):
    pressed_ms = table.now_ms + after_ms
    table.bench.buttons[ROLL].tap(pressed_ms, held_ms=30)
    assert Sleeper(table).run(500, until=lambda: table.actions) == pressed_ms + 6


def test_spikes_throw_no_die_and_the_box_goes_back_to_rest(table):
    loop = Sleeper(table)
    table.bench.buttons[ROLL].spike(table.now_ms + 1, 5, times=50, every_ms=6)
    loop.run(400)
    loop.run(1000)
    assert (table.actions, loop.wakes <= 11) == ([], True)


def test_a_30_ms_tap_between_two_scans_wakes_the_screen(table):
    fall_asleep(table)
    table.bench.buttons[ROLL].tap(table.now_ms + 100, held_ms=30)
    Sleeper(table).run(200)
    assert (table.bench.oled.lit, table.actions) == (True, [])


def test_a_lifted_pawn_wakes_the_screen(table):
    fall_asleep(table)
    table.lift(table.pawns[0])
    Sleeper(table).run(600)
    assert table.bench.oled.lit


def test_a_button_that_is_held_counts_even_if_its_interrupt_is_lost(table):
    table.bench.wiring.pins.wire(17).is_grounded = lambda: True
    Sleeper(table).run(600)
    assert len(table.actions) == 1


@pytest.mark.parametrize(
    ("table", "settle_ms"), [("", 250), ("settle_ms = 4100\n", 4100)], indirect=["table"]
)
def test_a_long_pondered_move_is_at_most_50_ms_late_from_the_scan_that_missed_it(table, settle_ms):
    loop, sensing, seen = Sleeper(table), table.box.sensing, table.box.sensing.sight.seen
    table.throw(3)
    scanned_ms = loop.run(8000)
    assert table.box.waits_for is Awaited.MOVE
    table.obey()
    settled_ms = loop.run(6000, until=lambda: sensing.sight.seen != seen)
    assert 0 <= settled_ms - scanned_ms - settle_ms <= 50
