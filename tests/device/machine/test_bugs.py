"""An unexpected exception in a scene neither ends the program nor traps the family."""

from unittest import mock

import pytest

from device.games.race.screens import Die
from tests.device.machine.steps import (
    SPEEDWAY,
    RealTable,
    break_the_turn_screen,
    exported,
    rolls,
    throws,
)
from tests.device.table import BACK, ROLL


@pytest.fixture
def table(sit_down):
    table = sit_down(*SPEEDWAY, kind=RealTable)
    throws(table, 1)
    return table


def test_a_passing_bug_costs_nothing(table, caplog):
    with break_the_turn_screen(lambda match: True):
        table.throw(2)
        table.wait_until("Oops")
    assert "ZeroDivisionError: a bug" in caplog.text
    table.choose("Continue")
    throws(table, 3)
    assert table.actions == rolls(1, 2, 3)


def test_a_position_that_always_fails_can_be_taken_back(table):
    with break_the_turn_screen(lambda match: len(match.entries) == 2):
        table.throw(2)
        table.wait_until("Oops")
        table.choose("Continue", "Try again")
        assert "It went wrong again" in table.says
        table.choose("Undo")
        assert "BLUE | ◉ Throw" in table.says
    assert table.actions == rolls(1)


def test_a_game_that_always_fails_can_be_ended_and_is_kept(table):
    with break_the_turn_screen(lambda match: match.number == 1):
        table.restart(*SPEEDWAY)
        assert "Oops" in table.says
        table.choose("Continue", "End the game", "Yes")
        table.restart()
        table.choose("Play again")
        throws(table, 5)
    assert [exported(table.data_dir, game)["actions"] for game in (1, 2)] == [rolls(1), rolls(5)]


def test_a_game_that_even_the_first_menu_cannot_show_is_put_away(table):
    with mock.patch("device.menus.home.emblem", side_effect=KeyError):
        table.restart()
        assert "Oops" in table.says
        table.wait_until("New game")
    table.restart(*SPEEDWAY)
    throws(table, 4)
    table.restart()
    assert "Continue" in table.says
    assert [exported(table.data_dir, game)["actions"] for game in (1, 2)] == [rolls(1), rolls(4)]


def test_a_screen_that_cannot_be_drawn(table):
    with mock.patch("device.games.race.screens.die_face", side_effect=KeyError):
        table.throw(2)
        table.wait_until("Oops")
    assert not any(isinstance(screen, Die) and screen.pips == 2 for screen in table.screens)
    table.choose("Continue")
    assert table.actions == rolls(1, 2)


def test_a_bug_in_a_menu_never_ends_the_game(table):
    with mock.patch("device.menus.game_menu.undo_options", side_effect=KeyError):
        for _ in range(4):
            table.press(BACK)
            table.wait(4000)
            table.press(ROLL)
            table.wait_until("BLUE | ◉ Throw")
    assert (table.match.status, table.actions) == ("playing", rolls(1))


def test_a_bug_in_the_onlookers_view(table):
    with mock.patch("device.box.page_view.comment_on", side_effect=KeyError):
        assert "Oops" in table.machine.view.caption
