"""Data folders as releases wrote them must open, whole, for ever. Never edit `released/`."""

import json
import shutil
from pathlib import Path

import pytest

from device.cli.main import main
from device.play.setup import last_answers
from device.players import Seat
from tests.device.games.race.steps import places, turn
from tests.device.machine.steps import exported
from tests.device.table import BACK

RELEASED = Path(__file__).with_name("released")
# What was played to make format-1: game, status, standing actions, places.
FORMAT_1 = {
    1: ("mill", "finished", "a7, b6, d7, d6, g7, xb6, resign", [1, 2]),
    2: (
        "rally",
        "finished",
        "roll 4, roll 4, roll 2, roll 1, roll 5, roll 1, roll 3, put 1 26, roll 1, put 3 4, "
        "roll 2, roll 1, put 1 73, roll 6, roll 2, retire 2",
        [1, 3, 2],
    ),
    3: ("dakar", "abandoned", "roll 3, roll 1, roll 2", []),
    4: ("speedway", "playing", "roll 4, roll 2, roll 2, put 1 46/4, lane 3, roll 3, token", []),
}


@pytest.fixture
def table(sit_down, tmp_path):
    shutil.copytree(RELEASED / "format-1", tmp_path / "table-0" / "data")
    return sit_down()


@pytest.mark.parametrize("number", FORMAT_1)
def test_every_game_exports_whole(table, number, capsys):
    assert main(["export", str(number), "--json", "--data-dir", str(table.data_dir)]) == 0
    record = json.loads(capsys.readouterr().out)
    actions = ", ".join(record["actions"])
    assert (record["game"], record["status"], actions, record["state"]["places"]) == FORMAT_1[
        number
    ]


def test_the_unfinished_game_continues_with_its_undone_throw_and_its_history(table):
    table.choose("Continue")
    assert table.match.colours == ("yellow", "red", "white")
    assert (places(table), table.state.pawn(1).tokens) == (["2/3", "2/1", "2/2"], 1)
    turn(table, 1)
    assert table.actions[-1] == "roll 5"
    for _ in range(8):
        table.read_notices()
        table.press(BACK)
        table.choose("Undo")
    assert places(table) == ["0/4", "0/1", "0/2"]
    assert table.match.game.board.colours == {}


def test_boards_settings_and_sensor_maps_open(table):
    data = table.box.data
    assert table.box.settings.sound is False
    assert data.sensor_maps.get("speedway").taught == {"0/1": 7, "1/1": 0, "12/2": 191}
    assert data.boards.get("meadow.toml").game().board.sends_to(3) == 12
    table.choose("New game", "Yes", "Speedway", "3", "Let's play!")
    assert table.match.colours[0] == "yellow"
    settings = table.match.game.settings
    assert (settings.laps, settings.tokens, settings.lanes[:3]) == (2, "claim", (4, 1, 2))
    turn(table, 4)
    assert places(table)[0] == "9/4"


def test_names_the_computers_seat_and_paired_phones_open(sit_down, tmp_path):
    shutil.copytree(RELEASED / "format-1-seats", tmp_path / "table-0" / "data")
    table = sit_down()
    data = table.box.data
    assert (data.preferences.names, table.box.settings.display) == (("Łucja", "Jürgen"), "sh1106")
    assert data.paired_phones.knows("abc")
    assert table.match.seats == (Seat("red", "Łucja"), Seat("blue", "Jürgen", level=4))
    assert table.actions == ["roll 2", "roll 3"]
    assert last_answers(data.preferences, "dakar").seats == (
        Seat("red", "Łucja"),
        Seat("blue", "Jürgen"),
    )


def test_corrected_laps_and_colours_open_and_can_still_be_undone(sit_down, tmp_path):
    shutil.copytree(RELEASED / "format-1-corrections", tmp_path / "table-0" / "data")
    table = sit_down("--game", "speedway")
    # Played: a red answer that was undone, then the throw again, BLUE's correction, and green.
    assert table.actions == ["put 2 20/2 lap 2 tokens 1", "roll 4"]
    assert (places(table), table.state.pawn(2).laps) == (["9/1", "20/2"], 1)
    table.press(BACK)
    table.choose("Undo")
    assert table.actions == ["roll 4", "put 2 20/2 lap 2 tokens 1"]
    assert table.box.data.boards.get("speedway").game().board.colours == {}


# What was played to make format-2: standing actions, status, damaged, and the first seat.
FORMAT_2 = {
    1: ("roll 2, roll 3", "abandoned", False, "Łucja"),
    2: ("a7, b6, d7, d6, g7, xb6, resign", "finished", False, "Olka"),
    3: ("roll 1, roll 3, roll 4", "abandoned", True, "Olka"),
    4: ("roll 4, roll 2", "playing", False, "Olka"),
}


@pytest.mark.parametrize("number", FORMAT_2)
def test_every_game_of_format_2_exports_whole(number):
    game = exported(RELEASED / "format-2", number)
    told = ", ".join(game["actions"]), game["status"], game["damaged"], game["seats"][0]["name"]
    assert told == FORMAT_2[number]


def test_format_2_continues_with_its_colour_its_computer_and_its_undone_throw(sit_down, tmp_path):
    shutil.copytree(RELEASED / "format-2", tmp_path / "table-0" / "data")
    table = sit_down()
    table.choose("Continue")
    assert table.match.seats == (Seat("yellow", "Olka"), Seat("green", level=4))
    assert places(table) == ["9/1", "2/2"]
    turn(table, 1)
    assert table.actions[2] == "roll 5"


def test_what_a_camera_was_taught_opens_and_still_reads_its_board(sit_down, tmp_path, capsys):
    shutil.copytree(RELEASED / "camera-format-1", tmp_path / "table-0" / "data")
    table = sit_down()
    view = table.box.data.camera_views.get("mill")
    assert (len(view.spots), view.colours) == (24, {"white", "black"})
    assert main(["see", str(view.path), str(table.data_dir / "in-play.jpg")]) == 0
    stood = {"a7": "white", "d2": "black", "e4": "white"}
    assert json.loads(capsys.readouterr().out)["pawns"] == stood


def test_games_and_a_board_with_the_gooses_parts_open_and_go_on(sit_down, tmp_path):
    first = exported(RELEASED / "format-2-goose", 1)
    assert first["actions"] == [
        f"roll {dice}" for dice in ["3 6", "4 5", "2 3", "5 6", "1 1", "3 3"]
    ]
    assert [(p["field"], p["held"]) for p in first["state"]["pawns"]] == [(31, True), (0, False)]
    shutil.copytree(RELEASED / "format-2-goose", tmp_path / "table-0" / "data")
    table = sit_down()
    assert table.box.data.boards.get("staw.toml").game(3) == table.match.game
    table.choose("Continue")
    assert places(table) == ["7", "14", "3"]
    turn(table, 1, 3)
    assert [pawn.held for pawn in table.state.pawns] == [False, False, True]
