"""Typing the family's names."""

import pytest

from device.web.api import RefusalError
from tests.device.table import ROLL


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
