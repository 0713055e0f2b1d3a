"""A full, read-only or unreadable card: play goes on, the box says so, and it catches up."""

import pytest

from tests.device.machine import card
from tests.device.machine.steps import SPEEDWAY, exported, rolls, throws
from tests.device.table import BACK, NEXT, ROLL

failing_cards = pytest.mark.parametrize("failing", [card.full, card.read_only])


def catches_up(table):
    table.wait_until("Game saved", 10_000)
    assert table.box.warning == ""


@failing_cards
def test_in_mid_game(sit_down, failing):
    table = sit_down(*SPEEDWAY)
    throws(table, 1, 2)
    with failing(table.data_dir):
        table.throw(3)
        assert "Not saving" in table.says
        table.wait_until("BLUE | ◉ Throw")
        throws(table, 4, 5)
        assert table.box.warning == "not-saving"
    catches_up(table)
    card.pull_the_plug(table)
    table.restart(*SPEEDWAY)
    assert table.actions == rolls(1, 2, 3, 4, 5)


@failing_cards
@pytest.mark.parametrize("stop", [card.pull_the_plug, lambda table: table.close()])
def test_at_the_start_the_old_game_still_continues(sit_down, failing, stop):
    table = sit_down(*SPEEDWAY)
    throws(table, 1, 2)
    stop(table)
    with failing(table.data_dir):
        table.restart()
        assert "Not saving" in table.says
        table.choose("Continue")
        throws(table, 3)
    catches_up(table)
    assert exported(table.data_dir)["actions"] == rolls(1, 2, 3)
    assert not list(table.data_dir.glob("*set-aside*"))


@failing_cards
def test_at_the_very_first_start(sit_down, failing):
    table = sit_down()
    table.close()
    (table.data_dir / "boards").rmdir()
    with failing(table.data_dir):
        table.restart(*SPEEDWAY)
        assert "Not saving" in table.says
        throws(table, 1, 2)
    catches_up(table)
    assert exported(table.data_dir)["actions"] == rolls(1, 2)


def test_games_that_could_not_be_read_are_not_written_over(sit_down):
    table = sit_down(*SPEEDWAY)
    throws(table, 1, 2)
    table.restart(*SPEEDWAY, "--players", "3")
    throws(table, 3)
    table.close()
    with card.unreadable(table.data_dir):
        table.restart(*SPEEDWAY)
        assert "Old games hidden" in table.says
        throws(table, 6, 5)
    catches_up(table)
    throws(table, 4)
    games = [exported(table.data_dir, game)["actions"] for game in (1, 2, 3)]
    assert games == [rolls(1, 2), rolls(3), rolls(6, 5, 4)]
    assert not list(table.data_dir.glob("*set-aside*"))


def test_a_setting_chosen_meanwhile_is_kept_too(sit_down):
    table = sit_down()
    with card.full():
        table.choose("Polski")
        assert table.box.warning == "not-saving"
    table.wait_until("Gra zapisana", 10_000)
    table.restart()
    assert "Nowa gra" in table.says


def test_a_file_that_cannot_be_written_does_not_hold_up_the_game(sit_down):
    table = sit_down("--game", "speedway", simulated=True, config='[sensors]\nkind = "none"\n')
    with card.write_protected(table.data_dir / "boards"):
        table.box.data.boards.keep("speedway", table.match.game)
        throws(table, 1)
        assert table.box.warning == "not-saving"
        assert exported(table.data_dir)["actions"] == rolls(1)


def test_switching_off_warns_of_the_loss_and_tries_once_more(sit_down):
    table = sit_down(*SPEEDWAY)
    with card.full():
        throws(table, 1)
        table.wait(4000)
        table.press(BACK)
        table.choose("Switch off")
        table.press(NEXT)
        assert "The last moves will be lost!" in table.says
        table.press(ROLL)
    table.close()
    assert exported(table.data_dir)["actions"] == rolls(1)


def test_a_game_begun_at_the_start_has_a_view_before_a_slow_card_has_it(sit_down, monkeypatch):
    monkeypatch.setattr("device.saves.writer.Writer._try", lambda writer: None)
    assert sit_down(*SPEEDWAY).machine.view.title == "Speedway"
