"""Crashes, bumps and mistaken pawns, where a reed can't tell whose pawn it feels."""

import pytest

from device.screens.screen import PawnMove
from rules.place import Place
from tests.device.games.race.steps import complaints, next_turn, places
from tests.device.table import BACK, NEXT, PREVIOUS, ROLL, SENSORS


def asked(table):
    """Each instruction shown so far, such as "red 1 6", with "?" for a field that is not named."""
    moves = [screen.asks for screen in table.screens if screen.asks]
    said = [f"{m.colour} {'?' if m.start is None else m.start} {m.end}" for m in moves]
    return list(dict.fromkeys(said))


def follow(table, **pawns):
    """Move each pictured pawn as the screen says, until a throw is offered. Gives the board."""
    table.wait(1000)
    began_ms = table.now_ms
    while table.box.waits_for != "throw":
        assert table.now_ms - began_ms < 60_000, f"stuck at {table.says}"
        move = table.screen.asks
        if move and pawns[move.colour] != str(move.end):
            assert move.start in (None, Place.parse(pawns[move.colour]).field), table.says
            table.move(pawns[move.colour], str(move.end))
            pawns[move.colour] = str(move.end)
        table.wait(100)
    return pawns


def test_a_bumped_pawn_leaves_first_so_that_both_moves_are_seen(dakar):
    table = dakar("1", "6", game="rally")
    table.throw(5)
    assert follow(table, red="1", blue="6") == {"red": "6", "blue": "0"}
    assert [line for line in asked(table) if "?" not in line] == ["blue 6 0", "red 1 6"]


def test_a_bumper_who_comes_first_is_never_pictured_leaving_its_new_field(dakar):
    table = dakar("1", "6", game="rally")
    table.throw(5)
    table.move("1", "6")
    table.wait_until("Back to START | → START | ◉ done")
    assert table.screen.picture == "player-blue"
    table.move("6", "0")
    table.press(ROLL)
    assert (next_turn(table), complaints(table), table.actions[2:]) == ("BLUE", [], ["roll 5"])


def test_a_move_that_no_sensor_can_confirm_stays_up_for_eight_seconds(dakar):
    table = dakar("1", "6", game="rally")
    table.throw(5)
    table.move("1", "6")
    table.wait_until("Back to START")
    assert 8000 <= table.wait_until(lambda: "Back to START" not in table.says) <= 8200


def test_the_bumper_sent_home_by_mistake_is_not_accepted(dakar):
    table = dakar("1", "6", game="rally")
    table.throw(5)
    table.wait_until("6 → START")
    table.move("1", "0")
    assert follow(table, red="0", blue="6") == {"red": "6", "blue": "0"}


def test_a_victim_that_is_put_back_is_asked_for_again(dakar):
    table = dakar("1", "6", game="rally")
    table.throw(5)
    table.wait_until("6 → START")
    table.lift("6")
    table.wait_until("1 → 6")
    table.set("6")
    table.wait(1500)
    assert table.screen.picture == "player-blue"
    assert follow(table, red="1", blue="6") == {"red": "6", "blue": "0"}


def test_a_jump_onto_a_pawn_is_told_in_the_order_of_the_hands(dakar):
    table = dakar("1", "14", game="rally")
    table.throw(2)
    assert follow(table, red="1", blue="14") == {"red": "14", "blue": "0"}
    assert [line for line in asked(table) if "?" not in line] == [
        "red 1 3",
        "blue 14 0",
        "red 3 14",
    ]


def test_both_riders_of_a_crash_are_sent_to_their_own_start(speedway):
    table = speedway("3/2", "5/2")
    table.throw(2)
    assert follow(table, red="3/2", blue="5/2") == {"red": "0/1", "blue": "0/2"}
    assert complaints(table) == []


def test_a_crash_by_way_of_a_colour_tells_the_story_the_way_back_and_the_crash(speedway):
    table = speedway("3/2", "5/2", colours="violet = [9]")
    table.throw(6)
    table.wait(3000)
    table.move("3/2", "9/2")
    table.wait_until("Dust cloud!", 1000)
    table.wait_until("4 fields back | 9 → 5 | lane 2", 4000)
    table.move("9/2", "5/2")
    table.wait_until("Crash!", 4000)
    assert follow(table, red="5/2", blue="5/2") == {"red": "0/1", "blue": "0/2"}


def test_a_pawn_that_has_gone_on_is_not_called_back_to_a_stop_on_its_way(speedway):
    table = speedway("8/1", "20/2", colours="green = [12]")
    table.throw(4)
    table.move("8/1", "17/1")
    next_turn(table)
    assert asked(table) == ["red ? 17/1"]


def test_the_page_wants_each_pawn_just_where_the_oled_asks_for_it(speedway):
    table = speedway("3/2", "5/2")
    table.throw(2)
    table.wait(2000)
    table.move("3/2", "5/2")
    table.move("5/2", "30/3", 2000)
    while not (move := table.screen.asks):
        table.wait(100)
    wanted = dict(zip(("red", "blue"), table.machine.view.position.wanted, strict=True))
    assert wanted[move.colour] == (str(move.end),)


@pytest.mark.parametrize("reeds", [("4", "5"), ("5", "4"), ("5", "6")])
@pytest.mark.parametrize("gap_ms", [0, 600])
def test_a_pawn_across_two_reeds_is_asked_to_stand_squarely(sit_down, reeds, gap_ms):
    table = sit_down("--game", "dakar", config=SENSORS)
    table.throw(5)
    table.wait(2500)
    table.set(reeds[0])
    table.wait(gap_ms)
    table.set(reeds[1])
    table.wait(4000)
    assert table.says.startswith(("Stand it squarely | → 5", "Is it in the middle? | → 5"))
    table.lift(*set(reeds) - {"5"})
    assert next_turn(table) == "BLUE"
    assert all(line.startswith("red") for line in asked(table))


def test_a_pawn_that_falls_short_is_not_blamed_on_one_at_start(dakar):
    table = dakar("10", "0", "0", game="rally")
    table.throw(3)
    table.wait(2000)
    table.move("10", "15", 2000)
    assert table.screen.asks == PawnMove("red", 15, Place(13))


def test_a_pawn_that_may_be_anyones_is_named_by_its_place_and_then_each_is_shown(dakar):
    table = dakar("10", "0", "0")
    table.move("0", "30", 1500)
    assert table.says.startswith("Whose is this? | Field 30 should be empty.")
    assert follow(table, red="10", blue="0", green="30") == {"red": "10", "blue": "0", "green": "0"}
    assert [screen.heading.key for screen in complaints(table)] == ["fix.stray.heading"]


def test_whoever_clears_a_named_place_is_told_where_that_pawn_belongs(dakar):
    table = dakar("26", "0")
    table.move("0", "27")
    table.wait_until("Field 27 should be empty.", 15_000)
    table.lift("27")
    table.wait(400)
    assert table.screen.asks == PawnMove("blue", None, Place(0))


def test_two_pawns_that_are_swapped_one_at_a_time_are_swapped_back(speedway):
    table = speedway("8/1", "20/2")
    table.throw(4)
    table.wait(2000)
    table.move("20/2", "12/1", 2000)
    table.move("8/1", "20/2")
    assert follow(table, red="20/2", blue="12/1") == {"red": "12/1", "blue": "20/2"}


def test_the_next_player_on_the_movers_place_is_no_lane_change(speedway):
    table = speedway("2/3", "2/2")
    table.throw(6)
    table.wait(2000)
    table.move("2/2", "8/3")
    assert follow(table, red="2/3", blue="8/3") == {"red": "8/3", "blue": "2/2"}


@pytest.mark.parametrize("standing", [("8/1", "20/2"), ("8/1", "20/2", "30/3")])
def test_two_pawns_lifted_at_once_are_no_sweep(speedway, standing):
    table = speedway(*standing)
    table.lift("8/1", "20/2")
    table.wait(4000)
    table.set("8/1", "20/2")
    assert (next_turn(table), complaints(table)) == ("RED", [])


def test_a_pawn_that_wobbles_as_it_is_set_down_again_and_again_is_no_faulty_sensor(speedway):
    table = speedway("8/1", "20/2")
    for _ in range(3):
        table.move("8/1", "8/1", 25)
        table.move("8/1", "8/1", 0)
        table.wait(900)
    table.wait(2000)
    assert not table.box.sensing.faults


def test_undoing_a_bump_brings_each_pawn_back_to_its_own_field(dakar):
    table = dakar("1", "6", game="rally")
    table.throw(5)
    board = follow(table, red="1", blue="6")
    table.press(BACK)
    table.choose("Undo")
    assert follow(table, **board) == {"red": "1", "blue": "6"}


def test_undoing_a_move_that_no_sensor_saw_still_shows_the_way_back(dakar):
    table = dakar("0", "5")
    table.throw(5)
    board = follow(table, red="0", blue="5")
    table.press(BACK)
    table.choose("Undo")
    table.wait_until("→ START | ◉ done", 500)
    assert follow(table, **board) == {"red": "0", "blue": "5"}


@pytest.mark.parametrize("board", [("1", "6"), ("1", "0"), ("6", "0")])
def test_a_bump_that_a_restart_interrupts_is_finished(dakar, board):
    table = dakar("1", "6", game="rally")
    table.throw(5)
    table.pawns = list(board)
    table.restart(*table.flags)
    assert follow(table, red=board[0], blue=board[1]) == {"red": "6", "blue": "0"}


def test_a_slow_bumper_next_to_its_victim_does_not_hide_that_the_victim_is_still_there(dakar):
    table = dakar("9", "11", game="rally")
    table.throw(2)
    table.lift("9")
    table.wait(1000)
    table.set("10")
    table.wait(30_000)
    assert table.screen.asks.colour == "blue"
    assert follow(table, red="10", blue="11") == {"red": "11", "blue": "0"}


def test_play_goes_on_when_the_box_has_mixed_up_pawns_that_all_stand_right(speedway):
    table = speedway("0/1", "6/2", "6/4", colours='green = ["6/1"]')
    table.throw(6)
    table.wait(2000)
    # GREEN is taken for RED by mistake. RED joins it, and GREEN is counted back.
    for start, end, rest_ms in (("6/4", "6/1", 3000), ("0/1", "6/1", 3000), ("6/1", "5/4", 1000)):
        table.lift(start)
        table.wait(500)
        table.set(end)
        table.wait(rest_ms)
    table.lift("5/4")
    table.wait(500)
    table.set("6/4", "6/3")
    table.wait(400)
    table.lift("6/3")
    board = follow(table, red="6/1", blue="6/2", green="6/4")
    assert board == {"red": "11/1", "blue": "6/2", "green": "6/4"}


def test_after_a_restart_too_the_bumped_pawn_leaves_first(dakar):
    table = dakar("1", "6", game="rally")
    table.throw(5)
    table.restart(*table.flags)
    table.wait(500)
    assert table.screen.asks == PawnMove("blue", 6, Place(0))


def test_a_step_that_is_leafed_back_to_asks_for_nothing(speedway):
    table = speedway("8/1", "20/2", colours="green = [12]")
    table.throw(4)
    table.wait(2000)
    table.move("8/1", "12/1")
    table.wait_until("Full throttle!")
    table.press(PREVIOUS)
    assert (table.says.startswith("Move 4 fields | 8 → 12"), table.screen.asks) == (True, None)
    table.press(NEXT)
    assert follow(table, red="12/1", blue="20/2")["red"] == "17/1"


def test_a_move_that_is_skipped_with_the_arrow_is_still_asked_for(speedway):
    table = speedway("8/1", "20/2")
    table.throw(4)
    table.wait_until("8 → 12")
    table.press(NEXT)
    table.wait_until("Keep going | 8 → 12", 1500)
    assert places(table)[0] == follow(table, red="8/1", blue="20/2")["red"] == "12/1"


def test_a_leavers_pawn_is_asked_off_the_board_and_not_to_the_finish(speedway):
    table = speedway("8/1", "20/2", "30/3")
    table.press(BACK)
    table.choose("A player leaves", "RED", "Yes")
    table.wait_until("Take this pawn off | 8 → ASIDE", 5000)
