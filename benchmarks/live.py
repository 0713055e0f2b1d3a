"""The machine and the loop of `boardside run`, with their threads, in real time."""

import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Self

from benchmarks.oled import bus_on
from benchmarks.wire import SlowWire
from device.cli.launch import launch_from
from device.cli.main import build_parser
from device.games.catalogue import family_of
from device.machine.loop import Clock, Loop
from device.machine.machine import Machine
from device.machine.status import StatusReport
from device.simulator.bench import Bench
from drivers.buttons import Button

SENSORS = '[sensors]\nkind = "shift"\n'
NO_LOCKOUT = "[buttons]\nroll_lockout_ms = 0\n"
LONG_RACE = ("--game", "speedway", "--rule", "laps=9")
HELD_S = 0.04

_GIVE_UP_S = 60
_LEAST_POLLS = 12


def run_arguments(folder: Path, config: str = "", *flags: str) -> list[str]:
    """A command line that uses nothing outside `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "config.toml"
    path.write_text(config)
    return ["run", "--data-dir", str(folder / "data"), "--config", str(path), *flags]


class SkippingClock(Clock):
    skipped_ms = 0

    def now_ms(self) -> int:
        return super().now_ms() + self.skipped_ms


class LiveBox:
    """A race on simulated pins and a slow bus. The loop runs in a thread while this is entered."""

    def __init__(self, folder: Path, config: str) -> None:
        arguments = run_arguments(folder, config, *LONG_RACE)
        self.launch = launch_from(build_parser().parse_args(arguments))
        self.bench = Bench(self.launch.config, edges=True)
        self.wire = SlowWire()
        self.clock = SkippingClock()
        self.after_step: Callable[[], None] = lambda: None

    def __enter__(self) -> Self:
        # A real row takes time to settle, and nothing here is scripted by the loop's clock.
        wiring = replace(
            self.bench.wiring,
            open_bus=lambda address: bus_on(self.wire),
            poll=lambda now_ms: None,
            instant=False,
        )
        with ExitStack() as parts:
            parts.enter_context(closing(self.bench))
            self.machine = parts.enter_context(
                Machine(self.launch, wiring, chance=Random(1), forgiving=False)
            )
            self.place_pawns()
            loop = Loop(lambda: self.clock)
            status = StatusReport(self.machine.status_line)

            def each_step(now_ms: int) -> None:
                status.poll(now_ms)
                self.after_step()

            thread = threading.Thread(target=self.machine.serve, args=(loop, each_step))
            thread.start()
            parts.callback(thread.join)
            parts.callback(setattr, loop, "asked_to_stop", True)
            self._parts = parts.pop_all()
        time.sleep(0.3)
        return self

    def __exit__(self, *exception: object) -> None:
        self._parts.close()

    def press(self, button: Button, after_s: float) -> float:
        """Returns when the contact closed. The pin follows the time, so no thread can delay it.

        This thread stands in for the interrupt, so any lateness of its own counts against the box.
        """
        closes_s, polls = time.monotonic() + after_s, []

        def is_grounded() -> bool:
            now_s = time.monotonic()
            # On a busy machine the finger stays down until the loop has had its turns.
            if closes_s <= now_s and (now_s < closes_s + HELD_S or len(polls) < _LEAST_POLLS):
                polls.append(now_s)
                return True
            return False

        pins, number = self.bench.wiring.pins, getattr(self.launch.config, button.value)
        pins.wire(number).is_grounded = is_grounded
        time.sleep(after_s)
        pins.gpio_kernel.edge(number)
        time.sleep(HELD_S)
        wait_until(lambda: len(polls) >= _LEAST_POLLS)
        pins.wire(number).is_grounded = None
        pins.gpio_kernel.edge(number)
        return closes_s

    def place_pawns(self) -> bool:
        """Put each pawn where the game has it. Returns whether any reed felt that."""
        match, reeds = self.machine.box.current.match, self.bench.reeds
        spots, before = match.game.spots(), reeds.closed
        pawns = family_of(match.game).spots_of(match.state)
        reeds.set_closed(spots.index(spot) for pawn in pawns for spot in pawn)
        return reeds.closed != before


def wait_until(condition: Callable[[], object]) -> None:
    deadline_s = time.monotonic() + _GIVE_UP_S
    while not condition():
        if time.monotonic() > deadline_s:
            raise TimeoutError("the box did not do what the benchmark waits for")
        time.sleep(0.02)
