"""Naming a game, and its settings."""

import re
from dataclasses import asdict, replace

import pytest

from rules import GAMES, SetupError, new_game
from rules.catalogue import game_from_data, game_id

NAMES = {
    "speedway": ["Żużel", "zuzel", "ŻUŻEL", "Z\u0307uz\u0307el", " Speedway "],
    "dakar": ["DAKAR"],
    "rally": ["rajd", "Rajd samochodowy"],
    "mill": ["młynek", "mlynek-podwojny", "MŁYNEK PODWÓJNY"],
    "mill-knight": ["Młynek 2", "mlynek2", "mill_knight"],
    "mill-rook": ["mlynek-3"],
    "mill-cross": ["Młynek krzyżowy", "Mill Cross"],
    "mill-lasker": ["mlynek laskera"],
    "mill-ten": ["Młynek dziesiątkowy"],
    "goose": ["Gra w gęś", "gra-w-ges", "GĘŚ", "gąska"],
}


def test_the_ten_games_answer_to_their_polish_names():
    assert tuple(NAMES) == GAMES
    for game, names in NAMES.items():
        assert {game_id(name) for name in (game, *names)} == {game}


def settings(name, **options):
    return asdict(new_game(name, **options).settings)


def test_the_default_settings():
    assert settings("speedway") == {"first": 1, "laps": 3, "tokens": "auto", "lanes": (1, 2, 3, 4)}
    dakar = {"first": 1, "throw_off": False, "entry": (), "entry_six_repeats": False}
    dakar |= {"six_repeats": True, "extra_throws_stack": True, "exact_finish": False}
    dakar |= {"dice": 1, "bounce": False, "chain": False, "meeting": "share", "openings": {}}
    assert settings("dakar") == dakar
    rally = {"throw_off": True, "entry": (1, 6), "exact_finish": True, "meeting": "bump"}
    assert settings("rally") == dakar | rally
    goose = {"six_repeats": False, "dice": 2, "bounce": True, "chain": True, "meeting": "return"}
    assert settings("goose") == dakar | goose | {"openings": {"3 6": 26, "4 5": 53}}


def test_the_standard_preset_turns_four_printed_rules_round():
    shared = {"first": 1, "repetitions": 3, "quiet_turns": 100, "knight": "lines"}
    printed = {"double_capture": True, "protect_mills": False, "flying": False}
    printed["double_mill_wins"] = True
    standard = {name: not value for name, value in printed.items()}
    assert settings("mill") == shared | printed
    assert settings("mill", rules={"preset": "standard"}) == shared | standard


@pytest.mark.parametrize(
    ("name", "setting", "spellings", "value"),
    [
        ("speedway", "laps", [5, "5", " 05 ", 5.0], 5),
        ("speedway", "tokens", ["claim", " CLAIM"], "claim"),
        ("speedway", "lanes", ["3,1", "3, 1", "[3, 1]", [3, "1"], (3, 1)], (3, 1)),
        ("dakar", "bump", [True, "true", "True", "yes", "tak", "1", 1], True),
        ("rally", "bump", [False, "false", "NIE", "off", "0", 0], False),
        ("dakar", "entry", ["1,6", "6 1", [6, 1, 6]], (1, 6)),
        ("dakar", "entry", [6, "6"], (6,)),
        ("rally", "entry", ["", "[]", []], ()),
        ("rally", "Exact-Finish", [False], False),
        ("dakar", "dice", [2, "2"], 2),
        ("goose", "meeting", ["swap", " SWAP", "zamiana"], "swap"),
        ("dakar", "meeting", ["return", "powrót", "powrot"], "return"),
        ("rally", "meeting", ["share", "razem"], "share"),
        ("goose", "meeting", ["bump", "zbijanie"], "bump"),
        ("goose", "openings", ["", "{}", {}], {}),
        (
            "goose",
            "openings",
            [
                {"1 2": 20, "6 6": 40},
                {"6+6": "40", "2, 1": 20},
                "1 2=20, 6 6=40",
                "2-1 = 20; 6/6 = 40",
                '{ "1 2" = 20, "6 6" = 40 }',
            ],
            {"1 2": 20, "6 6": 40},
        ),
    ],
)
def test_a_setting_may_be_typed_or_written(name, setting, spellings, value):
    for spelling in spellings:
        chosen = new_game(name, rules={setting: spelling}).settings
        assert getattr(chosen, setting.lower().replace("-", "_")) == value


def test_flags_win_over_the_board_file_which_changes_only_what_it_names():
    board = {"rules": {"laps": 5, "tokens": "claim"}}
    chosen = settings("speedway", board=board, rules={"LAPS": "2"})
    assert (chosen["laps"], chosen["tokens"], chosen["first"]) == (2, "claim", 1)


@pytest.mark.parametrize(
    ("in_file", "flags"),
    [
        ({}, {"flying": False, "preset": "standard"}),
        ({"preset": "standard"}, {"flying": False}),
        ({"flying": False}, {"preset": "standard"}),
    ],
)
def test_a_named_setting_wins_over_a_preset(in_file, flags):
    chosen = settings("mill", board={"rules": in_file}, rules=flags)
    assert (chosen["flying"], chosen["protect_mills"]) == (False, True)


def test_a_flag_can_undo_the_files_preset():
    board = {"rules": {"preset": "standard"}}
    assert settings("mill", board=board, rules={"preset": "printed"}) == settings("mill")


@pytest.mark.parametrize(
    ("name", "players", "rules", "message"),
    [
        ("dakr", 2, {}, "game: 'dakr' is not known: did you mean dakar?"),
        ("chess", 2, {}, "use one of speedway, dakar, rally"),
        ("dakar", 1, {}, "players: 1 won't do: give a whole number from 2 to 4"),
        ("speedway", 5, {}, "from 2 to 4"),
        ("mill", 3, {}, "players: 3 won't do: mill is for exactly 2"),
        ("dakar", 2, {"first": 3}, "first: there is no player 3"),
        ("mill", 2, {"first": 0}, "first: 0 won't do"),
        ("speedway", 2, {"laps": 0}, "laps: 0 won't do: give a whole number from 1 to 9"),
        ("speedway", 2, {"laps": "10"}, "from 1 to 9"),
        ("speedway", 2, {"laps": True}, "laps: true won't do"),
        ("speedway", 2, {"laps": 2.5}, "laps: 2.5 won't do"),
        ("speedway", 2, {"laps": None}, "laps: None won't do"),
        ("speedway", 2, {"laps": 10**5000}, "laps: a huge number won't do"),
        ("speedway", 2, {"lap": 2}, "lap: there is no such key: did you mean laps?"),
        ("speedway", 2, {"tokens": "manual"}, "use one of auto, claim, strict"),
        ("speedway", 2, {"lanes": "2,2"}, "lanes: two players can't start in one lane"),
        ("speedway", 2, {"lanes": "1,5"}, "give a lane from 1 to 4"),
        ("speedway", 3, {"lanes": "1,2"}, "3 players need 3 start lanes"),
        ("speedway", 2, {"preset": "standard"}, "preset: there is no such key"),
        ("rally", 2, {"entry": "1,7"}, "entry: '7' won't do: give a throw from 1 to 6"),
        ("rally", 2, {"bump": "maybe"}, "bump: 'maybe' won't do: write true or false"),
        ("rally", 2, {"bump": -1}, "write true or false"),
        ("rally", 2, {"length": 80}, "move it to the top of the file"),
        ("mill", 2, {"repetitions": 1}, "give 2 or more, or 0"),
        ("mill", 2, {"quiet_turns": -1}, "quiet_turns: -1 won't do"),
        ("mill", 2, {"knight": "line"}, "did you mean lines?"),
        ("mill", 2, {"preset": "standart"}, "did you mean standard?"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_set_up_is_refused_with_the_entry_and_the_remedy(name, players, rules, message):
    with pytest.raises(SetupError, match=re.escape(message)):
        new_game(name, players=players, rules=rules)


def test_a_saved_game_opens_even_if_it_would_now_be_refused():
    game = new_game("speedway")
    outlawed = replace(game, settings=replace(game.settings, laps=12))
    assert game_from_data(outlawed.to_data()) == outlawed
