"""The trainer plays the player's game with the player's networks, and it learns."""

import zlib
from importlib.util import find_spec
from itertools import islice

import pytest

from rules.computer.mill_networks import stored_weights, weights_name
from rules.computer.mill_ranking import SCORE, TURN, WON, ranking_for
from rules.computer.mill_turns import after_turn, position_of
from tests.rules.computer.positions import MILL_GAMES, states_of

pytestmark = [
    pytest.mark.long,
    pytest.mark.skipif(not find_spec("numba"), reason="Numba has no wheel here"),
]


def test_it_ranks_every_turn_as_the_player_does():
    from tools.training import arena
    from tools.training.course import weights_of

    for game in MILL_GAMES:
        fast = arena.new_arena(game, weights_of(weights_name(game)))
        ranking = ranking_for(game)
        for state in islice((s for s in states_of(game, 3) if not s.captures_due), 200):
            position, expected = position_of(state, state.turn), {}
            for ranked in ranking.ranked(*position):
                after = after_turn(position, ranked & TURN)
                is_won = ranked >> SCORE == WON or not ranking.turns.plays(*after[:3])
                expected[after] = arena.WON if is_won else ranked >> SCORE
            turns = fast["ranked"][0, : arena.rank(fast, *position, 0)]
            assert expected == {
                arena.after_turn(*position, turn): turn >> arena.SCORE for turn in turns
            }, state


def test_weights_are_written_as_the_player_reads_them():
    from tools.training.course import file_of, weights_of

    assert zlib.decompress(file_of(weights_of("step") + 0.4)) == stored_weights("step")


def test_from_nothing_it_learns_that_an_open_mill_wins_the_cross_mill():
    from tools.training import arena
    from tools.training.course import GAMES, Course

    game, course = GAMES["cross"], Course("cross", None)
    for _ in range(4):
        course.round(depth=60, rate=0.5, lessons=30_000)
    fast, blocked = arena.new_arena(game, course.weights.round()), []
    for state in states_of(game, 60):
        position = position_of(state, state.turn)
        turns = ranking_for(game).turns
        if turns.closing_plays(*position[:3]):
            continue
        safe = [
            not turns.closing_plays(*arena.after_turn(*position, turn)[:3])
            for turn in fast["ranked"][0, : arena.rank(fast, *position, 0)]
        ]
        if any(safe) and not all(safe):
            blocked.append(safe[0])
    assert len(blocked) > 50
    assert sum(blocked) > 0.95 * len(blocked)
