"""Following pawns at a real table, through the shift-register driver."""

import itertools
from random import Random

import pytest

from device.games.race.lane_screens import Lanes
from device.games.race.turn import TurnScene
from tests.device.games.race.steps import complaints, next_turn, places, play_to_the_end
from tests.device.table import BACK, NEXT, ROLL, SENSORS


def tap_along(table, *spots, rest_ms=2000):
    for start, end in itertools.pairwise(spots):
        table.move(start, end, rest_ms)


def test_a_new_race_guides_each_pawn_to_its_start(sit_down):
    table = sit_down("--game", "speedway", config=SENSORS)
    assert table.says.startswith("Set this pawn | → START | lane 1")
    table.press(ROLL)
    table.set("0/1")
    table.wait_until("lane 2", 500)
    table.set("0/2")
    assert (next_turn(table), table.actions) == ("RED", [])


def test_resting_on_every_field_is_one_move_and_triggers_nothing_in_passing(speedway):
    table = speedway("8/1", "20/2", colours="red = [10]\ngreen = [11]")
    table.throw(5)
    tap_along(table, "8/1", "9/1", "10/2", "11/3")
    assert table.says == "2 more fields | 11 → 13 | lane 1"
    tap_along(table, "11/3", "12/1", "13/1")
    assert next_turn(table) == "BLUE"
    assert (table.actions[2:], places(table), complaints(table)) == (
        ["roll 5"],
        ["13/1", "20/2"],
        [],
    )


@pytest.mark.parametrize("first_rest_ms", [2000, 15_000])
def test_the_first_tap_may_already_be_on_the_last_place(speedway, first_rest_ms):
    table = speedway("8/1", "20/2", colours="yellow = [14]")
    table.throw(6)
    table.move("8/1", "9/1", first_rest_ms)
    tap_along(table, *(f"{field}/1" for field in (9, 10, 11, 12)))
    assert table.says.startswith("2 more fields | 12 → 14")
    tap_along(table, *(f"{field}/1" for field in (12, 13, 14, 13, 12, 11)))
    assert table.says.startswith("2 more fields | 11 → 9")
    tap_along(table, "11/1", "10/1", "9/1")
    assert next_turn(table) == "BLUE"
    assert (table.actions[2:], places(table), complaints(table)) == (
        ["roll 6"],
        ["9/1", "20/2"],
        [],
    )


def test_the_effect_waits_until_the_pawn_has_landed(speedway):
    table = speedway("8/1", "20/2", colours="green = [12]")
    table.throw(4)
    table.wait(30_000)
    assert table.says == "Move 4 fields | 8 → 12 | lane 1"
    table.move("8/1", "12/1")
    table.wait_until("12 → 17")
    table.wait(30_000)
    assert "12 → 17" in table.says
    table.move("12/1", "17/1")
    assert (next_turn(table), complaints(table)) == ("BLUE", [])


def test_a_pawn_may_go_straight_to_its_last_place(speedway):
    table = speedway("8/1", "20/2", colours="green = [12]")
    table.throw(4)
    table.move("8/1", "17/1")
    assert (next_turn(table), complaints(table)) == ("BLUE", [])


def test_a_pawn_nudged_back_during_its_fields_story_is_sent_on_again(speedway):
    table = speedway("8/1", "20/2", colours="blue = [12]")
    table.throw(4)
    table.move("8/1", "12/1")
    table.wait_until("Attack!")
    table.move("12/1", "11/1")
    table.wait_until("Move this pawn | 11 → 12", 3000)


def test_a_long_pause_gets_a_gentle_reminder_after_six_seconds(speedway):
    table = speedway("8/1", "20/2")
    table.throw(5)
    table.wait(3000)
    table.move("8/1", "10/1", 1000)
    assert 5000 <= table.wait_until(lambda: table.bench.piezo.hz) <= 5500
    assert (table.says.startswith("3 more fields"), complaints(table)) == (True, [])


def test_the_right_field_in_the_wrong_lane_asks_for_the_lane(speedway):
    table = speedway("8/1", "20/2")
    table.throw(2)
    table.move("8/1", "10/3", 3000)
    assert table.says == "Another lane | → 10 | lane 1"


@pytest.mark.parametrize(
    ("start", "end", "portrait", "words"),
    [
        ("8/1", "13/1", "player-red", "13 → 12 | lane 1"),
        ("20/2", "24/2", "player-blue", "→ 20 | lane 2"),
        ("20/2", "10/2", "player-blue", "→ 20 | lane 2"),
        ("20/2", "12/1", "player-blue", "→ 20 | lane 2"),
    ],
    ids=["too far", "wrong pawn", "wrong pawn on the path", "wrong pawn on the target"],
)
def test_a_misplaced_pawn_and_its_target_are_named_within_2_s(
    speedway, start, end, portrait, words
):
    table = speedway("8/1", "20/2")
    table.throw(4)
    table.wait_until("8 → 12")
    table.move(start, end, 0)
    table.wait_until("Move this pawn", 2000)
    assert (table.screen.picture, table.says.split(" | ", 1)[1].startswith(words)) == (
        portrait,
        True,
    )
    table.press(ROLL)
    table.pawns = ["12/1", "20/2"]
    table.feel()
    assert (next_turn(table), table.actions[2:]) == ("BLUE", ["roll 4"])


def test_two_wrong_pawns_are_corrected_one_at_a_time(speedway):
    table = speedway("8/1", "20/2", "30/3")
    table.move("20/2", "22/2")
    table.move("30/3", "33/3", 2000)
    assert table.screen.picture == "player-blue"
    table.press(NEXT)
    assert table.screen.picture == "player-green"


def test_a_pawn_set_in_another_lane_before_the_throw_is_a_lane_change(speedway):
    table = speedway("8/1", "20/2")
    table.move("8/1", "8/2")
    table.move("8/2", "8/4", 5000)
    assert isinstance(table.screen, Lanes)
    table.throw(2)
    assert (table.actions[2:], complaints(table)) == (["lane 4", "roll 2"], [])


def test_a_pawn_put_back_in_its_lane_changes_nothing(speedway):
    table = speedway("8/1", "20/2")
    table.move("8/1", "8/2")
    table.move("8/2", "8/1")
    table.throw(2)
    assert table.actions[2:] == ["roll 2"]


@pytest.mark.parametrize("way", [("10/2",), ("9/2", "10/2")], ids=["straight", "tapping"])
def test_a_new_lane_holds_for_a_pawn_that_crashes_before_its_real_die_is_entered(speedway, way):
    table = speedway("8/1", "10/2")
    table.press(BACK)
    table.choose("Settings", "Die")
    table.press(BACK, BACK)
    for start, end in itertools.pairwise(("8/1", "8/2", *way)):
        table.move(start, end)
    table.press(ROLL, NEXT, ROLL)
    assert (table.actions[2:], places(table)) == (["lane 2", "roll 2"], ["0/1", "0/2"])


def test_a_lane_picked_by_button_needs_no_pawn_moved_first(speedway):
    table = speedway("8/1", "20/2")
    table.press(NEXT)
    table.throw(2)
    table.wait(3000)
    table.move("8/1", "10/2")
    assert (next_turn(table), complaints(table)) == ("BLUE", [])


def test_pawns_lifted_and_put_back_for_ten_minutes_leave_the_history_alone(speedway):
    table = speedway("8/1", "8/2", "9/1", "0/4")
    before, chance = table.match.record_count, Random(4)
    while table.now_ms < 600_000:
        lifted = chance.sample(table.pawns, chance.choice([1, 1, 1, 2, 4]))
        table.lift(*lifted)
        table.wait(chance.randrange(50, 9000))
        for spot in lifted:
            table.set(spot)
            table.wait(chance.randrange(50, 1500))
    assert (next_turn(table), table.match.record_count) == ("RED", before)


def test_a_sweep_pauses_and_guides_the_rebuilding_of_the_same_game(speedway):
    standing = {"8/1": "player-red", "20/2": "player-blue", "30/3": "player-green"}
    table = speedway(*standing)
    match, before = table.match, table.actions
    table.lift(*standing)
    table.wait_until("Pause", 2000)
    for spot, portrait in standing.items():
        table.press(ROLL)
        assert table.screen.picture == portrait
        assert table.says.startswith("Set this pawn | → {} | lane {}".format(*spot.split("/")))
        table.set(spot)
        table.wait(400)
    assert (next_turn(table), table.match, table.actions) == ("RED", match, before)


def test_all_back_on_start_after_a_crash_is_no_new_game(speedway):
    table = speedway("46/1", "2/1")
    match = table.match
    table.throw(3)
    table.wait(2000)
    table.lift("46/1")
    table.wait_until("Crash!")
    table.lift("2/1")
    table.wait(3000)
    table.set("0/2", "0/1")
    assert (next_turn(table), table.match, complaints(table)) == ("BLUE", match, [])
    assert table.state.pawn(1).tokens == 1


def test_putting_every_pawn_on_start_restarts_nothing(speedway):
    table = speedway("8/1", "20/2")
    table.pawns = ["0/1", "0/2"]
    table.feel()
    table.wait(60_000)
    assert "→ 8 | lane 1" in table.says
    assert places(table) == ["8/1", "20/2"]


def test_a_move_that_ends_where_it_began_does_not_block(speedway):
    table = speedway("9/1", "20/2", colours="yellow = [14]")
    table.throw(5)
    assert (next_turn(table), complaints(table)) == ("BLUE", [])


@pytest.mark.parametrize(("pips", "end"), [(2, "12"), (3, "13")], ids=["away", "to share again"])
def test_one_of_two_pawns_on_a_dakar_field_leaves(dakar, pips, end):
    table = dakar("10", "10", "13")
    table.throw(pips)
    table.wait(1500)
    table.move("10", end)
    assert (next_turn(table), complaints(table)) == ("BLUE", [])


def test_a_bumped_pawn_leaves_for_a_start_that_has_no_sensor(dakar):
    table = dakar("7", "9", game="rally")
    table.throw(2)
    table.wait(1500)
    table.move("7", "9")
    table.lift("9")
    assert (next_turn(table), complaints(table)) == ("BLUE", [])


@pytest.mark.parametrize("parked", [[], ["0/1"], ["0/4"]], ids=["off", "own START", "other START"])
def test_a_finished_pawn_may_leave_the_board_or_park_on_start(speedway, parked):
    table = speedway("46/1", "20/2", "30/3", laps=1)
    table.throw(4)
    table.move("46/1", "47/1")
    table.lift("47/1")
    table.set(*parked)
    table.wait_until("Play on for places?")
    table.choose("Yes")
    table.wait(10_000)
    assert (next_turn(table), complaints(table)) == ("BLUE", [])


def test_sensors_under_only_some_fields_hold_nothing_up(speedway):
    table = speedway("1/1", "0/2", laps=1, config=SENSORS + "rows = []\nchips = 3")
    play_to_the_end(table, move_pawns=True)
    assert complaints(table) == []


def test_with_a_real_die_the_pawn_may_move_first_and_suggests_the_pips(speedway):
    table = speedway("8/1", "20/2")
    table.press(BACK)
    table.choose("Settings", "Die")
    table.press(BACK, BACK)
    table.move("8/1", "12/2", 8000)
    table.press(ROLL)
    assert table.says == "4 pips"
    table.press(ROLL)
    assert (next_turn(table), complaints(table)) == ("BLUE", [])
    assert table.actions[2:] == ["lane 2", "roll 4"]


def with_a_real_die(table):
    table.box.data.preferences.choose("real_die", True)
    table.press(BACK, BACK)
    return table


def test_with_a_real_die_a_pawn_that_no_throw_could_put_there_is_corrected(speedway):
    table = with_a_real_die(speedway("20/1", "40/2"))
    table.move("20/1", "3/1", 0)
    table.wait_until("Move this pawn | → 20 | lane 1", 2000)


def test_a_suggested_lane_goes_with_the_suggested_pips(speedway):
    table = with_a_real_die(speedway("8/1", "20/2"))
    table.move("8/1", "12/3")
    table.press(ROLL, BACK)
    table.move("12/3", "8/1")
    table.press(ROLL, ROLL)
    assert table.actions[2:] == ["roll 1"]


def test_the_box_asks_for_a_leavers_pawn_to_go_and_then_plays_on(speedway):
    table = speedway("8/1", "20/2", "30/3")
    table.press(BACK)
    table.choose("A player leaves", "RED", "Yes")
    table.obey()
    assert (table.pawns, next_turn(table)) == (["20/2", "30/3"], "BLUE")


def test_pawns_left_on_the_track_are_sent_to_a_start_that_has_no_sensor(sit_down):
    table = sit_down("--game", "dakar", config=SENSORS)
    table.set("40")
    table.wait_until("Field 40: put that pawn on START.", 2000)


def test_undo_guides_the_pawn_back(speedway):
    table = speedway("8/1", "20/2")
    table.throw(4)
    table.move("8/1", "12/1")
    next_turn(table)
    table.press(BACK)
    table.choose("Undo")
    assert table.says.startswith("Set this pawn | 12 → 8 | lane 1")


@pytest.mark.parametrize(
    ("hz", "closed_share"), [(1, 0.1), (1, 0.5), (1, 0.9), (2, 0.5), (5, 0.5), (10, 0.5), (20, 0.5)]
)
@pytest.mark.parametrize("spot", ["8/2", "8/1", "11/1", "40/4"])
def test_a_flickering_reed_is_named_invents_nothing_and_the_race_is_finished(
    speedway, hz, closed_share, spot
):
    table = speedway("8/1", "44/2", laps=1)
    step = table.machine.step

    def flickering_step(now_ms):
        table.forced[spot] = now_ms * hz % 1000 < closed_share * 1000
        table.feel()
        step(now_ms)

    table.machine.step = flickering_step
    table.wait_until(f"Sensor {spot} | It keeps flickering.", 5000)
    assert table.actions[2:] == []
    play_to_the_end(table, move_pawns=True)
    assert all(action.startswith("roll") for action in table.actions[2:])


@pytest.mark.parametrize(
    ("stuck", "spot", "words"),
    [(True, "30/3", "It sees a pawn that isn't there."), (False, "12/1", "It can't see the pawn.")],
    ids=["stuck", "dead"],
)
def test_holding_roll_names_a_faulty_reed_and_the_race_is_finished(speedway, stuck, spot, words):
    table = speedway("8/1", "40/2", laps=1)
    table.throw(4)
    table.forced[spot] = stuck
    table.move("8/1", "12/1", 10_000)
    table.press(ROLL)
    assert table.actions[2:] == ["roll 4"]
    table.hold(ROLL)
    assert table.says.startswith(f"Sensor {spot} | {words}")
    assert table.actions[2:] == ["roll 4"]
    play_to_the_end(table, move_pawns=True)
    assert len(table.box.sensing.faults) == 1


def test_a_reed_that_sticks_in_the_pawns_own_field_is_no_lane_change(speedway):
    table = speedway("8/1", "40/2")
    table.forced["8/3"] = True
    table.feel()
    table.wait(3000)
    table.hold(ROLL)
    table.throw(2)
    assert table.actions[2:] == ["roll 2"]


def test_the_press_that_throws_cannot_also_override(speedway):
    table = speedway("8/1", "20/2")
    table.hold(ROLL)
    assert not table.box.sensing.faults


def test_a_hasty_override_heals_when_the_sensors_are_seen_to_work(speedway):
    table = speedway("8/1", "20/2")
    table.throw(4)
    table.wait(3000)
    table.hold(ROLL)
    assert len(table.box.sensing.faults) == 2
    table.move("8/1", "12/1")
    assert not table.box.sensing.faults


def test_play_goes_on_by_buttons_while_the_sensor_board_is_unplugged(speedway):
    table = speedway("8/1", "20/2", config='[sensors]\nkind = "serial"\nport = "simulated"')
    table.bench.sensor_board.unplug()
    table.wait_until("No sensors")
    table.throw(4)
    table.wait_until(lambda: isinstance(table.scene, TurnScene))
    table.bench.sensor_board.plug()
    table.wait_until("Sensors are back")
    table.wait_until("→ 12")
    table.move("8/1", "12/1")
    assert next_turn(table) == "BLUE"
