"""Boards and settings that the Goose's parts make unplayable, and what their author is told."""

import re
import tomllib

import pytest

from rules import SetupError, new_game
from rules.catalogue import tidy_board


def goose(text="", **flags):
    return new_game("goose", board=tomllib.loads(text), rules=flags)


def refusal(text="", **flags):
    with pytest.raises(SetupError) as refused:
        goose(text, **flags)
    return refused.value


# board, the fields of its loop
ENDLESS = {
    "goto": ("fields = {20.goto = 30, 30.goto = 20}", {20, 30}),
    "move": ("fields = {20.move = 3, 23.move = 4, 27.move = -7}", {20, 23, 27}),
    "hospital": ("fields = {20.hospital = 30, 30.goto = 20}", {20, 30}),
    "past a way in": ("fields = {3.goto = 20, 20.goto = 30, 30.move = -10}", {20, 30}),
    # Only a 7 goes on from 20 to 27, back to 15, and so forwards to 20 again.
    "repeat": ("fields = {15.goto = 20, 20.repeat = true, 27.goto = 15}", {15, 20, 27}),
    "repeat backwards": ("fields = {13.goto = 40, 20.repeat = true, 40.goto = 20}", {13, 20, 40}),
    # A 12 from 60 counts back to 54, which leads forwards to 60.
    "repeat and bounce": ("fields = {54.goto = 60, 60.repeat = true}", {54, 60}),
    "where only put can get": (
        'fields = {"2-12" = {goto = 40}, 20.goto = 30, 30.goto = 20}\nrules.openings = {}',
        {20, 30},
    ),
}


@pytest.mark.parametrize(("text", "loop"), ENDLESS.values(), ids=ENDLESS)
def test_an_endless_chain_is_refused_naming_its_fields(text, loop):
    error = refusal(text)
    message = r"fields: .* would go round (.*) for ever: change field (\d+), or set chain = false"
    way, blamed = re.fullmatch(message, str(error)).groups()
    assert sorted(map(int, way.split(", "))) == sorted(loop)
    assert int(blamed) in loop
    assert set(map(int, error.fault.spots)) == loop


@pytest.mark.parametrize("text", [text for text, _ in ENDLESS.values()], ids=ENDLESS)
def test_the_same_board_is_accepted_without_chain(text):
    assert goose(text, chain=False).start().turn == 1


def test_a_loop_that_needs_a_seven_is_no_danger_with_one_die():
    text, _ = ENDLESS["repeat"]
    assert "a throw of 7 from field" in str(refusal(text))
    assert goose(text, dice=1).start().turn == 1


def test_a_long_loop_is_named_by_its_first_fields():
    error = refusal('length = 1000\nfields = {"2-998" = {move = 1}, 999.goto = 2}')
    assert "go round 2, 3, 4, 5, 6, 7, ... for ever: change field 999" in str(error)


def test_a_chain_as_long_as_the_longest_board_is_played():
    game = goose('length = 1000\nfields = {"1-999" = {move = 1}}')
    state, events = game.apply(game.start(), game.legal(game.start())[0])
    assert (state.places, [event.kind for event in events].count("moved")) == ((1, 2), 999)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('fields."21-32".restart = true\nrules.openings = {}', "a pawn on field 20 could never"),
        ('fields."2-12".restart = true\nrules.openings = {}', "a pawn on START could never"),
        # Every throw from 20 lands on a field that leads to 40, which only a chain obeys.
        (
            'fields = {"21-32" = {goto = 40}, 40.goto = 20}',
            "fields: a pawn on field 20 could never reach the finish",
        ),
        (
            "rules = {bounce = false, exact_finish = true}",
            "fields: a pawn on field 62 could never reach the finish, as two dice can't throw 1",
        ),
        (
            "fields.9.hospital = 61\nrules = {bounce = false, exact_finish = true, entry = [6]}\n"
            "fields.62.move = -5",
            "a pawn held in hospital on field 61 could never reach the finish",
        ),
    ],
)
def test_an_unreachable_finish_is_refused_naming_the_field(text, message):
    assert message in str(refusal(text))


@pytest.mark.parametrize(
    "text",
    [
        pytest.param('fields."21-32".restart = true', id="an opening jumps the wall"),
        pytest.param('fields."21-31".restart = true\nrules.openings = {}', id="a 12 clears it"),
        pytest.param('fields."21-40".hold = true\nrules.openings = {}', id="holds are no wall"),
        pytest.param(
            'fields = {"21-32" = {goto = 40}, 40.goto = 20}\nrules.chain = false', id="no chain"
        ),
        pytest.param(
            "fields.62.move = -5\nrules = {bounce = false, exact_finish = true}",
            id="nobody rests a field short",
        ),
    ],
)
def test_a_hard_board_with_a_way_through_is_accepted(text):
    assert goose(text).start().turn == 1


TWO_FINISHES = "a throw past the finish can't both count back and leave the pawn where it is"


@pytest.mark.parametrize(
    ("game", "rules", "message"),
    [
        ("goose", {"exact_finish": True}, f"exact_finish: {TWO_FINISHES}"),
        ("rally", {"bounce": True}, f"bounce: {TWO_FINISHES}"),
        ("dakar", {"bounce": True, "exact_finish": True}, f"bounce: {TWO_FINISHES}"),
        ("dakar", {"bump": True, "meeting": "swap"}, "meeting: bump = true and meeting = swap"),
        ("dakar", {"bump": False, "meeting": "bump"}, "meeting: bump = false and meeting = bump"),
        ("goose", {"dice": 3}, "dice: 3 won't do: give 1 or 2 dice"),
        ("goose", {"dice": 0}, "dice: 0 won't do"),
        ("goose", {"chain": "maybe"}, "chain: 'maybe' won't do: write true or false"),
        ("goose", {"meeting": "swop"}, "meeting: 'swop' is not known: did you mean swap?"),
        ("speedway", {"dice": 2}, "dice: there is no such key"),
        ("goose", {"openings": {"3 7": 26}}, "openings.3 7: '3 7' won't do: give the pips of each"),
        ("goose", {"openings": {"36": 26}}, "openings.36: '36' won't do"),
        ("goose", {"openings": {"1 2 3": 26}}, "'1 2 3' won't do"),
        ("goose", {"openings": {"3 6": 0}}, "openings.3 6: 0 won't do"),
        ("goose", {"openings": {"3 6": "far"}}, "openings.3 6: 'far' won't do"),
        ("goose", {"openings": {"3 6": 26, "6 3": 27}}, "the throw 3 6 is listed twice"),
        (
            "goose",
            {"openings": {"6 3": 64}},
            "openings.3 6: the throw 3 6 leads to 64, which is not on the board: "
            "give a field from 1 to 63",
        ),
        ("goose", {"openings": {"3": 26}}, "openings.3: the throw 3 can't be made with dice = 2"),
        ("dakar", {"openings": {"3 6": 26}}, "the throw 3 6 can't be made with dice = 1"),
        ("goose", {"openings": [26, 53]}, "openings: a list is not a table"),
        ("goose", {"openings": True}, "openings: true is not a table"),
        ("goose", {"openings": "3 6"}, "openings: '3 6' won't do: give the pips of each die and a"),
        ("goose", {"openings": "3 7=26"}, "openings: '3 7"),
        ("goose", {"openings": "3 6=far"}, "openings: 'far' won't do"),
        ("goose", {"openings": "3 6=26, 6 3=27"}, "openings: the throw 3 6 is listed twice"),
        ("goose", {"openings": "3 6=64"}, "the throw 3 6 leads to 64"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.parametrize("as_flags", [False, True], ids=["file", "flags"])
def test_a_bad_setting_is_refused_by_name(game, rules, message, as_flags):
    options = {"rules": rules} if as_flags else {"board": {"rules": rules}}
    with pytest.raises(SetupError, match=re.escape(message)):
        new_game(game, **options)


def test_a_flag_can_mend_the_files_clash():
    assert goose("rules.exact_finish = true\nrules.dice = 1", bounce=False).settings.exact_finish


POLISH = """
gra = "Gra w gęś"
[zasady]
kostki = 2
odbicie = "nie"
"łańcuch" = false
spotkanie = "zamiana"
otwarcia = {"6 3" = 20}
[pola]
4 = {"powtórz" = true}
7 = {pulapka = true}
9 = {"opowieść" = "Staw"}
"""


def test_a_polish_file_names_every_new_part():
    rules = {"dice": 2, "bounce": False, "chain": False, "meeting": "swap", "openings": {"3 6": 20}}
    fields = {"4": {"repeat": True}, "7": {"hold": True}, "9": {"text": "Staw"}}
    tidy = {"game": "goose", "length": 63, "fields": fields, "rules": rules}
    assert tidy_board(tomllib.loads(POLISH)) == tidy


@pytest.mark.parametrize(
    ("good", "bad", "message", "keys"),
    [
        ('"6 3" = 20', '"6 7" = 20', "zasady.otwarcia.6 7: '6 7' won't do", ("rules", "openings")),
        ('"6 3" = 20', '"6 3" = 0', "zasady.otwarcia.6 3: 0 won't do", ("rules", "openings")),
        ('"6 3" = 20', '"6 3" = 99', "the throw 3 6 leads to 99", ("rules", "openings")),
        ("kostki = 2", "kostki = 1", "can't be made with dice = 1", ("rules", "openings")),
        ("kostki = 2", "kostki = 3", "zasady.kostki: 3 won't do", ("rules", "dice")),
        ("kostki = 2", "zbijanie = true", "meeting = swap clash", ("rules", "meeting")),
    ],
)
def test_a_mistake_under_polish_keys_is_traced_to_its_setting(good, bad, message, keys):
    error = refusal(POLISH.replace(good, bad))
    assert message in str(error)
    assert error.fault.keys[:2] == keys
