"""The mill search's pace, beside OpenSpiel's."""

import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from benchmarks.row import Row
from rules import new_game
from tools.matches.speed import search_pace


def measure(folder: Path, *, quick: bool) -> Iterator[Row]:
    if not find_spec("pyspiel"):
        print("The mill search is left out: OpenSpiel has no wheel here.", file=sys.stderr)
        return
    from tools.matches import open_spiel

    records = open_spiel.random_games(5 if quick else 1000)
    game = new_game("mill", rules={"preset": "standard"})
    ours, theirs = search_pace(game, lambda: open_spiel.replay(records))
    yield Row("Mill search, positions a second", ours, theirs, "", 0.5, at_least=True)
