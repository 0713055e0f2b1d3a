"""Mill moves read from the board, at a real table: slides, wobbles, haste and mistakes."""

from random import Random

import pytest

from tests.device.games.mill.players import answer, by_buttons, by_hand, sensed
from tests.device.games.mill.positions import (
    ALL_PLACED,
    BOTH_HAVE_MILLS,
    CROSS_WIN_AHEAD,
    MILL_AHEAD,
    TWO_MILLS_AHEAD,
)
from tests.device.table import BACK, ROLL, SENSORS


def test_a_move_is_recorded_with_no_press_and_survives_a_restart(after):
    table = after(ALL_PLACED)
    table.lift("d5")
    table.wait(3000)
    assert table.screen.diagram.offered == {"d6", "e5"}
    table.set("e5")
    assert table.wait_until("BLACK") <= 1100
    table.restart()
    table.choose("Continue")
    by_hand(table, "b4-a4")
    assert table.since() == "d5-e5 b4-a4"


def test_the_first_pawn_placed_clears_the_lot_from_the_screen(sit_down):
    table = sit_down("--game", "mill", config=SENSORS)
    assert "goes first" in table.says
    by_hand(table, "d2")
    assert "Place a pawn" in table.says


@pytest.mark.parametrize("rest_ms", [200, 700, 2000, 20_000])
@pytest.mark.parametrize(
    ("position", "game", "start", "first", "last", "meant"),
    [
        ("", "mill", None, "d2", "d3", "d3"),
        (MILL_AHEAD, "mill", None, "g7", "g4", "g4"),
        (ALL_PLACED, "mill", "d5", "d6", "e5", "d5-e5"),
        (ALL_PLACED, "mill", "g4", "g7", "f4", "g4-f4"),
        ("a7 c3", "mill-lasker", "a7", "d7", "a4", "a7-a4"),
    ],
)
def test_a_pawn_that_rests_and_slides_on_made_one_move(
    after, position, game, start, first, last, meant, rest_ms
):
    table = after(position, game)
    if start:
        table.lift(start)
    table.set(first)
    table.wait(rest_ms)
    table.move(first, last, rest_ms=3600)
    assert table.since() == meant
    assert table.says.startswith("BLACK")


@pytest.mark.parametrize(("last", "meant"), [("● g1", "g1"), ("○ ×g4", "g4 g1 xg4")])
def test_a_slide_onto_the_rivals_mill_may_be_a_victim_lifted_first(after, last, meant):
    table = after("a7 a1 c3 d1")
    by_hand(table, "g4 g4-g1")
    answer(table, last)
    assert table.since() == meant


def test_a_magnet_between_two_reeds_is_one_pawn(after):
    table = after("")
    by_hand(table, "d2")
    table.set("d3")
    table.wait(150)
    table.lift("d2")
    table.wait(3600)
    assert table.since() == "d3"


def test_after_the_reply_a_move_is_closed(after):
    table = after(ALL_PLACED)
    by_hand(table, "d5-d6 b4-a4 d6-d5")
    assert table.since() == "d5-d6 b4-a4 d6-d5"


@pytest.mark.parametrize(
    ("position", "actions"),
    [
        ("", "d2 a7 c4 g1 e5 b6 f4 d7"),
        (ALL_PLACED, "d5-d6 b4-a4"),
        (ALL_PLACED, "d5-e5 c5-d5"),
        (ALL_PLACED, "g4-g7 xb4 c3-d3 xa1"),
        (TWO_MILLS_AHEAD, "a7 xf4 xb6 c3"),
    ],
)
@pytest.mark.parametrize("gap_ms", [100, 600])
def test_replies_made_at_once_are_recorded_in_order(after, position, actions, gap_ms):
    table = after(position)
    by_hand(table, actions, rest_ms=gap_ms)
    table.wait(2500)
    assert table.since() == actions


def test_a_reply_picked_up_before_the_move_is_set_down(after):
    table = after(ALL_PLACED)
    table.lift("d5", "f6")
    table.wait(1500)
    table.set("d6")
    table.wait(300)
    table.set("f4")
    table.wait(1500)
    assert table.since() == "d5-d6 f6-f4"


def test_a_move_counts_while_the_other_player_ponders_with_a_pawn_in_hand(after):
    table = after(ALL_PLACED)
    table.move("d5", "d6", rest_ms=500)
    table.lift("b4")
    table.wait(2000)
    assert table.since() == "d5-d6"


def test_a_capture_counts_once_the_pawn_has_stayed_off_a_second(after):
    table = after(MILL_AHEAD + " g7")
    assert "A mill! | Take a pawn" in table.says
    table.lift("a1")
    table.wait(900)
    table.set("a1")
    table.wait(3000)
    assert table.since() == ""
    table.lift("a1")
    table.wait(1100)
    assert table.since() == "xa1"


@pytest.mark.parametrize(
    ("position", "wobbled", "taken", "off_ms"),
    [
        (MILL_AHEAD + " g7", "a1", "d2", 300),
        (MILL_AHEAD + " g7", "a1", "d2", 800),
        (ALL_PLACED + " g4-g7", "d2", "c5", 300),
        (ALL_PLACED + " g4-g7", "d2", "c5", 800),
        (ALL_PLACED + " g4-g7", "d2", "c5", 2500),
    ],
)
def test_the_victim_wobbles_and_another_is_taken(after, position, wobbled, taken, off_ms):
    table = after(position)
    table.lift(wobbled)
    table.wait(off_ms)
    table.set(wobbled)
    table.wait(300)
    table.lift(taken)
    table.wait(3600)
    assert table.since() == f"x{taken}"


def test_a_victim_put_back_for_long_is_asked_about_and_not_taken_back_unasked(after):
    table = after(MILL_AHEAD + " g7")
    by_hand(table, "xa1 a1 xd2")
    assert table.since() == "xa1 a1"
    answer(table, "● ×d2")
    assert table.since() == "xd2"


@pytest.mark.parametrize(("last", "meant"), [("● ×d1", "xd1"), ("○ d1→d2", "xd2 d1-d2")])
def test_a_victim_that_is_back_before_its_neighbour_leaves_is_asked_about(after, last, meant):
    table = after(ALL_PLACED + " g4-g7")
    by_hand(table, "xd2 d2 xd1", rest_ms=600)
    answer(table, last)
    assert table.since() == meant


def test_the_victim_may_come_off_before_the_mill_is_closed(after):
    table = after(ALL_PLACED)
    table.lift("b4")
    table.wait(1500)
    table.move("g4", "g7", rest_ms=2200)
    assert table.since() == "g4-g7 xb4"


def test_a_winning_move_stays_open_for_a_few_seconds(after):
    table = after(CROSS_WIN_AHEAD, "mill-cross")
    by_hand(table, "f2-d2")
    assert "A mill!" in table.says
    table.wait(1500)
    table.move("d2", "f4", rest_ms=5000)
    assert table.since() == "f2-f4"
    assert table.says.startswith("BLACK | Move a pawn")


def test_clearing_the_board_after_a_win_is_no_accident(after):
    table = after(CROSS_WIN_AHEAD, "mill-cross")
    by_hand(table, "f2-d2")
    table.lift(*list(table.pawns))
    shown = len(table.screens)
    assert table.wait_until("wins with the first mill") <= 3000
    assert len(table.screens) == shown + 1


def test_the_example_opening_stays_labelled_while_its_pawns_are_set(sit_down):
    table = sit_down("--game", "mill-cross", config=SENSORS)
    table.wait(20_000)
    assert table.says == "WHITE | Put 6 pawns here | example"


def test_after_those_seconds_the_win_stands(after):
    table = after(CROSS_WIN_AHEAD, "mill-cross")
    by_hand(table, "f2-d2")
    assert table.wait_until("wins with the first mill") <= 3000
    table.move("d2", "f4", rest_ms=3000)
    assert table.since() == "f2-d2"


@pytest.mark.parametrize(
    ("position", "game", "last"),
    [("a7 a1 d2 g4 c5", "mill-lasker", "e5"), (ALL_PLACED, "mill", "d5-e5")],
)
def test_pawns_lifted_and_put_back_for_ten_minutes_change_nothing(after, position, game, last):
    table, rng = after(position, game), Random(4)
    by_hand(table, last)
    history, records, homes = table.actions, table.match.record_count, sorted(table.pawns)
    while table.now_ms < 600_000:
        lifted = sorted(set(homes) - set(table.pawns))
        if lifted and rng.random() < 0.6:
            table.set(rng.choice(lifted))
        elif table.pawns:
            table.lift(rng.choice(table.pawns))
        table.wait(rng.choice([50, 200, 600, 1200, 3000, 7000]))
    assert (table.actions, table.match.record_count) == (history, records)
    table.obey()
    table.wait(40_000)
    assert table.screen.diagram.latest == "e5"


@pytest.mark.parametrize(
    ("position", "game", "lifted", "set_down", "why"),
    [
        (ALL_PLACED, "mill", "a7", "e5", "can't get there"),
        (ALL_PLACED, "mill", "b4", "a4", "isn't that colour's turn"),
        (ALL_PLACED, "mill-knight", None, "d6", "no pawns left in hand"),
        (ALL_PLACED, "mill-rook", "a7", "g7", "can't jump"),
        (MILL_AHEAD, "mill", "a7", "a4", "Place all your pawns first"),
        (MILL_AHEAD + " g7", "mill", None, "c3", "must be taken first"),
        (ALL_PLACED + " g4-g7", "mill", "d5", "d6", "must be taken first"),
        (MILL_AHEAD + " g7", "mill", "a7", None, "That pawn is yours"),
        (BOTH_HAVE_MILLS + " g7", "mill", "d1", None, "in a mill can't be taken"),
    ],
)
def test_an_illegal_move_is_explained_and_its_fix_drawn(
    after, position, game, lifted, set_down, why
):
    table = after(position, game, "protect_mills=true")
    lifted, set_down = {lifted} - {None}, {set_down} - {None}
    table.lift(*lifted)
    table.wait(200)
    table.set(*set_down)
    assert table.wait_until(why) <= 3600
    assert (table.screen.diagram.framed, table.screen.diagram.crossed) == (lifted, set_down)
    table.lift(*set_down)
    table.wait(200)
    table.set(*lifted)
    table.wait(3600)
    assert table.says.startswith("WHITE")
    assert table.since() == ""


def test_a_pawn_left_a_point_too_far_is_sent_back(after):
    table = after(ALL_PLACED)
    by_hand(table, "d5-d6 d6-g7")
    answer(table, "● d5→d6")
    assert table.screen.diagram.way == ("g7", "d6")
    assert table.since() == "d5-d6"


def test_sliding_a_pawn_home_again_takes_nothing_back_unasked(after):
    table = after(ALL_PLACED)
    by_hand(table, "d5-d6 d6-d5", rest_ms=20_000)
    assert table.since() == "d5-d6"
    answer(table, "● d5→d6")
    assert (table.since(), table.screen.diagram.way) == ("d5-d6", ("d5", "d6"))


def test_the_wrong_pawn_moved_and_put_back_is_no_move_if_the_players_say_so(after):
    table = after(ALL_PLACED)
    by_hand(table, "d5-d6 d6-d5")
    answer(table, "○ g1")
    by_hand(table, "g4-f4")
    assert table.since() == "g4-f4"


def test_a_captured_pawn_put_back_is_sent_off_again(after):
    table = after(ALL_PLACED)
    by_hand(table, "g4-g7 xb4 b4")
    answer(table, "● ×b4")
    assert (table.since(), table.screen.diagram.crossed) == ("g4-g7 xb4", {"b4"})


def test_a_pawn_that_stays_off_is_asked_for_gently(after):
    table = after(ALL_PLACED)
    table.lift("b4")
    assert 6000 <= table.wait_until("BLACK | Put a pawn here") <= 7500
    assert table.screen.diagram.framed == {"b4"}


@pytest.mark.parametrize("meant", ["d2 a7", "a7 d2"])
def test_two_pawns_set_down_together_are_asked_about(after, meant):
    table = after("")
    table.set("a7", "d2")
    table.wait(60_000)
    assert table.since() == ""
    answer(table, f"○ {meant.split()[1]}")
    assert table.since() == meant


def test_a_question_goes_away_when_the_board_answers_it(after):
    table = after("")
    table.set("a7", "d2")
    table.wait_until("Like this?")
    table.lift("a7")
    table.wait(3600)
    assert table.since() == "d2"


def test_two_moves_made_over_an_unanswered_question_are_both_read(after):
    table = after(ALL_PLACED)
    by_hand(table, "g4-g7 xc3")
    table.move("e4", "c3", rest_ms=1500)
    table.wait_until("Like this?")
    by_hand(table, "c3-f4 d5-d6", rest_ms=300)
    table.wait(2000)
    assert table.since() == "g4-g7 xc3 e4-f4 d5-d6"


def test_a_nudge_during_the_reply_is_asked_about(after):
    """White may as well have slid from d2 to d3, with Black then placing on d2."""
    table = after("")
    by_hand(table, "d2")
    table.move("d2", "d3", rest_ms=500)
    table.set("d2")
    table.wait(60_000)
    assert table.since() == "d2"
    answer(table, "○ d2")
    assert table.since() == "d3 d2"


def test_a_nudge_that_mimics_three_actions_records_none(after):
    """In Lasker's mill it could be f4-f2, a placement on f4 that closes a mill, and xf2."""
    table = after("f4 g4 a7 e4", "mill-lasker")
    table.move("f4", "f2", rest_ms=600)
    table.move("f2", "f4", rest_ms=3000)
    assert table.since() == ""


def test_a_move_made_while_the_menu_is_open_is_read_afterwards(after):
    table = after(ALL_PLACED)
    table.press(BACK)
    by_hand(table, "d5-e5")
    table.press(BACK)
    table.wait(1200)
    assert table.since() == "d5-e5"


@pytest.mark.parametrize("position", [ALL_PLACED, ALL_PLACED + " g4-g7"])
def test_a_sweep_pauses_and_guides_the_rebuild_colour_by_colour(after, position):
    table = after(position)
    match, state = table.match, table.state
    for point in sorted(table.pawns, key=state.white.__contains__):
        table.lift(point)
        table.wait(100)
    table.set("d6")
    table.wait_until("Pause")
    table.wait_until("Take off")
    assert table.screen.diagram.crossed == {"d6"}
    table.lift("d6")
    for who, points in (("WHITE", state.white), ("BLACK", state.black)):
        table.wait_until(f"{who} | Put 9 pawns here")
        assert table.screen.diagram.framed == points
        for point in sorted(points):
            table.set(point)
            table.wait(1200)
    assert table.match is match
    assert table.since() == ""
    assert not table.screen.diagram.framed


def test_a_board_cleared_or_set_up_afresh_is_no_new_game(after):
    table = after("f4-f2 d2-b2 d7-a7 d6-f6", "mill-cross")
    match, opening = table.match, table.match.game.start()
    table.lift(*list(table.pawns))
    table.wait(2000)
    table.set(*opening.white, *opening.black)
    table.wait(10_000)
    assert table.match is match
    assert table.since() == ""


def test_pawns_left_from_the_last_game_are_no_placements(sit_down):
    table = sensed(sit_down)
    by_hand(table, "a7")
    table.press(BACK)
    table.choose("Resign", "Yes")
    table.wait(2000)
    table.press(ROLL)
    table.wait(5000)
    assert table.says.startswith("Take off")
    assert table.actions == []


def test_roll_after_a_move_on_the_board_plays_nothing(after):
    table = after("")
    table.set("d2")
    table.wait(100)
    table.press(ROLL, ROLL)
    table.wait(1200)
    table.press(ROLL)
    assert table.since() == "d2"


def test_a_move_made_by_buttons_is_then_waited_for_on_the_board(after):
    table = after(ALL_PLACED)
    by_buttons(table, "d5-e5")
    assert table.screen.diagram.way == ("d5", "e5")
    assert table.says.startswith("WHITE | Move from ×")
    table.press(ROLL, ROLL, ROLL)
    assert "Hold ◉" in table.says
    by_hand(table, "d5-d6 d6-e5 b4-a4")
    assert table.since() == "d5-e5 b4-a4"


def test_undo_guides_the_pawn_back_and_that_is_not_a_move(after):
    table = after(ALL_PLACED)
    by_hand(table, "d5-e5 b4-a4")
    table.press(BACK)
    table.choose("Undo")
    table.wait(5000)
    assert table.screen.diagram.way == ("a4", "b4")
    by_hand(table, "a4-b4")
    assert table.since() == "d5-e5"
    by_hand(table, "f6-f4")
    assert table.since() == "d5-e5 f6-f4"


def test_undos_that_are_obeyed_one_by_one_each_move_one_pawn(after):
    table = after(ALL_PLACED)
    by_hand(table, "d7-d6 b4-a4 d5-e5 c5-d5")
    for back in ("d5-c5", "e5-d5", "a4-b4", "d6-d7"):
        table.press(BACK)
        table.choose("Undo")
        assert "-".join(table.screen.diagram.way) == back
        by_hand(table, back)
    assert table.since() == ""


def test_two_undos_also_mend_a_point_that_has_changed_colour(after):
    table = after(ALL_PLACED)
    by_hand(table, "d5-e5 c5-d5")
    for _ in range(2):
        table.press(BACK)
        table.choose("Undo")
    assert table.screen.diagram.crossed == {"d5", "e5"}
    table.lift("d5", "e5")
    table.wait_until("WHITE | Put a pawn here")
    assert table.screen.diagram.framed == {"d5"}
