"""`boardside export`."""

import json
import os
import subprocess
import sys

import pytest

from device.cli.main import main
from device.cli.readable_record import readable_record
from device.language import language
from device.players import Seat, seated
from device.saves.match import Match
from rules import GAMES, new_game, parse_action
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


def readable(capsys, folder, *arguments):
    assert main(["export", "--data-dir", str(folder), *arguments]) == 0
    return capsys.readouterr().out


def test_the_record_is_in_the_boxs_language_unless_another_is_named(sit_down, capsys):
    table = sit_down(*SPEEDWAY, config='language = "pl"\n')
    throws(table, 4)
    assert readable(capsys, table.data_dir).splitlines() == [
        "Gra nr 1: Żużel (trwa)",
        "Grają: 1 CZERWONY, 2 NIEBIESKI",
        "Zasady:",
        "  Pierwszy ruch: osoba nr 1",
        "  Okrążenia: 3",
        "  Żetony: pudełko o nich pamięta",
        "  Tory na starcie: 1, 2, 3, 4",
        "",
        "   1. ♥ CZERWONY: 4 oczka · START → 4",
        "",
        "Teraz gra: NIEBIESKI",
    ]
    assert readable(capsys, table.data_dir, "--language", "en").startswith("Game 1: Speedway")
    table.box.data.preferences.choose("language", "en")
    assert readable(capsys, table.data_dir).startswith("Game 1: Speedway")


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        *((name, {}) for name in GAMES),
        ("mill", {"preset": "standard", "repetitions": 0, "quiet_turns": 0, "knight": "grid"}),
        ("speedway", {"tokens": "strict"}),
        ("dakar", {"meeting": "swap"}),
    ],
)
def test_every_setting_has_polish_words(name, rules):
    game = new_game(name, rules=rules)
    match = Match.begin(1, game, name, seated(["white", "black"]), lambda *_: None)
    text = readable_record(match, language("pl"))
    settings = game.to_data()["settings"]
    # One line says what `bounce` and `exact_finish` say together.
    assert text.count("\n  ") == len(settings) - ("bounce" in settings)
    assert not [word for word in (*settings, "true", "false", "=") if word in text]


@pytest.mark.parametrize(
    ("name", "finish"), [("rally", "trzeba trafić dokładnie"), ("goose", "resztę oczek liczysz")]
)
def test_the_finish_is_worded_as_in_the_house_rules(name, finish):
    match = Match.begin(1, new_game(name), name, seated(["red", "blue"]), lambda *_: None)
    assert f"Meta: {finish}" in readable_record(match, language("pl"))


def test_the_english_rules_are_flags_that_set_the_same_game_up():
    game = new_game("goose", rules={"meeting": "swap", "openings": {"1 2": 7, "6 6": 30}})
    match = Match.begin(1, game, "goose", seated(["white", "black"]), lambda *_: None)
    _, *flags = readable_record(match, language("en")).splitlines()[2].split()
    assert new_game("goose", rules=dict(flag.split("=", 1) for flag in flags)) == game


def test_it_says_which_seats_the_computer_played(table, capsys):
    table.match.change_seats([Seat("red", "Ola", level=4), Seat("blue")])
    table.match.play(parse_action("roll 1"))
    table.match.change_seats([Seat("red", "Ola"), Seat("blue", level=1)])
    assert exported(table.data_dir)["seats"] == [
        {"colour": "red", "name": "Ola", "computer": None, "computers_actions": 1},
        {"colour": "blue", "name": None, "computer": 1, "computers_actions": 0},
    ]
    players = "Players: 1 Ola (the computer for a while), 2 BLUE (computer)"
    assert players in readable(capsys, table.data_dir).splitlines()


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


def test_a_damaged_game_is_read_as_far_as_it_goes_and_left_as_it_is(table, capsys):
    assert exported(table.data_dir)["damaged"] is False
    table.close()
    card.spoil(table.data_dir, 1, 2)
    before = card.contents(table.data_dir)
    game = exported(table.data_dir)
    assert (game["actions"], game["damaged"]) == (rolls(2), True)
    assert main(["export", "--data-dir", str(table.data_dir)]) == 0
    assert "Damaged: " in capsys.readouterr().out
    assert card.contents(table.data_dir) == before


def test_a_game_that_has_lost_its_start(table, capsys):
    card.spoil(table.data_dir, 1, 1)
    assert "game 1 is damaged" in refusal(capsys, table.data_dir)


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


def test_a_game_from_a_newer_release(table, capsys):
    card.rewrite(table.data_dir, 1, '"speedway"', '"ludo"')
    assert "upgrade Boardside" in refusal(capsys, table.data_dir)


def test_a_file_from_a_newer_release(tmp_path, capsys):
    card.sql(tmp_path, "PRAGMA user_version = 3")
    assert "upgrade Boardside" in refusal(capsys, tmp_path)
