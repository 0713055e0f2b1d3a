"""What the mill player finds, judged by the rules alone."""

from dataclasses import replace
from itertools import count, islice
from random import Random

import pytest

from rules import new_game
from rules.computer.advice import LEVELS, advise
from rules.computer.mill_draw import accepts_draw
from rules.computer.mill_search import DEEPEST
from rules.mill.settings import VARIANTS
from tests.rules.computer.positions import MILL_GAMES, ask, game_id, states_of, whole_turns
from tests.rules.table import Table, mill_table
from tools.matches.mills import play_match
from tools.matches.players import material_search, novice


def wins_within(game, state, player, turns):
    """Whether the player can force a win in that many turns of either side."""
    if state.turn is None or not turns:
        return state.places[:1] == (player,)
    outcomes = (wins_within(game, s, player, turns - 1) for s in whole_turns(game, state))
    return any(outcomes) if state.turn == player else all(outcomes)


def after_advised_turn(game, state, depth):
    player = state.turn
    while state.turn == player:
        advice = advise(
            game, state, level=LEVELS[-1], seed=0, should_stop=lambda: False, max_depth=depth
        )
        state, _ = game.apply(state, advice.action)
    return state


def beats_every_defence(game, state, moves):
    player = state.turn
    state = after_advised_turn(game, state, 2 * moves + 1)
    if state.turn is None or moves == 1:
        return state.places[:1] == (player,)
    replies = list(whole_turns(game, state))
    return all(reply.turn and beats_every_defence(game, reply, moves - 1) for reply in replies)


WINS = [
    (1, "mill", "a7 d7 g4 b2", "c3 d3 f6", {}),
    (1, "mill", "d7 a4 g4 d2", "a7 g7 a1 g1", {}),
    (1, "mill", "a7 d7 g7 b6 f6", "c3 d3 a1 g1", {}),
    (1, "mill", "a7 d7 c3", "b2 d2 f4", {"preset": "standard"}),
    (1, "mill-rook", "a7 d7 e5", "b2 d2 c4", {}),
    (1, "mill-knight", "a7 d7 d1", "b2 d2 c4", {}),
    (2, "mill", "a7 d7 g1 b6", "c3 d3 c5", {}),
    (3, "mill", "a7 d7 d1 b6", "c5 d3 b2", {}),
]


@pytest.mark.parametrize(("moves", "name", "white", "black", "rules"), WINS)
def test_it_wins_in_one_to_three(moves, name, white, black, rules):
    table = mill_table(white, black, name, **rules)
    assert moves == 1 or not wins_within(table.game, table.state, 1, 2 * moves - 3)
    assert beats_every_defence(table.game, table.state, moves)


@pytest.mark.parametrize("name", VARIANTS)
def test_it_takes_the_wins_in_one_and_two_that_come_up_in_play(name):
    game, found = new_game(name), set()
    endgames = (
        state
        for state in states_of(game, 40)
        if not (state.captures_due or any(state.hand))
        and (len(state.pawns_of(3 - state.turn)) == 3 or name == "mill-cross")
    )
    for state in endgames:
        for moves in (1, 2):
            if wins_within(game, state, state.turn, 2 * moves - 1):
                assert beats_every_defence(game, state, moves), state
                found.add(moves)
                break
        if len(found) == 2:
            return
    pytest.fail(f"only wins in {found} came up")


@pytest.mark.parametrize("level", LEVELS[2:])
@pytest.mark.parametrize("seed", range(5))
def test_it_blocks_a_mill_while_placing(level, seed):
    assert str(ask(Table("mill").play("a7, d2, d7"), level, seed).action) == "g7"


@pytest.mark.parametrize("level", LEVELS[1:])
@pytest.mark.parametrize(
    ("name", "white", "black", "block"),
    [
        ("mill", "d7 c5 b2", "b6 f6 d5 a1", "d7-d6"),
        ("mill-rook", "g7 c3 b2", "a1 a4 c5 e3", "g7-a7"),
        ("mill-cross", "d7 c3 b2 g1 e3 g7", "b6 f6 d5 a1 e4 d2", "d7-d6"),
    ],
)
def test_it_blocks_a_mill_that_would_end_the_game(level, name, white, black, block):
    table = mill_table(white, black, name)
    safe = [
        str(action)
        for action in table.game.legal(table.state)
        if not wins_within(table.game, table.game.apply(table.state, action)[0], 2, 1)
    ]
    assert block in safe
    assert len(safe) <= 2
    assert str(ask(table, level, depth=2).action) in safe


def test_it_captures_the_pawn_that_would_win():
    table = mill_table("a7 d7 g4", "b2 d2 f4 c5 e5 a1").play("g4-g7")
    assert str(ask(table, depth=2).action) in ("xb2", "xd2", "xf4")


FEW, MANY = "a7 c5 g1", "b2 d3 e4 f6 a1 c4"


def test_far_behind_it_repeats_the_position_for_a_draw():
    table = mill_table(FEW, MANY, turn=2)
    table.play("f6-d6, g1-g4, d6-f6, g4-g1, f6-d6, g1-g4, d6-f6")
    assert table.play(str(ask(table).action)).state.ending == "repetition"


@pytest.mark.parametrize("seed", range(5))
def test_far_ahead_it_avoids_a_draw_by_repetition(seed):
    table = mill_table(FEW, MANY, repetitions=2).play("g1-g4")
    liked = ask(table, seed=seed).action
    # Come to the same choice again, now that it would repeat a position.
    table.play(str(liked))
    table.state = replace(table.state, trail="")
    table.play(f"a7-d7, {liked.end}-{liked.start}, d7-a7")
    assert table.game.apply(table.state, liked)[0].ending == "repetition"
    assert table.play(str(ask(table, seed=seed).action)).turn == 1


def test_far_ahead_it_places_before_the_quiet_turns_run_out():
    position = {"white": "a7 d7 g7 b2 e3 c5", "black": "b6 f2 e5", "name": "mill-lasker"}
    assert "-" in str(ask(mill_table(**position, hand=(1, 0))).action)
    assert "-" not in str(ask(mill_table(**position, hand=(1, 0), quiet_turns=1)).action)


@pytest.mark.parametrize("game", MILL_GAMES, ids=game_id)
def test_every_level_plays_legally_wherever_it_is_stopped(game):
    for number, state in enumerate(islice(states_of(game, 1), 80)):
        calls = count()
        advice = advise(
            game,
            state,
            level=LEVELS[number % len(LEVELS)],
            seed=number,
            should_stop=lambda calls=calls, allowed=number % 3: next(calls) >= allowed,
        )
        assert advice.action in game.legal(state), state


def test_stopped_at_once_it_still_closes_a_mill():
    table = Table("mill").play("a7, b2, d7, f4")
    advice = advise(table.game, table.state, level=LEVELS[-1], seed=0, should_stop=lambda: True)
    assert str(advice.action) == "g7"


def test_a_search_with_no_bound_ends_once_the_game_is_decided():
    table = mill_table("a7 d7 g1 b6", "c3 d3 c5")
    assert str(ask(table, depth=DEEPEST * 2).action) == "g1-g4"


@pytest.mark.parametrize("level", LEVELS)
def test_a_seed_repeats_its_choice_and_other_seeds_vary_it(level):
    choices = [[ask(Table("mill"), level, seed, 2) for seed in range(12)] for _ in range(2)]
    assert choices[0] == choices[1]
    assert len(set(choices[0])) > 1


def at_depth(level, depth):
    def choose(game, state, _, chance):
        seed = chance.getrandbits(32)
        return advise(
            game, state, level=level, seed=seed, should_stop=lambda: False, max_depth=depth
        ).action

    return choose


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        (novice, at_depth(1, 3)),
        (at_depth(2, 3), at_depth(1, 3)),
        (at_depth(3, 3), at_depth(2, 3)),
    ],
    ids=["novice-1", "2-1", "3-2"],
)
def test_the_better_player_wins_a_short_match(better, worse):
    score = play_match(new_game("mill"), better, worse, 4)
    assert score.won > score.lost + 1


def material_by_minimax(game, state, player, turns):
    if state.turn is None:
        return 1000 if state.places[:1] == (player,) else -1000
    if not turns:
        mine, theirs = (len(state.pawns_of(p)) + state.in_hand(p) for p in (player, 3 - player))
        return mine - theirs
    scores = [material_by_minimax(game, s, player, turns - 1) for s in whole_turns(game, state)]
    return max(scores) if state.turn == player else min(scores)


def test_the_material_search_of_the_matches_plays_as_minimax_does():
    game = new_game("mill", rules={"repetitions": 0, "quiet_turns": 0})
    moving = (s for s in states_of(game, 5) if not (any(s.hand) or s.captures_due))
    for state in islice(moving, 0, 24, 4):
        after, _ = game.apply(state, material_search(game, state, [], Random(0)))
        left = 4 if after.captures_due else 3
        assert material_by_minimax(game, after, state.turn, left) == material_by_minimax(
            game, state, state.turn, 4
        )


@pytest.mark.parametrize(
    ("name", "white", "black", "played"),
    [
        ("mill-cross", "a7 d7 g4 c4 f2 b6", "a1 g1 d2 e5 e4 d3", None),
        ("mill", "a7 d7 g7 b6 f6", "c3 d3 e4 a1 g1 b2", None),
        ("mill", "a7 d7 g4", "c3 d3 e4", "g4-g7"),
    ],
)
def test_it_takes_a_draw_from_someone_who_could_win_at_once(name, white, black, played):
    table = mill_table(white, black, name)
    if played:
        table.play(played)
    assert wins_within(table.game, table.state, 1, 1)
    assert accepts_draw(table.game, table.state)
