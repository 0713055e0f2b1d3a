"""The Game of the Goose as it ships: every field, its openings, and how often it is drawn."""

from random import Random

import pytest

from rules import new_game
from rules.actions import Roll
from rules.place import Place
from rules.race.events import Moved
from tests.rules.table import Table, track

# For a throw of 2 onto it, field: story, where the pawn comes to rest, turns to miss, held
FIELDS = {
    5: ("goose", 7, 0, False),
    6: ("bridge", 12, 0, False),
    9: ("goose", 11, 0, False),
    14: ("goose", 16, 0, False),
    18: ("goose", 20, 0, False),
    19: ("inn", 19, 1, False),
    23: ("goose", 25, 0, False),
    27: ("goose", 29, 0, False),
    31: ("well", 31, 0, True),
    32: ("goose", 34, 0, False),
    36: ("goose", 38, 0, False),
    41: ("goose", 43, 0, False),
    42: ("maze", 30, 0, False),
    45: ("goose", 47, 0, False),
    50: ("goose", 52, 0, True),
    52: ("prison", 52, 0, True),
    54: ("goose", 56, 0, False),
    58: ("skeleton", 0, 0, False),
    59: ("goose", 61, 0, False),
}


def test_every_field_does_what_the_rules_say():
    seen, expected = {}, {}
    for field in range(2, 63):
        table = Table("goose").play(f"put 1 {field - 2}, roll 1 1")
        special, pawn = table.game.board.fields.get(field), table.state.pawn(1)
        seen[field] = (
            special and special.story,
            pawn.place.field,
            pawn.wait,
            pawn.held,
            table.turn,
        )
        expected[field] = (*FIELDS.get(field, (None, field, 0, False)), 2)
    assert seen == expected
    assert table.game.board.fields.keys() == FIELDS.keys()
    assert Table("goose").play("put 1 61, roll 1 1").state.places == (1, 2)


def test_any_throw_starts_and_no_six_repeats():
    table = Table("goose").play("roll 1 2")
    assert (table.pawns, table.turn) == (["3", "0"], 2)
    assert (table.play("roll 6 6").pawns, table.turn) == (["3", "12"], 1)


def test_the_inn_costs_one_turn():
    table = Table("goose").play("put 1 16, roll 1 2, roll 1 2")
    assert (table.happened[-1], table.turn) == ("missed-turn", 2)
    assert table.play("roll 2 2").turn == 1


@pytest.mark.parametrize(("dice", "field"), [("3 6", 26), ("6 3", 26), ("4 5", 53), ("5 4", 53)])
def test_an_opening_leads_straight_to_its_field(dice, field):
    table = Table("goose").play(f"roll {dice}")
    assert (table.events[1:], table.turn) == ((Moved(1, Place(0), Place(field), 0, "opening"),), 2)


def test_without_openings_a_first_nine_would_win_along_the_geese():
    table = Table("goose", openings={}).play("roll 4 5")
    assert (table.way, table.state.places) == ([9, 18, 27, 36, 45, 54, None], (1, 2))


def test_an_opening_counts_only_from_start():
    assert Table("goose").play("put 1 2, roll 3 6").way == [11]


def test_an_opening_counts_again_after_death():
    table = Table("goose").play("roll 4 5, roll 1 2, roll 2 3")
    assert table.way == [58, 0]
    assert table.play("roll 2 2, roll 3 6").pawns == ["26", "7"]


def test_an_opening_is_its_dice_and_not_their_sum():
    assert track({}, dice=2, openings={"1 3": 20}).play("roll 2 2, roll 3 1").pawns == ["4", "20"]


def test_one_die_can_have_an_opening():
    assert track({}, openings={"2": 20}).play("roll 2").way == [20]


def test_an_opening_needs_an_entry_throw():
    table = Table("goose", entry=[6]).play("roll 4 5, roll 3 6")
    assert table.pawns == ["0", "26"]


@pytest.mark.parametrize("chain", [False, True])
def test_an_openings_field_acts(chain):
    fields, openings = {10: {"wait": 2}, 20: {"repeat": True}}, {"1": 10, "3": 20}
    table = track(fields, openings=openings, chain=chain).play("roll 1")
    assert table.each("wait") == [2, 0]
    assert table.play("roll 3").way == [20, 23]


def test_an_opening_meets_whoever_is_there():
    assert Table("goose").play("roll 3 6, roll 3 6").way == [26, 0]


def test_an_opening_may_lead_to_the_finish():
    assert track({}, openings={"1": 30}).play("roll 1").state.places == (1, 2)


@pytest.mark.parametrize(
    ("length", "dice", "openings"),
    [(53, 2, {"3 6": 26, "4 5": 53}), (52, 2, {"3 6": 26}), (25, 2, {}), (63, 1, {})],
)
def test_a_built_in_opening_lapses_where_the_length_or_the_dice_dont_suit(length, dice, openings):
    game = new_game("goose", board={"length": length, "fields": {}}, rules={"dice": dice})
    assert game.settings.openings == openings


@pytest.mark.long
def test_about_23_in_100_two_player_games_are_drawn(report):
    """Groote, Wiedijk and Zantema, SIAM Review 58(1), 2016."""
    game, chance, games, draws = new_game("goose"), Random(1), 20_000, 0
    for _ in range(games):
        state = game.start()
        while state.turn:
            state, _ = game.apply(state, Roll(chance.randint(1, 6), chance.randint(1, 6)))
        draws += not state.places
    report(f"goose: {draws:,} of {games:,} two-player games drawn ({draws / games:.2%})")
    assert 0.22 <= draws / games <= 0.24
