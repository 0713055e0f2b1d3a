"""The page says what the OLED says: whose turn, which lap, which pawn, and how it all ended."""

import pytest

from device.box.page_view import PageViewCache
from device.games.catalogue import outcome
from device.language import language
from device.players import Seat
from device.screens import render
from device.web.topics import Topics
from rules.actions import parse_action
from tests.device.games.mill.players import seated
from tests.device.games.mill.positions import BLOCKADE_AHEAD, CROSS_WIN_AHEAD, DOUBLE_MILL_AHEAD
from tests.device.games.race.steps import PLAIN, turn
from tests.device.table import BACK, NEXT, PREVIOUS, ROLL, QuickTable

ONE_LAP = ("--game", "speedway", "--rule", "laps=1", "--players", "3")
RED_HOME = ("put 1 47/1", "roll 1")


def page(table):
    canvas = render(table.screen, language(table.box.settings.language))
    return Topics().news(PageViewCache(table.box).look(canvas))["play"]


def headline(table):
    shown = page(table)["headline"]
    return shown and " ".join(shown[key] for key in ("label", "name") if key in shown)


def facts(table):
    return [player["facts"] for player in page(table)["players"]]


def skip_to(table, *actions):
    for action in actions:
        table.match.play(parse_action(action))
    table.box.current.show()
    table.wait(100)


def sentence(table):
    return table.box.settings.say(outcome(table.match).sentence)


@pytest.fixture
def race(sit_down):
    return sit_down(*ONE_LAP, kind=QuickTable, board=PLAIN)


def test_nobody_is_playing_before_a_game_begins(sit_down):
    table = sit_down(kind=QuickTable)
    while table.match is None:
        assert headline(table) is None
        assert not any(player["turn"] for player in page(table)["players"])
        table.press(ROLL)
    assert headline(table) == "Now playing RED"


def test_a_race_stopped_at_its_winner_gives_one_place_and_nobody_a_turn(race):
    skip_to(race, *RED_HOME)
    assert race.says.startswith("Play on for places?")
    assert headline(race) == "The winner RED"
    race.choose("No")
    assert race.says.startswith("♥ RED | wins! First to finish the lap.")
    assert headline(race) == "The winner RED"
    race.press(NEXT)
    assert race.says.endswith("1. ♥ RED | FINISH | ◆ BLUE | START | ♣ GREEN | START")
    assert [player["place"] for player in page(race)["players"]] == [1, None, None]
    assert not any(player["turn"] for player in page(race)["players"])
    assert sentence(race) == (
        "RED wins! First to finish the lap. "
        "The game was stopped before the other places were decided."
    )


@pytest.mark.parametrize(
    ("actions", "ended"), [(("roll 2",), "Not finished"), ((*RED_HOME, "roll 2"), "RED wins!")]
)
def test_a_game_that_is_ended_from_the_menu_leaves_nobody_playing(race, actions, ended):
    skip_to(race, *actions)
    assert headline(race).startswith("Now playing")
    race.press(BACK)
    race.choose("End", "Yes")
    assert race.says.startswith("Boardside")
    assert headline(race) is None
    assert sentence(race).startswith(ended)


@pytest.mark.parametrize(
    ("actions", "first", "rows", "standings"),
    [
        (
            (*RED_HOME, "put 3 47/3", "roll 1", "roll 1"),
            "♥ RED | wins! First to finish the lap.",
            "1. ♥ RED | FINISH | 2. ♣ GREEN | FINISH | 3. ◆ BLUE | lap 1 · 1",
            [["1st place"], ["3rd place"], ["2nd place"]],
        ),
        (
            ("retire 1", "retire 2"),
            "♣ GREEN | wins, as the others have left the race.",
            "1. ♣ GREEN | START | 2. ◆ BLUE | left | 3. ♥ RED | left",
            [["3rd place", "Out of the race"], ["2nd place", "Out of the race"], ["1st place"]],
        ),
        (
            (*RED_HOME, "retire 2"),
            "♥ RED | wins! First to finish the lap.",
            "1. ♥ RED | FINISH | 2. ♣ GREEN | START | 3. ◆ BLUE | left",
            [["1st place"], ["3rd place", "Out of the race"], ["2nd place"]],
        ),
    ],
    ids=["all places", "the others leave", "one leaves after the winner"],
)
def test_a_whole_race_has_the_same_places_on_both(race, actions, first, rows, standings):
    skip_to(race, *actions)
    assert race.says.startswith(first)
    assert headline(race) == f"The winner {first.split()[1]}"
    assert sentence(race) == first[2:].replace(" |", "")
    race.press(NEXT)
    assert race.says.endswith(rows)
    assert facts(race) == standings


def test_nobody_is_playing_while_the_last_rival_leaves(race):
    skip_to(race, *RED_HOME, "roll 2")
    race.press(BACK)
    race.choose("A player leaves", "BLUE", "Yes")
    assert race.match.over
    assert "BLUE" in race.says
    assert headline(race) is None


def test_a_computer_that_wins_is_called_the_winner(race):
    race.match.change_seats([Seat("red", "Ola", level=4), Seat("blue"), Seat("green")])
    skip_to(race, "retire 2", "retire 3")
    assert race.says.startswith("♥ RED | wins")
    assert headline(race) == "The winner: the computer RED"
    assert sentence(race).startswith("RED (computer) wins")


RED_IN_THE_WELL, BLUE_IN_PRISON = ("put 1 28", "roll 1 2"), ("put 2 49", "roll 1 2")
GREEN_HOME = ("put 3 60", "roll 1 2")


def goose(sit_down, players, *actions):
    table = sit_down("--game", "goose", "--players", str(players), kind=QuickTable)
    skip_to(table, *actions)
    return table


def penalties(table):
    return [player["penalty"] for player in page(table)["players"]]


def test_a_race_in_which_all_are_held_is_a_draw_on_both(sit_down):
    table = goose(sit_down, 2, *RED_IN_THE_WELL, *BLUE_IN_PRISON)
    assert table.says.startswith("A draw | All the pawns are stuck")
    assert headline(table) == "A draw"
    assert facts(table) == [["Draw", "Field 31 of 63"], ["Draw", "Field 52 of 63"]]
    assert penalties(table) == ["The well! No help came", "The prison! No help came"]


def test_those_left_held_behind_a_winner_have_no_place_on_either(sit_down):
    table = goose(sit_down, 3, *RED_IN_THE_WELL, *BLUE_IN_PRISON, *GREEN_HOME)
    assert headline(table) == "The winner GREEN"
    table.press(NEXT)
    assert table.says.endswith("1. ♣ GREEN | FINISH | ◆ BLUE | 52 | ♥ RED | 31")
    assert facts(table) == [["Field 31 of 63"], ["Field 52 of 63"], ["1st place"]]
    assert penalties(table) == ["The well! No help came", "The prison! No help came", None]


def test_a_held_pawn_that_takes_the_last_place_waits_for_nothing(sit_down):
    table = goose(sit_down, 2, *RED_IN_THE_WELL, "put 2 60", "roll 1 2")
    assert (facts(table), penalties(table)) == ([["2nd place"], ["1st place"]], [None, None])


def test_the_page_frees_and_holds_a_pawn_when_the_oled_does(sit_down):
    table, held = goose(sit_down, 2, *RED_IN_THE_WELL, "put 2 29"), "The well! Waits for help"
    table.throw(1, 1)
    assert penalties(table) == [held, None]
    table.wait_until("Wait for help")
    assert penalties(table)[1] == held
    table.wait_until("You are free!")
    assert penalties(table) == [None, held]


@pytest.mark.parametrize(
    ("start", "dice", "way"),
    [(1, (1, 3), [1, 5, 9, 13]), (60, (2, 3), [60, 63, 61]), (57, (4, 6), [57, 63, 59, 49])],
    ids=["geese", "a bounce", "a bounce onto a goose"],
)
def test_the_page_follows_each_hop_and_takes_no_bounce_for_a_finish(sit_down, start, dice, way):
    table, seen = goose(sit_down, 2, f"put 1 {start}"), []
    table.throw(*dice)
    while "Throw the dice" not in table.says:
        red = page(table)["players"][0]
        (spot,) = red["wanted"]
        assert (red["facts"], red["place"]) == ([f"Field {spot} of 63"], None)
        assert headline(table) == "Now playing RED"
        if "→" in table.says:
            assert f"→ {spot}" in table.says.replace("FINISH", "63")
        seen.append(int(spot))
        table.wait(300)
    assert list(dict.fromkeys(seen)) == way


SHUFFLE = "f4-f2 d2-b2 f2-f4 b2-d2"
MILL_ENDINGS = {
    "resigned": (["mill"], "a7 resign", "● WHITE | wins, as the other side gave up."),
    "double mill": (["mill"], f"{DOUBLE_MILL_AHEAD} d7-d6", "● WHITE | wins with a double mill!"),
    "blocked": (
        ["mill", "double_mill_wins=false"],
        f"{BLOCKADE_AHEAD} f6-f4",
        "● WHITE | wins! The other side can't move.",
    ),
    "first mill": (["mill-cross"], f"{CROSS_WIN_AHEAD} f2-d2", "● WHITE | wins with the first"),
    "agreed": (["mill"], "a7 draw", "A draw | Both players agreed to it."),
    "repetition": (
        ["mill-cross", "repetitions=3"],
        f"{SHUFFLE} {SHUFFLE}",
        "A draw | The same position came up 3 times.",
    ),
    "quiet": (["mill-cross", "quiet_turns=4"], SHUFFLE, "A draw | 4 moves went by with no pawn"),
}


@pytest.mark.parametrize(("game", "actions", "says"), MILL_ENDINGS.values(), ids=MILL_ENDINGS)
def test_a_mill_game_ends_alike_on_both(sit_down, game, actions, says):
    table = seated(sit_down, *game, kind=QuickTable)
    skip_to(table, *actions.split())
    assert table.says.startswith(says)
    is_draw = says.startswith("A draw")
    assert headline(table) == ("A draw" if is_draw else "The winner WHITE")
    assert [each[0] for each in facts(table)] == (["Draw"] * 2 if is_draw else ["Won!", "Lost"])
    assert says.split(" | ")[1] in page(table)["spoken"]
    assert says.split(" | ")[1] in sentence(table)


def test_the_computer_is_playing_until_its_pawn_has_been_moved(sit_down):
    table = seated(sit_down, kind=QuickTable)
    table.match.change_seats([Seat("white"), Seat("black", level=1)])
    skip_to(table, "a7")
    table.wait_until(lambda: len(table.actions) == 2)
    assert table.says.startswith("BLACK")
    assert headline(table) == "Now playing: the computer BLACK"


def test_the_page_counts_a_lap_when_the_oled_does(sit_down):
    table = sit_down("--game", "speedway", kind=QuickTable, board=PLAIN)
    skip_to(table, "put 1 46/1")
    table.throw(3)
    assert facts(table)[0] == ["Lap 1 of 3"]
    table.wait_until("Lap done!")
    assert facts(table)[0] == ["Lap 2 of 3"]
    assert page(table)["players"][0]["tokens"]["count"] == 1


def test_a_pawn_that_is_sent_back_over_the_line_is_in_the_same_lap_on_both(sit_down):
    table = sit_down("--game", "speedway", kind=QuickTable, board=f'{PLAIN}yellow = ["1/1"]\n')
    skip_to(table, "put 1 46/1")
    turn(table, 2)
    table.press(BACK)
    table.choose("Standings")
    assert "♥ RED | lap 1 · 4" in table.says
    assert facts(table)[0] == ["Lap 1 of 3"]


def test_every_step_of_a_crash_names_the_pawn_that_it_pictures(race):
    skip_to(race, "put 1 10/1", "put 2 12/1")
    race.throw(2)
    race.wait_until("2 pips")
    both = {"RED", "BLUE"}
    steps = [(None, {"RED"}), (NEXT, {"RED"}), (NEXT, both), (NEXT, {"RED"}), (NEXT, {"BLUE"})]
    for button, owners in [*steps, (PREVIOUS, {"RED"})]:
        race.press(*filter(None, [button]))
        for words in (page(race)["caption"], page(race)["spoken"]):
            assert {name for name in both if words.count(name) == 1} == owners, words


def test_a_damaged_game_is_marked_for_as_long_as_it_is_in_hand(race):
    assert not page(race)["damaged"]
    race.match.damaged = True
    turn(race, 2)
    assert page(race)["damaged"]
    race.press(BACK)
    race.choose("End", "Yes")
    assert not page(race)["damaged"]
