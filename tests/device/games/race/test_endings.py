"""Whole races, winners, places and rematches."""

import pytest

from tests.device.games.race.steps import places, play_to_the_end, stand, turn, watch_result
from tests.device.table import BACK, NEXT, ROLL, SENSORS

ONE_LAP = ("--game", "speedway", "--rule", "laps=1")


@pytest.mark.parametrize("sensors", ["", SENSORS], ids=["buttons", "sensors"])
@pytest.mark.parametrize("game", ["Speedway", "Dakar", "Car Rally", "Snakes and ladders"])
def test_roll_alone_starts_plays_and_rematches_a_race(sit_down, game, sensors):
    table = sit_down(config=sensors)
    table.choose("New game", game)
    play_to_the_end(table, move_pawns=bool(sensors))
    first = table.match
    winner = ("♥ RED", "◆ BLUE")[first.state.places[0] - 1]
    assert table.says.startswith(f"{winner} | wins! First to ")
    assert "rematch" in table.says
    assert not table.box.sensing.faults
    table.wait(2000)
    table.press(ROLL)
    assert (table.match.number, table.actions) == (first.number + 1, [])
    assert (table.match.game, table.match.colours) == (first.game, first.colours)


def test_the_winner_is_celebrated_and_the_others_may_play_on(sit_down):
    table = sit_down(*ONE_LAP, "--players", "3")
    stand(table, "47/1", "40/2", "47/3")
    assert turn(table, 1)[-1] == "Victory! | ♥ RED is first across the line!"
    assert table.says.startswith("Play on for places? | Yes")
    table.press(ROLL)
    turn(table, 1)
    assert turn(table, 1)[-1] == "Place 2! | ♣ GREEN has finished."
    table.press(NEXT)
    assert table.says == (
        "Results   ◉ rematch | 1. ♥ RED | FINISH | 2. ♣ GREEN | FINISH | 3. ◆ BLUE | lap 1 · 41"
    )


def test_the_race_may_stop_at_the_winner(sit_down):
    table = sit_down(*ONE_LAP, "--players", "3")
    stand(table, "47/1")
    turn(table, 1)
    table.choose("No")
    assert table.says.startswith("♥ RED | wins!")
    table.restart()
    assert "Play again" in table.says


def test_a_hand_still_on_the_button_does_not_skip_the_ending(sit_down):
    table = sit_down(*ONE_LAP)
    stand(table, "47/1")
    turn(table, 1)
    table.tap(ROLL)
    assert "wins!" in table.says


def test_a_winning_throw_can_be_undone(sit_down):
    table = sit_down(*ONE_LAP)
    stand(table, "47/1")
    turn(table, 1)
    table.press(BACK)
    table.choose("Undo")
    assert places(table) == ["47/1", "0/2"]
    table.restart()
    assert "Continue" in table.says


def test_the_last_one_left_wins_and_the_box_says_why(sit_down):
    table = sit_down(*ONE_LAP)
    table.press(BACK)
    table.choose("A player leaves", "RED", "Yes")
    watch_result(table)
    assert table.says.startswith("◆ BLUE | wins, as the others have left the race.")
