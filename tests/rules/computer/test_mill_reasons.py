"""Each reason for a mill action is true, as judged by the rules."""

from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from rules import parse_action
from rules.actions import Move
from rules.computer.advice import REASONS, Advice
from rules.computer.mill_reasons import reason_for
from rules.mill.board import mills_at
from tests.rules.computer.positions import MILL_GAMES, ask, game_id, states_of, whole_turns
from tests.rules.table import mill_table

EXAMPLES = [
    ("wins", "a7 d7 g4 b2", "c3 d3 f6", (0, 0), "g4-g7"),
    ("only-move", "a7 g7 a1", "d7 a4 g4 c5", (0, 0), "a1-d1"),
    ("closes-mill", "a7 d7", "b2 f4", (7, 7), "g7"),
    ("blocks-mill", "d2 c4", "a7 d7", (7, 7), "g7"),
    ("two-threats", "d7 a4", "d2 f4", (7, 7), "a7"),
    ("avoids-blockade", "a4 a7 b2 d1 e3 e5 f6", "a1 b4 d2 d5 d6 d7 e4 f4 g4", (0, 0), "d1-g1"),
    ("avoids-blockade", "a4 b2 b6 d1 d2 d7 f6 g4", "a1 b4 d3 d6 e4 f2 f4 g1", (1, 1), "c3"),
    ("opens-mill", "a7 d7 g7 b2", "c3 e4 f2 a1", (0, 0), "g7-g4"),
    ("prepares-mill", "a7", "d2", (8, 8), "d7"),
    ("hems-in", "c5", "d7", (8, 8), "a7"),
    ("keeps-freedom", "", "", (9, 9), "d6"),
    ("waiting-move", "d6 g1 c3", "a1 e4 b2", (0, 0), "d6-f6"),
    ("stops-their-mill", "a7 d7", "b2 d2", (7, 7), "g7, xb2"),
    ("clears-the-way", "a7 d7 a4", "a1 e4 d2", (6, 6), "g7, xa1"),
    ("breaks-their-mill", "a7 d7", "b2 d2 f2", (6, 6), "g7, xb2"),
    ("takes-pawn", "a7 d7", "b2 e4", (7, 7), "g7, xb2"),
]


@pytest.mark.parametrize(("reason", "white", "black", "hand", "actions"), EXAMPLES)
def test_an_example_of_each_reason(reason, white, black, hand, actions):
    table = mill_table(white, black, hand=hand)
    *before, last = actions.split(",")
    for action in before:
        table.play(action)
    assert reason_for(table.game, table.state, parse_action(last)) == reason
    assert reason in REASONS
    assert is_true(reason, table.game, table.state, parse_action(last))


def test_a_hint_steers_clear_of_a_blockade_and_says_so():
    table = mill_table("a4 a7 b2 d1 e3 e5 f6", "a1 b4 d2 d5 d6 d7 e4 f4 g4")
    assert table.legal == {"e3-d3", "d1-g1"}
    assert is_doomed(table.game, table.game.apply(table.state, parse_action("e3-d3"))[0], 1)
    assert ask(table, depth=6) == Advice(parse_action("d1-g1"), "avoids-blockade")
    assert reason_for(table.game, table.state, parse_action("e3-d3")) != "avoids-blockade"


def end_of(play):
    return play.end if isinstance(play, Move) else play.point


def threats(game, state, player):
    state = replace(state, turn=player, captures_due=0)
    return {
        end_of(play)
        for play in game.legal(state)
        if "mill-closed" in [event.kind for event in game.apply(state, play)[1]]
    }


def freedom(game, state, player):
    walking = replace(game, settings=replace(game.settings, flying=False))
    return len(walking.legal(replace(state, turn=player, captures_due=0, hand=(0, 0))))


def is_doomed(game, state, player, within=4):
    """Whether the other can block the player in that many turns, never leaving over three."""
    if state.turn is None:
        return state.ending == "blocked" and state.places[-1] == player
    if state.turn != player:
        return any(is_doomed(game, s, player, within - 1) for s in whole_turns(game, state))
    if not state.captures_due and not within:
        return False
    replies = list(
        whole_turns(game, state) if state.captures_due else islice(whole_turns(game, state), 4)
    )
    is_few = state.captures_due or len(replies) < 4
    return is_few and all(is_doomed(game, reply, player, within) for reply in replies)


def is_true(reason, game, state, action):
    me, them = state.turn, 3 - state.turn
    after, events = game.apply(state, action)

    def new_threats():
        return threats(game, after, me) - threats(game, state, me)

    match reason:
        case "wins":
            ends = whole_turns(game, after) if after.captures_due else [after]
            return all(end.places == (me, them) for end in ends)
        case "only-move":
            return game.legal(state) == (action,)
        case "avoids-blockade":
            doomed = [is_doomed(game, game.apply(state, each)[0], me) for each in game.legal(state)]
            return not is_doomed(game, after, me) and sum(doomed) >= len(doomed) / 4
        case "closes-mill":
            return "mill-closed" in [event.kind for event in events]
        case "blocks-mill" | "stops-their-mill":
            return len(threats(game, after, them)) < len(threats(game, state, them))
        case "two-threats":
            return len(threats(game, after, me)) > 1
        case "opens-mill":
            return mills_at(action.start, state.pawns_of(me)) and action.start in new_threats()
        case "prepares-mill" | "clears-the-way":
            return new_threats()
        case "hems-in":
            return freedom(game, after, them) < freedom(game, state, them)
        case "keeps-freedom":
            return freedom(game, after, me) >= freedom(game, state, me)
        case "waiting-move":
            return not (state.captures_due or after.captures_due or new_threats())
        case "breaks-their-mill":
            return mills_at(action.point, state.pawns_of(them))
    return reason == "takes-pawn" and state.captures_due


@pytest.mark.parametrize("game", MILL_GAMES, ids=game_id)
def test_the_reason_for_any_action_is_true(game):
    chance = Random(0)
    for state in states_of(game, 2):
        action = chance.choice(game.legal(state))
        reason = reason_for(game, state, action)
        assert is_true(reason, game, state, action), (reason, action, state)
