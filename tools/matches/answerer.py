"""Answers an `EarlierPlayer`'s questions, with the `rules` package in the folder that it names."""

import json
import sys
import time


def main() -> None:
    sys.path.insert(0, sys.argv[1])
    from rules import parse_action
    from rules.catalogue import game_from_data
    from rules.computer.advice import LEVELS, advise

    sys.stdin.readline()
    print("levels", *LEVELS, flush=True)
    for line in sys.stdin:
        game_data, played, level, seed, think_ms = json.loads(line)
        game = game_from_data(game_data)
        state = game.start()
        for action in played:
            state, _ = game.apply(state, parse_action(action))
        deadline = time.process_time() + think_ms / 1000
        advice = advise(
            game,
            state,
            level=level or LEVELS[-1],
            seed=seed,
            should_stop=lambda until=deadline: time.process_time() >= until,
        )
        print("bestmove", advice.action, flush=True)


if __name__ == "__main__":
    main()
