"""The family's names, picked on the box."""

import unicodedata

import pytest

from device.cli.main import main
from device.saves.names import BadNameError, checked_names
from tests.device.games.race.steps import turn
from tests.device.table import BACK, ROLL

NAMES = ["Łucja", "Žofie", "Jürgen"]


@pytest.fixture
def table(sit_down):
    table = sit_down()
    table.box.data.preferences.choose("names", [*NAMES, "{0} <b>"])
    return table


def test_names_are_tidied_and_the_usual_ones_fit():
    typed = [" Łucja ", unicodedata.normalize("NFD", "Žofie"), "", "Jürgen", "ŁUCJA"]
    assert checked_names(typed) == tuple(NAMES)
    longest = ("Aleksandra", "Małgorzata", "Przemysław", "Bartłomiej", "Włodzimierz", "Maksymilian")
    assert checked_names(longest) == longest


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        (["Maksymiliana Anna"], "too-long"),
        (["Ala 🐱"], "no-glyph"),
        (["Ala\x1b[2J"], "no-glyph"),
        (["♥ Ala"], "no-glyph"),
        ([f"A{number}" for number in range(13)], "too-many"),
    ],
)
def test_a_name_that_the_screen_cannot_show_is_refused(typed, key):
    with pytest.raises(BadNameError, match=key):
        checked_names(typed)


def test_set_up_offers_each_name_once_and_remembers_who_was_who(table):
    table.choose("New game", "Dakar", "2", "Žofie")
    assert [option.label for option in table.scene.options][:2] == ["Łucja", "Jürgen"]
    table.choose("Łucja", "First to go", "Łucja", "Let's play!")
    assert table.says.startswith("Łucja | ◉ Throw")
    table.restart()
    table.choose("New game", "Yes")
    table.press(*[ROLL] * 5)
    assert [seat.name for seat in table.match.seats] == ["Žofie", "Łucja"]


def test_a_mill_game_takes_names_too(table):
    table.die.next.append(2)
    table.choose("New game", "Double Mill", "Another person", "Łucja", "Jürgen", "Let's play!")
    assert "Jürgen" in table.says


def test_a_name_is_plain_text_on_the_screen_and_in_the_export(table, capsys):
    table.restart("--game", "dakar")
    table.press(BACK)
    table.choose("Who plays?", "RED", "{0} <b>")
    assert turn(table, 6)[-1] == "A six! | ♥ {0} <b> throws again."
    main(["export", "--data-dir", str(table.data_dir)])
    assert "♥ {0} <b>: 6 pips" in capsys.readouterr().out
