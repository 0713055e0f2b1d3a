"""Dakar and Rajd are stored and described as they were before the Goose widened the engine.

Saved games and scripts hold these values, so they are written out and must not be updated.
"""

import json

import pytest

from rules import new_game
from rules.catalogue import game_from_data, tidy_board
from tests.rules.table import Table

DAKAR = {
    "game": "dakar",
    "players": 2,
    "settings": {
        "first": 1,
        "throw_off": False,
        "entry": (),
        "entry_six_repeats": False,
        "six_repeats": True,
        "extra_throws_stack": True,
        "exact_finish": False,
        "bump": False,
    },
    "board": {
        "length": 115,
        "fields": {
            "7": {"effect": "wait", "value": 1, "story": "clutch"},
            "19": {"effect": "move", "value": -4, "story": "head"},
            "28": {"effect": "wait", "value": 2, "story": "dune"},
            "29": {"effect": "wait", "value": 2, "story": "dune"},
            "35": {"effect": "again", "story": "gas"},
            "36": {"effect": "again", "story": "gas"},
            "40": {"effect": "restart", "story": "rollover"},
            "53": {"effect": "wait", "value": 2, "story": "gearbox"},
            "54": {"effect": "wait", "value": 2, "story": "gearbox"},
            "66": {"effect": "move", "value": 7, "story": "downhill"},
            "67": {"effect": "move", "value": 7, "story": "downhill"},
            "78": {"effect": "again", "story": "momentum"},
            "83": {"effect": "wait", "value": 1, "story": "tyre"},
            "89": {"effect": "move", "value": 5, "story": "speed-up"},
            "96": {"effect": "wait", "value": 2, "story": "overheat"},
            "97": {"effect": "wait", "value": 2, "story": "overheat"},
            "104": {"effect": "wait", "value": 3, "story": "sand"},
        },
        "title": {},
        "example": False,
    },
}
RALLY = {
    "game": "rally",
    "players": 2,
    "settings": {
        "first": 1,
        "throw_off": True,
        "entry": (1, 6),
        "entry_six_repeats": False,
        "six_repeats": True,
        "extra_throws_stack": True,
        "exact_finish": True,
        "bump": True,
    },
    "board": {
        "length": 75,
        "fields": {
            "3": {"effect": "goto", "value": 14, "story": "speed-up"},
            "17": {"effect": "goto", "value": 1, "story": "wrong-way"},
            "18": {"effect": "goto", "value": 22, "story": "stage-prize"},
            "20": {"effect": "wait", "value": 1, "story": "ball"},
            "24": {"effect": "wait", "value": 1, "story": "cow"},
            "27": {"effect": "hospital", "value": 5, "story": "hospital"},
            "30": {"effect": "goto", "value": 48, "story": "shortcut"},
            "32": {"effect": "goto", "value": 38, "story": "smooth-road"},
            "42": {"effect": "wait", "value": 1, "story": "puddle"},
            "46": {"effect": "wait", "value": 1, "story": "tyre"},
            "55": {"effect": "wait", "value": 1, "story": "verge"},
            "58": {"effect": "goto", "value": 67, "story": "shortcut"},
            "64": {"effect": "goto", "value": 53, "story": "cat"},
            "70": {"effect": "goto", "value": 10, "story": "off-road"},
            "72": {"effect": "wait", "value": 1, "story": "engine-repair"},
        },
        "title": {},
        "example": True,
    },
}


def as_json(data):
    """As text, so that the order of the keys counts too."""
    return json.dumps(data)


@pytest.mark.parametrize("stored", [DAKAR, RALLY], ids=["dakar", "rally"])
def test_the_game_is_stored_as_before_and_opens_from_that(stored):
    game = new_game(stored["game"])
    assert as_json(game.to_data()) == as_json(stored)
    assert game_from_data(json.loads(as_json(stored))) == game


@pytest.mark.parametrize(
    ("stored", "rules", "bump"),
    [
        (DAKAR, {"bump": True}, True),
        (DAKAR, {"meeting": "bump", "dice": 1, "chain": False, "openings": {}}, True),
        (RALLY, {"bump": False}, False),
        (RALLY, {"meeting": "share"}, False),
    ],
)
def test_settings_that_the_old_form_can_hold_are_stored_in_it(stored, rules, bump):
    settings = new_game(stored["game"], rules=rules).to_data()["settings"]
    assert as_json(settings) == as_json(stored["settings"] | {"bump": bump})


@pytest.mark.parametrize(
    "rules",
    [{"dice": 2}, {"bounce": True}, {"chain": True}, {"meeting": "swap"}, {"openings": {"1": 9}}],
)
def test_any_one_new_setting_survives_being_stored(rules):
    game = new_game("dakar", rules=rules)
    assert game_from_data(json.loads(as_json(game.to_data()))) == game != new_game("dakar")


def test_a_goose_with_none_of_its_own_settings_does_not_get_them_back_from_what_is_stored():
    plain = {"dice": 1, "bounce": False, "chain": False, "meeting": "share", "openings": {}}
    game = new_game("goose", rules=plain)
    assert new_game("goose", rules=game.to_data()["settings"]) == game


def test_a_tidied_file_keeps_its_bump():
    board = {"game": "dakar", "length": 115, "rules": {"bump": True}}
    assert tidy_board(board) == board


@pytest.mark.parametrize(
    ("game", "actions", "stored", "described", "events"),
    [
        (
            "dakar",
            "roll 6, roll 1",
            {"turn": 2, "pawns": [{"place": "7", "wait": 1}, {"place": "0"}]},
            {
                "turn": 2,
                "over": False,
                "places": [],
                "legal": ["roll 1", "roll 2", "roll 3", "roll 4", "roll 5", "roll 6"],
                "pawns": [
                    {"field": 7, "lane": 1, "laps": 0, "tokens": 0, "wait": 1},
                    {"field": 0, "lane": 1, "laps": 0, "tokens": 0, "wait": 0},
                ],
            },
            [
                {"event": "threw", "player": 1, "pips": 1},
                {
                    "event": "moved",
                    "player": 1,
                    "start": "6",
                    "end": "7",
                    "steps": 1,
                    "cause": "throw",
                },
                {"event": "waits", "player": 1, "field": 7, "turns": 1},
            ],
        ),
        (
            "rally",
            "roll 6, roll 1, put 1 26, put 2 5, roll 1",
            {"turn": 2, "pawns": [{"place": "5", "in_hospital": True}, {"place": "0"}]},
            {
                "turn": 2,
                "over": False,
                "places": [],
                "legal": ["roll 1", "roll 2", "roll 3", "roll 4", "roll 5", "roll 6"],
                "pawns": [
                    {"field": 5, "lane": 1, "laps": 0, "tokens": 0, "wait": 0},
                    {"field": 0, "lane": 1, "laps": 0, "tokens": 0, "wait": 0},
                ],
            },
            [
                {"event": "threw", "player": 1, "pips": 1},
                {
                    "event": "moved",
                    "player": 1,
                    "start": "26",
                    "end": "27",
                    "steps": 1,
                    "cause": "throw",
                },
                {
                    "event": "moved",
                    "player": 1,
                    "start": "27",
                    "end": "5",
                    "steps": 0,
                    "cause": "hospital",
                },
                {"event": "bumped", "player": 1, "other": 2, "place": "5"},
                {
                    "event": "moved",
                    "player": 2,
                    "start": "5",
                    "end": "0",
                    "steps": 0,
                    "cause": "bump",
                },
            ],
        ),
    ],
    ids=["a wait", "a bump in hospital"],
)
def test_play_is_stored_and_described_as_before(game, actions, stored, described, events):
    table = Table(game).play(actions)
    assert as_json(table.game.state_to_data(table.state)) == as_json(stored)
    assert table.game.state_from_data(stored) == table.state
    assert as_json(table.game.describe(table.state)) == as_json(described)
    assert as_json([event.to_data() for event in table.events]) == as_json(events)
