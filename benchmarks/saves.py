"""How starting grows with the length of a game, and with the number of saved games."""

import gc
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.fresh import Fresh
from benchmarks.live import run_arguments
from benchmarks.oled import bus_on
from benchmarks.row import Row
from benchmarks.wire import FreeWire
from device.cli.launch import launch_from
from device.cli.main import build_parser
from device.games.race.turn import TurnScene
from device.machine.machine import Machine
from device.players import COLOURS, seated
from device.saves.data_folder import DataFolder
from device.saves.game_store import GameStore
from device.saves.log_files import FOLDERS
from device.saves.log_lines import lines_of
from device.simulator.bench import Bench
from drivers.buttons import Button, ButtonEvent
from rules import Game, new_game
from rules.actions import Roll


def measure(folder: Path, *, quick: bool) -> Iterator[Row]:
    throws, race = 4 if quick else 150, new_game("speedway", players=4, rules={"laps": 9})
    for count in (throws, 10 * throws):
        # No race lasts that long unless every throw is a one.
        _save_race(folder / str(count), race, [1] * count)
    rounds = [
        [_continue_ms(folder / str(count)) for count in (10 * throws, throws)]
        for _ in range(1 if quick else 15)
    ]
    name = f"Continuing after {10 * throws:,} throws, against {throws}"
    yield Row(name, *map(median, zip(*rounds, strict=True)), "ms", 10)

    games = 20 if quick else 10_000
    _save_race(folder / "full", new_game("speedway"), Random(1).choices(range(1, 7), k=1000))
    _copy_first_game(folder / "full/data", games)
    fresh, books = Fresh(folder), [run_arguments(folder / name) for name in ("full", "empty")]
    rounds = [[fresh.run(book).ready_ms for book in books] for _ in range(2 if quick else 22)]
    name = f"Start with {games:,} saved games, against none"
    yield Row(name, *map(median, zip(*rounds[1:], strict=True)), "ms", 1.2)


def _save_race(folder: Path, game: Game, throws: list[int]) -> None:
    with closing(DataFolder(folder / "data", threaded=False)) as data:
        match = data.games.begin(game, game.name, seated(COLOURS[: game.players]))
        for pips in throws:
            if not match.over:
                match.play(Roll(pips))


def _copy_first_game(data_dir: Path, games: int) -> None:
    """Playing them all would take an fsync for each throw."""
    with GameStore(data_dir) as store:
        bodies = store.log(1).bodies
        for number in range(2, games + 1):
            first, second = (data_dir / name / f"{number}.log" for name in FOLDERS)
            first.write_bytes(lines_of(number, bodies))
            second.hardlink_to(first)
        store.put_first(games, over=range(games))


def _continue_ms(folder: Path) -> float:
    """The CPU to open the box, choose "Continue" and draw the turn."""
    launch = launch_from(build_parser().parse_args(run_arguments(folder)))
    with closing(Bench(launch.config)) as bench:
        wiring = replace(bench.wiring, open_bus=lambda address: bus_on(FreeWire()))
        gc.collect()
        began_s = time.process_time()
        with Machine(launch, wiring, threaded=False, forgiving=False) as machine:
            machine.box.handle(ButtonEvent(Button.ROLL), 0)
            machine.step(0)
            took_ms = (time.process_time() - began_s) * 1000
            if not isinstance(machine.box.stage.top, TurnScene):
                raise RuntimeError("the game did not continue")
    return took_ms
