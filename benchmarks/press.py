"""From a button's contact to the first changed pixels."""

import time
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import median, quantiles

from luma.core.render import canvas

from benchmarks.live import NO_LOCKOUT, SENSORS, LiveBox, wait_until
from benchmarks.oled import glass_changes, stock_display
from benchmarks.row import Row
from benchmarks.wire import SlowWire
from device.language import language
from device.screens.screen import Screen, render
from drivers.buttons import Button

STOCK_DEBOUNCE_S = 0.020
# 750 presses, so that it takes eight slow ones to move the 99th percentile.
_RACES = 25
# Each of these meets a still screen, and changes it: a throw, the menu, and back to the result.
_TURN = (Button.ROLL, Button.BACK, Button.NEXT, Button.NEXT, Button.PREVIOUS, Button.BACK)


@dataclass(frozen=True)
class _Press:
    closed_s: float
    before: Screen
    after: Screen


def measure(folder: Path, *, quick: bool) -> Iterator[Row]:
    ours, stock, phase = [], [], Random(1)
    for number in range(1 if quick else _RACES):
        live = LiveBox(folder / str(number), NO_LOCKOUT + SENSORS)
        presses, latencies_ms = play(live, phase, turns=1 if quick else 5)
        ours += latencies_ms
        stock += _replay_the_stock_way(presses)
    throws = slice(0, None, len(_TURN))
    name = "Press to first changed pixels"
    yield Row(f"{name}, median", median(ours), median(stock), "ms", 0.5)
    yield Row(f"{name}, 99th percentile", _99th(ours), _99th(stock), "ms", 0.5)
    yield Row(f"{name}, median of throws", median(ours[throws]), median(stock[throws]), "ms", 0.5)


def play(live: LiveBox, phase: Random, turns: int) -> tuple[list[_Press], list[float]]:
    presses = []
    with live:
        box = live.machine.box
        screens = [box.screen]

        def note_screen() -> None:
            if box.screen != screens[-1]:
                screens.append(box.screen)

        live.after_step = note_screen
        for button in _TURN * turns:
            count = len(screens)
            closed_s = live.press(button, after_s=phase.uniform(0.03, 0.055))
            wait_until(lambda count=count: len(screens) > count)
            presses.append(_Press(closed_s, screens[count - 1], screens[count]))
            if button is Button.ROLL:
                live.place_pawns()
                wait_until(lambda: not box.stage.top.shows_while_saving)
            wait_until(lambda: time.monotonic() - live.wire.transfers[-1][0] > 0.02)
    return presses, _latencies_ms([press.closed_s for press in presses], live.wire)


def _replay_the_stock_way(presses: list[_Press]) -> list[float]:
    wire, closings_s, speech = SlowWire(), [], language("pl")
    device = stock_display(wire)
    for press in presses:
        device.display(render(press.before, speech).image)
        closings_s.append(time.monotonic())
        time.sleep(STOCK_DEBOUNCE_S)
        with canvas(device) as draw:
            draw.bitmap((0, 0), render(press.after, speech).image, fill="white")
    return _latencies_ms(closings_s, wire)


def _latencies_ms(closings_s: list[float], wire: SlowWire) -> list[float]:
    changes_s = list(glass_changes(wire.transfers))
    return [(changes_s[bisect(changes_s, at_s)] - at_s) * 1000 for at_s in closings_s]


def _99th(values: list[float]) -> float:
    return quantiles(values, n=100, method="inclusive")[98]
