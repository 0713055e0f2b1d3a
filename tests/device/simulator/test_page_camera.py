"""What the page's pawns and switches do to the table under the camera. No picture is drawn."""

import math
import sys

import pytest

from device.games.cardboards import cardboards
from device.menus.sensors.camera_teaching import CameraTeaching
from device.simulator.commands import Drop, Lift, SetCamera, SetSelfMoving, read_command
from drivers.buttons import Button
from rules import GAMES
from tests.device.simulator.test_tabletop import middles, nearest_spot

CAMERA = '[sensors]\nkind = "camera"\n'
SAMPLES = {"red": "3", "blue": "9", "green": "20", "yellow": "31", "white": "40", "black": "52"}


@pytest.fixture(autouse=True)
def no_opencv(monkeypatch):
    """As after a plain `make run`."""
    for library in ("cv2", "numpy"):
        monkeypatch.setitem(sys.modules, library, None)


def scene_of(player):
    return player.bench.tabletop.scene


def on_the_board(player):
    scene = scene_of(player)
    there = (piece for piece in scene.pieces if abs(piece.at[0]) < scene.plan.size_mm[0] / 2)
    return sorted((nearest_spot(scene, piece.at), piece.colour) for piece in there)


def disturb(player, what, on=True):
    player.wait(10, read_command({"do": "disturb", "what": what, "on": on}))


def teach(player, key):
    box = player.machine.box
    (board,) = (each for each in cardboards(box.data.boards) if each.map_key == key)
    teaching = CameraTeaching(box.stage, box.current, box.camera, board)
    teaching.open()
    player.wait(300)
    return teaching


def test_without_opencv_the_page_is_told_and_the_race_goes_on_by_buttons(start):
    player = start("--game", "rally")
    assert not player.topics["camera"]["no_opencv"]
    player.wait(100, SetCamera(on=True))
    assert player.topics["camera"]["no_opencv"]
    player.reads("RED · ◉ Throw")
    player.throw(2)
    player.reads("BLUE · ◉ Throw")
    assert len(player.actions) == 1
    player.wait(100, SetCamera(on=False))
    assert not player.topics["camera"]["no_opencv"]
    assert player.machine.box.settings.sensors == "shift"


def test_the_switch_follows_the_menu_and_goes_back_to_what_that_had_chosen(start):
    player = start("--game", "rally")
    for kind in ("USB", "Camera"):
        player.press(Button.BACK)
        player.choose("Settings", "Sensors", "Connection", kind)
        player.machine.box.current.show()
        player.reads("RED · ◉ Throw")
    assert player.topics["camera"]["on"]
    player.wait(100, SetCamera(on=False))
    assert player.machine.box.settings.sensors == "serial"


@pytest.mark.parametrize("game", GAMES)
def test_every_games_pawns_stand_under_the_camera_as_on_the_page(start, game):
    player = start("--game", game, config=CAMERA)
    player.wait(10, SetSelfMoving(on=False))
    colours, free = player.view.position.colours, set(player.view.position.game.spots())
    player.drag("2-1", spot := max(free - set(player.spots.values())), 10, 10)
    page = [(at, colours[int(pawn[0]) - 1]) for pawn, at in player.spots.items() if at]
    assert (spot, colours[1]) in page
    assert on_the_board(player) == sorted(page)


def test_a_lifted_pawn_leaves_a_hand_over_its_spot(start):
    player = start("--game", "speedway", "--players", "2", config=CAMERA)
    player.wait(10, Lift("1-1"))
    assert on_the_board(player) == [("0/2", "blue")]
    (hand,) = scene_of(player).covers
    assert (hand.what, nearest_spot(scene_of(player), hand.at)) == ("hand", "0/1")
    player.wait(10, Drop("1-1", "7/3"))
    assert on_the_board(player) == [("0/2", "blue"), ("7/3", "red")]
    assert not scene_of(player).covers


@pytest.mark.parametrize(
    ("what", "shows"),
    [
        ("lamp", lambda scene: scene.light.lamp),
        ("dusk", lambda scene: 0.1 < scene.light.level < 0.5),
        ("dark", lambda scene: scene.light.level < 0.1),
        ("glare", lambda scene: scene.light.lamp and scene.light.glare_at),
        ("blocked", lambda scene: scene.blocked),
        ("unplugged", lambda scene: not scene.plugged),
    ],
)
def test_a_disturbance_lasts_while_its_switch_is_on(start, what, shows):
    player = start("--game", "mill", config=CAMERA)
    calm = scene_of(player)
    assert not shows(calm)
    disturb(player, what)
    assert shows(scene_of(player))
    assert player.topics["camera"]["disturbances"] == [what]
    disturb(player, what, on=False)
    assert scene_of(player) == calm


@pytest.mark.parametrize("what", ["die", "head"])
def test_a_cover_is_where_the_page_shows_it_on_each_board_that_is_laid(start, what):
    player = start("--game", "mill", config=CAMERA)
    disturb(player, what)
    for board in (None, "dakar"):
        if board:
            teach(player, board)
        (cover,) = scene_of(player).covers
        shown_at = middles(scene_of(player))[player.topics["camera"]["covers"][what]]
        assert cover.what == what
        assert math.dist(cover.at, shown_at) < 3


@pytest.mark.parametrize("action", ["nudge", "set_down_anew"])
def test_the_pawns_go_with_a_board_that_is_moved(start, action):
    player = start("--game", "mill-cross", config=CAMERA)
    before, pawns = scene_of(player), on_the_board(player)
    player.wait(10, read_command({"do": action}))
    assert scene_of(player).pose != before.pose
    assert on_the_board(player) == pawns != []


def test_a_teaching_has_its_own_board_with_just_the_pawns_that_it_asks_for(start):
    player = start("--game", "mill-cross", config=CAMERA)
    in_play = on_the_board(player)
    teaching = teach(player, "rally")
    assert "75" in middles(scene_of(player))
    assert on_the_board(player) == []
    teaching.sample_spots = SAMPLES
    for colours in (["red", "green"], ["blue", "black"], SAMPLES, []):
        teaching.ask_for(colours)
        player.wait(1000)
        assert on_the_board(player) == sorted((SAMPLES[colour], colour) for colour in colours)
    teaching.end()
    player.wait(100)
    assert on_the_board(player) == in_play


def test_switching_the_camera_off_ends_its_teaching(start):
    player = start("--game", "rally", config=CAMERA)
    teach(player, "dakar")
    player.wait(10, SetCamera(on=False))
    player.reads("RED · ◉ Throw")


def test_the_simulator_teaches_the_box_nothing_by_itself(start, tmp_path):
    player = start("--game", "mill", config=CAMERA)
    player.drag("1-1", "a1", 2000)
    assert player.machine.box.data.camera_views.get(player.machine.box.camera.board_key) is None
    assert not list(tmp_path.rglob("*.jpg"))
