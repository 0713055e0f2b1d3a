"""A race under a camera, in real time: its moves, its presses, and its process's cost."""

import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from typing import Self
from unittest.mock import patch

from benchmarks.live import NO_LOCKOUT, SENSORS, LiveBox, wait_until
from benchmarks.press import play
from benchmarks.row import Row
from benchmarks.webcam import METER, PICTURE
from device.games.catalogue import family_of
from device.side_process import start_side_process
from device.simulator.camera_teacher import CameraTeacher
from device.ui.sounds import ARRIVED
from device.vision.photos import to_jpeg
from drivers.buttons import Button
from drivers.simulated.filming import Film

# What a move counts as, if it is not confirmed at all.
_NEVER_S = 3


class FilmedBox(LiveBox):
    """The camera's real process, on the webcam of `webcam.py`."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder, NO_LOCKOUT + '[sensors]\nkind = "camera"\n')
        self._folder, self._film = folder, Film()
        self._teacher = CameraTeacher(self.bench.tabletop)
        self._standing: list[tuple[str, str]] = []
        self.left_s = 0.0
        """When the hand last left."""

    def __enter__(self) -> Self:
        with patch(
            "device.sensing.camera_channel.start_side_process",
            lambda *_: start_side_process("-m", "benchmarks.webcam", str(self._folder)),
        ):
            super().__enter__()
            self._parts.enter_context(closing(self._teacher))
            wait_until(lambda: self.machine.box.sensing.sight.colours)
        return self

    def place_pawns(self) -> bool:
        """A hand covers the pawn that has moved for half a second, and leaves."""
        match, tabletop = self.machine.box.current.match, self.bench.tabletop
        self._teacher.follow(self.machine.box)
        wanted = zip(family_of(match.game).spots_of(match.state), match.colours, strict=True)
        before, self._standing = self._standing, [(s, c) for spots, c in wanted for s in spots]
        moved = [spot for spot, colour in self._standing if (spot, colour) not in before]
        if moved:
            self._teacher.stand(self._standing)
            after = self._drawn()
            tabletop.cover("hand", moved[0])
            self.show_table()
            tabletop.cover("hand", None)
            time.sleep(0.5)
            self.left_s = time.monotonic()
            self._show(after)
        return bool(moved)

    def show_table(self) -> None:
        self._show(self._drawn())

    def meter(self) -> tuple[float, ...]:
        """At its last frame: the time, the process's CPU seconds, and its peak in KB."""
        return tuple(map(float, (self._folder / METER).read_text().split("\n")[-2].split()))

    def _drawn(self) -> bytes:
        return to_jpeg(self._film.picture(self.bench.tabletop.scene, 0))

    def _show(self, jpeg: bytes) -> None:
        draft = self._folder / "draft"
        draft.write_bytes(jpeg)
        draft.replace(self._folder / PICTURE)


def measure(folder: Path, *, quick: bool) -> Iterator[Row]:
    with FilmedBox(folder / "moves") as live:
        delays_ms = _moves(live, 1 if quick else 12)
        began_s, began_cpu_s, _ = live.meter()
        time.sleep(1 if quick else 5)
        ended_s, cpu_s, _ = live.meter()
        _disturb(live)
        peak_mb = live.meter()[2] / 1024
    name = "Hand leaving to a confirmed move"
    yield Row(f"{name}, median", median(delays_ms), 1000, "ms", 1)
    yield Row(f"{name}, slowest", max(delays_ms), 1000, "ms", 1)
    percent = (cpu_s - began_cpu_s) / (ended_s - began_s) * 100
    yield Row("CPU of the camera's process over an unchanged scene", percent, 5, "%", 1)
    yield Row("Peak memory of the camera's process", peak_mb, 150, "MB", 1)

    ours, without, phase, turns = [], [], Random(1), 1 if quick else 4
    for number in range(1 if quick else 2):
        ours += play(FilmedBox(folder / f"camera-{number}"), phase, turns)[1]
        without += play(LiveBox(folder / f"reeds-{number}", NO_LOCKOUT + SENSORS), phase, turns)[1]
    name = "Press to first changed pixels with a camera, against reeds, median"
    yield Row(name, median(ours), median(without), "ms", 1.15)


def _moves(live: FilmedBox, count: int) -> list[float]:
    delays_ms, heard_s, phase = [], [], Random(1)

    def listen() -> None:
        if live.bench.piezo.hz == ARRIVED[0].hz:
            heard_s.append(time.monotonic())

    live.after_step = listen
    while len(delays_ms) < count:
        live.press(Button.ROLL, after_s=0.03)
        wait_until(lambda: not live.machine.box.stage.top.shows_while_saving)
        time.sleep(phase.uniform(0, 0.25))
        if live.place_pawns():
            heard_s.clear()
            never_s = live.left_s + _NEVER_S
            wait_until(lambda never_s=never_s: heard_s or time.monotonic() > never_s)
            delays_ms.append((min([*heard_s, never_s]) - live.left_s) * 1000)
    return delays_ms


def _disturb(live: FilmedBox) -> None:
    """Looking for a board that has been moved takes the most memory."""
    live.bench.tabletop.set_down_anew()
    live.show_table()
    time.sleep(2)
