"""No press does what its screen didn't offer, or lands on the next one."""

import pytest

from tests.device.games.race.steps import stand, turn
from tests.device.table import BACK, ROLL

LOCKOUTS = ["", "[buttons]\nroll_lockout_ms = 0\n"]


@pytest.mark.parametrize("config", LOCKOUTS)
def test_roll_on_undos_move_the_pawn_does_not_throw(sit_down, config):
    table = sit_down("--game", "dakar", config=config)
    turn(table, 3)
    table.press(BACK)
    table.choose("Undo")
    assert table.screen.asks.end.field == 0
    table.press(ROLL)
    assert table.actions == []
    assert table.says.startswith("RED | ◉ Throw the die!")


@pytest.mark.parametrize("config", LOCKOUTS)
def test_roll_on_the_standings_after_continue_does_not_throw(sit_down, config):
    table = sit_down("--game", "dakar", config=config)
    turn(table, 3)
    table.restart()
    table.choose("Continue")
    assert table.says.startswith("Standings")
    table.press(ROLL)
    assert table.actions == ["roll 3"]
    assert table.says.startswith("BLUE | ◉ Throw the die!")


def test_the_last_screens_of_a_race_both_offer_the_rematch_that_roll_starts(sit_down):
    table = sit_down("--game", "dakar")
    stand(table, "114")
    turn(table, 1)
    assert "◉ rematch" in table.says
    table.wait_until("Results")
    assert "◉ rematch" in table.says
    table.press(ROLL)
    assert table.match.number == 2
