"""A hand among self-moving pawns: the whole simulator but its page, under a virtual clock."""

from random import Random

import pytest

from device.simulator.commands import Drop, Lift, SetSelfMoving
from device.ui.scene import Awaited
from drivers.buttons import Button
from rules.track.events import Bumped
from tests.device.simulator.session import NO_SENSORS

ROLL, PREVIOUS, NEXT, BACK = Button
GREEN_ON_4 = 'game = "speedway"\n[colours]\ngreen = ["4/1"]\n'
WHITE_STARTS = ("--rule", "first=1")


@pytest.fixture
def racer(start):
    """A 4 takes red to a green field, and so on to field 9."""
    return start("--game", "speedway", board=GREEN_ON_4)


@pytest.mark.parametrize("rest_ms", [100, 1000, 3000])
def test_a_pawn_dragged_field_by_field_is_left_to_the_hand(racer, rest_ms):
    way = [f"{field}/1" for field in range(1, 10)]
    racer.throw(4)
    for spot in way:
        racer.drag("1-1", spot, rest_ms)
    racer.reads("BLUE · ◉ Throw")
    assert racer.moves == [("1-1", spot) for spot in way]


@pytest.mark.parametrize("carry_ms", [100, 2000, 9000])
def test_a_pawn_dragged_straight_to_its_last_place_stays_there(racer, carry_ms):
    racer.throw(4)
    racer.drag("1-1", "9/1", 100, carry_ms)
    racer.reads("BLUE · ◉ Throw")
    assert racer.moves == [("1-1", "9/1")]


@pytest.mark.parametrize("thinking_ms", [600, 30_000])
def test_a_pawn_dragged_into_another_lane_rides_on_from_there(racer, thinking_ms):
    racer.throw(2)
    racer.reads("BLUE · ◉ Throw")
    racer.throw(6)
    racer.reads("RED · ◉ Throw")
    racer.drag("1-1", "2/2", thinking_ms)
    racer.throw(3)
    racer.reads("BLUE · ◉ Throw")
    assert racer.moves == [("1-1", "2/1"), ("2-1", "6/2"), ("1-1", "2/2"), ("1-1", "5/2")]


@pytest.mark.parametrize("config", ["", NO_SENSORS], ids=["sensors", "none"])
@pytest.mark.parametrize("let_go_on", ["0/1", "2/1", "30/3", None])
def test_a_pawn_that_the_hand_gives_up_finishes_its_move(start, config, let_go_on):
    racer = start("--game", "speedway", board=GREEN_ON_4, config=config)
    racer.throw(4)
    racer.drag("1-1", let_go_on, 100, carry_ms=10_000)
    racer.reads("BLUE · ◉ Throw")
    racer.wait(5000)
    assert racer.spots == {"1-1": "9/1", "2-1": "0/2"}


def test_a_misplaced_pawn_is_left_while_the_hand_works_and_then_put_right(racer):
    racer.drag("2-1", "30/3", 3000)
    racer.wait(20_000, Lift("1-1"))
    assert racer.spots["2-1"] == "30/3"
    racer.wait(100, Drop("1-1", "0/1"))
    racer.reads("RED · ◉ Throw")
    assert racer.spots == {"1-1": "0/1", "2-1": "0/2"}


def test_with_the_switch_off_the_box_waits_for_a_hand(racer):
    racer.wait(100, SetSelfMoving(on=False))
    racer.throw(4)
    racer.wait(30_000)
    assert (racer.moves, racer.view.waits_for) == ([], Awaited.MOVE)


@pytest.mark.parametrize("rest_ms", range(200, 2000, 200))
def test_a_mill_pawn_that_is_slid_on_is_neither_pulled_back_nor_doubled(start, rest_ms):
    player = start("--game", "mill", *WHITE_STARTS)
    player.drag("1-5", "a7", rest_ms)
    player.drag("1-5", "d7", 10_000, carry_ms=100)
    assert player.moves == [("1-5", "a7"), ("1-5", "d7")]
    assert player.actions == ["d7"]


def test_a_mill_pawn_in_the_hand_is_not_doubled_by_a_move_from_the_buttons(start):
    player = start("--game", "mill", *WHITE_STARTS, config=NO_SENSORS)
    player.wait(100, Lift("1-5"))
    player.press(ROLL)
    player.wait(10_000)
    (point,) = player.actions
    player.wait(10_000, Drop("1-5", point))
    assert player.moves == [("1-5", point)]


def test_a_point_that_has_changed_colour_is_seen_empty_before_it_is_filled(start):
    player = start("--game", "mill-lasker", *WHITE_STARTS)
    for pawn, point in (("1-1", "a7"), ("2-1", "a4"), ("1-1", "d7"), ("2-1", "a7")):
        player.drag(pawn, point, 3000)
    player.wait(100, SetSelfMoving(on=False))
    for _ in range(2):
        player.press(BACK)
        player.choose("Undo")
        player.wait(4000)
    assert player.actions == ["a7", "a4"]
    player.wait(100, SetSelfMoving(on=True))
    player.reads("WHITE · Place")
    standing = {spot: pawn[0] for pawn, spot in player.spots.items() if spot}
    assert standing == {"a7": "1", "a4": "2"}


@pytest.mark.parametrize("board", ["Speedway", "Mill games"])
@pytest.mark.parametrize("task", ["Teach", "Test"])
def test_no_pawn_touches_a_sensor_that_is_being_taught_or_tested(start, board, task):
    player = start()
    player.choose("Settings", "Sensors", board, task)
    player.wait(30_000)
    first = "a7" if board == "Mill games" else "1/1"
    assert player.view.position.wanted[0] == (first,)
    assert set(player.spots.values()) == {None}


def test_the_pawns_are_back_on_the_board_after_teaching(start):
    player = start("--game", "speedway", "--players", "4")
    player.press(BACK)
    player.choose("Settings", "Sensors", "Speedway", "Teach")
    player.drag("1-1", "30/3", 100)
    player.press(BACK)
    assert player.spots == {f"{lane}-1": f"0/{lane}" for lane in (1, 2, 3, 4)}


def test_points_marked_by_buttons_in_the_editor_are_asked_for_but_get_no_pawn(start):
    player = start()
    player.choose("New game", "Cross Mill", "Another person", "Set it now")
    player.wait(1000)
    player.press(ROLL)
    player.wait(30_000)
    assert player.view.position.wanted == (("a7",), ())
    assert set(player.spots.values()) == {None}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", ["speedway", "dakar", "mill", "mill-cross", "mill-lasker"])
@pytest.mark.long
def test_whatever_a_hand_has_done_play_goes_on_once_it_stops(start, game, seed):
    player, whim = start("--game", game, seed=seed), Random(seed)
    spots = [None, *player.view.position.game.spots()[:24]]
    for _ in range(6):
        for _ in range(whim.randint(1, 4)):
            if whim.random() < 0.4:
                player.press(ROLL)
            pawn, pauses_ms = whim.choice(sorted(player.spots)), whim.choices((50, 500, 2000), k=2)
            player.drag(pawn, whim.choice(spots), *pauses_ms)
        calm_ms, until_ms = 0, player.now_ms + 90_000
        while calm_ms < 8000:
            assert player.now_ms < until_ms, player.view.caption
            player.wait(100)
            calm_ms = 0 if player.view.waits_for in (None, Awaited.MOVE) else calm_ms + 100


def test_four_self_moving_cars_finish_a_rally_full_of_bumps(start):
    board = 'game = "rally"\nlength = 15\n[fields]\n'
    player = start("--game", "rally", "--players", "4", board=board)
    match, stirred_ms = player.machine.box.current.match, player.now_ms
    while not match.over:
        assert player.now_ms - stirred_ms < 30_000, player.view.caption
        if player.view.waits_for in (Awaited.THROW, Awaited.ANSWER):
            places = [pawn.place and str(pawn.place) for pawn in match.state.pawns]
            assert [player.spots[f"{car}-1"] for car in (1, 2, 3, 4)] == places
            player.wait(800)
            player.press(ROLL)
            stirred_ms = player.now_ms
        player.wait(100)
    assert any(isinstance(event, Bumped) for entry in match.entries for event in entry.events)
