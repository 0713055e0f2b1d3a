"""Correcting a pawn gives no lap or token that it has not ridden for, and takes none away."""

import json

import pytest

from device.box.page_view import PageViewCache
from device.cli.main import main
from device.language import language
from device.screens.common import Notice
from device.ui.menu import Menu
from device.web.topics import describe_players
from tests.device.games.race.steps import PLAIN, places, stand, turn
from tests.device.table import BACK, NEXT, ROLL

MODES = ("auto", "claim", "strict")


@pytest.fixture
def race(sit_down):
    def begin(tokens="auto", colours="", laps=3):
        rules = ("--rule", f"tokens={tokens}", "--rule", f"laps={laps}")
        return sit_down("--game", "speedway", *rules, board=PLAIN + colours)

    return begin


def correct(table, *answers):
    """Give RED's place and these further answers, and press ROLL at any other question."""
    table.read_notices()
    table.press(BACK)
    table.choose("Correct a pawn", "RED", *answers)
    while isinstance(table.scene, Menu):
        table.press(ROLL)


def ride(table, pips, *, claim=True):
    """RED throws, after BLUE if it is BLUE's turn."""
    if table.state.turn == 2:
        turn(table, 1)
    turn(table, pips)
    if claim and table.state.unclaimed:
        table.press(NEXT)


def lap(table, *, claim=True):
    """RED rides from 47 to 2."""
    stand(table, "47/1", "10/4")
    ride(table, 2, claim=claim)


def score(table):
    """RED's laps done and tokens."""
    return table.state.pawn(1).laps, table.state.pawn(1).tokens


@pytest.mark.parametrize("mode", MODES)
def test_back_over_the_line_the_lap_and_its_token_are_earned_only_once(race, mode):
    table = race(mode)
    lap(table)
    correct(table, "46")
    assert (places(table)[0], score(table)) == ("46/1", (0, 0))
    ride(table, 3)
    assert (places(table)[0], score(table)) == ("2/1", (1, 1))


@pytest.mark.parametrize("mode", ["claim", "strict"])
def test_back_over_the_line_a_waiting_token_can_no_longer_be_claimed(race, mode):
    table = race(mode)
    lap(table)
    lap(table, claim=False)
    correct(table, "46")
    table.press(NEXT)
    assert score(table) == (1, 1)


@pytest.mark.parametrize(("mode", "field"), [("claim", "3"), ("strict", "3"), ("claim", "START")])
def test_a_waiting_token_outlives_a_correction_beyond_the_line(race, mode, field):
    table = race(mode)
    lap(table, claim=False)
    correct(table, field)
    table.press(NEXT)
    assert score(table) == (1, 1)


@pytest.mark.parametrize("mode", ["claim", "strict"])
def test_back_over_the_line_a_token_that_was_never_claimed_is_not_taken_twice(race, mode):
    table = race(mode)
    lap(table)
    lap(table, claim=False)
    turn(table, 1)
    correct(table, "46")
    assert score(table) == (1, 1)


@pytest.mark.parametrize("mode", MODES)
def test_forward_over_the_line_the_lap_counts_and_back_again_it_does_not(race, mode):
    table = race(mode)
    stand(table, "46/1")
    correct(table, "2")
    assert score(table) == (1, 1)
    correct(table, "46")
    assert score(table) == (0, 0)


def test_a_correction_never_wins_the_race(race):
    table = race(laps=2)
    lap(table)
    stand(table, "46/1")
    correct(table, "2")
    assert (table.match.over, score(table)) == (False, (1, 1))


@pytest.mark.parametrize("fields", [["45"], ["3"], ["3", "45"]])
def test_a_pawn_that_was_sent_back_over_the_line_keeps_its_one_token(race, fields):
    table = race(colours="yellow = [2]")
    lap(table)
    for field in fields:
        correct(table, field)
        assert score(table) == (1, 1)
    ride(table, 6)
    assert score(table) == (1, 1)
    lap(table)
    assert score(table) == (2, 2)


def test_to_start_and_out_again_the_laps_done_stand(race):
    table = race()
    lap(table)
    for field in ("START", "4"):
        correct(table, field)
        assert score(table) == (1, 1)


@pytest.mark.parametrize(("field", "earned"), [("47", (0, 0)), ("3", (1, 1))])
def test_after_a_crash_beyond_the_line_the_lap_counts_only_beyond_it(race, field, earned):
    table = race()
    stand(table, "46/1", "2/1")
    ride(table, 3)
    correct(table, field)
    assert score(table) == earned


def test_from_start_back_to_the_far_side_of_its_second_lap_the_first_one_stands(race):
    table = race()
    lap(table)
    stand(table, "40/1", "42/1")
    turn(table, 1)
    ride(table, 3)
    assert places(table) == ["0/1", "0/2"]
    correct(table, "44")
    assert score(table) == (1, 1)


def test_laps_lost_in_an_accident_do_not_come_back_unasked(race):
    table = race(colours="red = [4]")
    lap(table)
    ride(table, 2)
    correct(table, "5")
    assert score(table) == (0, 0)


def test_the_family_can_say_any_lap_and_tokens_and_one_undo_takes_it_all_back(race):
    table = race("claim")
    stand(table, "12/1")
    table.press(BACK)
    table.choose("Correct a pawn", "RED", "13", "Lane 2", "3")
    assert table.says == "How many tokens? | 2 | take 2 more"
    table.choose("1")
    table.restart(*table.flags)
    assert (places(table)[0], score(table)) == ("13/2", (2, 1))
    table.press(BACK)
    table.choose("Undo")
    assert (places(table)[0], score(table)) == ("12/1", (0, 0))


def test_a_lap_that_the_family_named_is_the_one_counted_back_from(race):
    table = race()
    lap(table)
    lap(table)
    correct(table, "2", "Lane 1", "2")
    correct(table, "46")
    assert score(table) == (0, 0)


def test_a_race_of_one_lap_asks_only_for_the_place(race):
    table = race(laps=1)
    table.press(BACK)
    table.choose("Correct a pawn", "RED", "46", "Lane 1")
    assert table.actions == ["put 1 46/1"]


def test_the_page_the_export_and_the_results_book_tell_the_correction(race, capsys):
    table = race()
    correct(table, "46", "Lane 3", "2", "2")
    told = "♥ RED: field 46, lane 3 · a correction · lap 2, 2 tokens"
    view = PageViewCache(table.box).look(table.machine.outputs.canvas)
    red = describe_players(view.position, language("en"))[0]
    assert view.log == (told,)
    assert (red["facts"], red["tokens"]["count"]) == (["Lap 2 of 3"], 2)
    main(["export", "--data-dir", str(table.data_dir)])
    assert told in capsys.readouterr().out
    main(["export", "--json", "--data-dir", str(table.data_dir)])
    assert json.loads(capsys.readouterr().out)["actions"] == ["put 1 46/3 lap 2 tokens 2"]
    table.press(BACK)
    table.choose("End the game", "Yes", "Results book", "Past games", "Speedway")
    assert table.says.startswith("1. RED | field 46, lane 3 a correction lap 2, 2 tokens")


def undo(table):
    """Returns the token notices that follow."""
    table.read_notices()
    table.press(BACK)
    table.screens.clear()
    table.choose("Undo")
    table.read_notices()
    shown = (screen for screen in table.screens if isinstance(screen, Notice))
    return [table.box.settings.say(screen.body) for screen in shown]


@pytest.mark.parametrize("mode", MODES)
def test_undoing_a_lap_or_its_claim_asks_for_the_token_back(race, mode):
    table = race(mode)
    lap(table)
    assert undo(table) == ["♥ RED\nGive back 1 token."]


def test_undoing_an_accident_returns_the_tokens_that_it_cost(race):
    table = race(colours="red = [5]\n")
    correct(table, "2", "Lane 1", "3", "2")
    ride(table, 3)
    assert score(table) == (0, 0)
    assert undo(table) == ["♥ RED\nTake 2 tokens."]


def test_undoing_the_finish_asks_for_no_token_since_none_was_handed_out(race):
    table = race(laps=1)
    lap(table)
    assert undo(table) == []
