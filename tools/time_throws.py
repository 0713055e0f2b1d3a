"""Times two-player races in `boardside headless`, beside the length that the editor expects.

python -m tools.time_throws [GAMES_EACH]
"""

import json
import random
import subprocess
import sys
from statistics import mean
from typing import Any, NamedTuple

from device.games.race.length import expected_length
from rules import new_game

RACES = (("dakar", 1), ("rally", 1), ("goose", 1), ("goose", 2), ("dakar", 2))
"""Each a game and its dice."""
_BOARDSIDE = "import sys; from device.cli.main import main; sys.exit(main())"
_LOOK_EVERY_MS = 250


class Timing(NamedTuple):
    throws: int
    seconds: float


def time_race(game: str, dice: int, seed: int) -> Timing:
    """Play to the first winner or a draw, pressing ROLL as soon as the box takes it."""
    chance = random.Random(seed)
    command = [sys.executable, "-c", _BOARDSIDE, "headless", "--game", game, f"--rule=dice={dice}"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as box:

        def send(line: str) -> Any:
            print(line, file=box.stdin, flush=True)
            return json.loads(box.stdout.readline())

        # The box speaks first, and a blank line has no answer.
        now = send("")
        while not (now["state"]["places"] or now["state"]["over"]):
            if now["waits_for"] == "throw":
                send(f"die {' '.join(str(chance.randint(1, 6)) for _ in range(dice))}")
                send("press roll")
            now = send(f"wait {_LOOK_EVERY_MS}")
    return Timing(len(now["actions"]), now["ms"] / 1000)


def main(games_each: int) -> None:
    print("game   dice  s a throw  minutes: mean (least to most)  expected: throws, minutes")
    for game, dice in RACES:
        timings = [time_race(game, dice, seed) for seed in range(games_each)]
        each_s = sum(it.seconds for it in timings) / sum(it.throws for it in timings)
        minutes = [it.seconds / 60 for it in timings]
        length = expected_length(new_game(game, rules={"dice": dice}))
        print(
            f"{game:6} {dice:4} {each_s:10.1f}  "
            f"{mean(minutes):.1f} ({min(minutes):.1f} to {max(minutes):.1f})  "
            f"{length.throws:.1f}, {length.seconds / 60:.1f}",
            flush=True,
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20)
