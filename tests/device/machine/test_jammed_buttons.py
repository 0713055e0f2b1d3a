"""A button that stays down is named, and then ignored."""

import pytest

from device.language import Text
from tests.device.machine.steps import SPEEDWAY
from tests.device.table import BACK, NEXT, PREVIOUS, ROLL, SENSORS, Table

SIGNS = {ROLL: "◉", PREVIOUS: "◀", NEXT: "▶", BACK: "↩"}
MINUTE_MS = 60_000


class JammedFromTheStart(Table):
    def wiring(self):
        self.bench.buttons[ROLL].press()
        return super().wiring()


def jam(table, button):
    table.bench.buttons[button].press()
    table.wait(25_000)


def names_as_jammed(table, button):
    return table.says.startswith(f"Button {SIGNS[button]} | It is jammed")


@pytest.mark.parametrize("button", SIGNS)
def test_a_jammed_button_is_named_until_it_is_freed(sit_down, button):
    table = sit_down(*SPEEDWAY)
    jam(table, button)
    table.wait(MINUTE_MS)
    assert names_as_jammed(table, button)
    table.bench.buttons[button].release()
    table.wait(100)
    assert table.says == f"Button {SIGNS[button]} | It was jammed, and now it works again."
    table.wait(4000)
    assert ("jammed" in table.says, table.box.warning) == (False, "")


def test_the_box_falls_silent_and_then_asleep_with_a_jammed_arrow(sit_down):
    table = sit_down()
    jam(table, NEXT)
    for _ in range(11 * MINUTE_MS // 100):
        table.wait(100)
        assert table.bench.piezo.hz == 0
    assert not table.bench.oled.lit
    assert table.machine.step_ms() == 20


def test_the_game_goes_on_with_the_other_buttons_and_an_icon_in_the_corner(sit_down):
    table = sit_down("--game", "dakar")
    jam(table, NEXT)
    table.press(ROLL)
    assert (table.actions, "Throw the die" in table.says) == ([], True)
    table.throw(3)
    assert (table.actions, table.box.warning) == (["roll 3"], "jammed")


def test_a_game_played_by_pawns_alone_is_not_hidden_for_good(sit_down):
    table = sit_down("--game", "mill", "--rule", "first=1", config=SENSORS)
    jam(table, PREVIOUS)
    table.set("d2")
    table.wait(8000)
    assert (table.actions, "jammed" in table.says) == (["d2"], False)


def test_a_button_that_is_down_at_the_start_is_named_and_does_nothing(sit_down):
    table = sit_down(*SPEEDWAY, kind=JammedFromTheStart)
    table.wait(4000)
    assert names_as_jammed(table, ROLL)
    assert table.actions == []


def test_two_jammed_buttons_are_named_in_turn(sit_down):
    table = sit_down(*SPEEDWAY)
    table.bench.buttons[PREVIOUS].press()
    jam(table, NEXT)
    for button in (PREVIOUS, NEXT, PREVIOUS):
        table.wait_until(lambda button=button: names_as_jammed(table, button), limit_ms=8000)


def test_one_hold_of_an_arrow_reaches_the_far_end_of_a_1000_field_board(sit_down):
    table = sit_down("--game", "rally", board='game = "rally"\nlength = 1000\n')
    table.press(BACK)
    table.choose(Text("race.menu.put"), "RED")
    table.bench.buttons[NEXT].press()
    table.wait_until(lambda: table.screen.index >= 950, limit_ms=20_000)
    table.bench.buttons[NEXT].release()
    table.wait(1000)
    assert not any("jammed" in str(screen) for screen in table.screens)
