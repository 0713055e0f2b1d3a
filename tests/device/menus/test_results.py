"""The results book: wins, throws and past games."""

import shutil
from unittest import mock

import pytest

from device.menus.results import Chart
from device.players import Seat
from device.saves.opening import open_match
from device.saves.results import past_games, tally
from rules import new_game, parse_action
from tests.device.machine import card
from tests.device.saves.test_released_formats import RELEASED
from tests.device.table import BACK, NEXT, ROLL

SHORT = new_game("dakar", board={"length": 6, "fields": {}})
LUCJA, JURGEN = Seat("red", "Łucja"), Seat("blue", "Jürgen")


def play(table, seats, *actions, game=SHORT):
    current = table.box.current
    current.begin(game, game.name, seats)
    for action in actions:
        current.match.undo() if action == "undo" else current.match.play(parse_action(action))


@pytest.fixture
def table(sit_down):
    table = sit_down()
    play(table, (LUCJA, JURGEN), "roll 2", "roll 1", "undo", "roll 3", "roll 4")
    play(table, (Seat("green", "Jürgen"), Seat("red", "Łucja")), "roll 1", "roll 6")
    play(table, (JURGEN, Seat("red", level=4)), "roll 6")
    play(table, (LUCJA, Seat("blue")), "roll 5")
    table.restart()
    return table


def test_wins_and_throws_follow_the_person_whatever_their_colour(table):
    say = table.box.settings.say
    assert [(say(t.label), t.wins, t.games, t.throws) for t in tally(table.data_dir)] == [
        ("Łucja", 2, 2, (0, 1, 0, 1, 1, 1)),
        ("Jürgen", 1, 3, (1, 0, 1, 0, 0, 1)),
        ("Computer", 0, 1, (0, 0, 0, 0, 0, 0)),
    ]


def test_past_games_are_those_that_are_over_newest_first(table):
    assert [match.number for match in past_games(table.data_dir)] == [3, 2, 1]
    assert [match.number for match in past_games(table.data_dir, before=3, limit=1)] == [2]


def test_the_oled_shows_the_wins_and_each_players_chart(table):
    table.choose("Results book", "Wins")
    assert table.says.startswith("Wins | Łucja | 2 of 2 games | Jürgen | 1 of 3 games")
    table.press(BACK)
    table.choose("Does the die like me?")
    table.press(NEXT)
    assert isinstance(table.screen, Chart)
    assert table.says == "Jürgen: 3 throws | 1 | 0 | 1 | 0 | 0 | 1"
    glass = table.bench.oled.image()
    assert [bool(glass.getpixel((11 + 21 * face, 50))) for face in range(6)] == [1, 0, 1, 0, 0, 1]


def test_a_past_game_is_replayed_step_by_step_and_the_game_in_hand_is_untouched(table):
    table.choose("Results book", "Past games")
    table.press(NEXT, NEXT)
    assert table.says.endswith("game 1 ♥ Łucja")
    said = []
    for _ in range(3):
        table.press(ROLL)
        said.append(table.says)
    assert said == [
        "1. Łucja | 2 pips START → 2",
        "2. Jürgen | 3 pips START → 3",
        "3. Łucja | 4 pips 2 → FINISH place 1",
    ]
    assert (table.match.number, table.actions) == (4, ["roll 5"])


def test_the_oled_says_which_past_games_are_damaged_or_newer(table):
    card.spoil(table.data_dir, 1, 2)
    card.rewrite(table.data_dir, 3, '"dakar"', '"ludo"')
    table.choose("Results book", "Past games")
    assert "A newer game | game 3" in table.says
    table.press(NEXT, NEXT)
    assert table.says.endswith("no. 1, with gaps ♥ Łucja")
    table.press(ROLL)
    assert table.says.startswith("A damaged game")
    table.press(ROLL)
    assert "Jürgen | 3 pips" in table.says


@pytest.mark.parametrize("release", sorted(RELEASED.glob("format-*")), ids=lambda path: path.name)
def test_the_quick_way_of_counting_agrees_with_opening_every_game(release):
    with mock.patch("device.saves.results.open_match", wraps=open_match) as opening:
        skimmed = tally(release)
    assert all(call.args[0].has_losses for call in opening.call_args_list)
    with mock.patch("device.saves.results._skim", side_effect=ValueError):
        assert tally(release) == skimmed != []


def test_games_from_before_there_were_names_are_counted_by_colour(tmp_path):
    shutil.copytree(RELEASED / "format-1", tmp_path / "data")
    wins = {each.who.colour: (each.wins, each.games) for each in tally(tmp_path / "data")}
    assert (wins["white"], wins["red"], wins["blue"]) == ((1, 1), (1, 1), (0, 1))


def test_a_folder_with_no_games_has_an_empty_book(tmp_path):
    assert (tally(tmp_path), past_games(tmp_path)) == ([], [])
