"""The well and the prison: being held, being freed, and a race in which nobody can move."""

import pytest

from rules.race.events import RaceOver
from rules.track.events import AllHeld, Freed, Held, MissedTurn, PassedOver
from tests.rules.table import Table, track

HOLD = {"hold": True}


def goose(*fields):
    """Pawns on these fields. A throw of 3 leads from 28, 49 and 60 to well, prison and finish."""
    puts = (f"put {player} {field}" for player, field in enumerate(fields, 1))
    return Table("goose", len(fields)).play(", ".join(puts))


def test_a_held_players_turns_are_passed_over():
    table = goose(28, 0).play("roll 1 2")
    assert (table.events[-1], table.turn) == (Held(1, 31), 2)
    for _ in range(3):
        assert (table.play("roll 2 2").events[-1], table.turn) == (PassedOver(1, 31), 2)
    assert table.each("held") == [True, False]


def test_the_next_pawn_frees_the_first_and_is_held_in_turn():
    table = goose(28, 29).play("roll 1 2, roll 1 1")
    assert (table.events[-2:], table.held, table.turn) == ((Held(2, 31), Freed(1, 31)), [2], 1)
    assert (table.play("roll 1 2").pawns, table.turn) == (["34", "31"], 1)


def test_passing_the_well_frees_nobody():
    assert goose(28, 29).play("roll 1 2, roll 2 2").held == [1]


def test_a_third_pawn_frees_the_second_while_the_first_still_stands_there():
    table = goose(28, 28, 28).play("roll 1 2, roll 1 2, roll 1 2")
    assert (table.events[-2:], table.held, table.turn) == ((Held(3, 31), Freed(2, 31)), [3], 1)


def test_a_pawn_that_a_goose_carries_to_prison_frees_and_is_held():
    assert goose(49, 48).play("roll 1 2, roll 1 1").held == [2]


def test_without_chain_a_pawn_that_a_field_sends_there_frees_and_is_not_held():
    table = track({2: {"goto": 5}, 5: HOLD}).play("roll 5, roll 2")
    assert (table.pawns, table.held, table.turn) == (["5", "5"], [], 1)


def test_a_freed_pawn_that_bounces_back_onto_the_field_is_held_again():
    table = track({28: HOLD}, bounce=True).play("put 1 27, put 2 27, roll 1, roll 1, roll 4")
    assert (table.pawns, table.held, table.turn) == (["28", "28"], [1], 2)


def test_a_hold_ends_the_turn_whatever_was_due():
    table = track({6: {"again": True}, 12: HOLD}).play("roll 6, roll 6")
    assert (table.turn, "extra-throw" in table.happened) == (2, False)


def test_with_one_held_and_one_waiting_the_wait_runs_out():
    table = goose(28, 16).play("roll 1 2, roll 1 2")
    assert table.events[-3:] == (PassedOver(1, 31), MissedTurn(2, 19, 0), PassedOver(1, 31))
    assert table.turn == 2


def test_one_in_the_well_and_one_in_prison_is_a_draw():
    table = goose(28, 49).play("roll 1 2, roll 1 2")
    assert table.events[-3:] == (Held(2, 52), AllHeld(), RaceOver(()))
    described = table.game.describe(table.state)
    assert (described["over"], described["places"], described["legal"]) == (True, [], [])
    assert table.pawns == ["31", "52"]
    assert "over" in table.refusal("put 1 30")


def test_two_held_of_three_is_no_end():
    table = goose(28, 49, 0).play("roll 1 2, roll 1 2, roll 1 2")
    assert (table.events[-2:], table.turn) == ((PassedOver(1, 31), PassedOver(2, 52)), 3)


@pytest.mark.parametrize(
    ("fields", "places"),
    [
        pytest.param((60, 28, 49), (1,), id="the last to be held ends it"),
        pytest.param((28, 49, 60), (3,), id="a finisher leaves only the held"),
        pytest.param((28, 60, 49, 60), (2, 4), id="four players"),
    ],
)
def test_when_all_are_held_only_those_who_finished_have_places(fields, places):
    table = goose(*fields).play(", ".join(["roll 1 2"] * len(fields)))
    assert (table.events[-2:], table.turn) == ((AllHeld(), RaceOver(places)), None)
    assert table.state.places == places


@pytest.mark.parametrize(
    ("fields", "places"),
    [((28, 60), (2, 1)), ((60, 28, 60), (1, 3, 2)), ((49, 60, 60, 60), (2, 3, 4, 1))],
)
def test_the_last_pawn_left_takes_last_place_even_if_held(fields, places):
    table = goose(*fields).play(", ".join(["roll 1 2"] * len(fields)))
    assert (table.state.places, "all-held" in table.happened) == (places, False)


def test_a_held_player_wins_when_the_only_other_retires():
    assert goose(28, 0).play("roll 1 2, retire 2").state.places == (1, 2)


def test_a_held_player_may_retire():
    table = goose(28, 0, 60).play("roll 1 2, retire 1")
    assert (table.held, table.turn) == ([], 2)
    assert table.play("roll 1 2, roll 1 2").state.places == (3, 2, 1)


def test_when_a_leaver_leaves_only_the_held_the_leaver_has_no_place():
    table = goose(28, 49, 0).play("roll 1 2, roll 1 2, retire 3")
    assert table.events[-2:] == (AllHeld(), RaceOver(()))
    table = goose(60, 28, 49, 0).play("retire 4, roll 1 2, roll 1 2, roll 1 2")
    assert (table.turn, table.state.places) == (None, (1,))


def test_put_frees_a_pawn_only_by_moving_it():
    table = goose(28, 0).play("roll 1 2, put 1 31")
    assert table.held == [1]
    assert (table.play("put 1 30, roll 1 2").held, table.turn) == ([], 1)


def test_a_pawn_put_on_a_hold_field_is_not_held_and_frees_nobody():
    assert goose(28, 0).play("roll 1 2, put 2 31").held == [1]
    assert goose(28, 0).play("roll 1 2, put 1 52").held == []
