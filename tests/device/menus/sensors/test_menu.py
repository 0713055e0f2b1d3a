"""Choosing the kind of sensors, and visiting their menu in mid-game."""

from functools import partial

import pytest

from drivers.sensors.serial import SerialSensors
from drivers.simulated import Reeds, SimulatedSerialBoard
from tests.device.menus.sensors.builder import (
    DAKAR,
    GPIO,
    MILLS,
    back_to_the_game,
    dismiss,
    flicker,
    open_sensors,
    open_test,
    read_all,
    teach,
    visit,
)
from tests.device.table import BACK, ROLL, SENSORS


@pytest.mark.parametrize(("kind", "count"), [("74HC165", 192), ("GPIO pins", 24), ("USB", 192)])
def test_a_kind_is_chosen_with_no_file_and_remembered(sit_down, kind, count):
    table = sit_down()
    open_sensors(table, "Connection", kind)
    assert f"up to {count} sensors" in table.says
    table.restart("--game", "dakar")
    table.set("3")
    table.wait_until("Field 3")


def test_choosing_none_leaves_the_game_to_the_buttons(sit_down):
    table = sit_down("--game", "dakar", config=SENSORS)
    table.set("3")
    open_sensors(table, "Connection", "None")
    back_to_the_game(table)
    table.throw(2)
    assert (table.actions, table.box.warning) == (["roll 2"], "")


def test_a_pin_clash_can_be_read_on_the_screen(sit_down):
    table = sit_down(config="[buzzer]\npin = 5\n")
    open_sensors(table, "Connection", "74HC165")
    dismiss(table)
    table.press(ROLL)
    assert "The buzzer and a row of sensors both use GPIO 5 (header pin 29)" in read_all(table)


def test_usb_finds_the_only_serial_device_and_says_when_there_are_two(
    sit_down, tmp_path, monkeypatch
):
    by_id = tmp_path / "by-id"
    by_id.mkdir()
    monkeypatch.setattr("device.simulator.bench.Bench._connect_sensors", lambda _, wanted: wanted)
    monkeypatch.setattr(
        "drivers.sensors.serial.SerialSensors", partial(SerialSensors, by_id_folder=by_id)
    )
    pico = SimulatedSerialBoard(Reeds(24), by_id / "usb-Pico")
    (by_id / "usb-Modem").touch()
    table = sit_down()
    open_sensors(table, "Connection", "USB")
    dismiss(table)
    table.press(ROLL)
    assert "usb-Modem, usb-Pico" in read_all(table)
    table.press(BACK)
    (by_id / "usb-Modem").unlink()
    table.wait_until(lambda: pico.poll(table.now_ms) or "up to 24 sensors" in table.says)
    pico.close()


def test_one_board_is_played_without_sensors_and_another_with(sit_down):
    table = sit_down("--game", "dakar", config=SENSORS)
    table.set("3")
    open_sensors(table, DAKAR, "We play")
    back_to_the_game(table)
    table.throw(2)
    assert table.actions == ["roll 2"]
    table.restart("--game", "rally")
    table.wait_until("Field 3")


@pytest.mark.parametrize("way_out", ["stop", "finish", "test", "lost link"])
def test_the_race_has_its_board_back_after_any_way_out(sit_down, way_out):
    table = sit_down("--game", "dakar", config=SENSORS)
    table.throw(4)
    table.set("4")
    table.wait_until("BLUE")
    table.wire_of = {"4": 3, "a7": 0}
    table.lift("4")
    (open_test if way_out == "test" else teach)(table, MILLS)
    visit(table, "a7")
    if way_out == "finish":
        table.press(ROLL)
        table.choose("Finish")
    elif way_out == "lost link":
        table.bench.reeds.set_closed(range(192))
        table.wait(100)
    back_to_the_game(table)
    table.feel()
    dismiss(table)
    table.wait(500)
    dismiss(table)
    table.throw(1)
    assert "→ 4" in table.says
    table.set("4")
    table.wait(500)
    table.press(ROLL)
    assert table.actions == ["roll 4", "roll 1"]


def test_a_pawn_left_behind_by_the_test_is_no_mill_move(sit_down):
    table = sit_down("--game", "mill", config=GPIO)
    open_test(table, MILLS)
    table.set("d6")
    table.wait(1000)
    back_to_the_game(table)
    table.wait(5000)
    assert table.actions == []
    table.lift("d6")
    table.wait(1000)
    table.set("a1")
    table.wait(2000)
    assert table.actions == ["a1"]


def test_a_fault_is_not_named_by_another_boards_places(sit_down):
    table = sit_down("--game", "dakar", config=GPIO)
    open_test(table, MILLS)
    flicker(table, "d6", 5, 9000)
    assert {screen.body.key for screen in table.screens if hasattr(screen, "body")} == {
        "sensors.trouble.flickering.brief"
    }
