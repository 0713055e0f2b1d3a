"""The mill rules and the networks, compiled by Numba: many times as quick as the player.

Positions and turns are as in `rules.computer.mill_turns`. All else is in one record, the arena,
which compiled functions pass on more cheaply than they do arrays.
"""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from rules.computer.mill_networks import MILL_TO_CLOSE, MY_HAND, NEURONS, ROWS, STAGES, YOUR_HAND
from rules.computer.mill_shapes import BIT, BOARD, LINE_BITS, LINES_AT, paths
from rules.computer.mill_turns import CAPTURES, FEWEST_PAWNS, Turns
from rules.mill.game import Mill
from tools.training.inputs import LINES, compiled, count, list_rows, stage

WON = 10_000
SCORE = 48
"""A ranked turn has its score above this bit."""

_POINTS = len(BIT)
_DEEPEST = 64
_MOST_TURNS = 2048
_LINES = np.array(LINE_BITS)
_LINES_AT = np.array(list(LINES_AT.values()))

_ARENA = np.dtype(
    [
        ("weights", np.float32, (STAGES, ROWS, NEURONS)),
        ("rows", np.uint16, LINES),
        ("signs", np.float32, NEURONS),
        ("ranked", np.int64, (_DEEPEST, _MOST_TURNS)),
        ("paths", np.int64, (_POINTS, _POINTS)),
        ("spans", np.int64, _POINTS),
        ("flying_count", np.int64),
        ("moves_with_hand", np.bool_),
        ("first_mill_wins", np.bool_),
        ("double_mill_wins", np.bool_),
        ("double_capture", np.bool_),
        ("protect_mills", np.bool_),
    ],
    align=True,
)


def new_arena(game: Mill, weights: np.ndarray) -> np.void:
    arena, turns = np.zeros(1, _ARENA)[0], Turns(game)
    arena["weights"] = weights
    arena["signs"] = np.resize([1, -1], NEURONS)
    for start, ends in paths(turns.gait).items():
        arena["spans"][start.bit_length() - 1] = sum(ends)
        for end, path in ends.items():
            arena["paths"][start.bit_length() - 1, end.bit_length() - 1] = path
    for name in ("flying_count", "moves_with_hand", "first_mill_wins"):
        arena[name] = getattr(turns, name)
    for name in ("double_mill_wins", "double_capture", "protect_mills"):
        arena[name] = getattr(game.settings, name)
    return arena


@compiled
def threats(arena, pawns, hand):
    """Where that side could close a mill, were the point and the way to it free."""
    anywhere, found = hand or count(pawns) == arena.flying_count, 0
    for line in _LINES:
        gap = line & ~pawns
        if gap and not gap & gap - 1:
            found |= gap if anywhere or arena.spans[trailing_zeros(gap)] & pawns & ~line else 0
    return found


@compiled
def _ends(arena, start, pawns, free, hand):
    """Where the pawn at that point can move."""
    if hand and not arena.moves_with_hand:
        return 0
    if not hand and count(pawns) == arena.flying_count:
        return free
    ends = left = arena.spans[start] & free
    while left:
        end = trailing_zeros(left)
        left &= left - 1
        if arena.paths[start, end] & ~free:
            ends ^= 1 << end
    return ends


@compiled
def _can_enter(arena, points, pawns, free, hand):
    if hand:
        return True
    left = pawns
    while left:
        if _ends(arena, trailing_zeros(left), pawns, free, hand) & points:
            return True
        left &= left - 1
    return False


@compiled
def _capturable(arena, pawns):
    exposed = pawns
    if arena.protect_mills:
        for line in _LINES:
            if line & pawns == line:
                exposed &= ~line
    return exposed or pawns


@compiled
def _is_double_mill(arena, start, end, mine, yours, your_hand):
    moved, shown = mine ^ 1 << start ^ 1 << end, False
    for opened in _LINES_AT[start]:
        for closed in _LINES_AT[end]:
            shown |= not (opened & ~mine or closed & ~moved or opened & closed)
    way_back = arena.paths[end, start]
    return shown and not _can_enter(arena, way_back, yours, BOARD ^ moved ^ yours, your_hand)


@compiled
def _score(arena, mine, yours, my_hand, your_hand, mill_to_close):
    """For the player to move."""
    weights, total = arena.weights[stage(mine, yours, my_hand + your_hand)], np.float32(0)
    list_rows(arena.rows, mine, yours)
    for neuron in range(NEURONS):
        level = (
            weights[MY_HAND, neuron] * np.float32(my_hand)
            + weights[YOUR_HAND, neuron] * np.float32(your_hand)
            + weights[MILL_TO_CLOSE, neuron] * np.float32(mill_to_close)
        )
        for line in range(LINES):
            level += weights[arena.rows[line], neuron]
        total += (level if level > 0 else np.float32(0)) * arena.signs[neuron]
    return np.int64(total)


@compiled
def _add_turns(arena, position, ply, size, turn, due, their_threats):
    """Rank each way to make the captures that are due after the turn so far."""
    left, moved, your_hand, hand = after_turn(*position, turn)
    free = BOARD ^ moved ^ left
    if count(left) + your_hand < FEWEST_PAWNS and turn > BOARD:
        return _insert(arena, ply, size, WON << SCORE | turn)
    if due and left:
        pawns = _capturable(arena, left)
        while pawns:
            pawn = pawns & -pawns
            pawns ^= pawn
            still = threats(arena, left ^ pawn, your_hand)
            size = _add_turns(arena, position, ply, size, turn | pawn << CAPTURES, due - 1, still)
        return size
    if not _can_enter(arena, free, left, free, your_hand):
        return _insert(arena, ply, size, WON << SCORE | turn)
    score = -_score(arena, left, moved, your_hand, hand, their_threats & free != 0)
    return _insert(arena, ply, size, score << SCORE | turn)


@compiled
def _insert(arena, ply, size, ranked):
    place = size
    while place and arena.ranked[ply, place - 1] < ranked:
        arena.ranked[ply, place] = arena.ranked[ply, place - 1]
        place -= 1
    arena.ranked[ply, place] = ranked
    return size + 1


@compiled
def rank(arena, mine, yours, my_hand, your_hand, ply):
    """Put the turns in `arena.ranked[ply]`, the best first, and say how many there are."""
    free, size = BOARD ^ mine ^ yours, 0
    their_threats = threats(arena, yours, your_hand)
    position = mine, yours, my_hand, your_hand
    # The point past the board stands for the hand.
    starts = mine | (my_hand > 0) << _POINTS
    while starts:
        start = trailing_zeros(starts)
        starts &= starts - 1
        ends = free if start == _POINTS else _ends(arena, start, mine, free, my_hand)
        while ends:
            end = trailing_zeros(ends)
            ends &= ends - 1
            play = (1 << start | 1 << end) & BOARD
            gaps = ~(mine ^ play)
            due = (not _LINES_AT[end, 0] & gaps) + (not _LINES_AT[end, 1] & gaps)
            if due and (
                arena.first_mill_wins
                or (
                    arena.double_mill_wins
                    and play & mine
                    and _is_double_mill(arena, start, end, mine, yours, your_hand)
                )
            ):
                size = _insert(arena, ply, size, WON << SCORE | play)
            else:
                due = due if arena.double_capture else min(due, 1)
                size = _add_turns(arena, position, ply, size, play, due, their_threats)
    return size


@compiled
def after_turn(mine, yours, my_hand, your_hand, turn):
    left, moved = yours ^ turn >> CAPTURES & BOARD, mine ^ turn & BOARD
    return left, moved, your_hand, my_hand - (not turn & mine)
