"""Double taps and drumming do no harm, and a single press is answered at once."""

import pytest

from tests.device.games.mill.players import seated
from tests.device.games.race.steps import stand, turn
from tests.device.table import BACK, NEXT, ROLL, SENSORS

NO_LOCKOUT = "[buttons]\nroll_lockout_ms = 0\n"
TAP_MS = 125


def drum(table, button, duration_ms, every_ms):
    for _ in range(duration_ms // every_ms):
        table.tap(button)
        table.wait(every_ms - TAP_MS)


@pytest.mark.parametrize("pace", ["quick", "normal"])
@pytest.mark.parametrize("every_ms", [125, 250, 450, 750])
@pytest.mark.parametrize("game", ["speedway", "dakar", "rally"])
def test_thirty_seconds_of_drumming_throw_once(sit_down, game, every_ms, pace):
    table = sit_down("--game", game, pace=pace)
    table.die.next.append(6)
    drum(table, ROLL, 30_000, every_ms)
    assert table.actions == ["roll 6"]
    table.wait(1000)
    table.tap(ROLL)
    assert len(table.actions) == 2


def test_drumming_while_the_sensors_wait_for_the_pawn_does_not_throw_for_the_next(sit_down):
    table = sit_down("--game", "dakar", config=SENSORS)
    stand(table, "1", "20")
    table.die.next.append(2)
    drum(table, ROLL, 4000, 250)
    table.move("1", "3", rest_ms=0)
    drum(table, ROLL, 6000, 250)
    assert (table.actions[2:], table.says[:4]) == (["roll 2"], "BLUE")


@pytest.mark.parametrize("every_ms", [125, 250, 450, 750])
def test_a_double_tap_or_drumming_places_one_mill_pawn(sit_down, every_ms):
    table = seated(sit_down)
    drum(table, ROLL, 3000, every_ms)
    assert len(table.actions) == 1


def test_a_double_tap_does_not_enter_a_real_die_as_one(sit_down):
    table = sit_down("--game", "dakar")
    table.press(BACK)
    table.choose("Settings", "Die")
    table.press(BACK, BACK)
    drum(table, ROLL, 3000, 750)
    assert table.actions == []
    table.tap(NEXT, NEXT, ROLL)
    assert table.actions == ["roll 3"]


def test_a_double_tap_answers_one_menu(sit_down):
    table = sit_down()
    table.tap(ROLL, ROLL)
    assert table.says.startswith("Which game?")


def test_a_double_tap_that_puts_a_notice_away_does_not_throw(sit_down):
    table = sit_down("--game", "dakar")
    turn(table, 3)
    table.restart()
    table.choose("Continue")
    table.wait(1000)
    table.tap(ROLL, ROLL)
    assert (table.actions, table.says[:4]) == (["roll 3"], "BLUE")


def test_a_double_tap_that_wakes_the_screen_does_not_throw(sit_down):
    table = sit_down("--game", "dakar")
    table.wait(601_000)
    table.tap(ROLL, ROLL)
    assert table.actions == []


def test_a_press_just_as_a_question_comes_up_does_not_answer_it(sit_down):
    table = sit_down("--game", "dakar", "--players", "3")
    stand(table, "114")
    turn(table, 1)
    table.tap(ROLL)
    assert table.says.startswith("Play on for places?")


def test_hurrying_the_steps_does_not_run_on_into_the_next_players_lane(sit_down):
    table = sit_down("--game", "speedway")
    stand(table, "8/1", "20/2")
    table.throw(3)
    table.wait_until("8 → 11")
    table.tap(*[NEXT] * 6)
    assert "field 20 ◀ lane 2 ▶" in table.says


def test_a_double_tap_on_the_right_arrow_hurries_one_step(sit_down):
    table = sit_down("--game", "dakar", pace="normal")
    table.throw(4)
    table.wait_until("4 pips")
    table.tap(NEXT, NEXT)
    assert table.says.startswith("Move 4 fields")


def test_a_double_tap_on_back_leaves_the_menu_open_so_that_roll_does_not_throw(sit_down):
    table = sit_down("--game", "dakar")
    table.tap(BACK, BACK)
    table.wait(1500)
    table.tap(ROLL)
    assert table.actions == []


def test_menus_may_be_leafed_and_left_at_any_speed(sit_down):
    table = sit_down("--game", "dakar")
    table.tap(BACK, NEXT, NEXT, NEXT, ROLL)
    assert table.says.startswith("Which pawn?")
    table.tap(BACK, BACK)
    assert table.says.startswith("RED")


def test_a_single_press_is_answered_at_once(sit_down):
    table = seated(sit_down)
    table.bench.buttons[ROLL].press()
    assert table.wait_until("BLACK") <= 50


def test_the_box_does_not_say_that_it_waits_for_a_press_that_it_would_ignore(sit_down):
    table = seated(sit_down)
    table.tap(ROLL)
    assert table.box.waits_for is None
    table.wait_until(lambda: table.box.waits_for == "turn", limit_ms=800)
    table.tap(ROLL)
    assert len(table.actions) == 2


def test_with_no_lockout_every_tap_counts(sit_down):
    table = seated(sit_down, config=NO_LOCKOUT)
    table.tap(ROLL, ROLL)
    assert len(table.actions) == 2
