"""What every kind in the table of sensors must do."""

from dataclasses import fields

import pytest

from device.art.pictures import picture_names
from device.box.config import Config
from device.language import LANGUAGES, language
from device.sensing.kinds import KINDS

WITH_REEDS = [name for name in KINDS if name not in ("none", "camera")]


@pytest.mark.parametrize("name", KINDS)
def test_a_kind_has_a_reader_for_each_key_a_picture_and_its_words(name):
    kind = KINDS[name]
    assert set(kind.readers) == {field.name for field in fields(kind)}
    assert kind.picture in picture_names()
    parts = ("name", "note") if name == "none" else ("name", "note", "remedy")
    for code in LANGUAGES:
        assert {f"kind.{name}.{part}" for part in parts} <= language(code).section("sensors").keys()


@pytest.mark.parametrize("name", KINDS)
def test_a_kinds_defaults_clash_with_no_other_part(name):
    pins = [pin for _, pin in Config({"sensors.kind": name}).pin_uses()]
    assert len(pins) == len(set(pins))


@pytest.mark.parametrize("name", WITH_REEDS)
def test_a_mill_pawn_is_followed_through_the_kinds_driver(sit_down, name):
    table = sit_down("--game", "mill", "--rule", "first=1", config=f'[sensors]\nkind = "{name}"\n')
    table.wait_until(lambda: table.box.sensing.count)
    table.set("d6")
    table.wait_until(lambda: table.actions)
    assert table.actions == ["d6"]


def test_kinds_that_share_a_key_read_it_alike():
    # One file serves them all, as the menu may choose any.
    readers = {}
    for kind in KINDS.values():
        for key, reader in kind.readers.items():
            assert readers.setdefault(key, reader) is reader, key
