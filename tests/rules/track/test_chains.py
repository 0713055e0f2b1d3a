"""Where one throw takes a pawn: `bounce`, `repeat`, `chain`, and fields with only a story."""

import pytest

from rules.place import Place
from rules.race.events import Moved
from rules.track.events import Overshot, Visited
from tests.rules.table import Table, track

GOOSE = {"repeat": True}


def goose_from(field, dice, **rules):
    return Table("goose", **rules).play(f"put 1 {field}, roll {dice}")


def test_a_bounce_is_a_move_to_the_last_field_and_one_back():
    table = goose_from(60, "2 3")
    assert table.events[1:] == (
        Moved(1, Place(60), Place(63), 3, "throw"),
        Moved(1, Place(63), Place(61), -2, "bounce"),
    )
    assert (table.pawns, table.state.places, table.turn) == (["61", "0"], (), 2)


def test_the_exact_throw_finishes_with_no_bounce():
    assert goose_from(60, "1 2").events[1] == Moved(1, Place(60), None, 3, "throw")


def test_without_bounce_any_throw_past_the_finish_finishes():
    assert goose_from(60, "6 6", bounce=False).state.places == (1, 2)


@pytest.mark.parametrize(
    ("field", "dice", "way"),
    [
        pytest.param(60, "4 4", [63, 58, 0], id="onto death"),
        pytest.param(62, "4 6", [63, 54, 44], id="onto a goose, which carries it back"),
        pytest.param(62, "2 3", [63, 59, 54, 49], id="back over two geese"),
        pytest.param(60, "3 4", [63, 59, 52], id="back by a goose into prison"),
        pytest.param(60, "6 6", [63, 54, 42, 30], id="back by a goose into the maze"),
        pytest.param(58, "4 5", [63, 59, 50, 41, 32, 23, 14, 5, 0], id="back to START at most"),
    ],
)
def test_the_field_that_a_pawn_bounces_onto_acts(field, dice, way):
    assert goose_from(field, dice).way == way


def test_a_bounce_is_part_of_the_throw_so_its_field_acts_without_chain():
    assert goose_from(62, "2 3", chain=False).way == [63, 59, 54]


def test_a_pawn_that_bounces_to_where_it_stood_has_moved_so_the_field_acts():
    assert track({28: {"wait": 2}}, bounce=True).play("put 1 28, roll 4").each("wait") == [2, 0]


def test_counting_back_stops_at_start():
    table = track({}, length=3, dice=2, bounce=True).play("roll 5 5")
    assert table.events[-1] == Moved(1, Place(3), Place(0), -3, "bounce")


def test_a_six_that_bounces_still_repeats():
    table = track({}, bounce=True).play("put 1 28, roll 6")
    assert (table.pawns[0], table.turn) == ("26", 1)


def test_a_move_effect_stops_at_the_finish_even_under_bounce():
    assert track({3: {"move": 29}}, bounce=True).play("roll 3").way == [3, None]


def test_a_goose_moves_the_pawn_by_the_same_throw_again():
    assert goose_from(1, "1 3").events[1:] == (
        Moved(1, Place(1), Place(5), 4, "throw"),
        Moved(1, Place(5), Place(9), 4, "repeat"),
        Moved(1, Place(9), Place(13), 4, "repeat"),
    )


@pytest.mark.parametrize(
    ("field", "dice", "way"),
    [
        pytest.param(55, "2 2", [59, None], id="to the finish"),
        pytest.param(53, "3 3", [59, 63, 61], id="past it"),
        pytest.param(51, "4 4", [59, 63, 59, 51], id="and back over the same goose"),
        pytest.param(41, "4 5", [50, 59, 63, 58, 0], id="and back onto death"),
    ],
)
def test_a_repeat_finishes_or_counts_back_as_a_throw_does(field, dice, way):
    assert goose_from(field, dice).way == way


def test_a_repeat_backwards_counts_only_the_fields_left_to_start():
    assert goose_from(58, "4 5").events[-1] == Moved(1, Place(5), Place(0), -5, "repeat")


def test_a_repeat_past_the_finish_finishes_where_any_throw_would():
    assert track({28: GOOSE}).play("put 1 24, roll 4").way == [28, None]


@pytest.mark.parametrize("chain", [False, True])
def test_under_exact_finish_a_repeat_that_would_overshoot_leaves_the_pawn_on_the_goose(chain):
    table = track({28: GOOSE}, exact_finish=True, chain=chain).play("put 1 24, roll 4")
    assert (table.pawns[0], table.events[-1], table.turn) == ("28", Overshot(1, 2), 2)


@pytest.mark.parametrize(
    ("jump", "way"),
    [
        ({"goto": 20}, [12, 20, 22]),
        ({"move": 8}, [12, 20, 22]),
        ({"goto": 5}, [12, 5, 3]),
        ({"move": -7}, [12, 5, 3]),
    ],
)
def test_a_jump_sets_the_direction_of_a_repeat(jump, way):
    assert track({5: GOOSE, 12: jump, 20: GOOSE}, chain=True).play("put 1 10, roll 2").way == way


def test_a_jump_forwards_turns_a_bounced_pawn_round():
    table = track({25: {"goto": 26}, 26: GOOSE}, chain=True, bounce=True)
    assert table.play("put 1 29, roll 6").way == [30, 25, 26, 30, 28]


def test_without_chain_only_the_first_goose_acts():
    table = goose_from(1, "1 3", chain=False)
    assert (table.way, table.happened[-1]) == ([5, 9], "moved")


@pytest.mark.parametrize("sender", [{"move": 2}, {"goto": 4}, GOOSE])
@pytest.mark.parametrize(
    ("second", "chained"),
    [
        ({"wait": 2}, ("4", 2, [], 2)),
        ({"again": True}, ("4", 0, [], 1)),
        ({"hold": True}, ("4", 0, [1], 2)),
        ({"restart": True}, ("0", 0, [], 2)),
        ({"move": 5}, ("9", 0, [], 2)),
        ({"goto": 20}, ("20", 0, [], 2)),
        ({"hospital": 1}, ("1", 0, [], 2)),
        (GOOSE, ("6", 0, [], 2)),
    ],
)
def test_only_under_chain_does_a_field_act_on_a_pawn_that_another_sent(sender, second, chained):
    def outcome(chain):
        table = track({2: sender, 4: second}, chain=chain).play("roll 2")
        return table.pawns[0], table.each("wait")[0], table.held, table.turn

    assert (outcome(chain=True), outcome(chain=False)) == (chained, ("4", 0, [], 2))


@pytest.mark.parametrize("last", [{"wait": 1}, {"restart": True}, {"hospital": 2}, {"hold": True}])
def test_a_field_at_the_end_of_a_chain_ends_the_turn_after_a_six(last):
    assert track({6: GOOSE, 12: last}, chain=True).play("roll 6").turn == 2


def test_a_six_repeats_after_its_chain():
    table = track({6: GOOSE, 12: GOOSE}, chain=True).play("roll 6")
    assert (table.pawns[0], table.turn) == ("18", 1)


def test_under_chain_the_hospitals_field_acts_too():
    table = track({6: {"hospital": 3}, 3: {"wait": 1}}, chain=True, entry=[6]).play("roll 6")
    assert (table.each("wait"), table.game.needs_entry(table.state, 1)) == ([1, 0], True)


def test_a_pawn_that_the_hospitals_field_sends_on_is_free_but_its_turn_is_over():
    table = track({7: {"hospital": 3}, 3: {"goto": 20}}, chain=True, entry=[6])
    table.play("put 1 1, roll 6")
    assert (table.way, table.turn) == ([7, 3, 20], 2)
    assert not table.game.needs_entry(table.state, 1)


def test_a_hospital_on_its_own_field_is_no_endless_chain():
    table = track({6: {"hospital": 6}}, chain=True, entry=[6]).play("roll 6")
    assert (table.pawns[0], table.game.needs_entry(table.state, 1)) == ("6", True)


@pytest.mark.parametrize("story", [{"text": "A pond."}, {"picture": "goose"}])
def test_a_field_with_only_a_story_is_told_and_changes_nothing(story):
    table, plain = track({6: story}).play("roll 6"), track({}).play("roll 6")
    assert table.events == (*plain.events[:2], Visited(1, 6), *plain.events[2:])
    assert table.state == plain.state


@pytest.mark.parametrize("chain", [False, True])
def test_a_story_is_told_to_a_pawn_that_a_field_sent_only_under_chain(chain):
    table = track({2: {"goto": 9}, 9: {"text": "A pond."}}, chain=chain).play("roll 2")
    assert (Visited(1, 9) in table.events) == chain
