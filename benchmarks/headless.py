"""How much faster than real time `boardside headless` plays."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.row import Row

TIMES_REAL_TIME = 100
CONFIG = 'voice = true\n[sensors]\nkind = "shift"\n'
RACE = ("--game", "speedway", "--players", "4", "--rule", "laps=3")
_MAIN = "import sys; from device.cli.main import main; sys.exit(main())"
_GLANCE = "wait 500"
_MOST_PLAY_MS = 3_600_000


def measure(folder: Path, *, quick: bool) -> Iterator[Row]:
    (config := folder / "config.toml").write_text(CONFIG)
    command = [sys.executable, "-c", _MAIN, "headless", "--config", str(config), *RACE]
    script, last = record_race(command, most_throws=3 if quick else sys.maxsize)
    took_s = []
    for _ in range(1 if quick else 5):
        began_s = time.monotonic()
        subprocess.run(command, input=script, stdout=subprocess.DEVNULL, text=True, check=True)
        took_s.append(time.monotonic() - began_s)
    name = f"Play against `headless`'s time for it, over {len(last['actions'])} throws"
    yield Row(name, last["ms"] / 1000, median(took_s), "s", TIMES_REAL_TIME, at_least=True)


def record_race(command: list[str], most_throws: int) -> tuple[str, dict]:
    """The script of a brisk family that does what the screen asks, and the last answer to it."""
    lines, spot_of = [], {}
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as box:
        seen = json.loads(box.stdout.readline())
        while not seen["state"]["over"] and len(seen["actions"]) < most_throws:
            if seen["ms"] > _MOST_PLAY_MS:
                raise RuntimeError(f"the race has stalled at {seen['says']}")
            for line in _what_to_do(seen, spot_of):
                lines.append(line)
                print(line, file=box.stdin, flush=True)
                seen = json.loads(box.stdout.readline())
    return "\n".join(lines), seen


def _what_to_do(seen: dict, spot_of: dict[str, str | None]) -> list[str]:
    asks = seen["asks"]
    if asks and (start := spot_of.get(asks["pawn"])) != (end := asks["to"]):
        spot_of[asks["pawn"]] = end
        return [*[f"lift {start}"] * bool(start), _GLANCE, *[f"set {end}"] * bool(end), _GLANCE]
    return ["press roll", _GLANCE] if seen["waits_for"] in ("throw", "answer") else [_GLANCE]
