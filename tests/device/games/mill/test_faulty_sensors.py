"""A sensor never ends the evening: flickering, stuck, dead, absent and unplugged ones."""

import pytest

from tests.device.games.mill.players import (
    answer,
    by_buttons,
    by_hand,
    seated,
    sensed,
    whole_game,
    without_sensor_at,
)
from tests.device.games.mill.positions import ALL_PLACED, MILL_AHEAD
from tests.device.table import ROLL


def flicker(table, point, hz, duration_ms):
    """The scan runs every 25 ms, so each change falls on one."""
    began_ms = table.now_ms
    while (elapsed_ms := table.now_ms - began_ms) < duration_ms:
        table.forced[point] = (elapsed_ms * hz // 500 % 2 == 0) != (point in table.pawns)
        table.feel()
        table.wait(25)


def named(table):
    say = table.box.settings.say
    notices = [screen for screen in table.screens if hasattr(screen, "body")]
    told = [f"{say(notice.heading)}: {say(notice.body).split('.')[0]}" for notice in notices]
    return [words for words in told if words.startswith("Sensor ")]


def finish(table, blind):
    """Play on to a win: by buttons where the point `blind` is involved, and otherwise by hand."""
    before = table.actions
    actions, final = whole_game(table.match.game, seed=3, start=table.state)
    assert any(blind in action for action in actions)
    for action in actions:
        if blind in action:
            by_buttons(table, action)
        by_hand(table, action)
        table.wait_until(lambda: table.box.waits_for)
        # A placement may always have come after an unseen one.
        if "Like this?" in table.says:
            answer(table, action.replace("-", "→").replace("x", "×"))
    table.wait_until("wins")
    assert table.actions == before + actions
    assert table.state == final


@pytest.mark.parametrize("hz", [1, 2, 3, 5, 10, 20])
@pytest.mark.parametrize(
    ("position", "point"), [("a7", "d2"), (MILL_AHEAD + " g7", "d2"), (ALL_PLACED, "d6")]
)
def test_a_flickering_sensor_is_named_and_invents_no_move(after, position, point, hz):
    table = after(position)
    flicker(table, point, hz, 8000)
    assert named(table) == [f"Sensor {point}: It keeps flickering"]
    assert table.match.record_count == 1 + len(position.split())


def test_a_move_made_before_the_flicker_is_named_is_still_read(after):
    table = after("a7")
    flicker(table, "d2", 1, 1000)
    table.set("c4")
    flicker(table, "d2", 1, 6000)
    answer(table, "○ c4")
    assert table.since() == "c4"


def test_a_game_is_finished_beside_a_sensor_that_flickers_throughout(after, monkeypatch):
    table = after("a7")
    flicker(table, "d2", 1, 5000)
    step = table.machine.step

    def step_and_flicker(now_ms):
        if table.forced["d2"] != (closed := now_ms % 1000 < 500):
            table.forced["d2"] = closed
            table.feel()
        step(now_ms)

    monkeypatch.setattr(table.machine, "step", step_and_flicker)
    finish(table, "d2")


def test_a_flicker_that_ends_stuck_closed_is_no_placement(after):
    table = after("a7")
    flicker(table, "d2", 2, 5000)
    table.forced["d2"] = True
    table.feel()
    table.wait(40_000)
    assert table.since() == ""
    assert table.screen.diagram.crossed == {"d2"}


def test_a_sensor_stuck_from_the_start_is_named_and_the_game_finished(sit_down):
    table = sensed(sit_down)
    table.forced["d2"] = True
    table.restart(*table.flags)
    table.wait(5000)
    table.press(ROLL)
    assert "It's right? | Hold ◉" in table.says
    assert table.actions == []
    table.hold(ROLL)
    assert named(table) == ["Sensor d2: It sees a pawn that isn't there"]
    finish(table, "d2")


def test_a_sensor_that_sticks_under_a_pawn_is_the_one_named(after):
    table = after(ALL_PLACED)
    table.forced["d5"] = True
    by_hand(table, "d5-d6", rest_ms=10_000)
    assert table.since() == ""
    answer(table, "● d5→d6")
    table.hold(ROLL)
    assert named(table) == ["Sensor d5: It sees a pawn that isn't there"]
    assert table.since() == "d5-d6"
    by_hand(table, "b4-a4")
    assert table.since() == "d5-d6 b4-a4"


def test_a_dead_sensor_is_named_and_the_game_finished(sit_down):
    table = sensed(sit_down)
    table.forced["d2"] = False
    by_hand(table, "a7 d2")
    assert table.says.startswith("BLACK | Place a pawn")
    by_buttons(table, "d2")
    table.hold(ROLL)
    assert named(table) == ["Sensor d2: It can't see the pawn"]
    finish(table, "d2")


def test_a_move_onto_a_dead_sensor_is_asked_for_and_that_sensor_named(after):
    table = after(ALL_PLACED)
    table.forced["e5"] = False
    by_hand(table, "d5-e5")
    table.hold(ROLL)
    table.choose("d5→e5")
    assert named(table) == ["Sensor e5: It can't see the pawn"]
    assert table.since() == "d5-e5"


def test_a_sensor_that_dies_under_a_pawn_does_not_cost_the_move_in_hand(after):
    table = after(ALL_PLACED)
    table.forced["d7"] = False
    table.feel()
    table.wait(2000)
    by_hand(table, "d5-d6")
    answer(table, "● d5→d6")
    assert table.screen.diagram.framed == {"d7"}
    table.hold(ROLL)
    assert named(table) == ["Sensor d7: It can't see the pawn"]
    assert table.since() == "d5-d6"


def test_holding_roll_with_no_move_made_records_none(after):
    table = after(ALL_PLACED)
    table.forced["d5"] = False
    table.feel()
    table.wait(1500)
    table.hold(ROLL)
    table.choose("None")
    assert named(table) == ["Sensor d5: It can't see the pawn"]
    assert table.since() == ""


def test_a_point_with_no_sensor_falls_back_to_buttons(sit_down):
    table = sensed(sit_down)
    without_sensor_at(table, "d2")
    assert table.screen.diagram.blind == {"d2"}
    assert table.screen.diagram.framed
    finish(table, "d2")


@pytest.mark.parametrize("blind", ["d5", "e5"])
def test_a_move_with_one_end_unseen_is_offered_and_never_guessed(after, blind):
    table = after(ALL_PLACED)
    without_sensor_at(table, blind)
    by_hand(table, "d5-e5", rest_ms=10_000)
    assert table.since() == ""
    table.choose("d5→e5")
    by_hand(table, "b4-a4")
    assert table.since() == "d5-e5 b4-a4"


@pytest.mark.parametrize(("last", "meant"), [("○ c4", "d2 c4"), ("● c4", "c4")])
def test_a_placement_that_may_follow_an_unseen_one_gets_no_colour_unasked(after, last, meant):
    table = after("")
    without_sensor_at(table, "d2")
    by_hand(table, meant, rest_ms=10_000)
    assert table.since() == ""
    answer(table, last)
    assert table.since() == meant


@pytest.mark.parametrize("gap_ms", [200, 1500])
def test_the_reply_to_a_move_onto_a_point_with_no_sensor_keeps_its_colour(after, gap_ms):
    """To the sensors White's d5 has gone, and has turned up on d6."""
    table = after(ALL_PLACED)
    without_sensor_at(table, "e5")
    by_hand(table, "d5-e5 f6-d6", rest_ms=gap_ms)
    table.wait(10_000)
    assert table.since() == ""
    answer(table, "○ f6→d6")
    assert table.since() == "d5-e5 f6-d6"


def test_once_a_pawn_stands_on_the_point_with_no_sensor_nothing_is_asked(after):
    table = after("d2")
    without_sensor_at(table, "d2")
    by_hand(table, "c4 a7 g1")
    assert table.since() == "c4 a7 g1"


def test_with_the_sensor_board_unplugged_play_goes_on_by_buttons_until_it_is_back(sit_down):
    table = seated(sit_down, config='[sensors]\nkind = "serial"\nport = "simulated"\n')
    table.wait(1000)
    by_hand(table, "a7")
    table.bench.sensor_board.unplug()
    table.wait_until("No sensors")
    by_buttons(table, "d2 c4")
    table.set("d2", "g1")
    table.bench.sensor_board.plug()
    table.wait_until("Sensors are back")
    table.wait(6000)
    assert table.screen.diagram.way == ("g1", "c4")
    by_hand(table, "g1-c4 e5")
    assert table.actions == ["a7", "d2", "c4", "e5"]
