"""Following race pawns by their colours. Red moves first, then blue, then green."""

from functools import partial

import pytest

from device.games.race.lane_screens import Lanes
from device.games.race.screens import Turn
from tests.device.camera_tables import CameraTable
from tests.device.games.race.camera_steps import race_from
from tests.device.games.race.steps import PLAIN, complaints, next_turn, places, stand
from tests.device.table import NEXT, ROLL
from tests.device.undoing import undo


@pytest.fixture
def race(sit_down):
    return partial(race_from, sit_down)


def throw(table, pips):
    table.throw(pips)
    table.wait_until("→")


def put(table, **spots):
    """Stand these pawns, and no others, and give the box time to object."""
    table.pawns = [(spot, colour) for colour, spot in spots.items()]
    table.feel()
    table.wait(2000)


def asked(table):
    move = table.screen.asks
    return move and (move.colour, move.start, str(move.end))


@pytest.mark.parametrize("blue", ["20/2", "12/2"])
def test_the_wrong_pawn_on_the_right_place_is_named(race, blue):
    table = race("8/1", blue)
    throw(table, 4)
    put(table, red="8/1", blue="12/1")
    assert (table.screen.asks.colour, str(table.screen.asks.end)) == ("blue", blue)
    put(table, red="12/1", blue=blue)
    assert (next_turn(table), places(table)) == ("BLUE", ["12/1", blue])


def test_swapped_pawns_are_seen_and_stop_the_throw(race):
    table = race("8/1", "20/2")
    put(table, red="20/2", blue="8/1")
    table.press(ROLL)
    assert (asked(table), table.actions[2:]) == (("red", 20, "8/1"), [])
    put(table, red="8/1")
    assert asked(table) == ("blue", None, "20/2")
    put(table, red="8/1", blue="20/2")
    assert next_turn(table) == "RED"


def test_a_second_pawn_on_a_field_is_confirmed_at_once(race):
    table = race("5", "8")
    throw(table, 3)
    table.wait(2000)
    table.move("5", "8", rest_ms=1000)
    assert table.says.startswith("BLUE")


def test_the_wrong_one_of_two_on_a_field_is_named(race):
    table = race("8", "8")
    throw(table, 3)
    put(table, red="8", blue="11")
    assert asked(table) == ("blue", 11, "8")


def test_a_pawn_that_stops_short_beside_another_is_seen_there(race):
    table = race("5", "9")
    throw(table, 6)
    put(table, red="9", blue="9")
    assert table.says.startswith("2 more fields | 9 → 11")


def test_a_pawn_behind_another_is_taken_on_trust_until_it_shows_elsewhere(race):
    table = race("5", "8")
    table.forced["8"] = ("blue",)
    throw(table, 3)
    table.move("5", "8")
    assert (next_turn(table), complaints(table)) == ("BLUE", [])
    put(table, red="9", blue="8")
    assert asked(table) == ("red", 9, "8")


def test_a_pawn_that_goes_from_behind_one_to_behind_another_is_asked_for(race):
    table = race("5", "5", "8")
    table.forced = {"5": ("blue",), "8": ("green",)}
    table.wait(15_000)
    throw(table, 3)
    table.wait_until("Side by side, please | → 8 | ◉ done", 8000)
    table.forced = {}
    put(table, red="8", blue="5", green="8")
    assert next_turn(table) == "BLUE"


@pytest.mark.parametrize("what", ["hand", "head", "die"])
def test_a_cover_over_a_pawn_changes_nothing(race, what):
    table = race("8/1", "20/2")
    table.cover(what, "20/2")
    table.wait(60_000)
    assert {type(screen) for screen in table.screens} == {Turn}
    throw(table, 4)
    table.move("8/1", "12/1")
    assert (next_turn(table), complaints(table)) == ("BLUE", [])


@pytest.mark.parametrize(("red", "then"), [("12/1", None), ("13/1", ("red", 13, "12/1"))])
def test_a_hidden_target_is_not_taken_as_reached_but_asked_to_be_uncovered(race, red, then):
    table = race("8/1", "20/2")
    throw(table, 4)
    table.cover("head", "12/3")
    put(table, red=red, blue="20/2")
    table.wait(60_000)
    assert table.says == "Uncover the board | → 12 | lane 1 | ◉ done"
    table.cover("head", None)
    table.wait(3000)
    assert asked(table) == then


def test_roll_says_that_a_hidden_move_is_done_and_a_lie_comes_to_light(race):
    table = race("8/1", "20/2")
    throw(table, 4)
    table.cover("head", "12/3")
    put(table, red="13/1", blue="20/2")
    table.wait_until("Uncover", 5000)
    table.press(ROLL)
    assert next_turn(table) == "BLUE"
    table.cover("head", None)
    table.wait(2000)
    assert asked(table) == ("red", 13, "12/1")


@pytest.mark.parametrize("is_asked_to_uncover", [False, True])
def test_a_pawn_misread_beside_a_passing_hand_is_not_blamed(race, is_asked_to_uncover):
    table = race("8/1", "20/2")
    if is_asked_to_uncover:
        throw(table, 4)
        table.cover("die", "12/1")
        put(table, red="12/1", blue="20/2")
        table.wait_until("Uncover")
    table.cover("hand", "19/2")
    table.forced = {"20/2": (), "21/2": ("blue",)}
    table.wait(2500)
    table.forced = {}
    table.cover("hand", None)
    table.wait(5000)
    assert complaints(table) == []


@pytest.mark.parametrize("blind_by", ["a cover", "overruling"])
def test_a_lane_that_the_camera_cannot_see_is_asked_for(race, blind_by):
    table = race("8/1", "20/2")
    if blind_by == "a cover":
        table.cover("head", "8/2")
    else:
        table.forced = {"8/1": (), "8/2": ()}
        table.wait_until("Hold ◉")
        table.hold(ROLL)
        table.read_notices()
    table.wait(1000)
    put(table, red="8/2", blue="20/2")
    table.press(ROLL)
    assert (type(table.screen), table.actions[2:]) == (Lanes, [])
    table.press(NEXT)
    table.throw(4)
    assert places(table)[0] == "12/2"


@pytest.mark.parametrize("colour", ["yellow", "red"])
def test_a_spare_pawn_must_leave_the_track(race, colour):
    table = race("8/1", "20/2")
    table.set(("30/1", colour))
    table.wait(2000)
    table.press(ROLL)
    assert table.says.startswith("One pawn too many | Take it off field 30/1.")
    assert (table.screen.picture, table.actions[2:]) == (f"player-{colour}", [])
    table.lift(("30/1", colour))
    assert next_turn(table) == "RED"


@pytest.mark.parametrize("misread_as", [(), ("yellow",), ("blue",)])
def test_a_misread_target_is_overruled_and_then_left_behind(race, misread_as):
    table = race("8/1", "20/2")
    throw(table, 4)
    table.forced["12/1"] = misread_as
    table.move("8/1", "12/1")
    table.wait_until("It's right? Hold ◉", 8000)
    table.hold(ROLL)
    table.wait_until("Place 12/1 | I can't see it well", 1000)
    assert next_turn(table) == "BLUE"
    throw(table, 1)
    table.move("20/2", "21/2")
    assert next_turn(table) == "RED"
    table.press(ROLL)
    throw(table, 2)
    table.move("12/1", "14/1")
    assert (next_turn(table), places(table)) == ("BLUE", ["14/1", "21/2"])


def test_overruling_a_misreading_does_not_cover_up_a_mistake(race):
    table = race("8/1", "20/2")
    table.forced = {"8/1": (), "9/1": ("red",)}
    put(table, red="8/1", blue="21/2")
    assert asked(table) == ("red", 9, "8/1")
    table.hold(ROLL)
    table.read_notices()
    table.wait(2000)
    assert asked(table) == ("blue", 21, "20/2")


@pytest.mark.parametrize("trouble", ["dark", "blocked", "gone"])
@pytest.mark.parametrize(("red", "then"), [("12/1", None), ("13/1", ("red", 13, "12/1"))])
def test_an_outage_is_played_through_and_then_checked(race, trouble, red, then):
    table = race("8/1", "20/2")
    table.spoil(trouble)
    table.wait_until("we play by the buttons", 1000)
    throw(table, 4)
    put(table, red=red, blue="20/2")
    assert next_turn(table) == "BLUE"
    table.spoil(None)
    table.wait_until("I can see again", 1000)
    table.read_notices()
    table.wait(1000)
    assert (asked(table), table.actions[2:]) == (then, ["roll 4"])


def test_a_pawn_moved_ahead_of_a_real_die_suggests_the_pips_and_the_lane(race):
    table = race("8/1", "20/2")
    table.box.data.preferences.choose("real_die", True)
    table.box.current.show()
    put(table, red="11/2", blue="20/2")
    table.press(ROLL, ROLL)
    assert (next_turn(table), places(table), complaints(table)) == ("BLUE", ["11/2", "20/2"], [])


def test_pawns_swapped_while_the_box_was_off_are_seen(race):
    table = race("8/1", "20/2")
    table.pawns = [("20/2", "red"), ("8/1", "blue")]
    table.restart(*table.flags)
    table.wait_until("Set this pawn | 20 → 8")


def test_undo_sends_the_pawn_back(race):
    table = race("8", "12")
    throw(table, 4)
    table.move("8", "12")
    next_turn(table)
    undo(table, 1)
    table.wait_until("12 → 8")
    assert asked(table) == ("red", 12, "8")


@pytest.mark.long
def test_the_whole_machine_confirms_a_move_in_a_second_among_spare_pawns(sit_down):
    table = sit_down("--game", "speedway", kind=CameraTable, board=PLAIN)
    stand(table, "8/1", "20/2")
    table.set((None, "red"), (None, "green"))
    throw(table, 4)
    table.wait(2000)
    table.move("8/1", "12/1", rest_ms=1000)
    assert (table.says[:4], complaints(table)) == ("BLUE", [])
    put(table, red="20/2", blue="12/1")
    assert asked(table) == ("red", 20, "12/1")
