"""Slips that look like moves: a pawn across two reeds, and one straightened during the reply."""

import pytest

from tests.device.games.mill.players import answer, by_hand
from tests.device.games.mill.positions import ALL_PLACED, MILL_AHEAD
from tests.device.table import PREVIOUS, ROLL


def across(table, first, second, lag_ms, for_ms):
    """One pawn closes the first reed, and then the second as well."""
    table.set(first)
    table.wait(lag_ms)
    table.set(second)
    table.wait(for_ms)


@pytest.mark.parametrize("lag_ms", [25, 100, 900])
@pytest.mark.parametrize("for_ms", [500, 1400, 8000])
@pytest.mark.parametrize(("left", "centred"), [("d7", "d6"), ("d6", "d7")])
def test_a_pawn_across_two_reeds_is_one_placement(after, lag_ms, for_ms, left, centred):
    table = after("")
    across(table, "d7", "d6", lag_ms, for_ms)
    table.lift(left)
    table.wait(3600)
    assert table.since() == centred
    assert table.says.startswith("BLACK | Place a pawn")


def test_a_pawn_that_stays_across_two_reeds_is_asked_about_and_then_centred(after):
    table = after("")
    across(table, "d7", "d6", 100, 60_000)
    assert table.since() == ""
    answer(table, "● d6")
    assert table.says == "Oops! | Point d7 must be empty | Pawn askew?"
    table.lift("d7")
    table.wait(500)
    by_hand(table, "c4")
    assert table.since() == "d6 c4"


def test_a_quick_reply_next_door_is_the_same_to_the_sensors(after):
    table = after("")
    across(table, "d7", "d6", 600, 0)
    answer(table, "○ d6")
    assert table.since() == "d7 d6"


@pytest.mark.parametrize("game", ["mill", "mill-lasker"])
@pytest.mark.parametrize(("left", "centred"), [("d7", "d6"), ("d6", "d7")])
def test_a_second_reed_that_closes_late_is_taken_back_by_a_question(after, game, left, centred):
    table = after("", game)
    across(table, "d7", "d6", 2000, 2000)
    table.lift(left)
    answer(table, f"● {centred}")
    assert table.since() == centred
    assert not any(
        getattr(screen, "diagram", None) and screen.diagram.crossed for screen in table.screens
    )


@pytest.mark.parametrize(
    ("position", "first", "second"),
    [(MILL_AHEAD, "g7", "g4"), (MILL_AHEAD, "g4", "g7"), ("c3 a1 e5 d1", "g4", "g1")],
)
def test_a_pawn_across_two_reeds_closes_no_mill_for_either_side(after, position, first, second):
    table = after(position)
    across(table, first, second, 100, 3000)
    table.lift(first if second == "g4" else second)
    table.wait(3600)
    assert table.since() == "g4"
    assert table.match.record_count == 2 + len(position.split())


def test_a_pawn_across_two_reeds_is_no_step_in_laskers_mill(after):
    """It could be d7, d6 and d7-a7."""
    table = after("", "mill-lasker")
    across(table, "d7", "d6", 100, 1400)
    table.move("d7", "a7", rest_ms=10_000)
    assert table.since() == ""
    answer(table, "○ a7")
    assert table.since() == "d6 a7"


def test_a_step_that_stops_between_its_points_is_no_placement_in_laskers_mill(after):
    table = after("a7 c3", "mill-lasker")
    table.set("d7")
    table.wait(2000)
    table.lift("a7")
    answer(table, "● a7→d7")
    assert table.since() == "a7-d7"


def test_a_moved_pawn_that_leans_over_another_point_is_to_be_centred(after):
    table = after(ALL_PLACED, "mill")
    table.lift("g4")
    across(table, "f4", "g4", 100, 1200)
    table.lift("g4")
    table.wait(1200)
    by_hand(table, "b4-a4")
    assert table.since() == "g4-f4 b4-a4"


@pytest.mark.parametrize("off_ms", [1200, 2000, 3000])
@pytest.mark.parametrize(("last", "meant"), [("○ e5", "f6 e5"), ("○ f6", "e5 f6")])
def test_the_last_pawn_straightened_across_the_reply_swaps_no_colours(after, off_ms, last, meant):
    """White may as well have slid to e5, with Black then placing on f6."""
    table = after("")
    by_hand(table, "f6", rest_ms=2100)
    table.move("f6", "e5", rest_ms=off_ms - 100)
    table.set("f6")
    table.wait(60_000)
    assert table.match.record_count == 2
    answer(table, last)
    assert table.since() == meant


@pytest.mark.parametrize("off_ms", [1200, 3000])
@pytest.mark.parametrize(
    ("position", "straightened", "reply"),
    [("a7 c3 g1", "a7", "e5"), (ALL_PLACED + " d5-d6", "d6", "b4-a4")],
)
def test_any_other_straightening_needs_no_question(after, position, straightened, reply, off_ms):
    table = after(position)
    table.lift(straightened)
    table.wait(300)
    by_hand(table, reply, rest_ms=off_ms - 400)
    table.set(straightened)
    table.wait(1200)
    assert table.since() == reply


def test_a_pawn_straightened_while_a_mill_is_closed_is_not_taken(after):
    table = after(ALL_PLACED)
    table.lift("b6")
    by_hand(table, "g4-g7", rest_ms=2500)
    table.set("b6")
    table.wait(1200)
    by_hand(table, "xg1")
    assert table.since() == "g4-g7 xg1"
    assert table.match.record_count == 3 + len(ALL_PLACED.split())


def test_the_box_says_what_it_waits_for(after):
    table = after("")
    assert table.box.waits_for == "turn"
    across(table, "d7", "d6", 100, 1200)
    assert (table.says, table.box.waits_for) == ("One moment, I'm looking…", None)
    table.wait_until("Like this?")
    table.rest_hand()
    assert table.box.waits_for == "answer"
    table.press(PREVIOUS, ROLL)
    assert ("must be empty" in table.says, table.box.waits_for) == (True, "move")
