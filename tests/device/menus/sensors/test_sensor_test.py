"""The sensor test on the OLED."""

import pytest

from device.language import LANGUAGES, Text, language
from device.saves.sensor_maps import SensorMap
from device.screens.common import Notice
from device.screens.screen import render
from device.sensing.sensor_test import Mark, Trouble
from rules.mill.board import POINTS
from tests.device.menus.sensors.builder import (
    DAKAR,
    GPIO,
    MILLS,
    PLAIN_CHAIN,
    REST_MS,
    SPEEDWAY,
    dismiss,
    flicker,
    leave_out_the_diodes,
    open_test,
    read_all,
    tangled,
    visit,
)
from tests.device.table import NEXT, ROLL, SENSORS


def results(table):
    dismiss(table)
    table.press(NEXT)
    return read_all(table)


def set_one_by_one(table, *spots):
    for spot in spots:
        table.set(spot)
        table.wait(REST_MS)


def test_a_sound_board_passes(sit_down):
    table = sit_down(config=GPIO)
    open_test(table, MILLS)
    visit(table, *reversed(POINTS), rest_ms=100)
    assert "Pawns: a7, d7, b6" in table.says
    set_one_by_one(table, "a7", "d7", "b6")
    assert read_all(table) == "Working: 24 Faulty: 0 Not tried: 0"


def test_with_no_matrix_there_is_no_diode_check(sit_down):
    table = sit_down(config=PLAIN_CHAIN)
    open_test(table, DAKAR)
    visit(table, *"12345678", rest_ms=100)
    assert read_all(table) == "Working: 8 Faulty: 0 Not tried: 0"


def test_the_map_is_live_and_follows_what_was_taught(sit_down):
    table = sit_down(config=GPIO)
    table.wire_of = tangled(POINTS[:4], 24)
    table.box.data.sensor_maps.keep("mill", SensorMap(table.wire_of))
    open_test(table, MILLS)
    visit(table, "a7", rest_ms=100)
    dark = table.bench.oled.image().histogram()[255]
    table.set("b6")
    table.wait(50)
    marks = (Mark.WORKS, Mark.UNTRIED, Mark.UNTRIED, Mark.PAWN, *[Mark.NONE] * 20)
    assert table.screen.marks == marks
    assert "Now try d7 | ● b6" in table.says
    assert table.bench.oled.image().histogram()[255] > dark


def test_stuck_dead_and_flickering_sensors_are_named_by_place(sit_down):
    table = sit_down(config=SENSORS)
    table.forced = {"0/2": True, "1/2": False}
    table.wire_of = {"1/1": 0, "1/2": 1, "1/3": 2, "12/2": 45, "0/2": 189}
    table.feel()
    open_test(table, SPEEDWAY)
    table.press(ROLL)
    assert "Stuck closed | START 2" in table.says
    dismiss(table)
    visit(table, "1/1", "1/2", "1/3")
    assert "Now try 1/2" in table.says
    table.press(ROLL)
    flicker(table, "12/2", 2, 4000)
    found = results(table)
    assert "Working: 2 Faulty: 3 Not tried: 187" in found
    for finding in ("Stuck closed: START 2.", "Dead: 1/2.", "Flickering: 12/2.", "yet: 1/4, 2/1"):
        assert finding in found


def test_a_mended_sensor_is_cleared(sit_down):
    table = sit_down(config=GPIO)
    open_test(table, MILLS)
    table.press(ROLL)
    visit(table, "a7")
    assert "Working: 1 Faulty: 0" in results(table)


def test_a_reed_that_stays_closed_after_its_visit_is_stuck(sit_down):
    table = sit_down(config=PLAIN_CHAIN)
    open_test(table, DAKAR)
    visit(table, *"1234", rest_ms=100)
    table.forced["5"] = True
    visit(table, *"5678", rest_ms=100)
    assert "Clear the board | ● 5" in table.says
    table.press(ROLL)
    table.wait(100)
    assert "Stuck closed: 5." in read_all(table)


def test_one_magnet_closing_two_sensors_names_both(sit_down):
    table = sit_down(config=GPIO)
    open_test(table, MILLS)
    table.set("d6", "d5")
    table.wait(REST_MS)
    assert "Close together: d6, d5." in results(table)


# Natural order: with 3 columns a7, d7 and b6 lack d6; with 24, fields 1, 2 and 25 lack 26.
@pytest.mark.parametrize(
    ("config", "board", "spots", "corners", "ghost"),
    [
        (GPIO, MILLS, POINTS, ("a7", "d7", "b6"), "d6"),
        (SENSORS, DAKAR, [str(field) for field in range(1, 116)], ("25", "1", "2"), "26"),
    ],
    ids=["gpio", "shift"],
)
def test_the_diode_check_names_the_ghost(
    sit_down, monkeypatch, config, board, spots, corners, ghost
):
    leave_out_the_diodes(monkeypatch)
    table = sit_down(config=config)
    open_test(table, board)
    visit(table, *spots, rest_ms=50)
    assert {spot for own in table.machine.view.position.wanted for spot in own} == set(corners)
    set_one_by_one(table, *corners)
    assert f"A ghost pawn | {ghost}:" in table.says
    assert f"Faulty: 1 Not tried: 0 Ghosting: {ghost}." in read_all(table)


@pytest.mark.parametrize("diodes", [True, False])
def test_a_ghost_is_noticed_unasked_and_four_real_pawns_are_not_one(sit_down, monkeypatch, diodes):
    if not diodes:
        leave_out_the_diodes(monkeypatch)
    table = sit_down(config=GPIO)
    open_test(table, MILLS)
    set_one_by_one(table, "c5", "e5", "a1", "g1")
    assert ("Faulty: 0" if diodes else "Ghosting: a1, g1.") in results(table)


def test_a_pawn_that_the_other_two_hide_fails_the_diode_check(sit_down):
    table = sit_down(config=GPIO)
    open_test(table, MILLS)
    visit(table, *POINTS, rest_ms=50)
    table.forced["a7"] = False
    set_one_by_one(table, "a7", "d7", "b6")
    table.press(ROLL)
    assert "Ghosting: a7." in read_all(table)


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("trouble", Trouble)
def test_the_longest_names_fit_a_warning(trouble, code):
    body = Text(f"sensors.trouble.{trouble}.brief", names="START 3, START 4…")
    assert not render(Notice("", "warning", body), language(code)).faults
