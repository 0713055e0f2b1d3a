"""What the page is told about boards and players. The facts are from the rules."""

import json
import re
from dataclasses import replace

import pytest

from device.language import LANGUAGES, language
from device.web.server import STATIC
from device.web.topics import Topics
from rules.catalogue import GAMES, new_game
from rules.place import Place
from rules.speedway.board import Colour, SpeedwayBoard
from tests.device.simulator.views import view_of


def told(game, *actions, language="en"):
    return json.loads(json.dumps(Topics().news(view_of(game, *actions, language=language))))


def players(game, *actions, language="en"):
    return told(game, *actions, language=language)["play"]["players"]


@pytest.mark.parametrize("code", LANGUAGES)
def test_only_the_three_invented_boards_are_labelled_examples(code):
    labels = {name: told(new_game(name), language=code)["board"]["example"] for name in GAMES}
    assert {name for name, label in labels.items() if label} == {"speedway", "rally", "mill-cross"}


@pytest.mark.parametrize(
    ("name", "board"),
    [
        ("speedway", {"colours": {"green": [5]}}),
        ("rally", {"length": 80}),
        (
            "mill-cross",
            {
                "white": ["d6", "d2", "a4", "c4", "e4", "g4"],
                "black": ["d7", "d5", "d3", "d1", "b4", "f4"],
            },
        ),
    ],
)
def test_a_familys_own_board_is_no_example(name, board):
    assert told(new_game(name, board=board))["board"]["example"] == ""


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_text_that_the_page_asks_for_exists(code):
    source = "".join(file.read_text("utf-8") for file in STATIC.rglob("*.*"))
    asked = set(
        re.findall(
            r'"((?:board|box|link|log|pa(?:ir|wn)|play|refused|spot|switch|tabs)\.[a-z_]+)"', source
        )
    )
    assert len(asked) > 20
    assert asked <= set(told(new_game("mill"), language=code)["texts"]["messages"])
    assert language(code).section("page").keys() == language("pl").section("page").keys()


def test_each_start_has_the_colour_of_the_pawn_in_that_lane():
    starts = told(new_game("speedway", rules={"lanes": "4,2"}))["board"]["starts"]
    assert starts == [{"spot": "0/4", "colour": "red"}, {"spot": "0/2", "colour": "blue"}]


def test_every_colour_has_a_sign_of_its_own_and_says_what_it_does():
    legend = told(new_game("speedway"), language="pl")["board"]["legend"]
    assert {
        item["look"]: (item.get("text") or item["icon"], item["effect"]) for item in legend
    } == {
        "green": ("+5", "5 pól do przodu"),
        "violet": ("−4", "4 pola do tyłu"),
        "yellow": ("−5", "5 pól do tyłu"),
        "blue": ("again", "Dodatkowy rzut"),
        "red": ("restart", "Na START, bez żetonów"),
    }


def test_a_board_that_is_being_learnt_shows_what_is_not_known_yet():
    known = {Place(3, 1): Colour.PLAIN, Place(5, 2): Colour.RED}
    board = told(replace(new_game("speedway"), board=SpeedwayBoard(known, learning=True)))["board"]
    assert list(board["specials"]) == ["5/2"]
    assert len(board["unknown"]) == 47 * 4 - 2


@pytest.mark.parametrize(
    ("name", "field", "look", "jump", "effect"),
    [
        ("dakar", "19", "back", "15", "4 fields back"),
        ("dakar", "66", "forward", "73", "7 fields forward"),
        ("dakar", "35", "again", None, "Throw again"),
        ("dakar", "40", "restart", None, "Back to START"),
        ("dakar", "104", "wait", None, "Miss 3 turns"),
        ("rally", "3", "forward", "14", "Go on to field 14"),
        ("rally", "70", "back", "10", "Go back to field 10"),
        ("rally", "27", "hospital", "5", "To hospital, on field 5"),
        ("goose", "9", "repeat", None, "Move by the same throw again"),
        ("goose", "31", "hold", None, "Stay until another pawn comes"),
        ("goose", "42", "back", "30", "Go back to field 30"),
        ("goose", "58", "restart", None, "Back to START"),
    ],
)
def test_a_special_field_says_what_it_does(name, field, look, jump, effect):
    special = told(new_game(name))["board"]["specials"][field]
    assert (special["look"], special["jump"], special["effect"]) == (look, jump, effect)


def test_each_field_of_the_goose_has_its_picture_and_the_legend_has_the_openings():
    board = told(new_game("goose"))["board"]
    geese = dict.fromkeys((5, 9, 14, 18, 23, 27, 32, 36, 41, 45, 50, 54, 59), "goose")
    others = {6: "bridge", 19: "inn", 31: "well", 42: "maze", 52: "prison", 58: "skeleton"}
    assert {int(at): each["picture"] for at, each in board["specials"].items()} == geese | others
    assert set(board["pictures"]) == {"goose", *others.values()}
    assert [entry["effect"] for entry in board["legend"]] == [
        *("As far again", "Forward", "Back", "Miss turns", "Wait for help", "To START"),
        *("3 and 6 from START: to field 26", "4 and 5 from START: to field 53"),
    ]


def test_a_familys_board_shows_its_stories_its_chosen_pictures_and_an_opening_for_one_die():
    fields = {"3": {"text": "A frog"}, "5": {"hold": True, "picture": "cow"}, "7": {"hold": True}}
    game = new_game(
        "dakar", board={"length": 20, "fields": fields, "rules": {"openings": {"4": 9}}}
    )
    board = told(game)["board"]
    assert [(each["look"], each["picture"]) for each in board["specials"].values()] == [
        ("story", "story"),
        ("hold", "cow"),
        ("hold", None),
    ]
    assert board["specials"]["3"]["story"] == "A frog"
    assert board["legend"][-1]["effect"] == "4 from START: to field 9"


def test_only_our_own_goose_says_that_printed_boards_differ():
    notes = {name: told(new_game(name))["board"].get("note") for name in GAMES}
    assert {name: note for name, note in notes.items() if note} == {
        "goose": "Printed boards differ: check yours"
    }
    theirs = new_game("goose", board={"length": 63, "fields": {"42": {"goto": 39}}})
    assert told(theirs)["board"]["note"] == ""


def test_a_card_says_who_is_held_and_where_until_another_pawn_comes():
    def penalties(*actions):
        return [each["penalty"] for each in players(new_game("goose"), *actions, language="pl")]

    into_the_well = ("put 1 28", "roll 1 2")
    assert penalties(*into_the_well) == ["Studnia! Czeka na pomoc", None]
    assert penalties(*into_the_well, "put 2 29", "roll 1 1") == [None, "Studnia! Czeka na pomoc"]


def test_only_the_rooks_mill_has_diagonals():
    diagonals = told(new_game("mill-rook"))["board"]["diagonals"]
    assert sorted(diagonals) == [["a1", "c3"], ["a7", "c5"], ["e3", "g1"], ["e5", "g7"]]
    assert told(new_game("mill"))["board"]["diagonals"] == []


def test_a_lap_shows_with_its_token():
    red, blue = players(new_game("speedway"), "put 1 46/1", "roll 3")
    assert (red["facts"], red["tokens"]["count"], red["turn"]) == (["Lap 2 of 3"], 1, False)
    assert (blue["facts"], blue["tokens"], blue["turn"]) == (["Lap 1 of 3"], None, True)


def test_a_token_that_waits_to_be_claimed_shows():
    red, _ = players(new_game("speedway", rules={"tokens": "claim"}), "put 1 46/1", "roll 3")
    assert (red["penalty"], red["tokens"]) == ("Token to claim!", None)


def test_finishers_show_their_places_and_leavers_that_they_left():
    game = new_game("speedway", players=4, rules={"laps": 1})
    standings = players(game, "put 1 46/1", "roll 3", "retire 3")
    assert [player["place"] for player in standings] == [1, None, None, None]
    assert (standings[0]["facts"], standings[2]["facts"]) == (["1st place"], ["Out of the race"])


def test_waits_the_hospital_and_entry_throws_show():
    red, _ = players(new_game("dakar"), "put 1 26", "roll 2", language="pl")
    assert (red["facts"], red["penalty"]) == (["Pole 28 z 115"], "Czeka 2 kolejki")
    red, blue = players(new_game("rally"), "roll 6", "roll 1", "put 1 25", "roll 2")
    assert (red["facts"], red["penalty"]) == (["In hospital"], "Needs 1 or 6")
    assert (blue["facts"], blue["penalty"]) == (["At START"], "Needs 1 or 6")


def test_a_mill_counts_pawns_in_hand_and_lost_and_names_the_winner():
    moves = ("a7", "a1", "d7", "d1", "g7", "xa1")
    white, black = players(new_game("mill"), *moves)
    assert (white["hand"], white["lost"], black["hand"], black["lost"]) == (6, 0, 7, 1)
    for ending, words in (("resign", ["Won!", "Lost"]), ("draw", ["Draw", "Draw"])):
        assert [player["facts"][0] for player in players(new_game("mill"), *moves, ending)] == words


def test_the_board_and_the_texts_are_told_again_only_when_they_change():
    topics, game = Topics(), new_game("dakar")
    view = view_of(game)
    assert set(topics.news(view)) == {"texts", "board", "play"}
    assert topics.news(view) == {}
    assert set(topics.news(view_of(game, "roll 1"))) == {"play"}
    assert set(topics.news(view_of(game, language="en"))) == {"texts", "board", "play"}
    assert set(topics.news(view_of(new_game("mill"), language="en"))) == {"board", "play"}
