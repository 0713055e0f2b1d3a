"""What the whole machine says when its camera can't see, and how it goes on."""

import sys

import pytest

from device.language import Text
from drivers.simulated.webcam import SimulatedWebcam
from tests.device.camera_tables import CameraTable, IdealCameraTable, teach
from tests.device.menus.sensors.builder import MILLS, dismiss, open_sensors

MILL = ("--game", "mill", "--rule", "first=1")


@pytest.fixture(autouse=True)
def small_pictures(monkeypatch):
    monkeypatch.setattr(SimulatedWebcam, "size", (640, 360))


def told(table, key):
    """How many times that notice has come up."""
    heading = Text(f"camera.{key}.heading")
    shown = [getattr(screen, "heading", None) == heading for screen in table.screens]
    return sum(now and not before for before, now in zip([False, *shown], shown, strict=False))


def place(table, spot, colour):
    table.set((spot, colour))
    table.wait_until(lambda: spot in table.actions, 3000)


@pytest.mark.parametrize("trouble", ["dark", "blocked", "gone"])
def test_an_outage_is_told_once_and_the_camera_comes_back_by_itself(sit_down, trouble):
    table = sit_down(*MILL, kind=CameraTable)
    table.wait(500)
    place(table, "d6", "white")
    table.spoil(trouble)
    table.wait(12_000)
    assert (told(table, trouble), table.box.warning) == (1, "no-sensors")
    table.spoil(None)
    table.wait_until("I can see again", 4000)
    dismiss(table)
    place(table, "a7", "black")
    assert (table.actions, table.box.warning) == (["d6", "a7"], "")


def test_darkness_that_turns_into_a_blocked_view_is_one_outage(sit_down):
    table = sit_down(*MILL, kind=IdealCameraTable)
    table.spoil("dark")
    table.wait_until("Too dark")
    dismiss(table)
    table.spoil("blocked")
    table.wait(1000)
    assert not table.box.stage.announcements


def test_a_board_put_away_between_games_is_no_fault(sit_down):
    table = sit_down(kind=IdealCameraTable)
    table.spoil("dark")
    table.wait(1000)
    assert (list(table.box.stage.announcements), table.box.warning) == ([], "")


def test_an_outage_that_began_between_games_is_told_at_the_rematch(sit_down):
    table = sit_down(*MILL, kind=IdealCameraTable)
    table.match.stop()
    table.spoil("dark")
    table.wait(1000)
    table.box.current.play_again(table.match)
    table.wait_until("Too dark", 500)


def test_light_on_the_edge_of_darkness_is_told_of_once(sit_down):
    table = sit_down(*MILL, kind=CameraTable)
    table.wait(500)
    for level in (0.03, 0.05, 0.03):
        table.tabletop.light(level)
        table.wait(5000)
    assert (told(table, "dark"), told(table, "back")) == (1, 0)


def test_a_picture_that_breaks_the_recogniser_is_an_outage(sit_down, monkeypatch, caplog):
    with monkeypatch.context() as broken:
        broken.setattr("device.vision.recogniser.Recogniser.read", lambda *_: 1 / 0)
        table = sit_down(*MILL, kind=CameraTable)
        table.wait(5000)
    assert (told(table, "no-board"), caplog.text.count("ZeroDivisionError")) == (1, 1)
    table.wait_until("I can see again", 3000)


def test_an_untaught_board_is_played_by_the_buttons(sit_down):
    table = sit_down("--game", "dakar", kind=CameraTable, taught=False)
    table.wait_until("A new board")
    table.throw(3)
    table.wait_until("BLUE")
    assert (table.actions, told(table, "untaught")) == (["roll 3"], 1)


@pytest.mark.parametrize("spoilt", ["view.json", "empty-*.jpg", "pawns-*.jpg"])
def test_a_damaged_teaching_is_told_and_left_as_it_is(sit_down, spoilt):
    table = sit_down(*MILL, kind=CameraTable, taught=False)
    teach(table)
    (path,) = (table.data_dir / "camera" / "mill").glob(spoilt)
    path.write_bytes(half := path.read_bytes()[:200])
    table.restart(*MILL)
    table.wait_until("Teach the camera")
    assert path.read_bytes() == half


def test_a_colour_that_it_was_never_shown_is_not_taken_for_an_empty_spot(sit_down):
    table = sit_down(*MILL, kind=CameraTable, taught=False)
    teach(table, ["white"])
    table.restart(*MILL)
    table.wait_until("A new colour")
    assert not table.box.sensing.sight.watched


def test_without_opencv_it_says_what_to_install_and_plays_on(sit_down, monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2", None)
    table = sit_down("--game", "dakar", kind=CameraTable, taught=False)
    table.wait_until("python3-opencv")
    table.throw(3)
    table.wait(20_000)
    assert (table.actions, told(table, "no-opencv")) == (["roll 3"], 1)


def test_a_board_is_found_again_on_another_evening_and_can_be_forgotten(sit_down):
    table = sit_down(*MILL, kind=CameraTable, taught=False)
    teach(table)
    table.tabletop.set_down_anew()
    table.restart(*MILL)
    table.wait(500)
    place(table, "g1", "white")
    open_sensors(table, MILLS, Text("sensors.forget.label"), Text("common.yes"))
    assert list((table.data_dir / "camera").iterdir()) == []


def test_the_camera_is_chosen_in_the_menu_and_kept(sit_down):
    table = sit_down()
    open_sensors(table, Text("sensors.kind.label"), Text("sensors.kind.camera.name"))
    table.wait_until("The camera works")
    table.restart()
    assert table.box.settings.sensors == "camera"


def test_a_board_can_be_played_without_the_camera(sit_down):
    table = sit_down("--game", "dakar", kind=CameraTable, taught=False)
    open_sensors(table, Text("common.game.dakar"), Text("sensors.use.label"))
    table.restart("--game", "dakar")
    table.wait(2000)
    assert (list(table.box.stage.announcements), table.box.warning) == ([], "")
