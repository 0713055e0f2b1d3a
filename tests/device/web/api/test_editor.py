"""The editor's handlers, beside a box that goes on being used."""

import tomllib

import pytest

from device.files.board_file import read_board
from device.web.api import HANDLERS, RefusalError
from rules import new_game
from tests.device.table import PREVIOUS, ROLL
from tests.device.web.api.phone import field, games_on_offer

ODD_TEXT = "<b>{0}</b> \"a\" 'b' \\n"


def start(table, game):
    table.choose("New game", game)
    while table.match is None or table.match.over:
        table.press(ROLL)


def test_a_painted_board_is_kept_and_played_on(phone, table):
    phone.save(phone.open("speedway"), colours={"green": ["3/1"], "plain": ["4/1"]})
    assert tomllib.loads(phone.files()["speedway.toml"]) == {
        "format": 1,
        "game": "speedway",
        "colours": {"green": ["3/1"]},
    }
    start(table, "Speedway")
    table.throw(3)
    assert str(table.state.pawn(1).place) == "8/1"


@pytest.mark.parametrize(
    ("key", "blank"),
    [
        ("speedway", {"colours": {}}),
        ("rally", {"length": ""}),
        ("mill-cross", {"white": [], "black": []}),
    ],
)
def test_no_form_starts_from_an_invented_example(phone, key, blank):
    assert phone.open(key)["form"].items() >= blank.items()


def test_a_corrected_example_is_still_not_theirs(phone):
    phone.upload("a.toml", 'game="speedway"\nexample=true\ncolours.red=[5]', "It is our board")
    assert phone.open("speedway")["form"]["colours"] == {}


def test_rajds_last_field_leaves_its_fields_built_in(phone):
    phone.save(phone.open("rally"), length=" 76 ")
    assert phone.files() == {"rally.toml": 'format = 1\ngame = "rally"\nlength = 76\n'}


def test_changing_one_built_in_field_keeps_the_others_stories(phone):
    opened = phone.open("rally")
    phone.save(opened, fields=opened["form"]["fields"][1:])
    fields = read_board(phone.boards_dir / "rally.toml")["fields"]
    assert "3" not in fields
    assert (fields["24"]["wait"], fields["24"]["picture"]) == (1, "cow")
    assert "cow" in fields["24"]["text"]["en"].lower()
    assert "krow" in fields["24"]["text"]["pl"].lower()


@pytest.mark.parametrize("key", ["dakar", "rally", "goose", "snakes-and-ladders.toml"])
def test_saving_an_untouched_form_changes_no_game(phone, table, key):
    before = table.box.data.boards.get(key).game()
    phone.save(phone.open(key))
    table.restart()
    assert table.box.data.boards.get(key).game() == before


def test_the_cross_mill_opens_as_set(phone, table):
    white, black = ["a7", "g7", "c5", "e3", "a1", "g1"], ["d7", "b6", "e5", "c3", "f2", "d1"]
    phone.save(phone.open("mill-cross"), white=white, black=black)
    start(table, "Cross")
    assert (table.state.white, table.state.black) == (set(white), set(black))


def test_settings_that_the_form_does_not_show_stay(phone):
    phone.upload("x.toml", 'game="speedway"\nrules.laps=2', "It is our board")
    phone.save(phone.open("speedway"), colours={"red": ["5/1"]})
    assert read_board(phone.boards_dir / "speedway.toml")["rules"] == {"laps": 2}


WALL = [field(number, "restart") for number in range(11, 17)]
BAD_FORMS = [
    ("dakar", {"fields": [field(4, "goto", 140)]}, "Pole 4: .*do 115 .*„140”", "fields.4.goto", ""),
    (
        "dakar",
        {"fields": [field(4, "wait", "dwa")]},
        "Pole 4: .*kolejek.*„dwa”",
        "fields.4.wait",
        "",
    ),
    ("dakar", {"fields": [field("", "again")]}, r"Pola specjalne: .*1 do 114\.", "fields.", ""),
    ("dakar", {"fields": [field(4, "again")] * 3}, "Pole 4: .*dwa razy", "fields.4", "4"),
    (
        "dakar",
        {"fields": [*WALL, field("9-11", "again")]},
        "Pola 9-11: pole 11",
        "fields.9-11",
        "11",
    ),
    (
        "dakar",
        {"fields": [field(4, "again", "", "a" * 122)]},
        "Pole 4, opowieść: .*122 znaki",
        "fields.4.text.en",
        "",
    ),
    ("dakar", {"fields": WALL}, "Pola specjalne: z pola 10", "fields", "11 12 13 14 15 16"),
    ("rally", {"length": "60"}, "Numer ostatniego pola: 60 to za mało", "length", ""),
    ("dakar", {"length": ""}, r"Numer ostatniego pola: .*2 do 1000\.$", "length", ""),
    (
        "speedway",
        {"colours": {"red": [45, 46, 47, 1, 2, 3]}},
        "Kolory: .*polem 44",
        "colours",
        "45 46 47 1 2 3",
    ),
    ("mill-cross", {"white": ["a7"]}, "Białe pionki: ma ich być 6, a nie 1", "white", ""),
    (
        "mill-cross",
        {"white": ["a7", "d7", "g7", "g1", "c5", "e3"]},
        "to już młynek",
        "white",
        "a7 d7 g7",
    ),
    ("", {"name": {}}, "Gra nie ma nazwy", "name", ""),
]


@pytest.mark.parametrize(("key", "changes", "words", "entry", "spots"), BAD_FORMS)
def test_a_refusal_is_in_polish_and_says_what_to_mark(
    phone, table, key, changes, words, entry, spots
):
    table.box.settings.language = "pl"
    opened = phone.open(key)
    with pytest.raises(RefusalError, match=words):
        phone.save(opened, **changes)
    assert phone.files() == {}
    fault = phone("board-preview", key=key, game=opened["game"], form=opened["form"] | changes)[
        "fault"
    ]
    assert (fault["keys"], fault["spots"]) == (entry.split("."), spots.split())


def test_what_will_not_play_as_meant_is_saved_with_a_warning_wherever_the_board_shows(phone):
    fields = [field(3, "hospital", 3), field(5, "again", text="Las 🌲", picture="hedgehog")]
    notes = phone.make("Zoo", *fields)["notes"]
    assert [note.partition(":")[0] for note in notes] == [
        "Field 5, story",
        "Field 5, picture",
        "Field 3",
    ]
    assert phone("boards")["boards"][-1]["warnings"] == notes
    form = phone.open("zoo.toml")["form"]
    previewed = phone("board-preview", game="dakar", form=form)["warnings"]
    assert [warning["text"] for warning in previewed] == notes
    assert phone.upload("a.toml", phone.files()["zoo.toml"].replace("Zoo", "Las"))["notes"] == notes


def test_the_preview_draws_a_sound_form_and_names_the_entry_of_an_unsound_one(phone):
    form = phone.open()["form"] | {"length": "12", "fields": [field(3, "goto", 9)]}
    board = phone("board-preview", game="dakar", form=form)["board"]
    assert (board["length"], board["specials"]["3"]["jump"]) == (12, "9")
    reply = phone("board-preview", game="dakar", form=form | {"length": "8"})
    assert reply["entry"] == "fields.3.goto"


def test_a_game_too_big_to_be_read_back_is_refused(phone):
    fields = [
        field(n, "again") | {"text": {"pl": "ż" * 120, "en": "e" * 120}} for n in range(1, 800)
    ]
    with pytest.raises(RefusalError, match="over 256 KB"):
        phone.make("Epic", *fields, length="1000")
    assert phone.files() == {}


def test_a_new_game_joins_the_open_menu_and_its_texts_stay_plain(phone, table):
    table.choose("New game")
    phone.make("<b>{0}</b>", field(2, "wait", 1, ODD_TEXT, "cat"))
    assert games_on_offer(table)[-1] == "<b>{0}</b>"
    table.restart()
    start(table, "<b>{0}</b>")
    table.throw(2)
    table.wait_until("<b>{0}</b>")
    assert table.match.game.board.fields[2].text["pl"] == ODD_TEXT


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("Żółta łódź", "zolta-lodz.toml"),
        ("../../games", "games.toml"),
        (".hidden", "hidden.toml"),
        ("Rajd", "rajd-2.toml"),
        ("Mlynek", "mlynek-4.toml"),
        ("???", "game.toml"),
        ("Snakes and ladders", "snakes-and-ladders-2.toml"),
    ],
)
def test_the_file_gets_a_safe_name_that_is_no_other_games(phone, table, name, file):
    phone.make(name)
    assert list(phone.files()) == [file]
    table.restart()
    assert phone.open(file)["name"] == name


def test_a_new_game_needs_a_name_of_its_own(phone):
    phone.make("Zoo")
    for name, refusal in [(" ", "no name"), ("ZOO", "“Zoo” already"), ("Dakar", "already")]:
        with pytest.raises(RefusalError, match=refusal):
            phone.make(name)
    assert list(phone.files()) == ["zoo.toml"]


def test_files_that_the_box_cannot_read_or_has_not_seen_are_never_overwritten(phone, table):
    (phone.boards_dir / "Zoo.toml").write_text("broken")
    (phone.boards_dir / "rally.toml").write_text("broken too")
    table.restart()
    (phone.boards_dir / "speedway.toml").write_text('game = "speedway"\ncolours.red = [9]')
    assert {fault["file"] for fault in phone("boards")["faults"]} == {"Zoo.toml", "rally.toml"}
    before = phone.files()
    phone.make("Zoo")
    phone.save(phone.open("rally"), length="80")
    phone.save(phone.open("speedway"), colours={"blue": ["1/1"]})
    after = phone.files()
    assert after["Zoo.toml"] == "broken"
    assert after["rally.toml.set-aside-1"] == before["rally.toml"]
    assert after["speedway.toml.set-aside-1"] == before["speedway.toml"]
    assert [fault["file"] for fault in phone("boards")["faults"]] == ["Zoo.toml"]


def test_a_board_changed_meanwhile_is_replaced_only_when_asked_and_then_set_aside(phone):
    first, second = phone.open("rally"), phone.open("rally")
    phone.save(first, length="80")
    reply = phone.save(second, length="90")
    assert "length = 80" in phone.files()["rally.toml"]
    phone.save(second, reply["answers"][0]["add"], length="90")
    assert "length = 90" in phone.files()["rally.toml"]
    assert "length = 80" in phone.files()["rally.toml.set-aside-1"]


def test_a_game_removed_while_its_form_is_open_can_still_be_saved(phone):
    opened = phone.open(phone.make("Zoo")["key"])
    phone("board-remove", key="zoo.toml", sure=True)
    phone.save(opened, phone.save(opened)["answers"][0]["add"], length="33")
    assert "length = 33" in phone.files()["zoo.toml"]


def test_a_game_in_progress_keeps_its_board_and_does_not_write_it_over_the_new_one(phone, table):
    start(table, "Speedway")
    assert table.match.game.board.learning
    opened = phone.open("speedway")
    reply = phone.save(opened, colours={"red": ["2/1"]}, learning=False)
    assert "keeps the board it began with" in reply["notes"][0]
    assert opened["notes"] == reply["notes"]
    painted = phone.files()
    table.throw(2)
    table.wait_until("colour")
    table.press(PREVIOUS)
    table.choose("Green")
    assert str(table.state.pawn(1).place) == "7/1"
    assert phone.files() == painted


def test_a_set_up_of_the_changed_board_starts_again_and_another_goes_on(phone, table):
    phone.make("Zoo")
    table.choose("New game", "Zoo", "3")
    question = table.says
    phone.save(phone.open("rally"), length="80")
    assert table.says == question
    phone.save(phone.open("zoo.toml"), length="25")
    assert "Choose the game again" in table.says.replace(" | ", " ")
    table.choose("Zoo", "2")
    phone("board-remove", key="zoo.toml", sure=True)
    assert "Zoo" not in games_on_offer(table)
    while table.match is None:
        table.press(ROLL)
    assert table.match.board_key == "snakes-and-ladders.toml"


def test_a_setting_changed_in_the_editor_wins_over_a_remembered_house_rule(phone, table):
    table.choose("New game", "Dakar", "2")
    table.choose("A taken field", "A taken field", "A six", "Let's play!")
    opened = phone.open("dakar")
    phone.save(opened, rules=opened["form"]["rules"] | {"bump": True})
    table.match.stop()
    table.restart()
    start(table, "Dakar")
    assert table.match.game.settings.bump
    assert not table.match.game.settings.six_repeats


def test_play_again_survives_a_board_that_the_old_settings_could_not_finish(phone, table):
    table.box.current.begin(
        new_game("dakar", rules={"entry": [6]}), "dakar", table.box.position.seats
    )
    table.match.stop()
    phone.save(phone.open("dakar"), length="30", fields=[field(6, "restart")])
    table.restart()
    table.press(ROLL)
    assert (table.match.game.board.length, table.match.game.settings.entry) == (30, ())


def test_a_card_that_takes_no_writing_is_owned_up_to(phone, table):
    phone.boards_dir.rmdir()
    phone.boards_dir.write_text("in the way")
    assert "not taking the change" in phone.make("Zoo")["notes"][0]
    phone.boards_dir.unlink()
    table.wait(3000)
    assert list(phone.files()) == ["zoo.toml"]


TAKE_NOTHING = {
    "self-test",
    "version",
    "wifi",
    "wifi-scan",
    "boards",
    "names",
    "tally",
    "camera",
    "camera-choose",
}


@pytest.mark.parametrize("handler", sorted(HANDLERS.keys() - TAKE_NOTHING))
def test_a_request_of_the_wrong_shape_is_refused_in_words(phone, handler):
    entries = ("key", "game", "form", "name", "content", "number", "before", "old", "new")
    with pytest.raises(RefusalError, match="did not understand"):
        phone(handler, **{entry: [None] for entry in entries})
