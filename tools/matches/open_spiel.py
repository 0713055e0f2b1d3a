"""OpenSpiel's nine men's morris, which is `standard`: its MCTS bot, and its speed."""

import time
from random import Random

import pyspiel

from rules.actions import Action, Capture, Drop, Move
from rules.mill.board import POINTS
from rules.mill.game import Mill
from rules.mill.state import MillState

_GAME = pyspiel.load_game("nine_mens_morris")
_UCT_C = 2.0
_MEMORY_MB = 1000
_ENOUGH_TO_TIME = 100


def _number(action: Action) -> int:
    if isinstance(action, Move):
        return len(POINTS) * (1 + POINTS.index(action.start)) + POINTS.index(action.end)
    assert isinstance(action, Drop | Capture)
    return POINTS.index(action.point)


class Mcts:
    """The C++ bot, with one random rollout a leaf and its solver on.

    Its own time limit is wall time, which a busy machine would shorten. So each search gets the
    simulations that fit the CPU time, at the pace of the search before.
    """

    def __init__(self, think_ms: int) -> None:
        self._think_ms = think_ms
        self._simulations = 1000
        self.full_searches: list[tuple[int, float]] = []
        """The simulations and CPU milliseconds of those that the solver did not cut short."""

    def __call__(
        self, game: Mill, state: MillState, played: list[Action], chance: Random
    ) -> Action:
        peer = _GAME.new_initial_state()
        for action in played:
            peer.apply_action(_number(action))
        seed = chance.getrandbits(31)
        rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
        bot = pyspiel.MCTSBot(
            _GAME, rollouts, _UCT_C, self._simulations, _MEMORY_MB, True, seed, False
        )
        began = time.process_time()
        root = bot.mcts_search(peer)
        spent_ms = (time.process_time() - began) * 1000
        if root.explore_count >= self._simulations:
            self.full_searches.append((root.explore_count, spent_ms))
            self._simulations = max(
                _ENOUGH_TO_TIME, round(root.explore_count * self._think_ms / spent_ms)
            )
        return {_number(action): action for action in game.legal(state)}[root.best_child().action]


def random_games(games: int) -> list[list[int]]:
    chance, records = Random(0), []
    for _ in range(games):
        state = _GAME.new_initial_state()
        while not state.is_terminal():
            state.apply_action(chance.choice(state.legal_actions()))
        records.append(state.history())
    return records


def replay(records: list[list[int]]) -> tuple[int, float]:
    """The positions and CPU seconds of `legal_actions` and `apply_action`, and nothing else."""
    began = time.process_time()
    for record in records:
        state = _GAME.new_initial_state()
        for number in record:
            state.legal_actions()
            state.apply_action(number)
    return sum(map(len, records)), time.process_time() - began
