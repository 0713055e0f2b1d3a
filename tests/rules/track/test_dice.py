"""Throwing two dice."""

import pytest

from rules.race.events import ExtraThrow, Threw
from rules.track.events import StillHeld, ThrowOffTied, ThrowOffWon
from tests.rules.table import Table, track


def test_a_pawn_moves_by_the_sum_in_either_order():
    one, other = Table("goose").play("roll 3 4"), Table("goose").play("roll 4 3")
    assert (one.pawns, one.events[0]) == (["7", "0"], Threw(1, 7))
    assert (other.state, other.events) == (one.state, one.events)


def test_the_21_legal_throws_have_the_smaller_die_first():
    table = Table("goose")
    pairs = "11 12 13 14 15 16 22 23 24 25 26 33 34 35 36 44 45 46 55 56 66"
    expected = [f"roll {one} {other}" for one, other in pairs.split()]
    assert table.game.describe(table.state)["legal"] == expected


@pytest.mark.parametrize(
    ("game", "action", "reason"),
    [
        ("goose", "roll 4", "played with two dice: roll 3 4"),
        ("goose", "roll 7", "played with two dice"),
        ("goose", "roll 3 7", "a die has no 7"),
        ("goose", "roll 3 0", "a die has no 0"),
        ("goose", "lane 2", "not an action of goose: try roll 3 4"),
        ("dakar", "roll 1 2", "played with one die: roll 1 to 6"),
        ("speedway", "roll 1 2", "played with one die"),
    ],
)
def test_a_throw_that_the_dice_cannot_make_is_refused(game, action, reason):
    assert reason in Table(game).refusal(action)


@pytest.mark.parametrize(("dice", "turn"), [("6 1", 1), ("1 6", 1), ("2 4", 2), ("3 3", 2)])
def test_a_six_on_either_die_repeats_and_a_sum_of_six_does_not(dice, turn):
    assert track({}, dice=2).play(f"roll {dice}").turn == turn


def test_a_double_six_gives_one_extra_throw():
    table = track({}, dice=2).play("roll 6 6")
    assert (table.events[2:], table.turn) == ((ExtraThrow(1, "six"),), 1)
    assert table.play("roll 1 2").turn == 2


@pytest.mark.parametrize(("dice", "field"), [("3 5", 8), ("1 3", 4), ("1 2", 0), ("4 5", 0)])
def test_either_die_enters_and_the_pawn_moves_by_both(dice, field):
    table = track({}, dice=2, entry=[3]).play(f"roll {dice}")
    assert table.pawns[0] == str(field)
    assert (StillHeld(1, in_hospital=False) in table.events) == (field == 0)


def test_either_die_leaves_the_hospital():
    table = track({4: {"hospital": 10}}, dice=2, entry=[3]).play("roll 1 3, roll 1 1, roll 1 2")
    assert table.pawns[0] == "10"
    assert table.play("roll 1 1, roll 2 3").pawns[0] == "15"


@pytest.mark.parametrize("entry", [1, 6])
def test_a_six_in_an_entry_throw_repeats_only_by_entry_six_repeats(entry):
    assert track({}, dice=2, entry=entry).play("roll 1 6").turn == 2
    assert track({}, dice=2, entry=entry, entry_six_repeats=True).play("roll 1 6").turn == 1


def test_the_throw_off_goes_by_the_sum():
    table = Table("goose", 3, throw_off=True).play("roll 1 6, roll 4 4, roll 3 5")
    assert table.events[-1] == ThrowOffTied((2, 3))
    table.play("roll 6 2, roll 5 4")
    assert (table.events[-1], table.turn, table.pawns) == (ThrowOffWon(3, 9), 3, ["0"] * 3)
