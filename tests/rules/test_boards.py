"""Parsed board files: what they mean, and how mistakes in them are refused."""

import re
import tomllib
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import GAMES, SetupError, new_game
from rules.catalogue import BOARD_KEYS, board_table, game_from_data
from rules.place import Place
from rules.speedway.board import Colour
from rules.track.board import EFFECTS, Special
from rules.track.named_settings import READERS


def game_of(name, text, **rules):
    return new_game(name, board=tomllib.loads(text), rules=rules)


def test_colours_replace_the_example_whole_and_a_number_is_all_four_lanes():
    board = game_of("speedway", 'colours = {green = [5, "12/2"], red = ["30/1"]}').board
    assert board.places_by_colour() == {
        "green": ["5/1", "5/2", "5/3", "5/4", "12/2"],
        "red": ["30/1"],
    }
    assert not board.example
    assert board.knows(Place(8, 2))


def test_a_board_being_learnt_knows_only_what_is_listed():
    board = game_of("speedway", 'learning = true\ncolours = {plain = ["1/1"], red = ["2/1"]}').board
    assert [board.knows(Place(field, 1)) for field in (1, 2, 3)] == [True, True, False]


def test_learning_alone_keeps_none_of_the_invented_colours():
    board = game_of("speedway", "learning = true").board
    assert (board.colours, board.example) == ({}, False)


@pytest.mark.parametrize("colour", [Colour.PLAIN, Colour.BLUE])
def test_a_corrected_example_is_still_an_example_when_written_or_saved(colour):
    game = new_game("speedway")
    corrected = replace(game, board=game.board.with_colour(Place(8, 2), colour))
    assert new_game("speedway", board=board_table(corrected)) == corrected
    assert game_from_data(corrected.to_data()) == corrected


def test_a_length_alone_keeps_the_built_in_fields_and_their_stories():
    game = game_of("rally", "length = 73")
    assert board_table(game) == {"game": "rally", "length": 73}
    assert game.board.fields[24] == Special("wait", 1, "cow")


def test_words_are_one_text_or_one_for_each_language():
    board = game_of(
        "dakar",
        """name = {pl = "Węże"}
        fields.4 = {goto = 14, text = " Drabina!\\n Hop. ", picture = "Ladder"}
        fields.7 = {wait = 1, again = false, text = {pl = "Stój", en = "Stop"}}""",
    ).board
    assert (board.length, board.title) == (115, {"pl": "Węże", "en": "Węże"})
    assert board.fields == {
        4: Special("goto", 14, "", dict.fromkeys(("pl", "en"), "Drabina! Hop."), "ladder"),
        7: Special("wait", 1, "", {"pl": "Stój", "en": "Stop"}),
    }


OWN_WHITE = 'white = "a7 g7 a1 g1 c5 e3"'
OWN_BLACK = 'black = "d7 d1 b6 f2 e5 c3"'


def test_an_opening_is_an_example_until_both_sides_are_given():
    assert game_of("mill-cross", OWN_WHITE).opening.example
    assert not game_of("mill-cross", f"{OWN_WHITE}\n{OWN_BLACK}").opening.example


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *((name, "") for name in GAMES),
        ("speedway", "[colours]"),
        ("speedway", 'learning = true\ncolours = {plain = [3], blue = ["4/4"]}'),
        ("speedway", "colours = {plain = [3], blue = [4]}"),
        ("rally", "[fields]"),
        ("rally", "length = 75"),
        ("dakar", 'name = {pl = "Gęś", en = "Goose"}\nfields.2 = {restart = true, picture = "x"}'),
        ("goose", "length = 70"),
        ("goose", 'fields = {2.repeat = true, 3.hold = true, 4.text = "Staw", 5.picture = "x"}'),
        ("mill-cross", OWN_WHITE),
        ("mill-cross", f"{OWN_WHITE}\n{OWN_BLACK}"),
    ],
)
def test_a_board_table_gives_the_same_game_back(name, text):
    game = game_of(name, text)
    assert new_game(name, board=board_table(game)) == game
    assert game_from_data(game.to_data()) == game


def wall(first, effect):
    return "".join(f"fields.{field} = {{{effect}}}\n" for field in range(first, first + 6))


MISTAKES = {
    "speedway": [
        ("colours.red = [48]", "colours.red: there is no field 48: give one from 1 to 47"),
        ("colours.red = [0]", "no field 0"),
        ('colours.red = ["12/5"]', "colours.red: there is no lane 5 in '12/5': give one from 1"),
        ('colours.red = ["12/0"]', "no lane 0"),
        ("colours.red = [12.2]", "12.2 is not a place: write a field, such as 12, or a field and"),
        ('colours.red = ["12-2"]', "'12-2' is not a place"),
        ('colours = {green = [5], red = ["5/2"]}', "colours.red: 5/2 is green too: give each"),
        ("colours = {green = [5], zielony = [6]}", "also given as colours.green: keep only one"),
        ("colours.gren = [5]", "colours.gren: there is no such key: did you mean green?"),
        ("colour.green = [5]", "did you mean colours?"),
        ("colours = [5]", "colours: a list is not a table"),
        ("laps = 5", "laps: this key is in the wrong place: move it under a [rules] line"),
        ("[colours]\nlearning = true", "move it to the top"),
        ('game = "dakar"\nlength = 9', "game: the board is for dakar, not speedway"),
        ("format = 2\nnovelty = 1", "format: the file is for a later Boardside: update"),
        ("colours.red = [11, 12, 13, 14, 15, 16]", "can't get past 10 to the finish"),
        ('colours.red = "1/3 2/3 3/3 4/3 5/3 6/3"', "starts in lane 3 can't get past START"),
        ("colours = {red = [1, 2, 3, 45, 46, 47]}", "can't get past 44"),
        ("colours = {yellow = [11, 12, 13, 14, 15], red = [16]}", "can't get past 10"),
    ],
    "dakar": [
        ("length = 1001", "length: 1001 won't do: give a number of fields from 2 to 1000"),
        ("length = 100", "too short for the built-in field 104: give 105 or more, or list"),
        ("lenght = 120", "lenght: there is no such key: did you mean length?"),
        ("fields.4.goto = 116", "fields.4.goto: 116 won't do: give a field on the board, from 0"),
        ("fields.4.goto = 4", "leads to itself"),
        ("fields.4.hospital = 115", "fields.4.hospital: 115 won't do"),
        ("fields.115.wait = 1", "fields.115: '115' won't do: give a field short of the finish"),
        ("fields.0.wait = 1", "from 1 to 114"),
        ("fields = {4.wait = 1, 04.wait = 2}", "fields.04: field 4 is listed twice"),
        ("fields.4.wait = 10", "fields.4.wait: 10 won't do: give a number of turns from 1 to 9"),
        ("fields.4.wait = true", "fields.4.wait: true won't do"),
        ("fields.4.move = 0", "goes nowhere"),
        ("fields.4.wiat = 1", "fields.4.wiat: there is no such key: did you mean wait?"),
        ("fields.4 = {wait = 1, move = 2}", "one effect, not wait and move: keep only one"),
        ("fields.4 = {}", "fields.4: the field has no effect"),
        ('fields.4 = {hold = false, text = " "}', "fields.4: the field has no effect"),
        ("fields.4 = {repeat = true, hold = true}", "one effect, not repeat and hold"),
        ("fields.4.repeat = 2", "fields.4.repeat: 2 won't do: write true or false"),
        ("fields.4 = 14", "write one such as 4 = { wait = 1 }"),
        ("fields.4.again = 2", "write true or false"),
        ("[fields]\nlength = 9", "fields.length: this key is in the wrong place"),
        ("[fields]\nbump = true", "move it under a [rules] line"),
        ("[rules]\nlength = 120", "rules.length: this key is in the wrong place"),
        (f'name = "{"x" * 41}"', "name: the text has 41 characters: shorten it to 40"),
        (f'fields.4 = {{wait = 1, text = "{"x" * 121}"}}', "shorten it to 120"),
        ('name = "\\u001b[2J"', "control character"),
        ('name.de = "Gans"', "name.de: there is no such key"),
        ("name = true", "is not text"),
        (wall(11, "restart = true"), "fields: a pawn on field 10 could never reach the finish"),
        # Most pawns jump past this wall, but one that misses the ladder is stuck for good.
        (wall(11, "goto = 10") + "fields.2.goto = 50", "a pawn on field 10 could never"),
    ],
    "rally": [
        ("length = 72", "give 73 or more"),
        ("fields = {1.restart = true, 6.restart = true}", "START could never reach the finish"),
        ("fields.9.hospital = 74\nrules.entry = [6]", "in hospital on field 74 could never"),
    ],
    "mill-cross": [
        ('white = "a7 g7 a1 g1 c5"', "white: each side has 6 pawns, not 5"),
        ('white = "a7 g7 a1 g1 c5 d4"', "white: 'd4' is not a point: use those of a7 d7"),
        ('white = "a7 g7 a1 g1 c5 a7"', "a7 is listed twice"),
        ('white = "a7 g7 a1 g1 c5 d6"', "both have a pawn on d6"),
        ('white = "a7 d7 g7 g1 c5 e3"', "a7 d7 g7 is a mill already"),
        ('white = "a7 d7 a4 g1 d1 g4"\nblack = "g7 a1 d6 b4 d2 f4"', "white: no pawn can move"),
    ],
    "mill": [(OWN_WHITE, "white: there is no such key")],
}


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        pytest.param(name, text, message, id=f"{name}: {message}")
        for name, mistakes in MISTAKES.items()
        for text, message in mistakes
    ],
)
def test_a_mistake_is_refused_with_the_entry_and_the_remedy(name, text, message):
    with pytest.raises(SetupError, match=re.escape(message)):
        game_of(name, text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("dakar", "fields = {1.restart = true, 6.restart = true}"),
        ("rally", "fields.9.hospital = 74\nrules = {entry = [6], exact_finish = false}"),
        ("dakar", wall(11, "goto = 2") + "fields.4.goto = 50"),
        ("dakar", wall(11, "wait = 9")),
        ("dakar", "length = 1000"),
        ("speedway", "colours = {red = [11, 12, 13, 14, 15, 16], green = [10]}"),
        ("speedway", 'colours.red = [11, 12, 13, 14, 15, "16/1", "16/2", "16/3"]'),
        ("speedway", "colours.red = [1, 2, 3, 45, 46, 47]\nrules.laps = 1"),
    ],
)
def test_a_hard_board_with_a_way_through_is_no_trap(name, text):
    assert game_of(name, text).start().turn == 1


OTHER_KEYS = ("text", "pl", "red", "4", "3 6", "lanes", "first", "preset")
KEYS = st.sampled_from(sorted({*BOARD_KEYS, *EFFECTS, *READERS, *OTHER_KEYS}))
VALUES = st.recursive(
    st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.dates(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=1),
    max_leaves=4,
)


@settings(max_examples=300)
@given(
    st.sampled_from([*GAMES[:3], "mill-cross", "goose"]), st.dictionaries(KEYS, VALUES, max_size=1)
)
def test_any_toml_gives_a_game_or_one_short_line(name, board):
    try:
        outcome = new_game(name, board=board).name
    except SetupError as error:
        outcome = str(error)
    assert re.fullmatch(r"[^\n]{4,300}", outcome)


@settings(max_examples=150)
@given(
    st.sampled_from(["dice", "bounce", "chain", "meeting", "openings"]),
    VALUES | st.text("1236 =,;{}", max_size=9),
)
def test_any_value_of_the_gooses_settings_gives_a_game_or_one_short_line(setting, value):
    try:
        outcome = new_game("goose", rules={setting: value}).name
    except SetupError as error:
        outcome = str(error)
    assert re.fullmatch(rf"goose|(rules\.)?{setting}[^\n]{{4,300}}", outcome)
