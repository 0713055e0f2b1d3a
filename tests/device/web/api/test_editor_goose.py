"""The Goose's parts in the editor's handlers, and forms from before it."""

import tomllib
from dataclasses import replace
from math import inf

import pytest

from device.art.pictures import picture_names
from device.games.race.length import THROW_S
from device.language import language
from device.play import Length
from device.web.api import HANDLERS, ApiCall, RefusalError
from rules import new_game
from rules.track import EFFECTS
from tests.device.web.api.phone import field
from tests.device.web.api.test_editor import start
from tools.time_throws import time_race

NEW_SETTINGS = ("dice", "bounce", "chain", "meeting")


def saved(phone, name):
    return tomllib.loads(phone.files()[name])


def answering(opened, *labels):
    """The form's rules, with these answers picked as on the page."""
    answers = {each["label"]: each["rules"] for it in opened["questions"] for each in it["answers"]}
    rules = dict(opened["form"]["rules"])
    for label in labels:
        rules |= answers[label]
    return rules


def before_the_goose(opened):
    form = {name: value for name, value in opened["form"].items() if name != "openings"}
    rules = {name: value for name, value in form["rules"].items() if name not in NEW_SETTINGS}
    return opened | {"form": form | {"rules": rules}}


def opening(dice, end):
    return {"dice": dice, "field": str(end)}


def preview(phone, opened, **changes):
    return phone("board-preview", game=opened["game"], form=opened["form"] | changes)


def test_every_new_part_reaches_the_file_and_comes_back(phone):
    opened = phone.open()
    answers = ("two dice", "count spare pips back", "that field acts too")
    form = {
        "name": {"pl": "Staw", "en": "Pond"},
        "length": "20",
        "rules": answering(opened, *answers, "the pawns change places"),
        "openings": [opening("3 6", 14)],
        "fields": [
            field(3, "", picture="story"),
            field(5, "repeat", picture="goose"),
            field(7, "hold", picture="well"),
        ],
    }
    phone.save(opened, **form)
    file = saved(phone, "pond.toml")
    assert file["rules"] == {
        "dice": 2,
        "bounce": True,
        "chain": True,
        "meeting": "swap",
        "openings": {"3 6": 14},
    }
    assert file["fields"] == {
        "3": {"picture": "story"},
        "5": {"repeat": True, "picture": "goose"},
        "7": {"hold": True, "picture": "well"},
    }
    assert phone.open("pond.toml")["form"] == form


@pytest.mark.parametrize("code", ["pl", "en"])
def test_the_page_has_words_for_every_effect_and_every_built_in_picture(phone, code):
    words = language(code).section("desk")
    assert {f"effect.{each}" for each in (*EFFECTS, "none")} <= words.keys()
    forms = [phone.open(key)["form"] for key in ("dakar", "rally", "goose")]
    used = {row["picture"] for form in forms for row in form["fields"]} | {"padlock", "story"}
    assert used <= phone.open()["pictures"].keys() <= set(picture_names())


MEETINGS = {
    "pawns share it": "share",
    "the rival goes to START": "bump",
    "you go back where you were": "return",
    "the pawns change places": "swap",
}
FINISHES = {
    "a higher throw will do": (False, False),
    "needs the exact throw": (True, False),
    "count spare pips back": (False, True),
}


@pytest.mark.parametrize("key", ["dakar", "rally", "goose"])
def test_each_meeting_and_finish_can_follow_another(phone, table, key):
    for meeting, finish in zip([*MEETINGS, *reversed(MEETINGS)], [*FINISHES] * 3, strict=False):
        opened = phone.open(key)
        phone.save(opened, rules=answering(opened, "one die", meeting, finish), openings=[])
        settings = table.box.data.boards.get(key).game().settings
        assert settings.meeting == MEETINGS[meeting]
        assert (settings.exact_finish, settings.bounce) == FINISHES[finish]


@pytest.mark.parametrize("as_sent", [dict, before_the_goose])
@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("dakar", ""),
        ("rally", ""),
        ("dakar", "\n[rules]\nexact_finish = true\nbump = true\n"),
        ("rally", "\n[rules]\nexact_finish = false\nbump = false\n"),
        ("goose", ""),
    ],
)
def test_an_untouched_board_keeps_its_file(phone, game, rules, as_sent):
    length = new_game(game).board.length
    text = f'format = 1\ngame = "{game}"\nname = "Zoo"\nlength = {length}\n{rules}'
    phone.upload("zoo.toml", text)
    phone.save(as_sent(phone.open("zoo.toml")))
    assert phone.files() == {"zoo.toml": text}


@pytest.mark.parametrize("as_sent", [dict, before_the_goose])
@pytest.mark.parametrize(("key", "on"), [("dakar", True), ("rally", False)])
def test_the_two_released_switches_still_work_alone(phone, key, on, as_sent):
    opened = as_sent(phone.open(key))
    assert opened["switches"]["bump"]["true"] == "the rival goes to START"
    assert opened["switches"]["exact_finish"]["true"] == "needs the exact throw"
    switched = {"bump": on, "exact_finish": on}
    phone.save(opened, rules=opened["form"]["rules"] | switched)
    assert saved(phone, f"{key}.toml")["rules"] == switched


@pytest.mark.parametrize(
    ("key", "change", "meeting"),
    [("rally", {"meeting": "swap"}, "swap"), ("goose", {"bump": True}, "bump")],
)
def test_of_bump_and_meeting_the_one_that_was_changed_counts(phone, key, change, meeting):
    opened = phone.open(key)
    phone.save(opened, rules=opened["form"]["rules"] | change)
    assert saved(phone, f"{key}.toml")["rules"] == {"meeting": meeting}


@pytest.mark.parametrize("game", ["dakar", "rally"])
def test_a_form_from_before_the_goose_leaves_the_new_settings_alone(phone, game):
    rules = 'dice = 2\nexact_finish = false\nmeeting = "swap"\nopenings = { "1 1" = 9 }'
    phone.upload("zoo.toml", f'game = "{game}"\nname = "Zoo"\n[rules]\n{rules}')
    phone.save(before_the_goose(phone.open("zoo.toml")), length="120")
    kept = {"dice": 2, "meeting": "swap", "openings": {"1 1": 9}}
    assert saved(phone, "zoo.toml")["rules"].items() >= kept.items()


@pytest.mark.parametrize(
    ("key", "presses", "answer", "wanted"),
    [
        # Remembered: bump, and exact. The editor's change names only the other half of the pair.
        ("dakar", ["A taken field"], "the pawns change places", {"meeting": "swap"}),
        ("dakar", ["The finish"], "count spare pips back", {"finish": "bounce"}),
        # Remembered: return, and bounce.
        ("rally", ["A taken field"], "pawns share it", {"meeting": "share"}),
        ("rally", ["The finish"], "a higher throw will do", {"finish": "any"}),
    ],
)
def test_a_change_in_the_editor_overrules_both_halves_of_a_house_rule(
    phone, table, key, presses, answer, wanted
):
    phone.save(phone.open(key), length="120")
    name = phone.open(key)["name"]
    table.choose("New game", name, "2")
    table.choose(*presses, "A six", "Let's play!")
    opened = phone.open(key)
    phone.save(opened, rules=answering(opened, answer))
    table.match.stop()
    table.restart()
    start(table, name)
    settings = table.match.game.settings
    assert {name: getattr(settings, name) for name in wanted} == wanted
    assert not settings.six_repeats


def test_a_new_game_starts_blank_or_from_any_built_in_track(phone):
    opened = phone.open()
    assert (opened["form"]["fields"], opened["form"]["openings"]) == ([], [])
    assert [each["start"] for each in opened["starts"]] == ["", "dakar", "rally", "goose"]
    assert "starts" not in phone.open("dakar")
    for start_from in ("speedway", "mill", "nothing"):
        with pytest.raises(RefusalError, match="did not understand"):
            phone("board-open", key="", start=start_from)


@pytest.mark.parametrize("game", ["dakar", "rally", "goose"])
def test_a_copy_is_a_game_of_its_own_that_plays_as_the_built_in_one(phone, table, game):
    phone.save(phone.open(game), length="200", fields=[])
    theirs = phone.files()
    opened = phone("board-open", key="", start=game)
    assert all(row["text"]["pl"] and row["picture"] for row in opened["form"]["fields"])
    with pytest.raises(RefusalError, match="no name"):
        phone.save(opened)
    phone.save(opened, name={"en": "Ours"})
    copy, built_in = table.box.data.boards.get("ours.toml").game(), new_game(game)
    assert copy.settings == built_in.settings
    assert replace(copy.board, title={}) == replace(built_in.board, example=False)
    assert phone.files().items() > theirs.items()


def test_the_built_in_goose_is_made_like_the_familys_cardboard(phone, table):
    opened = phone.open("goose")
    assert "Printed boards differ" in opened["notes"][0]
    rows = opened["form"]["fields"]
    rows = [row | {"value": "39"} if row["field"] == "42" else row for row in rows]
    phone.save(opened, fields=rows, rules=answering(opened, "the pawns change places"))
    file = saved(phone, "goose.toml")
    assert file["rules"] == {"meeting": "swap"}
    assert (file["fields"]["42"]["goto"], file["fields"]["42"]["picture"]) == (39, "maze")
    assert (file["fields"]["5"]["repeat"], file["fields"]["5"]["picture"]) == (True, "goose")
    assert "Gąska" in file["fields"]["5"]["text"]["pl"]
    assert "goose" in file["fields"]["5"]["text"]["en"]
    reopened = phone.open("goose")
    titles = [reopened["board"]["specials"][number]["title"] for number in ("5", "31", "42")]
    assert titles == ["A goose!", "The well!", "The maze!"]
    assert reopened["notes"] == []
    listed = {board["key"]: board["status"] for board in phone("boards")["boards"]}
    assert listed["goose"] == "Your board"


def test_a_goose_whose_openings_are_removed_has_none(phone, table):
    phone.save(phone.open("goose"), openings=[])
    table.restart()
    assert table.box.data.boards.get("goose").game().settings.openings == {}


LOOP = [field(8, "goto", 10), field(10, "repeat"), field(12, "goto", 8)]
WALL = [field("11-22", "restart")]
EXACT = {"exact_finish": True, "bounce": False}
REFUSALS = [
    ({"fields": LOOP}, {}, "bez końca krążyć po polach: 8, 10, 12", "fields", "8 10 12"),
    ({"fields": [field(4, "")]}, {}, "Pole 4: nic się tu nie dzieje", "fields.4", ""),
    (
        {"fields": WALL, "openings": []},
        {},
        "z pola 10 nigdy",
        "fields",
        " ".join(map(str, range(12, 23))),
    ),
    ({}, EXACT, "z pola 62 nigdy.*„Meta”", "fields", "62"),
    ({}, {"exact_finish": True}, "Zasady: .*Wybierz jedno", "rules.exact_finish", ""),
    ({}, {"dice": 3}, "Zasady: podaj liczbę kostek", "rules.dice", ""),
    ({}, {"dice": 1}, r"rzut 3 6 nie pasuje do liczby kostek \(1\)", "rules.openings.3 6", ""),
    ({"length": "40", "fields": []}, {}, "rzut 4 5: od 1 do 40", "rules.openings.4 5", ""),
    ({"openings": [opening("6 3", "")]}, {}, "i numer pola", "rules.openings.6 3", ""),
    ({"openings": [opening("3 7", 9)]}, {}, "oczka każdej kostki", "rules.openings.3 7", ""),
    ({"openings": [opening("3 6", 9)] * 2}, {}, "3 6 jest na liście dwa", "rules.openings.3 6", ""),
]


@pytest.mark.parametrize(("changes", "rules", "words", "entry", "spots"), REFUSALS)
def test_a_refusal_names_its_field_or_row(phone, table, changes, rules, words, entry, spots):
    table.box.settings.language = "pl"
    opened = phone.open("goose")
    changes = changes | {"rules": opened["form"]["rules"] | rules}
    with pytest.raises(RefusalError, match=words):
        phone.save(opened, **changes)
    assert phone.files() == {}
    fault = preview(phone, opened, **changes)["fault"]
    assert (fault["keys"], set(fault["spots"])) == (entry.split("."), set(spots.split()))


@pytest.mark.parametrize("openings", [{}, [None], [{"dice": [3, 6], "field": "9"}]])
def test_openings_of_the_wrong_shape_are_refused_in_words(phone, openings):
    with pytest.raises(RefusalError, match="did not understand"):
        phone.save(phone.open("goose"), openings=openings)


@pytest.mark.parametrize(
    ("sixes", "throws", "time", "long"),
    [
        (2, "Około 42 rzutów do mety.", "Dwie osoby: około 8 minut.", False),
        (4, "Około 1554 rzutów do mety.", "Dwie osoby: około 4 godzin.", True),
        (6, "Około 55986 rzutów do mety.", "Dwie osoby: około 6 dni bez przerwy.", True),
        (8, "Ponad milion rzutów do mety.", "Tej gry nikt nie skończy.", True),
    ],
)
def test_the_preview_tells_minutes_from_hours(phone, table, sixes, throws, time, long):
    """A board that needs n sixes in a row takes 6 + 36 + ... + 6**n throws."""
    table.box.settings.language = "pl"
    fields = [field(f"{n}-{n + 4}", "restart") for n in range(1, 6 * sixes, 6)]
    reply = preview(phone, phone.open(), length=str(6 * sixes), fields=fields)
    assert reply["expected"] == {"throws": throws, "time": time, "long": long}


@pytest.mark.long
@pytest.mark.parametrize("dice", THROW_S)
def test_a_throw_on_the_box_takes_as_long_as_the_estimate_has_it(dice):
    timing = time_race("dakar", dice, seed=0)
    assert timing.seconds / timing.throws == pytest.approx(THROW_S[dice], rel=0.2)


def test_an_infinite_length_has_words_too():
    length, say = Length(inf, inf), language("en").say
    assert "million" in say(length.throws_in_words())
    assert "Nobody" in say(length.time_in_words())


def test_the_length_is_never_worked_out_on_the_boxs_thread(phone, table, monkeypatch):
    asked = []
    monkeypatch.setattr("device.games.race.length.expected_throws", lambda *_: asked.append(1) or 9)
    opened = phone.open("goose")
    phone.save(opened)
    start(table, "Goose")
    assert asked == []
    # Whatever a handler does on that thread needs the box.
    call = ApiCall(language("en"), table.data_dir, on_box=None)
    reply = HANDLERS["board-preview"](call, {"game": "goose", "form": opened["form"]})
    assert reply["expected"]["throws"] == "About 9 throws to the finish."
