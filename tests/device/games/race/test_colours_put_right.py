"""A colour can be taken back, calling it out outlasts the menu, and it is never lost in silence."""

import pytest

from device.saves.results import tally
from tests.device.games.race.steps import PLAIN, places, stand, turn, watch_result
from tests.device.games.race.test_colours import at_the_colours_question, board_file, learning
from tests.device.table import BACK, PREVIOUS, ROLL

OFFER = "◀ colour?"


def menu(table, *labels):
    table.read_notices()
    table.press(BACK)
    table.choose(*labels)


def correct(table, who, field, lane):
    menu(table, "Correct a pawn", who, field, lane, "1", "0")


def answer(table, colour):
    menu(table, "Call a colour", colour)
    watch_result(table)


def carry_on(table):
    table.restart()
    table.choose("Continue")
    table.read_notices()


def saved(table):
    return board_file(table).get("colours", {})


def write_board(table, colours):
    (table.data_dir / "boards" / "speedway.toml").write_text(colours)


@pytest.mark.parametrize("colour", ["Green", "Red", "Blue"])
@pytest.mark.parametrize("between", [lambda table: None, carry_on], ids=["at once", "restarting"])
def test_undo_takes_back_a_throw_with_its_answer_and_offers_again(sit_down, colour, between):
    table = learning(sit_down)
    turn(table, 4)
    answer(table, colour)
    between(table)
    menu(table, "Undo")
    between(table)
    assert (table.actions, saved(table)) == ([], {})
    turn(table, 1)
    assert table.says.endswith(OFFER)
    answer(table, "Violet")
    assert (places(table)[0], saved(table)) == ("0/1", {"violet": ["4/1"]})


def test_undo_forgets_only_what_that_throw_taught(sit_down):
    table = learning(sit_down)
    turn(table, 4)
    answer(table, "Green")
    turn(table, 2)
    answer(table, "Red")
    menu(table, "Undo")
    assert (places(table), saved(table)) == (["9/1", "0/2"], {"green": ["4/1"]})


def test_undo_forgets_an_answer_about_the_computers_throw(sit_down):
    table = learning(sit_down)
    menu(table, "Who plays?", "BLUE", "Computer")
    table.die.next += [4, 2]
    table.press(ROLL)
    table.wait_until("Move it for me")
    table.press(PREVIOUS)
    table.choose("Red")
    assert saved(table) == {"red": ["2/2"]}
    menu(table, "Undo")
    assert (table.actions, saved(table)) == ([], {})


def test_a_corrected_colour_is_an_undo_of_its_own_which_leaves_the_throw(sit_down):
    table = learning(sit_down)
    turn(table, 4)
    answer(table, "Green")
    menu(table, "Correct a colour", "4", "Lane 1", "Red")
    watch_result(table)
    carry_on(table)
    table.press(BACK)
    table.show("Undo")
    assert table.says.endswith("field 4, lane 1 Red")
    table.press(ROLL)
    assert "START → 9" in table.says
    carry_on(table)
    assert (table.actions, places(table)[0]) == (["roll 4"], "9/1")
    assert saved(table) == {"green": ["4/1"]}


def test_a_whole_field_corrected_before_the_first_throw_can_be_taken_back(sit_down):
    table = sit_down()
    write_board(table, PLAIN + 'green = ["4/1"]\n')
    table.restart("--game", "speedway")
    menu(table, "Correct a colour", "4", "All lanes", "Red")
    menu(table, "Undo")
    turn(table, 4)
    assert (places(table)[0], saved(table)) == ("9/1", {"green": ["4/1"]})


@pytest.mark.parametrize(
    "labels",
    [
        ["Correct a pawn", "BLUE", "20", "Lane 2", "1", "0"],
        ["Correct a pawn", "RED", "4", "Lane 1", "1", "0"],
        ["Correct a colour", "30", "Lane 2", "Red"],
        ["A player leaves", "GREEN", "Yes"],
        ["Who plays?", "BLUE", "Computer"],
        ["Back to the game"],
    ],
    ids=" ".join,
)
def test_a_colour_can_be_called_out_after_the_menu_and_still_acts(sit_down, labels):
    table = sit_down("--game", "speedway", "--players", "3", board="learning = true")
    turn(table, 4)
    menu(table, *labels)
    table.wait_until(OFFER)
    table.restart(*table.flags)
    answer(table, "Green")
    assert places(table)[0] == "9/1"


@pytest.mark.parametrize(
    ("thought", "really", "end"), [("20/1", "9", ["0/1", "0/2"]), ("9/1", "20", ["9/1", "20/1"])]
)
def test_the_colour_meets_a_corrected_pawn_where_it_really_stands(sit_down, thought, really, end):
    table = learning(sit_down)
    stand(table, "1/1", thought)
    turn(table, 3)
    correct(table, "BLUE", really, "Lane 1")
    answer(table, "Green")
    carry_on(table)
    assert (places(table), table.state.turn) == (end, 2)


def test_an_answer_a_correction_and_the_throw_before_them_are_undone_one_by_one(sit_down):
    table = learning(sit_down)
    turn(table, 4)
    correct(table, "BLUE", "20", "Lane 2")
    answer(table, "Green")
    menu(table, "Undo")
    assert (places(table), saved(table)) == (["4/1", "20/2"], {})
    menu(table, "Undo")
    table.wait_until(OFFER)
    assert places(table) == ["4/1", "0/2"]
    assert [each.throws for each in tally(table.data_dir)] == [(0, 0, 0, 1, 0, 0)]
    menu(table, "Undo")
    assert (table.actions, tally(table.data_dir)) == ([], [])


def test_a_colour_is_learnt_but_does_not_act_on_a_pawn_that_was_corrected_off_it(sit_down):
    table = learning(sit_down)
    turn(table, 4)
    correct(table, "RED", "5", "Lane 1")
    menu(table, "Call a colour", "Red")
    assert table.says.startswith("Colour noted")
    assert (places(table)[0], saved(table)) == ("5/1", {"red": ["4/1"]})


def test_colours_are_still_saved_after_a_set_up_that_changed_the_board_was_abandoned(sit_down):
    table = sit_down("--game", "speedway")
    table.restart("--game", "dakar")
    table.restart()
    table.choose("New game", "Yes", "Speedway", "2", "Board colours", "List them")
    table.press(ROLL)
    table.choose("30", "Lane 1", "Red")
    carry_on(table)
    turn(table, 4)
    answer(table, "Green")
    assert saved(table) == {"green": ["4/1"], "red": ["30/1"]}
    menu(table, "Undo")
    assert saved(table) == {"red": ["30/1"]}


@pytest.mark.parametrize(("colour", "told"), [("Green", True), ("Red", False)])
def test_a_newer_board_is_left_alone_and_the_screen_says_if_it_differs(sit_down, colour, told):
    table = learning(sit_down)
    write_board(table, PLAIN + 'red = ["4/1"]\n')
    carry_on(table)
    turn(table, 4)
    menu(table, "Call a colour", colour)
    assert ("Your saved board differs" in table.says) == told
    watch_result(table)
    menu(table, "Undo")
    assert saved(table) == {"red": ["4/1"]}


def test_a_colour_corrected_on_the_example_is_for_now_and_the_screen_says_so(sit_down):
    table = sit_down("--game", "speedway", config='[sensors]\nkind = "none"', simulated=True)
    for field in ("2", "3"):
        menu(table, "Correct a colour", field, "Lane 1", "Green")
        assert table.says == "Only for now | The example board is never saved."
    turn(table, 2)
    assert places(table)[0] == "7/1"
    assert not list((table.data_dir / "boards").iterdir())


def test_a_board_from_the_command_line_says_that_its_answers_are_not_saved(sit_down):
    table = sit_down("--game", "speedway", board="learning = true")
    turn(table, 4)
    menu(table, "Call a colour", "Green")
    assert table.says.startswith("Only for now")


def test_set_up_says_that_colours_for_a_board_from_the_command_line_are_not_saved(sit_down):
    table = at_the_colours_question(sit_down(board='game = "speedway"'))
    table.choose("As we play")
    assert table.says.startswith("Only for now")
