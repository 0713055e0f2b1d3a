"""The `standard` game against published move counts and against OpenSpiel."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from rules import new_game
from rules.actions import Capture, Drop
from rules.mill.board import POINTS, coordinates

STANDARD = {"preset": "standard"}


def symmetries():
    """The square's eight turns and flips, each as a mapping of points."""
    at = {coordinates(point): point for point in POINTS}
    mapping = {point: point for point in POINTS}
    for _ in range(4):
        mapping = {p: at[6 - coordinates(q)[1], coordinates(q)[0]] for p, q in mapping.items()}
        yield mapping
        yield {p: at[coordinates(q)[::-1]] for p, q in mapping.items()}


def move_counts(game, depth):
    """Per depth, the sequences of actions; and for the last, with its captures folded in."""
    # The first actions that mirror each other lead to equal counts, so one stands for them all.
    mirrors = list(symmetries())
    firsts = Counter(min(m[drop.point] for m in mirrors) for drop in game.legal(game.start()))
    states = Counter({game.apply(game.start(), Drop(p))[0]: ways for p, ways in firsts.items()})
    counts = [states.total()]
    for _ in range(depth - 2):
        following = Counter()
        for state, ways in states.items():
            for action in game.legal(state):
                following[game.apply(state, action)[0]] += ways
        states = following
        counts.append(states.total())
    last = folded = 0
    for state, ways in states.items():
        for action in game.legal(state):
            after = game.apply(state, action)[0]
            last += ways
            folded += ways * (len(game.legal(after)) if after.captures_due else 1)
    return [*counts, last], folded


@pytest.mark.long
def test_the_published_move_counts():
    counts, folded = move_counts(new_game("mill", rules=STANDARD), 5)
    assert counts == [24, 552, 12_144, 255_024, 5_100_480]
    assert folded == 5_140_800


def test_the_published_move_counts_of_lasker():
    assert move_counts(new_game("mill-lasker", rules=STANDARD), 3)[0] == [24, 552, 13_552]


def open_spiel_number(action):
    if isinstance(action, Drop | Capture):
        return POINTS.index(action.point)
    return 24 + 24 * POINTS.index(action.start) + POINTS.index(action.end)


def replies_to(game, state, action):
    after, _ = game.apply(state, action)
    return 99 if after.captures_due else len(game.legal(replace(after, hand=(0, 0))))


@pytest.mark.long
def test_a_thousand_seeded_games_agree_with_open_spiel_action_for_action():
    pyspiel = pytest.importorskip("pyspiel", reason="OpenSpiel is not installed on this platform")
    peer_game = pyspiel.load_game("nine_mens_morris")
    game = new_game("mill", rules=STANDARD | {"repetitions": 0, "quiet_turns": 0})
    met = Counter()
    for seed in range(1000):
        chance, state, peer = random.Random(seed), game.start(), peer_game.new_initial_state()
        turns = 0
        while not peer.is_terminal():
            actions = {open_spiel_number(action): action for action in game.legal(state)}
            assert sorted(actions) == sorted(peer.legal_actions()), (seed, state)
            assert state.turn == peer.current_player() + 1, (seed, state)
            met["flying"] += game.can_fly(state, state.turn)
            number = chance.choice(sorted(actions))
            if seed % 25 == 0 and state.turn == 1:
                # Chance alone all but never blocks anyone.
                number = min(actions, key=lambda n: replies_to(game, state, actions[n]))
            state, _ = game.apply(state, actions[number])
            peer.apply_action(number)
            turns += not state.captures_due
        if any(peer.returns()):
            assert state.places == ((1, 2) if peer.returns()[0] > 0 else (2, 1)), (seed, state)
            met[state.ending] += 1
        else:
            # OpenSpiel's only draw is its limit on turns.
            assert turns == 200, (seed, state)
    assert all(met[rule] for rule in ("flying", "two-pawns", "blocked")), met
