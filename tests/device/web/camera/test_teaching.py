"""A teaching from its beginning to its end, through the desk's handlers and a simulated camera."""

import math
import time
from itertools import cycle
from unittest.mock import patch

import pytest

from device.files.atomic import write_atomically
from device.menus.sensors.camera_teaching import SILENCE_MS
from device.saves.camera_views import CameraViews
from device.saves.writer import Writer
from device.simulator.tabletop import DARK, DUSK
from device.vision.jobs import Jobs
from device.web.api import RefusalError
from tests.device.camera_tables import CameraTable
from tests.device.machine import card
from tests.device.table import BACK, ROLL
from tests.device.web.api.phone import Phone
from tests.device.web.camera.finger import Finger
from tests.device.web.camera.lesson import Lesson
from tests.device.web.camera.parent import Parent, lay, true_points
from tests.device.web.phones.home import ANY_PORT


def refused(words):
    return pytest.raises(RefusalError, match=words)


def status_of(parent, key):
    return next(board["status"] for board in parent("camera")["boards"] if board["key"] == key)


def test_a_mill_is_taught_in_the_middle_of_a_game_which_goes_on(sit_down):
    table = sit_down("--game", "mill", "--rule", "first=1", kind=CameraTable, taught=False)
    parent = Parent(table)
    table.read_notices()
    table.press(ROLL)
    (first,) = table.actions
    assert status_of(parent, "mill") == "Not taught yet"

    parent.begin("mill")
    assert "A phone can see the camera's picture" in table.says
    parent.mark()
    parent.show()
    parent.stand({"white": "b2", "black": "e4"})
    assert parent.step("check")["pawns"] == {"b2": ["white"], "e4": ["black"]}
    assert not list(table.data_dir.rglob("*.jpg"))
    assert parent.step("save")["notes"] == []
    assert status_of(parent, "mill") == "Taught. Pawns: white, black"

    parent.stand({"white": first})
    table.wait(2000)
    table.set(("f4", "black"))
    table.wait_until(lambda: len(table.actions) > 1, 8000)
    assert table.actions == [first, "f4"]


@pytest.mark.long
def test_a_race_that_was_left_for_the_menu_goes_on_with_its_move(sit_down):
    flags = "--game", "speedway", "--players", "2"
    table = sit_down(*flags, kind=CameraTable, taught=False, config=ANY_PORT)
    table.throw(4)
    table.wait(1500)
    table.press(BACK)
    table.choose("Settings", "Sensors", "Speedway", "Teach")
    parent = Parent(table)
    parent.teach("speedway")
    parent.stand({"red": "0/1", "blue": "0/2"})
    table.wait_until("Move 4 fields", 15_000)
    table.wait(6000)
    assert "Throw the die" not in table.says
    parent.stand({"red": "4/1", "blue": "0/2"})
    table.wait_until("Throw the die", 8000)
    assert table.actions == ["roll 4"]


@pytest.mark.long
def test_every_board_can_be_taught_and_a_familys_own_too(parent, table):
    Phone(table).make("Zoo", length="23")
    keys = [board["key"] for board in parent("camera")["boards"]]
    assert {"speedway", "dakar", "rally", "goose", "mill", "zoo.toml"} <= set(keys)
    for key in keys:
        parent.begin(key)
        parent.mark()
        parent.show()
        elsewhere = dict(zip(parent.asked, parent.begun["spots"][5::5], strict=False))
        parent.stand(elsewhere)
        assert parent.step("check")["pawns"] == {at: [colour] for colour, at in elsewhere.items()}
        parent.step("save")
    table.restart()
    assert all(board["taught"] for board in parent("camera")["boards"])


@pytest.mark.long
def test_a_known_board_needs_no_marking_on_another_evening(parent, table):
    parent.teach("speedway")
    table.restart()
    parent.begin("speedway")
    table.tabletop.set_down_anew()
    found = parent.step("empty")["spots"]
    assert max(Finger(true_points(table.tabletop)).misses(found).values()) < 0.3


def test_a_teaching_that_is_broken_off_leaves_the_stored_one(parent, table):
    parent.teach("mill")
    before, home = card.contents(table.data_dir), table.says

    def falls_silent():
        table.now_ms += SILENCE_MS
        table.wait(100)
        assert "The phone went quiet" in table.says
        table.read_notices()

    parent.begin("mill")
    parent.mark()
    parent.show()
    for ending in (lambda: table.press(BACK), lambda: parent.step("end"), falls_silent):
        ending()
        table.wait(50)
        assert parent.step("stay") == {"open": False}
        with refused("This teaching has ended"):
            parent.step("save")
        assert (card.contents(table.data_dir), table.says) == (before, home)
        parent.begin("mill")
        with refused("no longer has the photos"):
            parent.step("save")


def test_a_second_phone_asks_before_it_takes_over(parent, table):
    parent.begin("mill")
    other = Parent(table)
    asked = other("teaching-begin", board="dakar")
    assert "“Mill games” is already being taught" in asked["question"]
    assert parent.step("stay") == {"open": True}
    other.begun = other("teaching-begin", board="dakar", **asked["answers"][0]["add"])
    assert (parent.step("stay"), other.step("stay")) == ({"open": False}, {"open": True})


def test_the_live_picture_says_how_the_light_is(parent, table):
    def hint():
        table.wait(25)
        return parent.step("look")["hint"]

    parent.begin("mill")
    for light, expected in {(DARK, False): "dark", (DUSK, False): "dim", (1, True): "good"}.items():
        table.tabletop.light(*light)
        assert hint() == expected
    table.tabletop.glare("e4")
    assert hint() == "glare"


@pytest.mark.long
def test_a_hand_that_keeps_moving_is_refused():
    lesson, spots = Lesson("mill", 1), cycle(["a1", "g7"])

    def with_a_hand():
        lesson.tabletop.cover("hand", next(spots))
        return lesson.take_picture()

    assert Jobs(with_a_hand).do("take_empty", {"names": [], "stored": None})["refused"] == "moving"


def test_a_bad_picture_of_the_empty_board_is_refused_with_its_remedy(parent, table):
    parent.begin("mill")
    for trouble, words in {
        "dark": "too dark for a photo. Switch on a lamp",
        "blocked": "Uncover the camera|Switch on a lamp",
        "gone": "Unplug it and plug it back in|Plug in a USB webcam",
    }.items():
        table.spoil(trouble)
        with refused(words):
            parent.step("empty")
    table.spoil(None)
    assert parent.step("empty")["size"] == [1280, 720]


def test_wrong_pawns_are_refused_with_their_remedy_and_then_put_right(parent, table):
    parent.begin("mill")
    parent.mark()
    white, black = parent.asked["white"], parent.asked["black"]
    free = next(spot for spot in ("d5", "d3", "c4") if spot not in (white, black))
    for pawns, words in [
        ({white: "white"}, f"No pawn can be seen on {black}, where the black one belongs"),
        ({white: "black", black: "white"}, "the wrong way round"),
        ({white: "white", black: "white"}, "white and the black pawn look the same"),
        ({white: "white", black: "black", free: "white"}, f"something on {free} too"),
    ]:
        table.pawns = list(pawns.items())
        table.feel()
        with refused(words):
            parent.step("pawns", colours=["white", "black"])
        with refused("Go back to the first step"):
            parent.step("save")
    with refused("at least two colours"):
        parent.step("pawns", colours=["white"])

    parent.asked = parent.step("mark", spots=parent.spots, shunned=[white, black])["pawns"]
    assert {white, black}.isdisjoint(parent.asked.values())
    parent.show()
    assert "Saved" in parent.step("save")["done"]


@pytest.mark.long
def test_the_rings_follow_a_pushed_board_and_another_board_is_refused(parent, table):
    parent.begin("mill")
    parent.mark()
    table.tabletop.nudge()
    parent.stand(parent.asked)
    true, rings = true_points(table.tabletop), parent.step("look", colours=["white"])["points"]
    for spot in parent.asked.values():
        assert math.dist(rings[spot], true[spot]) < 5
    assert max(math.dist(parent.spots[spot], true[spot]) for spot in rings) > 8
    parent.show()
    lay(table, "rally")
    table.wait(50)
    with refused("If it or the camera has moved, go back to the first step"):
        parent.step("pawns", colours=["white", "black"])
    assert "can't find the board" in parent.step("look", colours=["white"])["trouble"]


def test_the_camera_is_chosen_on_the_tab_before_it_is_taught(sit_down):
    parent = Parent(sit_down())
    assert parent("camera")["chosen"] is False
    with refused("press “Use the camera”"):
        parent("teaching-begin", board="mill")
    assert parent("camera-choose")["chosen"] is True
    assert "teaching" in parent("teaching-begin", board="mill")


def test_without_opencv_the_tab_says_what_to_install(sit_down):
    with patch("device.sensing.camera_channel.find_spec", return_value=None):
        parent = Parent(sit_down(kind=CameraTable, taught=False))
        assert "python3-opencv" in parent("camera")["fault"]
        parent.begin("mill")
        with refused("install python3-opencv"):
            parent.step("look")


@pytest.mark.long
def test_a_card_that_takes_no_writing_is_owned_up_to_and_tried_again(parent, table):
    parent.begin("mill")
    parent.mark()
    parent.show()
    with card.write_protected(table.data_dir):
        assert "not taking the change" in parent.step("save")["notes"][0]
    table.wait(3000)
    assert status_of(parent, "mill").startswith("Taught")


@pytest.mark.long
def test_on_a_slow_card_the_teaching_ends_only_once_it_is_stored(parent, table, monkeypatch):
    def slowly(path, content):
        time.sleep(0.05)
        write_atomically(path, content)

    parent.begin("mill")
    parent.mark()
    parent.show()
    data, writer = table.box.data, Writer()
    writer.submit(lambda: None)  # the lane that is older is served first
    monkeypatch.setattr("device.saves.camera_views.write_atomically", slowly)
    monkeypatch.setattr("device.web.api.saved_boards.PATIENCE_MS", 60_000)
    monkeypatch.setattr(data, "writer", writer)
    monkeypatch.setattr(data, "camera_views", CameraViews(table.data_dir / "slow", writer))
    parent.step("save")
    assert data.camera_views.get("mill")
    writer.close()


def test_a_job_that_fails_costs_neither_the_process_nor_the_photo(parent, caplog):
    parent.begin("mill")
    parent.step("empty")
    marks = {"traces": parent.finger.traces("mill"), "pinned": {}}
    with patch("cv2.getPerspectiveTransform", side_effect=MemoryError), refused("didn't work"):
        parent.step("spread", **marks)
    assert "job spread failed" in caplog.text
    assert len(parent.step("spread", **marks)["spots"]) == 24


def test_a_body_of_the_wrong_shape_is_refused_in_words(parent):
    parent.begin("mill")
    parent.step("empty")
    points = [None, "a", [], [1], [1, 2, 3], [1, "2"], [True, 1], [math.nan, 1], [10**400, 1], {}]
    bodies = [
        *(("spread", {"traces": [[point]], "pinned": {}}) for point in points),
        *(("spread", {"traces": [], "pinned": {"a7": point}}) for point in points),
        *(("mark", {"spots": parent.finger.points | {"a7": point}}) for point in points),
        ("spread", {"traces": [[], [], []], "pinned": {}}),
        ("spread", {"traces": [[[1, 1]] * 4001], "pinned": {}}),
        ("spread", {"traces": [], "pinned": {"z9": [1, 1]}}),
        ("spread", {"traces": [], "pinned": {}, "snap": 1}),
        ("mark", {"spots": {"a7": [1, 1]}}),
        ("mark", {"spots": parent.finger.points, "shunned": "a7"}),
        ("look", {"colours": "white"}),
        *(("pawns", {"colours": ["white", c]}) for c in ("white", "red", None, ["black"])),
    ]
    for step, body in bodies:
        with refused("did not understand"):
            parent.step(step, **body)
    with refused("no longer|gone"):
        parent("teaching-begin", board="../mill")
    assert len(parent.step("mark", spots=parent.finger.points)["pawns"]) == 2
