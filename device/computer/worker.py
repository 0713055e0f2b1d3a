"""The process that thinks: a JSON question a line in, and one JSON answer a line out.

Any further input stops the search, and a blank line does only that. It exits when its input
closes, as that does however the box ends.
"""

import json
import os
import sys
import time
from typing import Any

from device.side_process import Lines
from rules import Game, parse_action
from rules.catalogue import game_from_data
from rules.computer.advice import Advice, advise

THINK_MS = {1: 300, 2: 500, 3: 1000, 4: 1500, 5: 1500}
"""The most that each level takes."""

STOP = b"\n"


def question_line(game: Game[Any], state: Any, level: int, seed: int) -> bytes:
    question = [game.to_data(), game.state_to_data(state), level, seed, THINK_MS[level]]
    return json.dumps(question).encode() + b"\n"


def read_answer(line: bytes) -> Advice:
    action, reason = json.loads(line)
    return Advice(parse_action(action), reason)


def _answer_line(question: bytes, lines: Lines) -> bytes:
    game_data, state_data, level, seed, think_ms = json.loads(question)
    deadline = time.monotonic() + think_ms / 1000
    game = game_from_data(game_data)
    advice = advise(
        game,
        game.state_from_data(state_data),
        level=level,
        seed=seed,
        should_stop=lambda: time.monotonic() >= deadline or lines.has_news(),
    )
    return json.dumps([str(advice.action), advice.reason]).encode() + b"\n"


def main() -> None:
    lines = Lines(sys.stdin.fileno())
    try:
        while True:
            if question := lines.read():
                os.write(sys.stdout.fileno(), _answer_line(question, lines))
    except (EOFError, BrokenPipeError):
        return


if __name__ == "__main__":
    main()
