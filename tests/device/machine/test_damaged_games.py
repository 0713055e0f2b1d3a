"""What the family meets when the card has spoilt their games, or a later release wrote them."""

import shutil

import pytest

from rules.actions import Roll
from tests.device.machine import card
from tests.device.machine.card import COPIES
from tests.device.machine.steps import SPEEDWAY, exported, rolls, throws
from tests.device.table import BACK, ROLL

PIPS = (1, 2, 3, 4)
# Line 0 is the head and line 1 the start, so the n-th throw is record n + 1.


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


def starts_quietly(table):
    table.restart()
    assert "Continue" in table.says


def cut(path, count):
    path.write_bytes(path.read_bytes()[:-count])


@pytest.mark.parametrize("copy", COPIES)
@pytest.mark.parametrize("record", range(6))
def test_a_line_spoilt_in_one_copy_costs_nothing_and_is_told_once(table, copy, record):
    table.close()
    path = table.data_dir / copy / "1.log"
    sound = path.read_bytes()
    card.spoil(table.data_dir, 1, record, [copy])
    spoilt = path.read_bytes()
    starts_by_saying(table, "Worn card")
    assert (table.actions, table.match.damaged) == (rolls(*PIPS), False)
    assert (path.read_bytes(), path.with_name("1.log.set-aside-1").read_bytes()) == (sound, spoilt)
    starts_quietly(table)


@pytest.mark.parametrize("copy", COPIES)
@pytest.mark.parametrize(
    "lose",
    [shutil.rmtree, lambda f: (f / "1.log").write_bytes(b""), lambda f: cut(f / "1.log", 700)],
    ids=["folder", "content", "end"],
)
def test_whatever_one_copy_lacks_comes_back_from_the_other(table, copy, lose):
    table.close()
    sound = (table.data_dir / copy / "1.log").read_bytes()
    lose(table.data_dir / copy)
    starts_quietly(table)
    assert table.actions == rolls(*PIPS)
    assert (table.data_dir / copy / "1.log").read_bytes() == sound


def test_copies_spoilt_in_different_places_make_a_whole_game(table):
    table.close()
    card.spoil(table.data_dir, 1, 2, COPIES[:1])
    card.spoil(table.data_dir, 1, 5, COPIES[1:])
    starts_by_saying(table, "Worn card")
    assert table.actions == rolls(*PIPS)


def test_a_record_lost_from_both_costs_only_its_line_of_the_history(table):
    position = table.state
    table.close()
    card.spoil(table.data_dir, 1, 3)
    starts_by_saying(table, "Damaged saves")
    assert (table.state, table.actions) == (position, rolls(1, 3, 4))
    table.choose("Continue")
    throws(table, 5, 6)
    game = exported(table.data_dir)
    assert (game["actions"], game["damaged"]) == (rolls(1, 3, 4, 5, 6), True)


def test_undo_stops_short_of_a_lost_record(table):
    after_the_third = table.match.entries[2].state
    table.close()
    card.spoil(table.data_dir, 1, 3)
    starts_by_saying(table, "Damaged saves")
    table.choose("Continue")
    table.read_notices()
    table.press(BACK)
    table.choose("Undo")
    assert (table.state, table.actions) == (after_the_third, rolls(1, 3))
    table.read_notices()
    table.press(BACK)
    assert "Undo" not in [table.box.settings.say(o.label) for o in table.scene.prompt().options]


def test_a_lost_last_record_is_never_mistaken_for_a_power_cut(table):
    table.close()
    for copy in COPIES:
        cut(table.data_dir / copy / "1.log", 1)
    starts_by_saying(table, "Damaged saves")
    table.choose("Continue")
    throws(table, 6)
    game = exported(table.data_dir)
    assert (game["actions"], game["damaged"]) == (rolls(1, 2, 3, 6), True)


def test_a_write_torn_by_a_power_cut_is_not_damage(table):
    before = (table.data_dir / COPIES[1] / "1.log").read_bytes()
    throws(table, 5)
    table.close()
    cut(table.data_dir / COPIES[0] / "1.log", 40)
    (table.data_dir / COPIES[1] / "1.log").write_bytes(before)
    starts_quietly(table)
    table.choose("Continue")
    throws(table, 6)
    game = exported(table.data_dir)
    assert (game["actions"], game["damaged"]) == (rolls(*PIPS, 6), False)
    assert not list(table.data_dir.rglob("*set-aside*"))


@pytest.mark.parametrize(
    "lose", [lambda path: path.write_bytes(b"noise\n" * 999), lambda path: path.unlink()]
)
def test_a_game_of_which_nothing_is_left_is_told_and_its_number_not_reused(table, lose):
    table.close()
    for copy in COPIES:
        lose(table.data_dir / copy / "1.log")
    left = card.contents(table.data_dir)
    starts_by_saying(table, "Damaged saves")
    table.restart(*SPEEDWAY)
    throws(table, 6)
    starts_quietly(table)
    assert table.match.number == 2
    now = card.contents(table.data_dir)
    assert all(now[name] == left[name] for name in left if name.endswith("1.log"))


@pytest.mark.parametrize(
    ("copies", "heading"), [(COPIES[:1], "Worn card"), (COPIES, "An old game")]
)
def test_an_old_game_is_checked_too_and_harms_no_other(table, copies, heading):
    table.match.stop()
    table.restart(*SPEEDWAY)
    throws(table, 6)
    table.close()
    card.spoil(table.data_dir, 1, 3, copies)
    starts_by_saying(table, heading)
    assert (table.actions, table.match.damaged) == (rolls(6), False)
    assert exported(table.data_dir, 1)["damaged"] is (copies == COPIES)
    starts_quietly(table)


def test_without_an_index_the_unfinished_game_is_still_found(table):
    table.close()
    for copy in COPIES:
        (table.data_dir / copy / "index.log").write_bytes(b"noise\n")
    starts_quietly(table)
    assert table.actions == rolls(*PIPS)


def test_damage_on_a_card_that_is_also_full(table):
    table.close()
    card.spoil(table.data_dir, 1, 5)
    damaged = card.contents(table.data_dir)
    with card.full():
        table.restart(*SPEEDWAY)
        assert "Damaged saves" in table.says
        throws(table, 5)
        assert card.contents(table.data_dir) == damaged
    table.wait_until("Game saved", 10_000)
    assert exported(table.data_dir)["actions"] == rolls(1, 2, 3, 5)


def test_a_copy_that_cannot_be_written_does_not_stop_the_other(table):
    with card.write_protected(table.data_dir / COPIES[0]):
        table.throw(5)
        assert ("Worn card" in table.says, table.box.warning) == (True, "")
    assert exported(table.data_dir)["actions"] == rolls(*PIPS, 5)


def test_a_copy_that_is_behind_does_not_hide_the_loss_of_the_others_last_record(table):
    with card.write_protected(table.data_dir / COPIES[1]):
        throws(table, 5)
    table.close()
    card.spoil(table.data_dir, 1, 6, COPIES[:1])
    starts_by_saying(table, "Damaged saves")


def test_of_two_copies_that_disagree_the_one_played_on_in_wins_and_the_other_is_kept(table):
    first = table.data_dir / COPIES[0] / "1.log"
    throws(table, 5)
    table.close()
    out_of_reach = first.read_bytes()
    for path in table.data_dir.glob("games*/1.log"):
        path.write_bytes(b"".join(out_of_reach.splitlines(keepends=True)[:-1]))
    table.restart(*SPEEDWAY)
    throws(table, 6, 1)
    first.write_bytes(out_of_reach)
    table.restart()
    assert table.actions == rolls(*PIPS, 6, 1)
    assert first.with_name("1.log.set-aside-1").read_bytes() == out_of_reach


def test_a_spoilt_line_end_costs_neither_line(table):
    table.close()
    for path in table.data_dir.glob("games*/1.log"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"*", 2))
    starts_by_saying(table, "Worn card")
    assert table.actions == rolls(*PIPS)


def test_a_game_goes_on_though_the_undo_that_reopened_it_is_lost(table):
    table.match.stop()
    table.match.undo()
    table.match.change_seats(table.match.seats)
    table.match.play(Roll(6))
    table.close()
    card.spoil(table.data_dir, 1, 7)
    starts_by_saying(table, "Damaged saves")
    assert (table.match.status, table.actions) == ("playing", rolls(1, 2, 3, 6))


def test_nothing_is_given_up_for_lost_while_a_copy_cannot_be_read(table):
    table.close()
    card.spoil(table.data_dir, 1, 3, COPIES[:1])
    before = card.contents(table.data_dir)
    with card.unreadable(table.data_dir, f"{COPIES[1]}/1.log"):
        starts_by_saying(table, "Old games hidden")
    assert card.contents(table.data_dir) == before
    starts_by_saying(table, "Worn card")
    assert table.actions == rolls(*PIPS)


LATER = {
    "game": ('"speedway"', '"ludo"'),
    "event": ('"event":"moved"', '"event":"flew"'),
    "event's field": ('"event":"moved"', '"event":"moved","wings":2'),
    "action": ('"roll 3"', '"roll 3 4 5"'),
    "record": ('"kind":"action"', '"kind":"wager"'),
    "colour": ('"blue"', '"orange"'),
    "format": ('"format":2', '"format":3'),
}


@pytest.mark.parametrize("kind", LATER)
def test_a_later_releases_game_is_left_byte_for_byte(table, kind):
    table.close()
    card.rewrite(table.data_dir, 1, *LATER[kind])
    theirs = {n: text for n, text in card.contents(table.data_dir).items() if "1.log" in n}
    starts_by_saying(table, "Upgrade me")
    table.restart(*SPEEDWAY)
    throws(table, 6)
    starts_quietly(table)
    assert table.actions == exported(table.data_dir, 2)["actions"] == rolls(6)
    assert {n: text for n, text in card.contents(table.data_dir).items() if "1.log" in n} == theirs
    # As the later release will find it.
    card.rewrite(table.data_dir, 1, *reversed(LATER[kind]))
    table.match.stop()
    starts_quietly(table)
    assert table.actions == rolls(*PIPS)


def test_a_later_releases_database_is_left_byte_for_byte(table):
    card.sql(table.data_dir, "PRAGMA user_version = 3")
    theirs = (table.data_dir / card.FORMAT_1).read_bytes()
    starts_by_saying(table, "Upgrade me")
    assert table.actions == rolls(*PIPS)
    assert (table.data_dir / card.FORMAT_1).read_bytes() == theirs
