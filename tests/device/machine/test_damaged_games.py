"""A damaged file of games is set aside, what can be read is kept, and the family is told."""

import pytest

from tests.device.machine import card
from tests.device.machine.card import GAMES
from tests.device.machine.steps import SPEEDWAY, exported, rolls, throws
from tests.device.table import ROLL

PIPS = (1, 2, 3, 4)


@pytest.fixture
def table(sit_down):
    table = sit_down(*SPEEDWAY)
    throws(table, *PIPS)
    return table


def starts_by_saying(table, heading):
    table.restart()
    table.wait(30_000)
    assert heading in table.says
    table.press(ROLL)


def garble(folder, number, body):
    card.sql(folder, "UPDATE records SET body = ? WHERE number = ?", body, number)


DAMAGE = {
    "header": lambda folder: card.overwrite(folder / GAMES, 0, b"\xff" * 100),
    "first page": lambda folder: card.overwrite(folder / GAMES, 0, bytes(4096)),
    "list of games": lambda folder: card.overwrite(folder / GAMES, 4096, b"\xff" * 4096),
    "last page cut off": lambda folder: (folder / GAMES).write_bytes(
        (folder / GAMES).read_bytes()[:-4096]
    ),
    "version": lambda folder: card.sql(folder, "PRAGMA user_version = 0"),
    "table": lambda folder: card.sql(folder, "DROP TABLE games"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_the_game_outlives_damage_to_its_file(table, damage):
    table.close()
    DAMAGE[damage](table.data_dir)
    damaged = (table.data_dir / GAMES).read_bytes()
    starts_by_saying(table, "Damaged saves")
    assert (table.data_dir / f"{GAMES}.set-aside-1").read_bytes() == damaged
    table.choose("Continue")
    throws(table, 5)
    table.restart()
    assert "Continue" in table.says
    assert table.actions == rolls(*PIPS, 5)


@pytest.mark.parametrize("body", ["{broken", "[]", '{"kind": "action"}', b"\xff\xfe"])
def test_one_bad_record_costs_only_its_line_of_the_history(table, body):
    position = table.state
    table.close()
    garble(table.data_dir, 3, body)
    starts_by_saying(table, "Damaged saves")
    assert (table.state, table.actions) == (position, rolls(1, 3, 4))
    table.choose("Continue")
    throws(table, 5, 6)
    table.restart()
    assert table.actions == rolls(1, 3, 4, 5, 6)


def test_a_file_of_nothing_readable_is_kept_and_so_is_the_next(table):
    for number in (1, 2):
        table.close()
        (table.data_dir / GAMES).write_bytes(b"not a database %d" % number * 999)
        starts_by_saying(table, "Damaged saves")
        assert "New game" in table.says
    for number in (1, 2):
        kept = table.data_dir / f"{GAMES}.set-aside-{number}"
        assert kept.read_bytes() == b"not a database %d" % number * 999


@pytest.mark.parametrize(
    "damage",
    [
        lambda folder: (folder / GAMES).write_bytes(b""),
        lambda folder: (folder / GAMES).unlink(),
        lambda folder: card.overwrite(folder / f"{GAMES}-wal", 0, bytes(32)),
        lambda folder: card.overwrite(folder / f"{GAMES}-wal", 40_000, b"scratch"),
    ],
)
def test_games_that_were_only_in_the_log_are_found(table, damage):
    card.pull_the_plug(table)
    damage(table.data_dir)
    log = (table.data_dir / f"{GAMES}-wal").read_bytes()
    starts_by_saying(table, "Damaged saves")
    assert table.actions == rolls(*PIPS)
    assert (table.data_dir / f"{GAMES}.set-aside-1-wal").read_bytes() == log


def test_a_write_torn_by_a_power_cut_is_not_damage(table):
    card.pull_the_plug(table)
    log = table.data_dir / f"{GAMES}-wal"
    log.write_bytes(log.read_bytes()[:-2000])
    table.restart()
    assert "Continue" in table.says
    assert table.actions == rolls(*PIPS[:-1])


def test_damage_on_a_card_that_is_also_full(table):
    table.close()
    DAMAGE["header"](table.data_dir)
    damaged = card.contents(table.data_dir)
    with card.full():
        table.restart(*SPEEDWAY)
        assert "Damaged saves" in table.says
        throws(table, 5)
        assert card.contents(table.data_dir) == damaged
    table.wait_until("Game saved", 10_000)
    assert exported(table.data_dir)["actions"] == rolls(*PIPS, 5)


def test_damage_that_is_met_in_mid_game(table):
    table.restart(*SPEEDWAY)
    card.overwrite(table.data_dir / GAMES, 3 * 4096, b"\xff" * 4096)
    table.throw(5)
    assert "Damaged saves" in table.says
    assert exported(table.data_dir)["actions"] == rolls(*PIPS, 5)
    assert (table.data_dir / f"{GAMES}.set-aside-1").exists()


@pytest.mark.parametrize("moved_already", [False, True])
def test_a_power_cut_in_the_middle_of_mending(table, moved_already):
    table.close()
    games = table.data_dir / GAMES
    games.rename(f"{games}.mended")
    aside = table.data_dir / f"{GAMES}.set-aside-1"
    (aside if moved_already else games).write_bytes(b"damaged" * 999)
    table.restart(*SPEEDWAY)
    throws(table, 5)
    assert exported(table.data_dir)["actions"] == rolls(*PIPS, 5)
    assert aside.read_bytes() == b"damaged" * 999


@pytest.mark.parametrize("left", ["closed", "unplugged", "without its index"])
def test_a_newer_releases_file_is_left_byte_for_byte(table, left):
    card.sql(table.data_dir, "PRAGMA user_version = 2")
    if left == "closed":
        table.close()
    else:
        card.pull_the_plug(table)
    if left == "without its index":
        (table.data_dir / f"{GAMES}-shm").unlink()
    theirs = card.contents(table.data_dir)
    starts_by_saying(table, "Upgrade me")
    table.restart(*SPEEDWAY)
    throws(table, 6)
    table.restart(*SPEEDWAY)
    assert table.actions == exported(table.data_dir)["actions"] == rolls(6)
    table.close()
    now = card.contents(table.data_dir)
    assert {name: now[name] for name in now if name.startswith(GAMES)} == theirs
