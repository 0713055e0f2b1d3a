"""What comes back from a damaged file of many games. SQLite itself says what was in it."""

import json
import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from device.games.catalogue import comment_on
from device.language import language
from device.players import Seat
from device.saves.carving import carve, file_pages
from device.saves.data_folder import DataFolder
from device.saves.database import FILE_NAME
from device.saves.inspection import inspect_games
from rules import new_game
from rules.actions import Roll
from tests.device.machine import card

PAGE = 4096
# Its first record needs several pages.
WORDY = {
    "game": "dakar",
    "length": 150,
    "fields": {str(n): {"wait": 1, "text": f"Zażółć gęślą jaźń {n} " * 4} for n in range(2, 120)},
}


@pytest.fixture(scope="module")
def sound_folder(tmp_path_factory):
    """Three finished games, and an unfinished fourth."""
    folder, die = tmp_path_factory.mktemp("sound"), Random(1)
    games = [new_game("rally"), new_game("dakar", board=WORDY), *[new_game("speedway")] * 2]
    with closing(DataFolder(folder, threaded=False)) as data:
        for number, game in enumerate(games, 1):
            match = data.games.begin(game, game.name, [Seat("red"), Seat("blue")])
            while not match.over and (number < 4 or len(match.entries) < 20):
                match.play(Roll(die.randint(1, 6)))
    return folder


@pytest.fixture
def folder(sound_folder, tmp_path):
    return shutil.copytree(sound_folder, tmp_path / "data")


def records(folder):
    return set(card.sql(folder, "SELECT game_id, number, body FROM records"))


def mend(folder):
    with closing(DataFolder(folder, threaded=False)) as data:
        assert not data.writer.failing
        return data.games.take_findings()


def test_carving_a_sound_file_finds_what_sqlite_does(folder):
    carved = {values for _, values in carve(file_pages(folder / FILE_NAME)) if len(values) == 3}
    assert carved == records(folder)
    assert max(len(body) for _, _, body in carved) > 3 * PAGE


def test_with_only_the_header_gone_everything_comes_back(folder):
    games = "SELECT id, game, status, places, started_at FROM games ORDER BY play_order"
    card.sql(folder, "UPDATE games SET started_at = '2001-02-0' || id")
    before = records(folder), card.sql(folder, games)
    card.overwrite(folder / FILE_NAME, 0, bytes(PAGE))
    assert mend(folder) == ["damaged"]
    assert (records(folder), card.sql(folder, games)) == before


def test_any_one_page_costs_no_more_than_what_was_on_it(sound_folder, tmp_path):
    before, content = records(sound_folder), (sound_folder / FILE_NAME).read_bytes()
    for start in range(0, len(content), PAGE):
        folder = tmp_path / str(start)
        folder.mkdir()
        rest = content[:start] + bytes(PAGE) + content[start + PAGE :]
        (folder / FILE_NAME).write_bytes(rest)
        assert mend(folder) == ["damaged"]
        lost = content[start : start + PAGE]
        whole = {r for r in before if r[2].encode() in rest and r[2].encode() not in lost}
        begun = {game for game, number, _ in whole if number == 1}
        assert {record for record in whole if record[0] in begun} <= records(folder)
        assert card.sql(folder, "SELECT id FROM games WHERE status = 'playing'") in ([], [(4,)])
        assert mend(folder) == []


@pytest.mark.parametrize("seed", range(25))
def test_after_random_scratches_the_box_opens_and_saves(folder, seed):
    chance, path = Random(seed), folder / FILE_NAME
    for _ in range(chance.choice([1, 5, 40])):
        offset = chance.randrange(100, path.stat().st_size)
        card.overwrite(path, offset, chance.randbytes(chance.choice([1, 30, 3000])))
    mend(folder)
    with closing(DataFolder(folder, threaded=False)) as data:
        assert data.games.take_findings() == []
        data.games.begin(new_game("speedway"), "speedway", [Seat("red"), Seat("blue")]).play(
            Roll(3)
        )
    with closing((found := inspect_games(folder)).database):
        assert [str(entry.action) for entry in found.current[0].entries] == ["roll 3"]


def test_a_game_with_a_gap_anywhere_can_still_be_told(sound_folder, tmp_path):
    last = max(number for game, number, _ in records(sound_folder) if game == 4)
    for gap in range(2, last):
        folder = shutil.copytree(sound_folder, tmp_path / str(gap))
        card.sql(folder, "DELETE FROM records WHERE game_id < 4")
        card.sql(folder, "UPDATE records SET body = '?' WHERE number = ?", gap)
        with closing((found := inspect_games(folder)).database):
            match = found.current[0]
        assert len([comment_on(match, e, language("pl").say) for e in match.entries]) == 19
        [(body,)] = card.sql(folder, "SELECT body FROM records WHERE number = ?", last)
        assert match.state == match.game.state_from_data(json.loads(body)["state"])


def test_another_programs_database_is_set_aside(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        connection.execute("CREATE TABLE recipes (name TEXT)")
    theirs = (tmp_path / FILE_NAME).read_bytes()
    assert mend(tmp_path) == ["damaged"]
    assert (tmp_path / f"{FILE_NAME}.set-aside-1").read_bytes() == theirs


def test_a_file_that_was_only_just_begun_is_not_damage(tmp_path):
    (tmp_path / FILE_NAME).touch()
    assert mend(tmp_path) == []
