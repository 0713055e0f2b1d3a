"""The table under the simulated camera, as plain data."""

import math
import subprocess
import sys
from itertools import combinations

import pytest

from device.games.cardboards import Cardboard
from device.simulator.tabletop import Tabletop
from drivers.simulated.scene import Scene
from rules import GAMES, new_game

RACERS = ("red", "blue", "green", "yellow")
PAWN_MM = 12.5


def cardboard(name, **board):
    return Cardboard(
        new_game(name, players=2, board={"game": name, **board} if board else None), name
    )


def laid(name, seed=0, **board):
    table = Tabletop(seed)
    table.lay(cardboard(name, **board))
    return table


def middles(scene):
    return {spot.name: scene.pose.on_table(spot.at) for spot in scene.plan.spots}


def nearest_spot(scene, point):
    return min(middles(scene).items(), key=lambda spot: math.dist(spot[1], point))[0]


def is_all_in_the_picture(scene):
    seen = (scene.camera.sees_at(scene.pose.on_table(corner)) for corner in scene.plan.corners)
    return all(abs(x) < 1 / 2 and abs(y) < 9 / 32 for x, y in seen)


@pytest.mark.parametrize(
    "board",
    [*map(cardboard, GAMES), *(cardboard("rally", length=n, fields={}) for n in (7, 33, 1000))],
    ids=lambda board: f"{board.board_key}-{len(board.spots)}",
)
def test_every_board_has_room_for_a_pawn_on_each_of_its_spots(board):
    table = Tabletop()
    table.lay(board)
    plan = table.scene.plan
    assert tuple(spot.name for spot in plan.spots if spot.watched) == board.spots
    for spot in plan.spots:
        assert abs(spot.at[0]) + spot.radius_mm < plan.size_mm[0] / 2
        assert abs(spot.at[1]) + spot.radius_mm < plan.size_mm[1] / 2
    for a, b in combinations(plan.spots[:200], 2):
        assert math.dist(a.at, b.at) > 0.85 * (a.radius_mm + b.radius_mm)
    assert is_all_in_the_picture(table.scene)


def test_the_oval_is_ridden_anticlockwise_with_lane_1_inside():
    at = middles(laid("speedway").scene)
    for field in range(48):
        (x, y), (next_x, next_y) = at[f"{field}/2"], at[f"{(field + 1) % 48}/2"]
        assert x * next_y - y * next_x < 0  # y runs down the page
        assert math.hypot(*at[f"{field}/1"]) < math.hypot(*at[f"{field}/4"])


@pytest.mark.parametrize("seed", range(12))
def test_the_board_stays_in_sight_of_a_slanted_camera_through_evenings_and_nudges(seed):
    table = laid(("speedway", "mill", "dakar")[seed % 3], seed)
    for _ in range(3):
        for _ in range(30):
            before = table.scene
            table.nudge()
            assert 3.9 < math.dist(before.pose.at, table.scene.pose.at) < 12.1
            for point in middles(table.scene).values():
                x, y = table.scene.camera.sees_at(point)
                assert abs(x) < 1 / 2
                assert abs(y) < 9 / 32
        table.set_down_anew()
        assert table.scene.camera != before.camera
        assert 15 <= round(math.degrees(table.scene.camera.slant)) <= 35
        assert is_all_in_the_picture(table.scene)


def test_a_pawn_that_is_left_alone_stays_put_and_the_scene_is_new_only_after_a_change():
    table = laid("speedway")
    table.stand([("3/1", "red"), ("3/2", "blue")])
    table.cover("hand", "3/1")
    before = table.scene
    table.lay(cardboard("speedway"))
    table.stand([("3/1", "red"), ("3/2", "blue")])
    table.cover("hand", "3/1")
    table.cover("die", None)
    table.light()
    assert table.scene is before
    table.stand([("9/1", "red"), ("3/2", "blue")])
    assert set(before.pieces) & set(table.scene.pieces) == {before.pieces[1]}


@pytest.mark.parametrize("spot", ["0", "12"])
@pytest.mark.parametrize("seed", range(5))
def test_four_pawns_stand_side_by_side_on_one_field_and_ride_with_a_nudge(seed, spot):
    table = laid("dakar", seed)
    for count in range(1, 5):
        table.stand((spot, colour) for colour in RACERS[:count])
        table.nudge()
        scene = table.scene
        assert [nearest_spot(scene, piece.at) for piece in scene.pieces] == [spot] * count
        assert all(math.dist(a.at, b.at) > PAWN_MM - 0.1 for a, b in combinations(scene.pieces, 2))


def test_a_pawn_may_stand_across_two_spots_or_beside_the_board():
    table = laid("mill")
    table.stand([(("a1", "a4"), "white"), *[(None, "black")] * 17])
    (across, *spares), at = table.scene.pieces, middles(table.scene)
    assert math.dist(across.at, at["a1"]) == pytest.approx(math.dist(across.at, at["a4"]), abs=2)
    assert len(spares) == 17
    assert all(spare.at[0] > table.scene.plan.size_mm[0] / 2 for spare in spares)


def test_a_scene_crosses_to_another_process_whole():
    table = laid("rally", 3)
    table.stand([("4", "red"), (None, "blue")])
    for what in ("hand", "head", "die"):
        table.cover(what, "9")
    table.light(0.5, lamp=True)
    table.plug(False)
    for scene in (Scene(), table.scene):
        assert Scene.from_json(scene.to_json()) == scene


def test_what_cannot_be_done_is_named():
    with pytest.raises(ValueError, match="lay one first"):
        Tabletop().stand([("1", "red")])
    table = laid("mill")
    with pytest.raises(ValueError, match="no spot '12/2'"):
        table.stand([("12/2", "red")])
    with pytest.raises(ValueError, match="not by 'cat'"):
        table.cover("cat", "a1")


def test_the_simulator_itself_loads_no_image_library():
    program = "import sys, device.cli.sim; print({'cv2', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
