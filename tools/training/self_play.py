"""Games of the networks against themselves, and what each position in them was worth."""

import numpy as np
from numba import njit

from rules.computer.mill_networks import UNIT
from rules.computer.mill_search import COSTS, PLENTY
from rules.computer.mill_shapes import BOARD
from rules.computer.mill_turns import CAPTURES
from tools.training.arena import SCORE, WON, after_turn, rank, threats
from tools.training.inputs import compiled, count, stage

LESSON = np.dtype(
    [
        ("mine", np.int32),
        ("yours", np.int32),
        ("my_hand", np.int8),
        ("your_hand", np.int8),
        ("mill_to_close", np.int8),
        ("stage", np.int8),
        ("worth", np.float32),
    ]
)
"""A position, and its worth to the player to move: from -1, lost, to 1, won."""

# A win is worth this much less for each turn that it is further off, so that play makes progress.
_DISCOUNT = 0.99
# How much of a position's worth comes from the rest of the game, and not from its own search.
_HINDSIGHT = 0.7
_MOST_TURNS = 120
_DRAWN_AFTER_QUIET = 24
# Best play draws many lopsided endings. Against anyone else, it still pays to have more pawns.
_PAWN_IN_A_DRAW = 0.08
# A game that is as good as won is often left, or such positions would be most of the lessons.
_CLEAR, _LEFT_WHEN_CLEAR = 0.8, 0.1
_WHIM = UNIT // 4
_BLUNDERS = 0.03
# The search judges foolish turns too, so the networks must meet some.
_SIDE_LESSONS = 0.3
_COSTS = np.array(COSTS)


@compiled
def _depth_after(depth, place, score, to_beat):
    return depth - _COSTS[place] - max(min(to_beat, PLENTY) - score, 0)


@compiled
def _search(arena, mine, yours, my_hand, your_hand, depth, alpha, beta, ply):
    """The player's search, less what only a deep one needs."""
    best = -WON
    for place in range(rank(arena, mine, yours, my_hand, your_hand, ply)):
        turn = arena.ranked[ply, place]
        score = turn >> SCORE
        if score == WON:
            return WON - ply
        below = _depth_after(depth, place, score, alpha)
        if below <= 0:
            return max(best, score)
        left, moved, their_hand, hand = after_turn(mine, yours, my_hand, your_hand, turn)
        score = -_search(arena, left, moved, their_hand, hand, below, -beta, -alpha, ply + 1)
        best, alpha = max(best, score), max(alpha, score)
        if best >= beta:
            break
    return best


@compiled
def _worth(score, depth):
    if abs(score) > WON // 2:
        return np.sign(score) * _DISCOUNT ** (WON - abs(score) + 1)
    return np.tanh(score / UNIT / 2) * _DISCOUNT ** (depth / _COSTS[0])


@njit
def _choose(arena, position, size, depth):
    """The best of the ranked turns with a whim added to each, and its score without."""
    best, best_turn, best_score = -2 * WON, 0, 0
    for place in range(size):
        turn, whim = arena.ranked[0, place], np.random.randint(_WHIM)
        if turn >> SCORE == WON:
            return turn, WON
        to_beat = best - whim
        score = turn >> SCORE
        below = _depth_after(depth, place, score, to_beat)
        if below > 0:
            score = -_search(arena, *after_turn(*position, turn), below, -2 * WON, -to_beat, 1)
        if score > to_beat:
            best, best_turn, best_score = score + whim, turn, score
    return best_turn, best_score


@njit
def _note(arena, lesson, position, worth):
    mine, yours, my_hand, your_hand = position
    lesson.mine, lesson.yours, lesson.my_hand, lesson.your_hand = position
    lesson.mill_to_close = threats(arena, mine, my_hand) & ~yours != 0
    lesson.stage, lesson.worth = stage(mine, yours, my_hand + your_hand), worth


@njit
def play(arena, starts, lessons_wanted, depth, seed):
    """At least that many lessons, from games that begin at any of the rows of `starts`."""
    np.random.seed(seed)
    lessons, noted = np.zeros(lessons_wanted + 2 * _MOST_TURNS, LESSON), 0
    line, blundered = np.zeros(_MOST_TURNS, np.int64), np.zeros(_MOST_TURNS, np.bool_)
    while noted < lessons_wanted:
        start = starts[np.random.randint(len(starts))]
        position, random_turns = (start[0], start[1], start[2], start[3]), np.random.randint(7)
        quiet = turns = 0
        # What the position after the last turn is worth. A side may be blocked from the start.
        later = 0.0 if rank(arena, *position, 0) else -1.0
        while turns < _MOST_TURNS and quiet < _DRAWN_AFTER_QUIET and not later:
            size = rank(arena, *position, 0)
            turn, score = _choose(arena, position, size, depth)
            _note(arena, lessons[noted], position, _worth(score, depth))
            worth, line[turns], noted = lessons[noted].worth, noted, noted + 1
            any_turn = arena.ranked[0, np.random.randint(size)]
            blundered[turns] = turns < random_turns or np.random.random() < _BLUNDERS
            if blundered[turns]:
                turn = any_turn
            elif any_turn >> SCORE != WON and (position[2] or np.random.random() < _SIDE_LESSONS):
                aside = after_turn(*position, any_turn)
                score = _search(arena, *aside, depth, -WON, WON, 0)
                _note(arena, lessons[noted], aside, _worth(score, depth))
                noted += 1
            is_quiet = turn & position[0] and not turn >> CAPTURES & BOARD
            quiet = quiet + 1 if is_quiet else 0
            position, turns = after_turn(*position, turn), turns + 1
            if turn >> SCORE == WON:
                later = -1.0
            elif abs(worth) > _CLEAR and np.random.random() < _LEFT_WHEN_CLEAR:
                later = -worth / _DISCOUNT
        mine, yours, my_hand, your_hand = position
        later = later or _PAWN_IN_A_DRAW * (count(mine) + my_hand - count(yours) - your_hand)
        for number in range(turns - 1, -1, -1):
            lesson = lessons[line[number]]
            if not blundered[number]:
                lesson.worth += _HINDSIGHT * (-later * _DISCOUNT - lesson.worth)
            later = lesson.worth
    return lessons[:noted]
