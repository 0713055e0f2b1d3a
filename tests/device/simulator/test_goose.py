"""The Goose with self-moving and dragged pawns: the simulator but its page, on a virtual clock."""

import pytest

from device.simulator.camera_teacher import CameraTeacher
from device.simulator.commands import SetSelfMoving
from device.ui import Awaited
from drivers.buttons import Button
from rules.actions import parse_action
from rules.track.events import Swapped
from tests.device.simulator.session import NO_SENSORS
from tests.device.simulator.test_page_camera import CAMERA

SENSORS = {"none": NO_SENSORS, "reeds": "", "camera": CAMERA}
EVERY_KIND = pytest.mark.parametrize(
    "sensors",
    ["reeds", *(pytest.param(kind, marks=pytest.mark.long) for kind in ("none", "camera"))],
)
RED, BLUE = "1-1", "2-1"
# The `meeting`, what came before, red's dice, and the fields that red and blue go to.
THROWS = {
    "geese": ("return", "put 1 1", (1, 3), "5 9 13", ""),
    "an opening": ("return", "put 2 2", (6, 3), "26", ""),
    "a bounce": ("return", "put 1 60", (2, 3), "63 61", ""),
    "a bounce to where it began": ("return", "put 1 60", (2, 4), "63 60", ""),
    "a bounce onto the skeleton": ("return", "put 1 60", (3, 5), "63 58 0", ""),
    "a return": ("return", "put 1 10, put 2 13", (1, 2), "13 10", ""),
    "a swap": ("swap", "put 1 10, put 2 13", (1, 2), "13", "10"),
    "a swap after a goose": ("swap", "put 1 11, put 2 17", (1, 2), "14 17", "11"),
    "a shared well": ("return", "put 1 26, roll 1 1, put 2 29, roll 1 1", (1, 2), "31", ""),
}
EVERY_THROW = pytest.mark.parametrize("throw", THROWS.values(), ids=THROWS)


@pytest.fixture
def sit(start):
    def sit(sensors, meeting, before="", players=2):
        if sensors == "camera":
            pytest.importorskip("cv2")
        flags = ("--game", "goose", "--players", players, "--rule", f"meeting={meeting}")
        player = start(*flags, config=SENSORS[sensors])
        box = player.machine.box
        teachers.append(CameraTeacher(player.bench.tabletop))
        teachers[-1].follow(box)
        for action in filter(None, before.split(", ")):
            box.current.match.play(parse_action(action))
        box.current.show()
        player.wait(3000)
        player.reads("RED · ◉ Throw")
        player.moves.clear()
        player.captions.clear()
        return player

    teachers = []
    yield sit
    for teacher in teachers:
        teacher.close()


def fields_of(player, pawn):
    """A pawn that makes way for another is off the board for a moment."""
    return " ".join(spot for each, spot in player.moves if each == pawn and spot)


def goes_on_without_a_complaint(player):
    player.reads("BLUE · ◉ Throw")
    player.wait(3000)
    assert player.view.caption.startswith("BLUE · ◉ Throw")
    assert [each for each in player.captions if "Hold ◉" in each] == []
    assert [each["place"] for each in player.topics["play"]["players"]] == [None, None]


@EVERY_KIND
@EVERY_THROW
def test_self_moving_pawns_make_every_hop(sit, sensors, throw):
    meeting, before, dice, red, blue = throw
    player = sit(sensors, meeting, before)
    player.throw(*dice)
    goes_on_without_a_complaint(player)
    assert (fields_of(player, RED), fields_of(player, BLUE)) == (red, blue)


@EVERY_KIND
@EVERY_THROW
def test_a_hand_that_drags_each_pawn_to_its_mark_makes_every_hop(sit, sensors, throw):
    meeting, before, dice, red, blue = throw
    player = sit(sensors, meeting, before)
    player.wait(10, SetSelfMoving(on=False))
    player.throw(*dice)
    until_ms, awaited = player.now_ms + 90_000, set()
    while "◉ Throw" not in player.view.caption:
        assert player.now_ms < until_ms, player.view.caption
        awaited.add(player.view.waits_for)
        for pawn, card in zip((RED, BLUE), player.topics["play"]["players"], strict=True):
            if (mark := card["wanted"][0]) != player.spots[pawn]:
                player.drag(pawn, mark, 100)
        player.wait(100)
    assert (Awaited.MOVE in awaited) == (sensors != "none")
    goes_on_without_a_complaint(player)
    assert (fields_of(player, RED), fields_of(player, BLUE)) == (red, blue)


@EVERY_KIND
@pytest.mark.parametrize("name", ["geese", "a bounce", "a swap after a goose"])
def test_a_pawn_dragged_straight_to_the_end_stays_there_among_self_moving_ones(sit, sensors, name):
    meeting, before, dice, red, blue = THROWS[name]
    player, end = sit(sensors, meeting, before), red.split()[-1]
    player.throw(*dice)
    player.drag(RED, end, 100)
    goes_on_without_a_complaint(player)
    assert (fields_of(player, RED), fields_of(player, BLUE)) == (end, blue)


@pytest.mark.long
def test_four_self_moving_pawns_play_a_whole_game_of_swaps_over_reeds(sit):
    player = sit("reeds", "swap", players=4)
    match, stirred_ms = player.machine.box.current.match, player.now_ms
    while not match.over:
        assert player.now_ms - stirred_ms < 90_000, player.view.caption
        if player.view.waits_for in (Awaited.THROW, Awaited.ANSWER):
            places = [pawn.place and str(pawn.place) for pawn in match.state.pawns]
            assert [player.spots[f"{each}-1"] for each in (1, 2, 3, 4)] == places
            player.wait(800)
            player.press(Button.ROLL)
            stirred_ms = player.now_ms
        player.wait(100)
    assert [each for each in player.captions if "Hold ◉" in each] == []
    assert any(isinstance(event, Swapped) for entry in match.entries for event in entry.events)
