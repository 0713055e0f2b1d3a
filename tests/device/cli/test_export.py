"""`boardside export`."""

import json
import os
import subprocess
import sys

import pytest

from device.cli.main import main
from tests.device.machine import card
from tests.device.machine.steps import SPEEDWAY, exported, rolls, throws

COMMAND = [sys.executable, "-c", "import sys, device.cli.main as cli; sys.exit(cli.main())"]


@pytest.fixture
def table(sit_down):
    table = sit_down(*SPEEDWAY)
    throws(table, 4, 2)
    return table


def run(*arguments, stdin=b"", **variables):
    command = [*COMMAND, *map(str, arguments)]
    result = subprocess.run(command, input=stdin, capture_output=True, env=os.environ | variables)
    assert (result.returncode, result.stderr) == (0, b"")
    return result.stdout


def refusal(capsys, folder, *arguments):
    assert main(["export", "--data-dir", str(folder), *arguments]) == 2
    [line] = capsys.readouterr().err.splitlines()
    return line


def test_the_readable_record(table, capsys):
    assert main(["export", "--data-dir", str(table.data_dir)]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[:2] == ["Game 1: Speedway (playing)", "Players: 1 RED, 2 BLUE"]
    assert [line.split()[:3] for line in lines[4:6]] == [["1.", "roll", "4"], ["2.", "roll", "2"]]
    assert lines[-1] == "To move: RED"


def test_beside_a_running_box_it_agrees_with_the_referee_and_changes_nothing(table):
    stamps = {path: path.stat().st_mtime_ns for path in table.data_dir.iterdir()}
    game = json.loads(run("export", "--json", "--data-dir", table.data_dir))
    assert {path: path.stat().st_mtime_ns for path in table.data_dir.iterdir()} == stamps
    assert (game["game"], game["actions"]) == ("speedway", rolls(4, 2))
    refereed = run("referee", "speedway", stdin=b"roll 4\nroll 2\n").splitlines()[-1]
    assert game["state"] == json.loads(refereed)
    throws(table, 1)
    assert exported(table.data_dir)["actions"] == rolls(4, 2, 1)


@pytest.mark.parametrize("stop", [card.pull_the_plug, lambda table: table.close()])
def test_with_the_box_stopped_it_needs_no_write_access_and_uses_none(table, stop):
    stop(table)
    before = card.contents(table.data_dir)
    with card.write_protected(table.data_dir):
        assert exported(table.data_dir)["actions"] == rolls(4, 2)
    assert exported(table.data_dir)["actions"] == rolls(4, 2)
    assert card.contents(table.data_dir) == before


def test_a_damaged_file_is_read_as_far_as_it_goes_and_left_as_it_is(table):
    table.close()
    card.overwrite(table.data_dir / card.GAMES, 0, bytes(100))
    before = card.contents(table.data_dir)
    assert exported(table.data_dir)["actions"] == rolls(4, 2)
    assert card.contents(table.data_dir) == before


def test_an_old_game_with_a_record_that_makes_no_sense(table):
    table.match.stop()
    table.restart(*SPEEDWAY)
    table.close()
    card.sql(table.data_dir, "UPDATE records SET body = '{}' WHERE game_id = 1 AND number = 2")
    assert exported(table.data_dir, 1)["actions"] == rolls(2)


@pytest.mark.parametrize(
    ("variables", "encoding"),
    [
        ({"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}, "utf-8"),
        ({"PYTHONIOENCODING": "latin-1"}, "utf-8"),
        ({"PYTHONIOENCODING": "utf-8"}, "utf-8"),
        ({"PYTHONIOENCODING": "iso-8859-2"}, "iso-8859-2"),
    ],
)
def test_polish_names_under_any_locale(sit_down, variables, encoding):
    table = sit_down("--game", "dakar", board='game = "dakar"\nname = "Węże i żółwie"\n')
    text = run("export", "--data-dir", table.data_dir, **variables)
    assert "Węże i żółwie" in text.decode(encoding)
    data = json.loads(run("export", "--json", "--data-dir", table.data_dir, **variables))
    assert data["board"]["name"] == "Węże i żółwie"


@pytest.mark.parametrize("game_id", ["0", "2", "9" * 30])
def test_a_game_that_is_not_there(table, capsys, game_id):
    assert "name one from 1 to 1" in refusal(capsys, table.data_dir, game_id)


@pytest.mark.parametrize("folder", [".", "missing", "file"])
def test_a_folder_with_no_games(tmp_path, capsys, folder):
    (tmp_path / "file").touch()
    assert "no game is saved here" in refusal(capsys, tmp_path / folder)
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


def test_games_that_this_user_may_not_read(table, capsys):
    table.close()
    with card.unreadable(table.data_dir):
        assert "permissions" in refusal(capsys, table.data_dir)


def test_games_from_a_newer_release(table, capsys):
    card.sql(table.data_dir, "PRAGMA user_version = 2")
    assert "upgrade Boardside" in refusal(capsys, table.data_dir)
