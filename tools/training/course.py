"""The training of one game's networks: they play, learn from their games, and play again."""

import zlib
from itertools import product

import numpy as np

from rules import new_game
from rules.computer.mill_networks import (
    EVEN,
    FILLINGS,
    MY_HAND,
    NEURONS,
    ROWS,
    STAGES,
    ZERO,
    stage_of,
    stored_weights,
    weights_name,
)
from rules.computer.mill_shapes import BIT
from rules.computer.mill_turns import Position, position_of
from rules.mill.game import Mill
from rules.mill.settings import gait_of
from rules.mill.state import BLACK, WHITE
from tools.training.arena import new_arena
from tools.training.fitting import BATCH, fit, symmetries
from tools.training.self_play import play

GAMES = {
    weights_name(game): game
    for game in (
        new_game("mill", rules={"preset": "standard"}),
        new_game("mill"),
        new_game("mill-lasker"),
        new_game("mill-rook"),
        new_game("mill-knight"),
        new_game("mill-knight", rules={"knight": "grid"}),
        new_game("mill-cross"),
    )
}

LESSONS = 300_000
"""In a round."""
_ROUNDS_KEPT = 4
_SHOWINGS = 20
"""How many lessons a network is shown in a round, for each new one."""
_STARTS = 20_000


def weights_of(name: str) -> np.ndarray:
    stored = np.frombuffer(stored_weights(name), np.uint8)
    return stored.reshape(STAGES, ROWS, NEURONS) - np.float32(ZERO)


def file_of(weights: np.ndarray) -> bytes:
    coder = zlib.compressobj(strategy=zlib.Z_HUFFMAN_ONLY)
    return coder.compress((np.rint(weights) + ZERO).astype(np.uint8).tobytes()) + coder.flush()


class Course:
    def __init__(self, name: str, weights: np.ndarray | None) -> None:
        self._game = GAMES[name]
        self._chance = np.random.default_rng(0 if weights is None else int(abs(weights).sum()))
        if weights is None:
            weights = self._chance.normal(0, 4, (STAGES, ROWS, NEURONS)).astype(np.float32)
            weights[:, MY_HAND:] = 0
        self.weights = weights
        self._momentum, self._spread = np.zeros_like(weights), np.full_like(weights, 10)
        self._images = symmetries(gait_of(self._game.name, self._game.settings))
        self._rounds: list[np.ndarray] = []

    def round(self, depth: int, rate: float, lessons: int = LESSONS) -> list[float]:
        """Gives each stage's root mean square error, in worth."""
        seed = self._chance.integers(1 << 31)
        starts = np.array([_start(self._game, self._chance) for _ in range(_STARTS)])
        new = play(new_arena(self._game, np.rint(self.weights)), starts, lessons, depth, seed)
        self._rounds = [new, *self._rounds][:_ROUNDS_KEPT]
        kept, errors = np.concatenate(self._rounds), []
        for stage in range(STAGES):
            learner = self.weights[stage], self._momentum[stage], self._spread[stage]
            if batches := -(-_SHOWINGS * np.count_nonzero(new["stage"] == stage) // BATCH):
                of_stage = kept[kept["stage"] == stage]
                errors.append(fit(*learner, of_stage, self._images, batches, rate, seed) ** 0.5)
            elif self._game.opening:
                # The cross mill never leaves its stage, and zeros take no room.
                self.weights[stage] = 0
            shrink_to_fit(self.weights[stage], stage)
        return errors


def shrink_to_fit(weights: np.ndarray, stage: int) -> None:
    """Scale down each neuron that some position might take beyond its bits in the player."""
    lines = weights[:MY_HAND].reshape(-1, FILLINGS, NEURONS)
    others = [
        (my_hand, your_hand, mill_to_close)
        for my_hand, your_hand, mill_to_close in product(range(11), range(11), range(2))
        if not my_hand + your_hand or stage_of(0, 0, my_hand + your_hand) == stage
    ] @ weights[MY_HAND:]
    highest = lines.max(axis=1).sum(axis=0) + others.max(axis=0)
    lowest = lines.min(axis=1).sum(axis=0) + others.min(axis=0)
    # Rounding can add a half for each line, and for each pawn in hand.
    room = EVEN - 20
    weights *= room / np.maximum(np.maximum(highest, -lowest), room)


def _start(game: Mill, chance: np.random.Generator) -> Position:
    """Mostly the game's own. Scattered pawns reach the endgames, and other openings of a cross."""
    luck = chance.random()
    if luck > 0.9 and not game.opening:
        # The games of nine and ten pawns share their networks.
        return 0, 0, 10, 10
    if luck > 0.25:
        return position_of(game.start(), WHITE if chance.random() < 0.5 else BLACK)
    endgame = chance.choice((3, 3, 3, 4, 4, 5, 6), 2)
    my_count, your_count = (game.pawns_each, game.pawns_each) if game.opening else endgame
    points = 1 << chance.permutation(len(BIT))
    return points[:my_count].sum(), points[-your_count:].sum(), 0, 0
