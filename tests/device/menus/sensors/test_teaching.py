"""A builder teaches the box its sensors, with one pawn and the four buttons."""

import json

import pytest

from device.saves.sensor_maps import SensorMap
from rules.mill.board import POINTS
from tests.device.menus.sensors.builder import (
    DAKAR,
    GPIO,
    MILLS,
    REST_MS,
    SPEEDWAY,
    back_to_the_game,
    dismiss,
    flicker,
    open_sensors,
    read_all,
    tangled,
    teach,
    visit,
)
from tests.device.table import BACK, NEXT, PREVIOUS, ROLL, SENSORS

WIRES = tangled(POINTS, 24)


def kept(table, key="mill"):
    """The map as it is on the card."""
    return json.loads((table.data_dir / "sensor-maps" / f"{key}.json").read_text())


def wires_of(*spots):
    return {spot: WIRES[spot] for spot in spots}


def finish(table):
    table.press(ROLL)
    table.choose("Finish")


@pytest.fixture
def table(sit_down):
    """Teaching a mill whose wires are in no order."""
    table = sit_down(config=GPIO)
    table.wire_of = dict(WIRES)
    teach(table, MILLS)
    return table


def test_any_wiring_order_is_learnt(table):
    for point in POINTS:
        assert f"Set a pawn on | {point}" in table.says
        assert table.machine.view.position.wanted == ((point,), ())
        visit(table, point)
    assert "I know 24 places" in table.says
    assert kept(table) == {"format": 1, "taught": WIRES, "resume_at": None, "in_use": True}


def test_the_six_mills_share_one_map(table):
    visit(table, "a7", "d7")
    finish(table)
    for game in ("mill", "mill-knight", "mill-rook", "mill-cross", "mill-lasker", "mill-ten"):
        table.restart("--game", game)
        assert table.box.sensing.sight.watched == {"a7", "d7"}


def test_a_race_is_followed_through_tangled_wires(sit_down):
    table = sit_down("--game", "dakar", config=SENSORS)
    fields = [str(field) for field in range(1, 7)]
    table.wire_of = tangled(fields, 192)
    teach(table, DAKAR)
    visit(table, *fields)
    finish(table)
    back_to_the_game(table)
    table.throw(3)
    table.wait(2000)
    table.set("5")
    assert table.wait_until("Move this pawn | → 3") < 2000
    table.move("5", "3")
    table.wait_until("BLUE")


def test_a_lane_is_named_with_its_edge(sit_down):
    table = sit_down(config=SENSORS)
    teach(table, SPEEDWAY)
    assert "1 | lane 1, innermost" in table.says
    table.press(NEXT, NEXT, NEXT)
    assert "1 | lane 4, outermost" in table.says
    assert table.machine.view.position.wanted[0] == ("1/4",)


def test_skipped_places_and_those_after_an_early_finish_have_no_sensor(table):
    visit(table, "a7")
    table.press(NEXT)
    visit(table, "g7")
    table.press(ROLL, NEXT)
    assert "22 places will have no sensor" in table.says
    table.press(ROLL)
    assert (kept(table)["taught"], kept(table)["resume_at"]) == (wires_of("a7", "g7"), None)


@pytest.mark.parametrize("skipped", [0, 23])
def test_teaching_no_sensor_says_so_and_leaves_the_board_untaught(table, skipped):
    table.press(*[NEXT] * skipped, ROLL, NEXT)
    assert "learnt no place" in table.says
    table.press(ROLL)
    assert table.says.startswith("Nothing learnt")
    remedy = read_all(table)
    assert "magnet and the wires" in remedy
    assert "without sensors" in remedy
    table.restart("--game", "mill")
    assert table.box.sensing.sight.watched == set(POINTS)


def test_a_lesson_that_ends_with_no_sensor_loses_no_earlier_map(table):
    visit(table, "a7")
    finish(table)
    table.choose("Teach")
    table.press(ROLL)
    table.choose("No sensor")
    finish(table)
    assert table.says.startswith("Nothing learnt")
    assert (kept(table)["taught"], kept(table)["resume_at"]) == (wires_of("a7"), None)


def test_a_resumed_lesson_that_ends_with_no_sensor_is_over(table):
    visit(table, "a7")
    table.press(PREVIOUS, BACK)
    table.choose("Teach")
    table.press(ROLL)
    table.choose("No sensor")
    finish(table)
    assert table.says.startswith("Nothing learnt")
    assert (kept(table)["taught"], kept(table)["resume_at"]) == (None, None)


def test_a_slip_is_mended_by_stepping_back(table):
    visit(table, "a7", "g1")
    table.press(PREVIOUS)
    assert "d7 | ✓" in table.says
    visit(table, "d7")
    assert kept(table)["taught"] == wires_of("a7", "d7")


def test_stepping_back_under_a_standing_pawn_waits_for_it_to_be_set_again(table):
    table.set("a7")
    table.wait(REST_MS)
    table.press(PREVIOUS)
    table.wait(3000)
    assert "Set a pawn on | a7" in table.says


def test_a_held_arrow_erases_nothing(table):
    visit(table, *POINTS[:5])
    table.hold(PREVIOUS)
    table.press(NEXT, held_ms=6000)
    assert "Not yet" in table.says
    assert kept(table)["taught"] == wires_of(*POINTS[:5])


def test_one_place_of_a_finished_map_loses_its_sensor(table):
    visit(table, *POINTS)
    table.choose("Teach")
    table.press(NEXT, ROLL)
    table.choose("No sensor")
    finish(table)
    assert kept(table)["taught"] == wires_of(*set(POINTS) - {"d7"})


def test_looking_in_changes_nothing(table):
    table.press(NEXT, NEXT, PREVIOUS, BACK)
    assert not (table.data_dir / "sensor-maps").exists()


@pytest.mark.parametrize("power_cut", [False, True])
def test_teaching_resumes_where_it_stopped(table, power_cut):
    visit(table, "a7", "d7")
    table.press(NEXT)
    if power_cut:
        table.restart()
        open_sensors(table, MILLS)
    else:
        table.press(BACK)
        assert "plays without sensors" in table.says
        dismiss(table)
    assert "carry on from b6" in table.says
    table.press(ROLL)
    visit(table, "b6")
    assert kept(table)["taught"] == wires_of("a7", "d7", "b6")


def test_a_pawn_slid_over_other_places_teaches_only_where_it_rests(table):
    visit(table, "g7", "d7", rest_ms=500)
    table.set("a7")
    table.wait(REST_MS)
    table.set("d7")
    table.wait(300)
    table.lift("a7")
    table.wait(REST_MS)
    assert kept(table)["taught"] == wires_of("a7", "d7")


def test_a_sensor_of_another_place_is_taken_only_when_confirmed(table):
    visit(table, "d7")
    table.set("d7")
    table.wait(5000)
    assert "It belongs to a7" in table.says
    assert kept(table)["taught"] == {"a7": WIRES["d7"]}
    table.press(ROLL)
    assert kept(table)["taught"] == wires_of("d7")
    assert "Set a pawn on | g7" in table.says


def test_a_magnet_that_trips_a_neighbour_teaches_nothing_until_it_is_centred(table):
    table.set("d7")
    table.wait(400)
    table.set("a7")
    table.wait(3000)
    assert "Two at once" in table.says
    table.lift("d7")
    table.wait(100)
    assert kept(table)["taught"] == wires_of("a7")


def test_a_neighbour_that_trips_late_is_not_the_next_place(table):
    table.set("a7")
    table.wait(REST_MS)
    table.set("b6")
    table.wait(3000)
    assert "Two at once" in table.says
    assert kept(table)["taught"] == wires_of("a7")


def test_a_reed_that_stays_closed_behind_the_pawn_can_be_left_out(table):
    table.forced["a7"] = True
    visit(table, "a7")
    table.set("d7")
    table.wait(REST_MS)
    table.press(ROLL)
    table.lift("d7")
    table.wait(100)
    assert "I still feel a7" in table.says
    table.press(ROLL)
    visit(table, "d7")
    assert kept(table)["taught"] == wires_of("a7", "d7")


def test_pawns_left_on_the_board_are_cleared_first(table):
    table.press(BACK)
    table.set("g1", "d1")
    table.wait(100)
    table.press(ROLL)
    table.move("g1", "a1", 2000)
    table.lift("d1")
    table.wait(2000)
    assert "Clear the board" in table.says
    table.lift("a1")
    table.wait(100)
    visit(table, "a7")
    assert kept(table)["taught"] == wires_of("a7")


def test_a_sensor_closed_from_the_start_is_named_and_ignored(table):
    table.press(BACK)
    table.forced["a7"] = True
    table.feel()
    table.wait(100)
    table.press(ROLL, ROLL)
    assert f"Stuck closed | #{WIRES['a7']}" in table.says
    dismiss(table)
    table.press(NEXT)
    visit(table, "d7")
    assert kept(table)["taught"] == wires_of("d7")


@pytest.mark.parametrize("hz", [1, 5, 10])
def test_a_flickering_sensor_is_named_and_never_learnt(table, hz):
    flicker(table, "g1", hz, 5000)
    assert f"Flickering | #{WIRES['g1']}" in table.says
    table.set("a7")
    flicker(table, "g1", hz, 2000)
    assert kept(table)["taught"] == wires_of("a7")


def test_a_lost_link_is_explained_and_teaching_goes_on_after_it(sit_down):
    table = sit_down(config='[sensors]\nkind = "serial"\nport = "simulated"\n')
    table.wire_of = WIRES
    teach(table, MILLS)
    visit(table, "a7")
    table.bench.sensor_board.unplug()
    table.wait(4000)
    assert "No answer" in table.says
    table.press(NEXT, ROLL)
    assert "Plug its USB cable" in table.says
    table.press(BACK)
    table.set("g1")
    table.bench.sensor_board.plug()
    table.wait(6000)
    assert "Clear the board" in table.says
    table.lift("g1")
    table.wait(100)
    visit(table, "d7")
    assert kept(table)["taught"] == wires_of("a7", "d7")


def test_a_half_taught_board_neither_blocks_nor_corrects(sit_down):
    table = sit_down("--game", "dakar", config=SENSORS)
    table.wire_of = {"1": 4, "2": 3, "3": 2, "4": 1, "5": 0}
    teach(table, DAKAR)
    visit(table, "1", "2")
    back_to_the_game(table)
    table.set("1", "5")
    for pips, player in ((2, "BLUE"), (3, "RED")):
        table.throw(pips)
        table.wait(9000)
        assert f"{player} | ◉" in table.says
    assert table.actions == ["roll 2", "roll 3"]


def test_forgetting_asks_first(table):
    visit(table, "a7")
    finish(table)
    table.choose("Forget")
    table.press(ROLL)
    assert kept(table)["taught"] == wires_of("a7")
    table.choose("Forget", "Yes")
    assert kept(table)["taught"] is None
    table.press(BACK)
    assert "not taught yet" in table.says


def test_entries_that_could_never_see_a_pawn_are_left_out_of_a_map(sit_down):
    table = sit_down(config=SENSORS)
    taught = {"1": 5, "2": -1, "3": True, "4": "7", "5": 9, "6": 9, "7": 192}
    table.box.data.sensor_maps.keep("dakar", SensorMap(taught))
    table.restart("--game", "dakar")
    assert table.box.sensing.sight.watched == {"1"}
