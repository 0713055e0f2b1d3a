"""How fast the computer player works, in CPU time."""

import time
from collections.abc import Callable
from random import Random

from rules.computer.lane_forecast import Forecast
from rules.computer.mill_search import DEEPEST, Search
from rules.mill.game import Mill
from rules.speedway.game import Speedway, SpeedwaySettings
from tools.matches.mills import random_opening

_SEARCH_MS = 250


def search_pace(game: Mill, peer: Callable[[], tuple[int, float]]) -> tuple[float, float]:
    """Positions a second for the search and for a peer, which gives its positions and seconds.

    The searches start from every stage of random games, and build their tables as they go. The
    two take turns, so that a busy machine slows both alike.
    """
    chance, ours, theirs = Random(0), [], []
    for actions in range(0, 80, 4):
        state, _ = random_opening(game, actions, chance)
        while state.captures_due:
            state, _ = random_opening(game, actions, chance)
        began = time.process_time()
        deadline = began + _SEARCH_MS / 1000
        search = Search(game, state, lambda until=deadline: time.process_time() >= until)
        search.best_turn(DEEPEST)
        ours.append((search.positions, time.process_time() - began))
        theirs.append(peer())
    return _rate(ours), _rate(theirs)


def _rate(runs: list[tuple[int, float]]) -> float:
    return sum(positions for positions, _ in runs) / sum(seconds for _, seconds in runs)


def forecast_ms(laps: int, repeats: int = 20) -> float:
    """Working out the example board from nothing, as after each newly learnt place."""
    game = Speedway(players=2, settings=SpeedwaySettings(laps=laps))
    began = time.process_time()
    for _ in range(repeats):
        Forecast(game, 1).refine(lambda: False)
    return (time.process_time() - began) * 1000 / repeats
