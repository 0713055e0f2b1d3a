"""The CPU of a box that waits for a throw, over 192 sensors."""

import time
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from statistics import median

from benchmarks.live import SENSORS, LiveBox, wait_until
from benchmarks.row import Row
from device.box.box import BLANK_AFTER_MS
from device.games.race.turn import TurnScene
from device.machine.loop import STEP_MS
from device.machine.machine import STILL_AFTER_MS
from drivers.buttons import Button
from drivers.display import Brightness

ALLOWED_PERCENT = 2


def measure(folder: Path, *, quick: bool) -> Iterator[Row]:
    awake, asleep, span_s = [], [], 0.1 if quick else 2
    with LiveBox(folder, SENSORS) as live:
        box = live.machine.box
        # Pawns that share a row, as they do at the start, would make the scan cheaper.
        live.press(Button.ROLL, after_s=0)
        wait_until(lambda: box.current.match.entries)
        live.place_pawns()
        wait_until(lambda: isinstance(box.stage.top, TurnScene))
        _leave_out_the_chips(live)
        for _ in range(1 if quick else 7):
            time.sleep(0.3 if quick else STILL_AFTER_MS / 1000 + 0.3)
            awake.append(_cpu_percent(span_s))
            live.clock.skipped_ms += BLANK_AFTER_MS
            wait_until(lambda: box.brightness is Brightness.OFF)
            asleep.append(_cpu_percent(span_s))
            live.press(Button.ROLL, after_s=0)
            wait_until(lambda: box.brightness is Brightness.FULL)
        if len(box.sensing.sight.watched) != 192 or len(box.current.match.entries) != 1:
            raise RuntimeError("the box was not idle over 192 sensors")
    empty = median(_cpu_percent(span_s, naps_s=STEP_MS / 1000) for _ in awake[:3])
    name = f"Idle CPU with 192 sensors (a loop that only sleeps: {empty:.2f} %)"
    yield Row(name, median(awake), ALLOWED_PERCENT, "%", 1)
    yield Row("Idle CPU asleep, against awake", median(asleep), median(awake), "%", 1)


def _leave_out_the_chips(live: LiveBox) -> None:
    """Nothing moves, so whatever the chain answered for a row, it will answer again."""
    pins, sensors = live.bench.wiring.pins, live.launch.config.sensors()
    lines = (sensors.clock, sensors.data)
    chain, answers = pins.spi_peripherals[lines], []

    def record(length: int, mode: int) -> list[int]:
        answers.append(chain(length, mode))
        return answers[-1]

    def between_scans() -> None:
        if not answers:
            pins.spi_peripherals[lines] = record
        elif pins.spi_peripherals[lines] is record:
            replay = cycle(answers)
            pins.spi_peripherals[lines] = lambda length, mode: next(replay)
            pins.wire(sensors.load).on_change = None

    live.after_step = between_scans
    wait_until(lambda: pins.wire(sensors.load).on_change is None)
    live.after_step = lambda: None


def _cpu_percent(span_s: float, naps_s: float | None = None) -> float:
    cpu_s, wall_s = time.process_time(), time.monotonic()
    while time.monotonic() - wall_s < span_s:
        time.sleep(naps_s or span_s)
    return (time.process_time() - cpu_s) / (time.monotonic() - wall_s) * 100
