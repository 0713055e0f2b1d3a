"""Each of the six games, from the lot to the rematch."""

import pytest

from tests.device.games.mill.players import MILLS, by_buttons, by_hand, whole_game
from tests.device.table import ROLL, SENSORS

REASONS = {
    "two-pawns": "only two pawns left",
    "blocked": "can't move",
    "double-mill": "with a double mill",
    "first-mill": "with the first mill",
}


def check_ending_and_rematch(table, actions, final):
    assert table.actions == actions
    winner = ("WHITE", "BLACK")[final.places[0] - 1]
    assert f"{winner} | wins" in table.says
    assert REASONS[final.ending] in table.says
    assert "rematch" in table.says
    finished = table.match
    table.wait(2000)
    table.press(ROLL)
    assert table.match.number == finished.number + 1
    assert table.match.game.name == finished.game.name
    assert table.actions == []


@pytest.mark.parametrize("game", MILLS)
def test_played_to_its_end_by_buttons_alone(sit_down, game):
    table = sit_down("--game", game)
    actions, final = whole_game(table.match.game, seed=1)
    by_buttons(table, " ".join(actions))
    check_ending_and_rematch(table, actions, final)


@pytest.mark.parametrize("game", MILLS)
def test_played_to_its_end_on_the_sensors_with_no_press(sit_down, game):
    table = sit_down("--game", game, config=SENSORS)
    table.obey()
    table.wait(500)
    actions, final = whole_game(table.match.game, seed=2)
    by_hand(table, " ".join(actions))
    table.wait(3000)
    check_ending_and_rematch(table, actions, final)
