"""The bytes and the CPU that the frames of a race cost."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from statistics import median

from PIL.Image import Image

from benchmarks.oled import bus_on, stock_display
from benchmarks.row import Row
from benchmarks.wire import FreeWire
from device.games.race.result import ResultScene
from device.language import language
from device.screens.screen import render
from drivers.display import Display
from tests.device.table import NEXT, ROLL, Table


def measure(folder: Path, *, quick: bool) -> Iterator[Row]:
    frames, our_bytes = record_race(folder, most_throws=3 if quick else 1000)
    wire = FreeWire()
    stock = stock_display(wire)
    wire.bytes_sent = 0
    for frame in frames:
        stock.display(frame)
    name = f"Bus bytes over a race of {len(frames)} frames"
    yield Row(name, our_bytes / 1000, wire.bytes_sent / 1000, "kB", 0.35)

    bus = bus_on(FreeWire())
    with closing(Display("ssd1306", 0x3C, lambda address: bus, threaded=False)) as display:
        rounds = [
            (_cpu_us(display.show, frames), _cpu_us(stock.display, frames))
            for _ in range(1 if quick else 7)
        ]
    yield Row(
        "CPU to pack and send a changed frame", *map(median, zip(*rounds, strict=True)), "µs", 0.25
    )


def record_race(folder: Path, most_throws: int) -> tuple[list[Image], int]:
    """Żużel for two on the example board: each changed frame, and every byte that the box sent."""
    config = 'language = "pl"\n[sensors]\nkind = "none"\n'
    with closing(Table(folder, "--game", "speedway", config=config, simulated=True)) as table:
        bytes_before, first = table.bench.oled.bytes_received, len(table.screens) - 1
        for _ in range(most_throws):
            if table.state.places:
                break
            table.wait(1000)
            if table.state.unclaimed:
                table.press(NEXT)
                table.wait(1000)
            table.press(ROLL)
            table.wait_until(lambda: not isinstance(table.scene, ResultScene))
        sent = table.bench.oled.bytes_received - bytes_before
    images = [render(screen, language("pl")).image for screen in table.screens[first:]]
    return [new for old, new in pairwise(images) if new != old], sent


def _cpu_us(show: Callable[[Image], None], frames: list[Image]) -> float:
    began_s = time.process_time()
    for frame in frames:
        show(frame)
    return (time.process_time() - began_s) / len(frames) * 1e6
