"""The CPU of a box that waits over 192 sensors, beside a loop that only sleeps."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from statistics import mean

from benchmarks.live import SENSORS, LiveBox, wait_until
from benchmarks.row import Row
from device.box.box import BLANK_AFTER_MS
from device.machine.intervals import STILL_AFTER_MS
from device.ui import Awaited
from drivers.buttons import Button
from drivers.display import Brightness

_NAP_S = 0.005


def measure(folder: Path, *, quick: bool) -> Iterator[Row]:
    rounds = [_round(folder / str(number), quick=quick) for number in range(1 if quick else 3)]
    for_a_move, for_a_throw, asleep, napping = map(mean, zip(*rounds, strict=True))
    name = "Idle CPU with 192 sensors"
    yield Row(f"{name}, awake", for_a_throw, napping, "%", 1.5)
    yield Row(f"{name}, awake with a move due", for_a_move, napping, "%", 1.5)
    yield Row(f"{name}, asleep", asleep, napping, "%", 0.5)


def _round(folder: Path, *, quick: bool) -> tuple[float, float, float, float]:
    """Percent of a core: with a move due, with a throw due, asleep, and in the sleeping loop."""
    span_s, still_s = (0.1, 0.3) if quick else (4, STILL_AFTER_MS / 1000 + 0.3)

    def once_still(after_s: float = still_s) -> float:
        with _chips_left_out(live):
            time.sleep(after_s)
            return _cpu_percent(span_s)

    napping = _cpu_percent(span_s / 2, naps_s=_NAP_S)
    with LiveBox(folder, SENSORS) as live:
        box = live.machine.box
        # Pawns that share a row, as they do at the start, would make the scan cheaper.
        _throw(live)
        live.place_pawns()
        wait_until(lambda: box.waits_for is Awaited.THROW)
        for_a_throw = once_still()
        _throw(live)
        for_a_move = once_still()
        if box.waits_for is not Awaited.MOVE or len(box.sensing.sight.watched) != 192:
            raise RuntimeError("the box was not idle over 192 sensors")
        live.clock.skipped_ms += BLANK_AFTER_MS
        wait_until(lambda: box.brightness is Brightness.OFF)
        asleep = once_still(after_s=0)
    return for_a_move, for_a_throw, asleep, mean([napping, _cpu_percent(span_s / 2, _NAP_S)])


def _throw(live: LiveBox) -> None:
    live.press(Button.ROLL, after_s=0)
    wait_until(lambda: live.machine.box.waits_for is Awaited.MOVE)


@contextmanager
def _chips_left_out(live: LiveBox) -> Iterator[None]:
    """Nothing moves, so whatever the chain answered for a row, it will answer again."""
    pins, sensors = live.bench.wiring.pins, live.launch.config.sensors()
    lines = (sensors.clock, sensors.data)
    chain, answers, scanned = pins.spi_peripherals[lines], [], set()
    load = pins.wire(sensors.load)
    latch = load.on_change

    def record(length: int, mode: int) -> list[int]:
        answers.append(chain(length, mode))
        return answers[-1]

    def between_scans() -> None:
        scanned.add(len(answers))
        # Two scans make a round: they take the rows in opposite orders.
        if len(scanned) < 3:
            pins.spi_peripherals[lines] = record
        elif pins.spi_peripherals[lines] is record:
            replay = cycle(answers)
            pins.spi_peripherals[lines] = lambda length, mode: next(replay)
            load.on_change = None

    live.after_step = between_scans
    wait_until(lambda: load.on_change is None)
    live.after_step = lambda: None
    yield

    def put_back() -> None:
        pins.spi_peripherals[lines], load.on_change = chain, latch

    live.after_step = put_back
    wait_until(lambda: load.on_change)
    live.after_step = lambda: None


def _cpu_percent(span_s: float, naps_s: float | None = None) -> float:
    cpu_s, wall_s = time.process_time(), time.monotonic()
    while time.monotonic() - wall_s < span_s:
        time.sleep(naps_s or span_s)
    return (time.process_time() - cpu_s) / (time.monotonic() - wall_s) * 100
