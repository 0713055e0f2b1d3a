"""Kills the box at random moments of play, and checks that no throw it showed was lost.

    python tools/kill_test.py [--kills 200] [--seed 1]

Each life is a process of its own: the whole machine, threads included, on simulated parts, with a
finger that only presses ROLL. A throw counts as shown once its pips are on the simulated glass.
SIGKILL spares what the kernel has cached, so this tests the box's order of work, not a card.
"""

import argparse
import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from device.art.dice import die_face
from device.box.config import Config
from device.box.launch import Launch
from device.games.current import GameFlags
from device.games.race.screens import Die
from device.machine.machine import Machine
from device.saves.game_store import GameStore
from device.saves.log_files import LogFiles
from device.saves.match import Match
from device.simulator.bench import Bench
from drivers.buttons import Button
from rules.actions import Roll

DIE_ON_THE_GLASS = (56, 2, 104, 50)
MOST_THROWS_AWAITED, LONGEST_DELAY_S = 6, 0.3
LONGEST_LIFE_S = 120
# Every so often the card is slower than the die's tumble, as real ones are.
SLOW_WRITES, SLOW_WRITE_S = 0.3, 0.15
LONGEST_VIRTUAL_WAIT_MS = 1000


@dataclass(frozen=True)
class Saved:
    throws: list[int]
    """Of every game, in order."""
    latest: list[int] | None
    """The id of the game last played in, and its number of actions."""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--live-in", type=Path, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.live_in:
        live(args.live_in, args.seed)
    with TemporaryDirectory(prefix="boardside-kills-") as folder:
        return kill_again_and_again(Path(folder), args.kills, Random(args.seed))


def kill_again_and_again(folder: Path, kills: int, chance: Random) -> int:
    shown_in_all, failures, before = 0, 0, read_saved(folder)
    for life in range(1, kills + 1):
        reports = one_life(folder, chance)
        after = read_saved(folder)
        for fault in faults(before, reports, after):
            failures += 1
            print(f"Life {life}: {fault}")
        shown_in_all += sum("shown" in report for report in reports)
        before = after
    print(
        f"{kills} kills, {before.latest[0] if before.latest else 0} games, {shown_in_all} throws "
        f"shown, {len(before.throws)} saved, {failures} faults"
    )
    return 1 if failures else 0


def one_life(folder: Path, chance: Random) -> list[dict[str, object]]:
    """What the box reported before it was killed. One kill in ten comes as it opens its files."""
    command = [sys.executable, __file__, f"--live-in={folder}", f"--seed={chance.getrandbits(32)}"]
    early = chance.random() < 0.1
    awaited = 1 if early else 2 + chance.randint(0, MOST_THROWS_AWAITED)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as box:
        assert box.stdout
        try:
            lines = [box.stdout.readline() for _ in range(awaited)]
            time.sleep(chance.uniform(0, LONGEST_DELAY_S / 10 if early else LONGEST_DELAY_S))
        finally:
            box.kill()
        lines += box.stdout
    if box.returncode != -signal.SIGKILL:
        raise SystemExit(f"The box did not play on: it ended with status {box.returncode}.")
    return [json.loads(line) for line in lines]


def faults(before: Saved, reports: list[dict[str, object]], after: Saved) -> Iterator[str]:
    shown = [report["shown"] for report in reports if "shown" in report]
    expected = [*before.throws, *shown]
    if after.throws[: len(expected)] != expected:
        yield f"it showed {shown}, but saved {after.throws[len(before.throws) :]}"
    for report in reports:
        if before.latest and report.get("resumed", before.latest) != before.latest:
            yield f"it resumed at {report['resumed']}, and not at {before.latest}"


def read_saved(folder: Path) -> Saved:
    with GameStore(folder) as store:
        games = {n: game for n in store.numbers if isinstance(game := store.game(n), Match)}
    whole = [number for number, game in games.items() if not game.damaged]
    if whole != store.numbers or list(folder.rglob("*set-aside*")):
        raise SystemExit("A kill has damaged the saved games.")
    actions = [entry.action for game in games.values() for entry in game.entries]
    latest = [[number, len(games[number].entries)] for number in store.in_hand]
    return Saved([a.pips for a in actions if isinstance(a, Roll)], latest[0] if latest else None)


def live(folder: Path, seed: int) -> None:
    """Play until killed. Virtual time runs ahead, but waits for the card and the glass."""
    signal.alarm(LONGEST_LIFE_S)
    slow_down_the_card(Random(seed))
    first_life = not any(folder.iterdir())
    launch = Launch(
        Config({"pace": "quick"}), folder, GameFlags(game="rally" if first_life else None)
    )
    bench = Bench(launch.config)
    glass = Glass(bench)
    report(starting=True)
    with Machine(launch, bench.wiring, chance=Random(seed)) as machine:
        box, saved_ms = machine.box, 0
        match, writer = box.current.match, box.data.writer
        report(resumed=match and [match.number, len(match.entries)])
        for now_ms in count(5, 5):
            if now_ms % 1000 == 0:
                bench.buttons[Button.ROLL].tap(now_ms)
            machine.step(now_ms)
            saved_ms = saved_ms if writer.saving else now_ms
            pips = box.screen.pips if isinstance(box.screen, Die) else None
            while glass.pips != pips or (
                writer.saving and now_ms - saved_ms > LONGEST_VIRTUAL_WAIT_MS
            ):
                time.sleep(0.001)


class Glass:
    """Reads the die off the simulated OLED after every transfer, on the display's thread."""

    def __init__(self, bench: Bench) -> None:
        self.pips: int | None = None
        faces = {die_face(pips).tobytes(): pips for pips in range(1, 7)}
        transfer = bench.oled.write

        def write(address: int, payload: bytes) -> None:
            transfer(address, payload)
            pips = faces.get(bench.oled.image().crop(DIE_ON_THE_GLASS).tobytes())
            if pips and pips != self.pips:
                report(shown=pips)
            self.pips = pips

        bench.oled.write = write  # type: ignore[method-assign]


def slow_down_the_card(chance: Random) -> None:
    append = LogFiles.append

    def slow_append(self: LogFiles, game: int, number: int, body: bytes) -> None:
        if chance.random() < SLOW_WRITES:
            time.sleep(chance.uniform(0, SLOW_WRITE_S))
        append(self, game, number, body)

    LogFiles.append = slow_append  # type: ignore[method-assign]


def report(**news: object) -> None:
    # One unbuffered write, so that a kill can neither split it nor hold it back.
    os.write(sys.stdout.fileno(), f"{json.dumps(news)}\n".encode())


if __name__ == "__main__":
    sys.exit(main())
