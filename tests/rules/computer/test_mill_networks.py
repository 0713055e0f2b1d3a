"""The networks' long integers, against their weights added up one at a time."""

from itertools import islice, product
from pathlib import Path
from random import Random

import numpy as np
import pytest

from rules import computer, new_game
from rules.computer.mill_networks import (
    MILL_TO_CLOSE,
    MY_HAND,
    NEURONS,
    ROWS,
    STAGES,
    YOUR_HAND,
    stage_of,
    stored_weights,
    weights_name,
)
from rules.computer.mill_ranking import SCORE, TURN, WON, ranking_for
from rules.computer.mill_turns import after_turn, position_of
from rules.mill.board import LINES, POINTS, routes
from rules.mill.state import MillState, opponent
from tests.rules.computer.positions import MILL_GAMES, game_id, states_of, whole_turns

FILES = sorted(Path(computer.__file__).with_name("mill_weights").iterdir())


def weights_of(name):
    stored = np.frombuffer(stored_weights(name), np.uint8)
    return stored.reshape(STAGES, ROWS, NEURONS).astype(int) - 128


def has_mill_to_close(game, state):
    """A rook's way there need not be free."""
    mine, yours = state.pawns_of(state.turn), state.pawns_of(opponent(state.turn))
    reach = routes(ranking_for(game).turns.gait)
    anywhere = state.in_hand(state.turn) or game.can_fly(state, state.turn)
    return any(
        anywhere or any(gap in reach[pawn] for pawn in mine - set(line))
        for line in LINES
        for gap in set(line) - mine - yours
        if len(mine & set(line)) == 2
    )


def plain_score(game, weights, state):
    """For the player to move."""
    me, you = state.turn, opponent(state.turn)
    mine, yours = state.pawns_of(me), state.pawns_of(you)
    rows = weights[stage_of(len(mine), len(yours), sum(state.hand))]
    neurons = rows[MY_HAND] * state.in_hand(me) + rows[YOUR_HAND] * state.in_hand(you)
    neurons += rows[MILL_TO_CLOSE] * has_mill_to_close(game, state)
    for number, line in enumerate(LINES):
        marks = [(point in mine) + 2 * (point in yours) for point in line]
        neurons += rows[27 * number + marks[0] + 3 * marks[1] + 9 * marks[2]]
    above_zero = np.maximum(neurons, 0)
    return above_zero[::2].sum() - above_zero[1::2].sum()


def scattered(chance):
    """Positions that no game would come to, where the networks stray furthest."""
    for _ in range(10):
        points, counts = chance.sample(POINTS, 20), [chance.randint(3, 10) for _ in range(2)]
        hand = tuple(chance.choice((0, 10 - count)) for count in counts)
        yield MillState(1, frozenset(points[: counts[0]]), frozenset(points[-counts[1] :]), hand)


@pytest.mark.parametrize("game", MILL_GAMES, ids=game_id)
def test_every_turn_is_ranked_once_with_the_score_that_the_weights_give(game):
    game = new_game(game.name, rules={**game.all_settings(), "repetitions": 0, "quiet_turns": 0})
    weights, states = weights_of(weights_name(game)), islice(states_of(game, 1), 0, 90, 5)
    for state in (*states, *scattered(Random(game.name))):
        if state.captures_due:
            continue
        position = position_of(state, state.turn)
        ranked = ranking_for(game).ranked(*position)
        assert ranked == sorted(set(ranked), reverse=True)
        scores = {after_turn(position, turn & TURN): turn >> SCORE for turn in ranked}
        afters = {position_of(s, opponent(state.turn)): s for s in whole_turns(game, state)}
        assert scores.keys() == afters.keys()
        for reached, after in afters.items():
            if after.turn:
                assert scores[reached] == -plain_score(game, weights, after), after
            elif after.ending != "blocked" or reached[0] == position[1]:
                # A capture that blocks is found out when the other side has no turn to rank.
                assert scores[reached] == WON, after


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_no_position_can_make_a_neuron_spill_into_the_next(file):
    weights = weights_of(file.stem)
    lines = weights[:, :MY_HAND].reshape(STAGES, len(LINES), -1, NEURONS)
    highest, lowest = lines.max(axis=2).sum(axis=1), lines.min(axis=2).sum(axis=1)
    for mine, yours, mill, count in product(range(11), range(11), range(2), range(3, 11)):
        for stage in {stage_of(count, other, mine + yours) for other in (3, count)}:
            rest = [mine, yours, mill] @ weights[stage, [MY_HAND, YOUR_HAND, MILL_TO_CLOSE]]
            assert (lowest[stage] + rest).min() >= -(2**11)
            assert (highest[stage] + rest).max() < 2**11


def test_every_file_of_weights_is_used_and_together_they_are_under_2_mb():
    assert {file.stem for file in FILES} == {weights_name(game) for game in MILL_GAMES}
    assert sum(file.stat().st_size for file in FILES) < 2_000_000
