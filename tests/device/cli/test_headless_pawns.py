"""`set` and `lift` in `boardside headless`, on every board and every kind of sensors."""

import json

import pytest

from device.simulator.standing_pawns import reed_layout
from rules.mill.board import POINTS

MILL = ("--game", "mill", "--rule", "first=1")
SENSORS = '[sensors]\nkind = "shift"\n'


def place(box, *points):
    for point in points:
        box.wait_for("turn")
        box.do(f"set {point}", "wait 4000")
    return box.last["actions"]


@pytest.mark.parametrize("kind", ["gpio", "shift", "serial"])
def test_each_kind_of_sensors_has_read_the_pawns_by_the_first_line(headless, kind):
    box = headless(*MILL, config=f'[sensors]\nkind = "{kind}"\n')
    assert place(box, "d2", "G7") == ["d2", "g7"]
    box.do("restart")
    assert place(box, "a1") == ["d2", "g7", "a1"]


def test_sensors_chosen_in_the_menu_feel_pawns_that_already_stand(headless):
    # The config's 24 reeds end long before START's.
    box = headless("--game", "speedway", config='[sensors]\nkind = "gpio"\n')
    box.do("set 0/1", "set 0/2", "press back")
    box.choose("Settings", "Sensors", "Connection", "74HC165")
    assert "192" in " ".join(box.wait_for("answer")["says"])
    assert box.do("restart")["waits_for"] == "throw"
    assert box.do("lift 0/2", "wait 10000")["asks"]["to"] == "0/2"


def test_a_spot_with_no_sensor_takes_any_number_of_pawns(headless):
    box = headless("--game", "dakar", config=SENSORS)
    box.do("set 0 red", "set 0 blue", "wait 3000", "lift 0", "lift 0 red", "wait 3000")
    assert box.last["waits_for"] == "throw"
    assert not box.send(b"lift 0")["ok"]


def test_a_spot_is_felt_until_the_last_of_two_pawns_is_lifted(headless):
    box = headless("--game", "speedway", config=SENSORS)
    box.do("set 0/1", "set 0/2", "set 0/2", "wait 3000", "lift 0/2")
    assert box.do("wait 10000")["waits_for"] == "throw"
    assert box.do("lift 0/2", "wait 10000")["waits_for"] == "move"


def test_pawns_may_be_stood_before_their_game_is_chosen(headless):
    box = headless(config=SENSORS)
    box.do("set d2", "lift d2", "set 0/1", "set 0/2")
    while box.last["state"] is None:
        box.do("wait 600", "press roll")
    assert box.do("wait 600")["waits_for"] == "throw"


def test_leafing_through_other_games_does_not_make_a_standing_pawn_flicker(headless):
    box = headless(config=SENSORS)
    box.do("set 0/1", "set 0/2")
    box.choose("New game")
    box.do(*["press next", "wait 200", "press previous", "wait 200"] * 10)
    while box.last["state"] is None:
        box.do("wait 600", "press roll")
    assert box.do("lift 0/2", "wait 10000")["asks"]["to"] == "0/2"


def test_the_reeds_go_under_a_new_games_board_and_old_pawns_can_be_lifted(headless):
    box = headless("--game", "dakar", config=SENSORS)
    box.do("set 3", "press back")
    box.choose("End the game", "Yes", "New game", "Mill")
    while "pawns" in box.last["state"]:
        box.do("wait 1000", "press roll")
    assert place(box, "d2") == ["d2"]
    assert not box.send(b"set 4")["ok"]
    box.do("lift 3")


def test_a_board_that_is_not_in_play_can_be_taught(headless, tmp_path):
    box = headless("--game", "dakar", "--data-dir", tmp_path / "data", config=SENSORS)
    box.do("press back")
    box.choose("Settings", "Sensors", "Mill", "Teach")
    assert box.do("wait 2000")["waits_for"] == "move"
    for point in ("a7", "d7"):
        box.do(f"set {point}", "wait 1500", f"lift {point}", "wait 1000")
    stored = json.loads((tmp_path / "data" / "sensor-maps" / "mill.json").read_text())
    assert stored["taught"] == {"a7": 0, "d7": 1}


def test_a_data_folder_from_a_box_that_is_wired_otherwise_replays(headless, tmp_path):
    (maps := tmp_path / "data" / "sensor-maps").mkdir(parents=True)
    taught = {point: 100 - number for number, point in enumerate(POINTS)}
    (maps / "mill.json").write_text(json.dumps({"format": 1, "taught": taught}))
    box = headless(*MILL, "--data-dir", maps.parent, config=SENSORS)
    assert place(box, "g7", "d2") == ["g7", "d2"]


def test_a_spot_whose_reed_was_taught_to_another_gets_a_free_one():
    assert reed_layout(["a", "b", "c", "d"], {"c": 0}) == {"a": 2, "b": 1, "c": 0, "d": 3}


CAMERA = '[sensors]\nkind = "camera"\n'


def test_a_camera_sees_the_colour_that_is_set_and_lifted(headless, tmp_path):
    box = headless(*MILL, config=CAMERA)
    assert box.do("set d2 black", "wait 1500")["actions"] == []
    assert "lift the black one" in box.send(b"lift d2 white")["error"]
    assert box.do("lift d2 black", "set d2 white", "wait 1000")["actions"] == ["d2"]
    assert box.do("restart", "wait 1000", "set g7", "wait 1000")["actions"] == ["d2", "g7"]
    assert (box.close(), list(tmp_path.rglob("*.jpg"))) == (0, [])


@pytest.mark.long
def test_under_a_camera_a_mill_pawn_with_no_colour_is_the_movers(headless):
    box = headless("--game", "mill", "--rule", "first=2", config=CAMERA)
    place(box, "a1", "b2", "d1", "d2", "g1")
    box.do("lift b2", "wait 4000")
    assert place(box, "f4", "a7")[-4:] == ["g1", "xb2", "f4", "a7"]


@pytest.mark.long
def test_under_a_camera_a_shared_field_gives_up_the_movers_pawn(headless):
    box = headless("--game", "dakar", config=CAMERA)
    box.do("set 0", "set 0", "die 4 4 1")
    for start, end in ((0, 4), (0, 4), (4, 5)):
        box.wait_for("throw")
        box.do("press roll", "wait 2000", f"lift {start}", f"set {end}", "wait 2000")
    assert (box.last["waits_for"], box.last["asks"]) == ("throw", None)
    assert box.do("lift 5 red", "lift 4 blue")["ok"]
