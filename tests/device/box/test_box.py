"""What holds in every scene: saving before showing, and an idle screen."""

from device.games.race.screens import Die
from tests.device.games.race.steps import turn
from tests.device.table import BACK, ROLL

SPEEDWAY = ("--game", "speedway")


def slow_card(table, monkeypatch):
    """Makes writes wait, as on the disk's own thread. Returns what lets them through."""
    writer = table.box.data.writer
    finish = writer._drain
    monkeypatch.setattr(writer, "_drain", lambda: None)
    return finish


def test_the_die_tumbles_until_the_throw_is_on_the_card(sit_down, monkeypatch):
    table = sit_down(*SPEEDWAY)
    finish_writing = slow_card(table, monkeypatch)
    table.throw(4)
    table.wait(2000)
    assert {screen.pips for screen in table.screens if isinstance(screen, Die)} == {None}
    assert table.machine.view.log == ()
    finish_writing()
    assert table.wait_until("4 pips") <= 25


def test_no_other_action_shows_before_it_is_on_the_card(sit_down, monkeypatch):
    table = sit_down(*SPEEDWAY)
    turn(table, 4)
    finish_writing = slow_card(table, monkeypatch)
    table.press(BACK)
    table.choose("Undo")
    table.wait(1000)
    assert "Undo" in table.says
    finish_writing()
    table.wait_until("4 → START", 50)


def test_an_idle_screen_dims_then_blanks_and_the_waking_press_does_nothing_else(sit_down):
    table = sit_down(*SPEEDWAY)
    oled = table.bench.oled
    bright = oled.contrast
    table.wait(3 * 60_000)
    assert oled.lit
    assert oled.contrast < bright
    table.wait(8 * 60_000)
    assert not oled.lit
    table.hold(ROLL)
    assert (oled.lit, oled.contrast, table.actions) == (True, bright, [])
    table.throw(2)
    assert table.actions == ["roll 2"]
