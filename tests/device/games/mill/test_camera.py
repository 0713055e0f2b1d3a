"""What a mill game makes of a camera's readings."""

from functools import partial

import pytest

from device.box.box import SpotsSeen
from device.language import Text
from rules import parse_action
from tests.device.camera_tables import CameraTable, IdealCameraTable
from tests.device.games.mill.players import (
    against_the_computer,
    answer,
    arrange,
    by_buttons,
    under_a_camera,
)
from tests.device.games.mill.positions import ALL_PLACED, MILL_AHEAD, TWO_MILLS_AHEAD
from tests.device.games.mill.readers import purpose
from tests.device.table import NEXT, ROLL
from tests.device.undoing import undo


@pytest.fixture
def at(sit_down):
    return partial(under_a_camera, sit_down)


def marks(table):
    """The points that the screen crosses out, and those that it frames."""
    diagram = table.screen.diagram
    return " ".join(sorted(diagram.crossed)), " ".join(sorted(diagram.framed))


def asked_of_a_hand(table):
    table.wait_until(lambda: purpose(table.screen) == "request")
    return parse_action(table.actions[-1])


# Play.


def test_the_whole_machine_confirms_a_move_within_a_second_of_the_hand_leaving(at):
    table = at(ALL_PLACED, kind=CameraTable)
    table.move("d5", "e5", rest_ms=0)
    assert table.wait_until("BLACK | Move a pawn") <= 1000
    assert table.since() == "d5-e5"


@pytest.mark.parametrize(
    ("position", "changes", "actions"),
    [
        ("", "●a7 ○d1", "a7 d1"),
        (MILL_AHEAD, "●g7 ×a1", "g7 xa1"),
        (MILL_AHEAD, "●g7 ×a1 ○c3", "g7 xa1 c3"),
        (ALL_PLACED, "×g4 ●g7 ×e4", "g4-g7 xe4"),
        (ALL_PLACED, "×g4 ●g7 ×e4 ×b4 ○a4", "g4-g7 xe4 b4-a4"),
        (ALL_PLACED, "×d5 ●e5 ×c5 ○d5", "d5-e5 c5-d5"),
    ],
)
def test_one_picture_may_show_a_whole_turn_and_the_reply(at, position, changes, actions):
    table = at(position)
    arrange(table, changes)
    assert table.since() == actions


def test_two_victims_may_come_off_together(at):
    table = at(TWO_MILLS_AHEAD)
    arrange(table, "●a7 ×f4 ×b6")
    assert sorted(table.since().split()) == ["a7", "xb6", "xf4"]


def test_where_two_games_fit_the_picture_the_players_are_asked(at):
    table = at("")
    arrange(table, "●a7 ○d1 ●g4")
    assert table.since() == ""
    answer(table, "● a7")
    assert table.since() == "g4 d1 a7"


def test_a_pawn_that_is_moved_on_is_recorded_where_it_stops(at):
    table = at(ALL_PLACED)
    table.move("d5", "e5")
    table.move("e5", "d6")
    assert table.since() == "d5-d6"


def test_a_victim_that_is_only_held_is_not_taken(at):
    table = at(MILL_AHEAD + " g7")
    table.cover("hand", "c5")
    arrange(table, "×a1")
    assert table.since() == ""
    table.cover("hand", None)
    arrange(table, "○a1 ×d2")
    assert table.since() == "xd2"


def test_the_cross_mills_opening_may_be_set_in_any_order_of_colours(sit_down):
    table = sit_down(kind=IdealCameraTable)
    table.choose(Text("menu.new.label"), Text("common.game.mill-cross"), Text("seats.two-people"))
    table.choose(Text("mill.opening.set.label"))
    arrange(table, "○g7 ○f6 ●a7 ○d5 ●d7")
    arrange(table, "●b6 ●d6 ○c4 ○b2 ●a4 ●b4 ○g1", rest_ms=3000)
    assert table.says.startswith("All set?")
    assert table.screen.diagram.white == {"a7", "d7", "b6", "d6", "a4", "b4"}


# Mistakes.


@pytest.mark.parametrize(
    ("position", "changes", "words", "crossed", "framed"),
    [
        ("a7", "●d1", "It isn't that colour's turn", "d1", ""),
        (ALL_PLACED, "×b4 ○a4", "It isn't that colour's turn", "a4", "b4"),
        (ALL_PLACED, "×a7 ●e5", "That pawn can't get there", "e5", "a7"),
        (ALL_PLACED, "●e5", "no pawns left in hand", "e5", ""),
        (ALL_PLACED, "○a7 ●b6", "Swap these two pawns", "", "a7 b6"),
        (ALL_PLACED, "○a7", "WHITE | Wrong colour", "", "a7"),
        (ALL_PLACED, "×d5 ○e5", "Take off", "e5", ""),
        (MILL_AHEAD + " g7", "○c3", "A pawn must be taken first", "c3", ""),
        (MILL_AHEAD + " g7", "×a7", "That pawn is yours", "", "a7"),
    ],
)
def test_the_very_pawn_that_is_wrong_is_named(at, position, changes, words, crossed, framed):
    table = at(position)
    arrange(table, changes)
    assert words in table.says
    assert (marks(table), table.since()) == ((crossed, framed), "")
    table.obey()
    table.wait(1000)
    assert table.screen.diagram.crossed == table.screen.diagram.framed == set()


def test_two_pawns_on_one_point_are_no_move(at):
    table = at("")
    table.set(("a7", "white"), ("a7", "white"))
    table.wait(1000)
    assert (marks(table), table.since()) == (("a7", ""), "")


def test_a_swap_that_is_half_put_right_is_no_capture(at):
    table = at(MILL_AHEAD + " g7")
    arrange(table, "○a7 ●a1")
    table.cover("hand", "a7")
    arrange(table, "×a1", rest_ms=5000)
    table.cover("hand", None)
    arrange(table, "×a7", rest_ms=5000)
    arrange(table, "●a7 ○a1")
    assert table.since() == ""
    assert "Take a pawn" in table.says


def test_a_move_beside_a_mistake_counts_once_that_is_put_right(at):
    table = at(ALL_PLACED)
    arrange(table, "×d5 ●e5 ●g1")
    assert marks(table) == ("", "g1")
    arrange(table, "○g1")
    assert table.since() == "d5-e5"


def test_the_next_instruction_follows_at_once(at):
    table = at(ALL_PLACED)
    arrange(table, "×d5 ○e5")
    arrange(table, "×e5")
    assert "WHITE | Put a pawn here | d5" in table.says


def test_an_instruction_stands_while_a_hand_obeys_it(at):
    table = at(ALL_PLACED)
    arrange(table, "○a7 ●g1")
    table.cover("hand", "g1")
    arrange(table, "×a7")
    assert "Swap these two pawns" in table.says


# What hides the board.


@pytest.mark.parametrize("what", ["hand", "head", "die"])
def test_a_hidden_pawn_is_not_taken(at, what):
    table = at(MILL_AHEAD + " g7")
    table.cover(what, "a1")
    table.wait(20_000)
    assert table.since() == ""
    assert "Uncover the board" in table.says
    assert "a1" in table.screen.diagram.asked
    table.cover(what, None)
    table.wait(1000)
    assert "Take a pawn" in table.says


def test_a_die_that_is_in_nobodys_way_is_ignored(at):
    table = at(ALL_PLACED)
    table.cover("die", "d3")
    table.wait(20_000)
    assert "Move a pawn" in table.says
    table.move("d5", "e5")
    assert table.since() == "d5-e5"


def test_a_move_made_under_a_head_counts_when_the_head_has_gone(at):
    table = at(ALL_PLACED)
    table.cover("head", "e5")
    arrange(table, "×d5 ●e5", rest_ms=4000)
    assert table.since() == ""
    table.cover("head", None)
    table.wait(1000)
    assert table.since() == "d5-e5"


def test_a_head_that_sways_does_not_hold_up_the_game(at):
    table = at("")
    arrange(table, "●a7", rest_ms=0)
    for point in ["g1", "b2"] * 5:
        table.cover("hand", point)
        table.wait(500)
    assert table.since() == "a7"


def test_a_point_that_stays_hidden_is_played_by_the_buttons(at):
    table = at("")
    table.cover("die", "d2")
    table.wait_until("Uncover the board")
    table.press(ROLL)
    by_buttons(table, "d2")
    arrange(table, "●d2 ○a7")
    assert table.since() == "d2 a7"


# Outages.


@pytest.mark.parametrize("trouble", ["dark", "blocked", "gone"])
def test_play_goes_on_by_the_buttons_and_the_camera_resumes_by_itself(at, trouble):
    table = at(MILL_AHEAD)
    table.spoil(trouble)
    table.wait_until("we play by the buttons")
    by_buttons(table, "g7 xa1")
    arrange(table, "●g7 ×a1")
    table.spoil(None)
    table.wait_until("I can see again")
    table.read_notices()
    arrange(table, "○c3")
    assert table.since() == "g7 xa1 c3"


def test_a_victim_left_standing_in_an_outage_is_not_taken_for_a_new_pawn(at):
    table = at(MILL_AHEAD)
    table.spoil("dark")
    table.wait(1000)
    by_buttons(table, "g7 xa1")
    arrange(table, "●g7")
    table.spoil(None)
    answer(table, "● ×a1")
    table.wait(1000)
    assert (marks(table), table.since()) == (("a1", ""), "g7 xa1")


def test_a_move_made_in_the_dark_is_found_afterwards(at):
    table = at(ALL_PLACED)
    table.spoil("dark")
    arrange(table, "×d5 ●e5", rest_ms=10_000)
    table.spoil(None)
    table.wait(1000)
    assert table.since() == "d5-e5"


# A point that is misread for good.


class MisreadingTable(IdealCameraTable):
    misread = {}  # noqa: RUF012

    def _reading(self):
        reading = super()._reading()
        return reading if self.trouble else SpotsSeen(reading.spots | self.misread)


@pytest.mark.parametrize(
    "misread", [{"a7": ()}, {"a7": ("black",)}, {"d3": ("black",)}, {"a7": ("black", "white")}]
)
def test_a_misread_point_is_overruled_and_the_rest_still_followed(at, misread):
    table = at(ALL_PLACED, kind=MisreadingTable)
    table.misread = misread
    table.wait(1000)
    table.press(ROLL)
    assert "It's right? | Hold ◉" in table.says
    table.hold(ROLL)
    if table.says.startswith("Like this?"):
        table.choose("None")
    assert table.says.startswith(f"Place {next(iter(misread))} | I can't see it well")
    table.read_notices()
    table.move("d5", "e5")
    table.move("e4", "f4")
    assert table.since() == "d5-e5 e4-f4"


def test_an_overruled_pawn_is_not_taken_after_an_outage(at):
    table = at(ALL_PLACED, kind=MisreadingTable)
    table.misread = {"g1": ()}
    table.wait(1000)
    table.hold(ROLL)
    table.read_notices()
    for trouble in ("dark", None):
        table.spoil(trouble)
        table.wait(5000)
    table.move("g4", "g7", rest_ms=10_000)
    assert table.since() == "g4-g7"


def test_a_hand_that_passes_for_a_pawn_makes_no_move(at):
    table = at(ALL_PLACED, kind=MisreadingTable)
    table.misread = {"d5": (), "e5": ("white",)}
    table.cover("hand", "e5")
    table.wait(1000)
    table.misread = {}
    table.cover("hand", None)
    table.wait(1000)
    assert table.since() == ""


def test_a_pawn_that_only_the_camera_sees_is_undone_and_overruled(at):
    table = at("a7 d1", kind=MisreadingTable)
    table.misread = {"d3": ("white",)}
    table.wait(1000)
    undo(table, 1)
    table.wait(5000)
    assert (marks(table), table.since()) == (("d3", ""), "")
    table.hold(ROLL)
    table.read_notices()
    arrange(table, "●g4")
    assert table.since() == "g4"


def test_the_computers_pawn_on_a_misread_point_is_vouched_for(at):
    table = at("a7", kind=MisreadingTable)
    against_the_computer(table)
    point = asked_of_a_hand(table).point
    table.misread = {point: ()}
    arrange(table, f"○{point}")
    table.press(ROLL)
    assert "It's right? | Hold ◉" in table.says
    table.hold(ROLL)
    table.read_notices()
    table.press(ROLL)
    assert table.says.startswith("WHITE | Place a pawn")


# The computer, undo and restart.


def test_the_computers_pawn_and_the_reply_may_come_in_one_picture(at):
    table = at("a7")
    against_the_computer(table)
    point = asked_of_a_hand(table).point
    reply = "g1" if point != "g1" else "d1"
    arrange(table, f"○{point} ●{reply}")
    assert table.since() == f"{point} {reply}"


def test_two_victims_raise_no_question_while_the_computers_pawn_is_awaited(at):
    table = at(TWO_MILLS_AHEAD)
    against_the_computer(table)
    for change in ("●a7", "×f4", "×b6"):
        arrange(table, change)
    asked_of_a_hand(table)
    table.wait(10_000)
    assert purpose(table.screen) == "request"


def test_the_computers_pawn_must_be_of_its_colour(at):
    table = at("a7")
    against_the_computer(table)
    point = asked_of_a_hand(table).point
    arrange(table, f"●{point}")
    assert marks(table) == (point, "")
    arrange(table, f"○{point}")
    assert table.says.startswith("WHITE | Place a pawn")


def test_the_computers_pawn_astray_is_sent_on_to_its_point(at):
    table = at(ALL_PLACED + " d5-e5")
    against_the_computer(table)
    move = asked_of_a_hand(table)
    astray = "g7" if move.end != "g7" else "a4"
    table.move(move.start, astray)
    assert marks(table) == (astray, move.end)


def test_a_spare_pawn_does_not_make_the_computers_move(at):
    table = at(ALL_PLACED + " d5-e5")
    against_the_computer(table)
    move = asked_of_a_hand(table)
    arrange(table, f"○{move.end}")
    assert marks(table) == (move.start, "")


def test_a_mistake_beside_the_computers_move_is_put_right_first(at):
    table = at(ALL_PLACED + " d5-e5")
    against_the_computer(table)
    move = asked_of_a_hand(table)
    arrange(table, "×a7", rest_ms=7000)
    assert marks(table) == ("", "a7")
    arrange(table, "●a7")
    assert marks(table) == ("", move.end)
    assert purpose(table.screen) == "request"


def test_a_board_swept_under_the_computers_move_is_set_up_again(at):
    table = at(ALL_PLACED + " d5-e5")
    against_the_computer(table)
    asked_of_a_hand(table)
    table.lift(*table.pawns)
    table.wait(1000)
    table.read_notices()
    assert "WHITE | Put 9 pawns here" in table.says
    table.press(NEXT)
    assert "BLACK | Put 9 pawns here" in table.says
    table.obey()
    table.wait(1000)
    assert purpose(table.screen) == "turn"


@pytest.mark.parametrize("restarts", [False, True])
def test_an_undone_move_is_not_played_again_until_it_has_been_put_back(at, restarts):
    table = at(ALL_PLACED)
    table.move("d5", "e5")
    undo(table, 1)
    if restarts:
        table.restart(*table.flags)
    table.wait(10_000)
    assert (marks(table), table.since()) == (("e5", "d5"), "")
    table.move("e5", "d5")
    table.move("d5", "e5")
    assert table.since() == "d5-e5"


def test_a_move_made_while_the_box_was_off_is_asked_about(at):
    table = at(ALL_PLACED)
    arrange(table, "×d5 ●e5", rest_ms=0)
    table.restart(*table.flags)
    answer(table, "● d5→e5")
    assert table.since() == "d5-e5"
