"""Opening the data folder: its lock, and the small files beside the games."""

import json
from contextlib import closing

import pytest

from device.players import Seat
from device.saves.data_folder import DataFolder
from device.saves.lock import InUseError, is_in_use
from rules import new_game
from tests.device.machine import card


def opened(folder):
    return closing(DataFolder(folder, threaded=False))


def test_a_folder_has_one_box_at_a_time(tmp_path):
    assert not is_in_use(tmp_path / "missing")
    with opened(tmp_path):
        assert is_in_use(tmp_path)
        with pytest.raises(InUseError), opened(tmp_path):
            pass
        assert is_in_use(tmp_path)
    assert not is_in_use(tmp_path)


def test_the_lock_works_on_a_read_only_card(tmp_path):
    with card.read_only(tmp_path), opened(tmp_path):
        assert is_in_use(tmp_path)


@pytest.mark.parametrize(
    "content",
    [b"", b"{", b"[]", b"\xff", b"[" * 100_000, b'{"format": 2, "language": "en"}'],
    ids=lambda content: str(content[:12]),
)
def test_preferences_that_cannot_be_read_are_kept(tmp_path, content):
    path = tmp_path / "preferences.json"
    path.write_bytes(content)
    with opened(tmp_path) as data:
        assert (data.preferences.get("language"), path.read_bytes()) == (None, content)
        data.preferences.choose("sound", False)
    assert (tmp_path / "preferences.json.set-aside-1").read_bytes() == content
    assert json.loads(path.read_text()) == {"format": 1, "sound": False}


def test_a_board_whose_file_name_is_not_unicode_is_saved(tmp_path):
    name = "wę".encode("cp1250").decode(errors="surrogateescape") + ".toml"
    with opened(tmp_path) as data:
        data.games.begin(new_game("dakar"), name, [Seat("red"), Seat("blue")])
        data.preferences.choose(f"answers.{name}", {})
        assert not data.writer.failing
    with opened(tmp_path) as data:
        assert data.games.latest().board_key == name
