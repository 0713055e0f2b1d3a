"""Typing the family's names."""

import json

import pytest

from device.players import Seat
from device.saves.preferences import read_preferences
from device.saves.results import past_game
from device.web.api import RefusalError
from tests.device.table import BACK, ROLL


def test_names_are_added_changed_and_removed_and_the_box_offers_them(phone, table):
    for name in (" Łucja ", "Zofie", "Olek", "<b>", "{0}", '"O\'K"'):
        phone("name-change", new=name)
    phone("name-change", old="Zofie", new="Žofie")
    phone("name-change", old="Olek")
    table.restart()
    names = ["Łucja", "Žofie", "<b>", "{0}", '"O\'K"']
    assert phone("names")["names"] == names
    table.choose("New game", "Dakar", "2")
    table.press(ROLL)
    assert [option.label for option in table.scene.options][:-1] == names
    table.show("{0}")
    assert "{0}" in table.says


@pytest.mark.parametrize(
    ("typed", "message"),
    [("ŁUCJA", "on the list already"), ("Maksymiliana Anna", "fit"), ("Ola 🐱", "🐱")],
)
def test_a_name_that_will_not_do_changes_nothing(phone, typed, message):
    phone("name-change", new="Łucja")
    phone("name-change", new="Ola")
    with pytest.raises(RefusalError, match=message):
        phone("name-change", old="Ola", new=typed)
    assert phone("names")["names"] == ["Łucja", "Ola"]


def test_a_thirteenth_name_is_refused(phone):
    for letter in "ABCDEFGHIJKL":
        phone("name-change", new=letter)
    with pytest.raises(RefusalError, match="12"):
        phone("name-change", new="M")


def add(phone, *names):
    for name in names:
        phone("name-change", new=name)


def rename(phone, *steps):
    for step in steps:
        old, new = step.split(">")
        phone("name-change", old=old, new=new)


def begin(table, *names):
    table.box.show_home()
    table.choose("New game", *["Yes"] * bool(table.match and not table.match.over))
    table.choose("Dakar", "2")
    table.choose(*names, "Let's play!")


def playing(table):
    return [seat.name for seat in table.match.seats]


def in_the_book(table, number):
    """Who played that game, read from the card as the results are."""
    return [seat.name for seat in past_game(table.data_dir, number).seats]


@pytest.mark.parametrize(
    ("steps", "names"),
    [
        (["Ola>Aleksandra"], ["Aleksandra", "Kuba"]),
        (["Ola>Olka", "Olka>Aleksandra"], ["Aleksandra", "Kuba"]),
        (["Ola>Olka", "Olka>Ola"], ["Ola", "Kuba"]),
        (["Ola>X", "Kuba>Ola", "X>Kuba"], ["Kuba", "Ola"]),
        (["Ola>OLA"], ["OLA", "Kuba"]),
    ],
    ids=["once", "chain", "back", "swap", "case"],
)
def test_a_rename_reaches_the_game_the_rematch_the_next_set_up_and_the_book(
    phone, table, steps, names
):
    add(phone, "Ola", "Kuba")
    begin(table, "Ola", "Kuba")
    rename(phone, *steps)
    assert table.says.startswith(f"{names[0]} | ◉ Throw")
    assert [seat.name for seat in table.box.position.seats] == names
    table.restart()
    assert f"♥ {names[0]}" in table.says
    table.choose("Continue")
    table.read_notices()
    table.press(BACK)
    table.choose("A player leaves", names[1], "Yes")
    table.wait_until(f"♥ {names[0]} | wins")
    table.press(ROLL)
    assert (table.match.number, playing(table)) == (2, names)
    table.restart()
    table.choose("New game", "Yes")
    table.press(*[ROLL] * 5)
    assert (table.match.number, playing(table)) == (3, names)
    assert [in_the_book(table, number) for number in (1, 2, 3)] == [names] * 3


def test_whoever_takes_up_an_old_name_is_another_person(phone, table):
    add(phone, "Ola", "Kuba")
    begin(table, "Ola", "Kuba")
    rename(phone, "Ola>Aleksandra")
    add(phone, "Ola")
    table.press(BACK)
    table.choose("Who plays?", "Kuba", "Ola")
    table.restart()
    assert playing(table) == ["Aleksandra", "Ola"]
    begin(table, "Ola", "Kuba")
    rename(phone, "Ola>Olka")
    assert in_the_book(table, 1) == ["Aleksandra", "Olka"]
    assert in_the_book(table, 2) == ["Olka", "Kuba"]


def test_a_rename_reaches_a_set_up_that_is_under_way(phone, table):
    add(phone, "Ola", "Kuba")
    table.choose("New game", "Dakar", "2", "Ola")
    rename(phone, "Ola>Aleksandra", "Kuba>Jakub")
    table.choose("Jakub", "Let's play!")
    assert playing(table) == ["Aleksandra", "Jakub"]


def test_a_rename_reaches_the_ending_and_leaves_a_menu_open(phone, table):
    add(phone, "Ola", "Kuba")
    begin(table, "Ola", "Kuba")
    table.press(BACK)
    rename(phone, "Kuba>Jakub")
    table.choose("A player leaves", "Jakub", "Yes")
    table.wait_until("♥ Ola | wins")
    rename(phone, "Ola>Olka")
    assert table.says.startswith("♥ Olka | wins")


@pytest.mark.parametrize("new", ["Olka", ""], ids=["rename", "removal"])
def test_a_change_from_a_stale_page_is_refused(phone, new):
    add(phone, "Ola")
    rename(phone, "Ola>Aleksandra")
    with pytest.raises(RefusalError, match="“Ola” is no longer on the list"):
        phone("name-change", old="Ola", new=new)
    assert phone("names")["names"] == ["Aleksandra"]


def test_garbled_renames_are_passed_over(tmp_path):
    renames = [7, {"old": "Ola"}, {"old": "Ola", "new": "Olka", "last_game": 2}]
    (tmp_path / "preferences.json").write_text(json.dumps({"format": 1, "renames": renames}))
    preferences, seats = read_preferences(tmp_path), (Seat("red", "Ola", level=2),)
    assert preferences.seats_now(2, seats) == (Seat("red", "Olka", level=2),)
    assert preferences.seats_now(3, seats) == seats
