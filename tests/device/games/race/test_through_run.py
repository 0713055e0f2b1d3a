"""A whole race through `boardside run`, touching only pins, reeds and the display's memory.

The clock is virtual, but the display and the disk have their real threads.
"""

import json
import signal
import sys
import threading
import time
from random import Random

import smbus2
from PIL import Image, ImageDraw

from device.box.config import load_config
from device.cli.main import main
from device.machine import machine
from device.machine.loop import Clock
from device.simulator.bench import Bench
from drivers.buttons import Button
from rules import new_game, parse_action
from rules.race.events import Moved
from tests.device.art.pixels import shows

COLOURS = {"green": [6, "17/2"], "red": ["30/1"], "violet": [12], "yellow": [25], "blue": [9, 33]}
PORTRAITS = ("player-red", "player-blue", "player-green")


def pips_on(glass):
    """Counts the dark spots on a settled die, or gives None if none is showing."""
    face = glass.crop((56, 2, 104, 50)).convert("L")
    edges = [(x, y) for x in range(12, 36) for y in (0, 47)] + [(0, 24), (47, 24)]
    if not all(face.getpixel(point) for point in edges) or glass.crop((106, 0, 128, 52)).getbbox():
        return None
    framed = Image.new("L", (50, 50))
    framed.paste(face, (1, 1))
    ImageDraw.floodfill(framed, (0, 0), 255)
    spots = 0
    while (dark := framed.tobytes().find(0)) >= 0:
        ImageDraw.floodfill(framed, (dark % 50, dark // 50), 255)
        spots += 1
    return spots


class Family:
    """Knows the rules, and sees only the glass. Each `yield` lets the box take one step."""

    def __init__(self, bench):
        self.bench, self.now_ms, self.throws = bench, 0, []
        self.game = new_game("speedway", players=3, board={"colours": COLOURS}, rules={"laps": 1})
        self.state = self.game.start()
        self.stand(self.state.racing())

    def race(self):
        while self.state.turn:
            portrait = PORTRAITS[self.state.turn - 1]
            yield from self.until(lambda glass, name=portrait: shows(glass, name, (0, 3)))
            yield from self.press()
            pips = yield from self.until(pips_on)
            self.throws.append(f"roll {pips}")
            at, had_winner = self.state.racing(), bool(self.state.places)
            self.state, events = self.game.apply(self.state, parse_action(self.throws[-1]))
            for move in (event for event in events if isinstance(event, Moved)):
                self.stand(at := at | {move.player: move.end})
                yield from range(100)
            if self.state.turn and self.state.places and not had_winner:
                yield from self.until(lambda glass: shows(glass, "podium", (0, 18)))
                yield from range(200)
                yield from self.press()
                yield from range(200)
        yield from self.until(lambda glass: shows(glass, "trophy", (0, 18)))

    def press(self):
        self.bench.buttons[Button.ROLL].tap(self.now_ms + 1, held_ms=30, bounce_ms=9)
        yield from range(30)

    def stand(self, places):
        # The natural order: four lanes to a field, and then the four STARTs.
        self.bench.reeds.set_closed(
            ((place.field or 48) - 1) * 4 + place.lane - 1 for place in places.values() if place
        )

    def until(self, found_on):
        for _ in range(2000):
            if found := found_on(self.bench.oled.image()):
                return found
            yield from range(10)
        raise AssertionError(f"the screen never showed it, after {self.throws}")


def others_are_idle():
    """Whether the display's and the disk's threads are all waiting to be woken."""
    frames = sys._current_frames()
    workers = [t for t in threading.enumerate() if t.name in ("display", "disk")]
    waits = [frames[worker.ident] for worker in workers]
    return all(
        frame.f_code.co_name == "wait" and not frame.f_back.f_locals["self"].is_set()
        for frame in waits
    )


def test_a_race_by_bouncing_pins_and_reeds_shows_in_the_controllers_memory(
    tmp_path, monkeypatch, capsys
):
    (config := tmp_path / "config.toml").write_text('pace = "quick"\n[sensors]\nkind = "shift"')
    colours = "\n".join(f"{name} = {json.dumps(places)}" for name, places in COLOURS.items())
    (board := tmp_path / "board.toml").write_text(f'game = "speedway"\n[colours]\n{colours}')
    bench = Bench(load_config(config))
    bench.wiring.connect_sensors(load_config(config).sensors())
    family = Family(bench)
    script = family.race()

    def step(clock, duration_ms, wake_fd):
        while not others_are_idle():
            time.sleep(0)
        family.now_ms += duration_ms
        bench.wiring.poll(family.now_ms)
        if next(script, "over") == "over":
            signal.raise_signal(signal.SIGTERM)

    monkeypatch.setattr("device.cli.real_box.open_pin_factory", lambda: bench.wiring.pins)
    monkeypatch.setattr(smbus2, "SMBus", lambda port: bench.oled.open_bus(0x3C)._bus)
    monkeypatch.setattr(machine, "SystemRandom", lambda: Random(2))
    monkeypatch.setattr(Clock, "now_ms", lambda clock: family.now_ms)
    monkeypatch.setattr(Clock, "sleep", step)
    data = ["--data-dir", str(tmp_path / "data")]
    game = ["--game", "żużel", "--players", "3", "--rule", "laps=1", "--board", str(board)]

    assert main(["run", *data, "--config", str(config), *game]) == 0

    assert not bench.oled.lit
    assert main(["export", *data, "--json"]) == 0
    record = json.loads(capsys.readouterr().out)
    assert record["actions"] == family.throws
    assert record["state"]["places"] == list(family.state.places)
    assert sorted(family.state.places) == [1, 2, 3]
