"""The mill players that meet in matches."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from rules.actions import Action, Capture
from rules.computer.advice import advise
from rules.computer.mill_shapes import BIT, BOARD
from rules.computer.mill_turns import (
    CAPTURES,
    WINS,
    Position,
    Turns,
    after_turn,
    play_action,
    position_of,
)
from rules.mill.game import Mill
from rules.mill.state import MillState, opponent

Player = Callable[[Mill, MillState, list[Action], Random], Action]
"""Chooses from the game, its state, the actions so far and a seeded source of chance."""

THINK_MS = 100
_WON = 1000


@dataclass(frozen=True)
class Computer:
    level: int
    think_ms: int = THINK_MS
    """Of CPU time."""

    def __call__(self, game: Mill, state: MillState, _: list[Action], chance: Random) -> Action:
        deadline = time.process_time() + self.think_ms / 1000
        return advise(
            game,
            state,
            level=self.level,
            seed=chance.getrandbits(32),
            should_stop=lambda: time.process_time() >= deadline,
        ).action


def novice(game: Mill, state: MillState, _: list[Action], chance: Random) -> Action:
    """Closes a mill if it can, else blocks one if it can, else plays and captures at random."""
    assert state.turn is not None
    if state.captures_due:
        return chance.choice(game.legal(state))
    turns = Turns(game)
    mine, yours, my_hand, _your_hand = position_of(state, state.turn)
    plays = turns.plays(mine, yours, my_hand)
    threats = turns.closing_plays(*position_of(state, opponent(state.turn))[:3])
    blocks = [play for play in plays if any(play & threat for threat in threats)]
    closing = turns.closing_plays(mine, yours, my_hand)
    return play_action(chance.choice(closing or blocks or plays), mine)


def material_search(game: Mill, state: MillState, _: list[Action], chance: Random) -> Action:
    """Looks four whole turns ahead, counts pawns and wins, and draws lots among equals."""
    assert state.turn is not None
    turns, root = Turns(game), position_of(state, state.turn)
    options = turns.open_to(state)
    chance.shuffle(options)
    _score, turn = _best(turns, root, options, 4, -2 * _WON, 2 * _WON)
    if not state.captures_due:
        return play_action(turn & BOARD, root[0])
    captures = (action for action in game.legal(state) if isinstance(action, Capture))
    return next(capture for capture in captures if BIT[capture.point] << CAPTURES & turn)


def _best(
    turns: Turns, position: Position, options: list[int], depth: int, alpha: int, beta: int
) -> tuple[int, int]:
    best = -_WON - depth - 1, 0
    for turn in options:
        child = yours, mine, your_hand, my_hand = after_turn(position, turn)
        if turn & WINS:
            return _WON + depth, turn
        if depth > 1:
            replies = turns.all_turns(child)
            score = -_best(turns, child, replies, depth - 1, -beta, -max(alpha, best[0]))[0]
        elif turns.plays(yours, mine, your_hand):
            score = mine.bit_count() + my_hand - yours.bit_count() - your_hand
        else:
            score = _WON + depth
        if score > best[0] or not best[1]:
            best = score, turn
            if score >= beta:
                break
    return best
