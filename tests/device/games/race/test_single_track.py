"""What the box says and shows in Dakar, Rajd and a family's own game."""

import pytest

from device.screens.canvas import Cell
from tests.device.games.race.steps import places, stand, turn
from tests.device.table import ROLL

NO_THROW_OFF = ("--game", "rally", "--rule", "throw_off=false")
# From the publisher's sheets: each field, and a word that its story must have.
STORIES = {
    "dakar": {7: "clutch", 19: "doctor", 28: "dune", 29: "dune", 35: "pedal", 36: "pedal"}
    | {40: "somersault", 53: "gears", 54: "gears", 66: "slope", 67: "slope", 78: "Momentum"}
    | {83: "tyre", 89: "faster", 96: "engine", 97: "engine", 104: "Sand"},
    "rally": {3: "faster", 17: "Wrong way", 18: "stage", 20: "ball", 24: "cow", 27: "ambulance"}
    | {30: "Short cut", 32: "Smooth road", 42: "puddle", 46: "tyre", 55: "verge", 58: "Short cut"}
    | {64: "cat", 70: "route", 72: "engine"},
}


@pytest.mark.parametrize(
    ("game", "field"), [(game, field) for game, fields in STORIES.items() for field in fields]
)
def test_each_special_field_tells_its_story(sit_down, game, field):
    table = sit_down("--game", game, "--rule", "throw_off=false")
    stand(table, str(field - 1))
    assert STORIES[game][field] in turn(table, 1)[2]


def test_a_wait_stays_in_the_strip_and_each_missed_turn_counts_it_down(sit_down):
    table = sit_down("--game", "dakar")
    stand(table, "27")
    assert turn(table, 1)[3] == "Miss 2 turns | 2 | RED"
    assert table.screen.strip[0] == Cell("♥", "hourglass", "2")
    assert turn(table, 1)[2] == "You miss this turn | 2→1 | RED"
    assert turn(table, 1)[2] == "You miss this turn | 1→0 | RED"
    turn(table, 1)
    assert table.says.startswith("RED")


def test_the_hospital_and_the_throws_that_leave_it_stay_visible(sit_down):
    table = sit_down(*NO_THROW_OFF)
    assert "needs 1 or 6" in table.says
    stand(table, "26")
    assert turn(table, 1)[3] == "Off to hospital | 27 → 5"
    assert [cell.icon for cell in table.screen.strip] == ["hospital", "key"]
    assert turn(table, 3)[1] == "Not yet! You need | 1 or 6 | BLUE"
    assert "needs 1 or 6" in table.says
    assert turn(table, 3)[1] == "Still in hospital | 1 or 6 | RED"


def test_the_box_runs_the_throw_off(sit_down):
    table = sit_down("--game", "rally", "--players", "3")
    turn(table, 5)
    turn(table, 2)
    assert [cell.figure for cell in table.screen.strip] == ["⚄", "⚁", "?"]
    assert turn(table, 5)[1] == "A tie! | These throw again: ♥ ♣"
    turn(table, 1)
    assert turn(table, 4)[1] == "Highest throw! | ♣ GREEN starts the race."
    assert table.says.startswith("GREEN")
    assert places(table) == ["0", "0", "0"]


def test_a_bump_and_an_overshoot_are_explained(sit_down):
    table = sit_down(*NO_THROW_OFF, "--players", "3")
    stand(table, "7", "73", "9")
    assert turn(table, 2)[1:] == ["Bumped!", "Back to START | 9 → START", "Move 2 fields | 7 → 9"]
    assert turn(table, 3)[1] == "Too many pips! | 2 | BLUE"


def test_first_play_asks_for_the_last_field_of_rajd_and_keeps_it(sit_down):
    table = sit_down()
    table.choose("New game", "Car Rally", "2")
    assert table.says.startswith("The FINISH field's number? | Not sure | example: 75")
    table.choose("80", "Let's play!")
    assert table.match.game.board.length == 80
    assert "example" not in table.says
    table.restart()
    table.choose("New game", "Yes", "Car Rally", "2", "Let's play!")
    assert table.match.game.board.length == 80


def test_not_knowing_the_last_field_leaves_it_an_example_and_asks_again(sit_down):
    table = sit_down()
    table.choose("New game", "Car Rally", "2", "Not sure", "Let's play!")
    assert table.says.endswith("example")
    table.restart()
    table.choose("New game", "Yes", "Car Rally", "2")
    assert "FINISH field" in table.says


def test_a_file_in_the_data_folder_is_a_game_in_the_menu(sit_down):
    table = sit_down()
    text = (
        'game = "dakar"\nname = "Łąka"\nlength = 20\n[fields]\n3 = { goto = 12, text = "Hop {0}!" }'
    )
    (table.data_dir / "boards" / "meadow.toml").write_text(text, encoding="utf-16")
    table.restart()
    table.choose("New game", "Łąka")
    table.press(*[ROLL] * 2)
    assert turn(table, 3)[2:] == ["Onwards! | Hop {0}!", "Jump ahead | 3 → 12"]


def test_a_bad_file_is_named_and_the_other_games_still_start(sit_down):
    table = sit_down()
    (table.data_dir / "boards" / "bad.toml").write_text('game = "dakar"\nlenght = 20')
    table.restart()
    assert "bad.toml" in table.says
    while "New game" not in table.says:
        table.press(ROLL)
    table.choose("New game", "Snakes and ladders")
    table.press(*[ROLL] * 2)
    turn(table, 4)
    assert places(table) == ["14", "0"]
