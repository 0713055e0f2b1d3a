"""A file too large to check at the start is checked afterwards, and mended at the next one."""

import sqlite3
from contextlib import closing

import pytest

from device.saves.data_folder import DataFolder
from device.saves.database import Database
from device.saves.inspection import SMALL_FILE_BYTES, inspect_games
from tests.device.machine import card
from tests.device.machine.card import GAMES
from tests.device.machine.steps import SPEEDWAY, exported, rolls, throws
from tests.device.machine.test_damaged_games import DAMAGE, PIPS, starts_by_saying

MARK = f"{GAMES}.suspect"


@pytest.fixture
def table(sit_down):
    """Switched off, with a bulky old game 1 and an unfinished game 2."""
    table = sit_down(*SPEEDWAY, "--players", "3")
    throws(table, 6, 6)
    table.match.stop()
    table.close()
    padding = " " * SMALL_FILE_BYTES
    card.sql(table.data_dir, "UPDATE records SET body = body || ? WHERE number = 3", padding)
    table.restart(*SPEEDWAY)
    throws(table, *PIPS)
    table.close()
    return table


def garble(table, game, number):
    query = "UPDATE records SET body = '{broken' WHERE game_id = ? AND number = ?"
    card.sql(table.data_dir, query, game, number)


def test_a_sound_file_is_not_marked(table):
    table.restart()
    assert "Continue" in table.says
    assert not (table.data_dir / MARK).exists()


def test_damage_to_an_old_game_stops_no_play_and_is_mended_at_the_next_start(table):
    garble(table, 1, 2)
    table.restart()
    table.choose("Continue")
    throws(table, 5)
    starts_by_saying(table, "Damaged saves")
    assert table.actions == rolls(*PIPS, 5)
    assert exported(table.data_dir, 1)["actions"] == rolls(6)
    assert (table.data_dir / f"{GAMES}.set-aside-1").exists()
    assert not (table.data_dir / MARK).exists()


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_that_the_start_meets_is_mended_at_once(table, damage):
    DAMAGE[damage](table.data_dir)
    starts_by_saying(table, "Damaged saves")
    assert (table.data_dir / f"{GAMES}.set-aside-1").exists()


def test_a_bad_record_of_the_game_in_hand_is_mended_at_once(table):
    garble(table, 2, 3)
    starts_by_saying(table, "Damaged saves")
    assert table.actions == rolls(1, 3, 4)


def test_an_index_that_hides_the_last_throw_is_noticed_at_once(table):
    query = "SELECT rootpage FROM sqlite_master WHERE type = 'index' AND tbl_name = 'records'"
    [(page,)] = card.sql(table.data_dir, query)
    [(count,)] = card.sql(table.data_dir, "SELECT count(*) FROM records")
    # The count of a page's cells is at offset 3: sqlite.org/fileformat2.html.
    card.overwrite(table.data_dir / GAMES, (page - 1) * 4096 + 3, (count - 1).to_bytes(2))
    starts_by_saying(table, "Damaged saves")
    assert table.actions == rolls(*PIPS)


def test_a_mark_on_a_sound_file_is_just_removed(table):
    (table.data_dir / MARK).touch()
    table.restart()
    assert "Continue" in table.says
    assert not list(table.data_dir.glob(f"{GAMES}.s*"))


def test_the_doctor_and_export_check_all_of_it(table):
    garble(table, 1, 2)
    with closing((found := inspect_games(table.data_dir)).database):
        assert found.damaged


def test_the_checking_thread_marks_the_file(table, monkeypatch):
    garble(table, 1, 2)
    monkeypatch.setattr("device.saves.background_check._DELAY_S", 0)
    with closing(DataFolder(table.data_dir)) as data:
        data.games._check._background.join()
        assert data.games.take_findings() == []
    assert (table.data_dir / MARK).exists()


def test_switching_off_breaks_a_check_off(table, monkeypatch):
    monkeypatch.setattr("device.saves.database._STEPS_PER_POLL", 1)
    with (
        closing(Database(table.data_dir / GAMES, read_only=True)) as database,
        pytest.raises(sqlite3.OperationalError, match="interrupted"),
    ):
        database.check(give_up=lambda: True)
