"""A file is read as its author meant it, or refused or warned of: never misread in silence."""

from pathlib import Path

import pytest

from device.files import installed
from device.files.board_file import read_board
from device.files.errors import FileError
from device.games.board_warnings import warnings_of
from device.saves.boards import Boards
from device.saves.writer import Writer
from rules.spelling import OTHER_SPELLINGS, fold


def read(text, game="dakar", encoding="utf-8"):
    return read_board(Path("gra.toml"), game, text.encode(encoding))


def green(places):
    return read(f"colours.green = {places}", "speedway")["colours"]["green"]


@pytest.mark.parametrize("places", ['"12/1,2"', '"5, 12/1, 2"', '"12/1 2"', "[12/1,2]", "12/1,2,3"])
def test_a_number_that_could_be_a_lane_or_a_field_is_refused(places):
    with pytest.raises(FileError, match="the 2 after 12/1 could be a lane or a field: write 12/2"):
        green(places)


@pytest.mark.parametrize(
    ("places", "meant"),
    [
        ('["12/1", 2]', "2/1 2/2 2/3 2/4 12/1"),
        ('"2, 12/1"', "2/1 2/2 2/3 2/4 12/1"),
        ('"12/1,5"', "5/1 5/2 5/3 5/4 12/1"),
        ("[12/1,2/3]", "2/3 12/1"),
        ("[12/1,20]", "12/1 20/1 20/2 20/3 20/4"),
        ("12/2-4", "12/2 12/3 12/4"),
        ("[4-5]", "4/1 4/2 4/3 4/4 5/1 5/2 5/3 5/4"),
    ],
)
def test_places_that_can_mean_only_one_thing_are_read(places, meant):
    assert green(places) == meant.split()


@pytest.mark.parametrize("places", ["1-3", "12-2", "12/3-1", "12/1-5", "46-48"])
def test_a_run_of_places_that_is_unclear_or_leaves_the_track_is_refused(places):
    with pytest.raises(FileError, match=r"not a place|no lane 5|no field 48"):
        green(places)


@pytest.mark.parametrize("encoding", ["iso-8859-2", "cp1250"])
@pytest.mark.parametrize("name", ["Śląska gąska", "Gąska", "Łoś", "Źrebak", "Weź", "WĄŻ", "Żółw"])
def test_both_polish_code_pages_give_the_same_letters(encoding, name):
    assert read(f'name = "{name}"', encoding=encoding)["name"] == name


@pytest.mark.parametrize("name", ["Rzut ± 1", "Jäger", "Gęś ±a"])
def test_windows_own_signs_are_not_taken_for_polish_letters(name):
    assert read(f'name = "{name}"', encoding="cp1250")["name"] == name


@pytest.mark.parametrize(
    ("key", "fields"),
    [
        ('"28/29"', [28, 29]),
        ("28/29", [28, 29]),
        ("28 / 29", [28, 29]),
        ("53-54", [53, 54]),
        ("53 – 56", [53, 54, 55, 56]),
        ("7, 83", [7, 83]),
        ('"7,9-11"', [7, 9, 10, 11]),
    ],
)
def test_fields_come_in_pairs_and_ranges(key, fields):
    board = read(f"[fields]\n{key} = {{ wait = 2 }}")
    assert board["fields"] == {str(field): {"wait": 2} for field in fields}


@pytest.mark.parametrize(
    ("lines", "problem"),
    [
        ("54-53 = { wait = 1 }", "'54-53' won't do"),
        ("12/2 = { wait = 1 }", "'12/2' won't do"),
        ("110-120 = { wait = 1 }", "'120' won't do"),
        ("5-9 = { wait = 1 }\n7 = { wait = 2 }", "field 7 is listed twice"),
        ("5-9 = { goto = 8 }", "field 8 leads to itself"),
    ],
)
def test_each_field_of_a_range_is_judged(lines, problem):
    with pytest.raises(FileError, match=problem):
        read(f"[fields]\n{lines}")


@pytest.mark.parametrize(
    "line",
    [
        '4 = { goto = 14, text = "a, }", }',
        '4 = { goto = 14, text = "a, }" },',
        '4 = { goto = 14, text = { pl = "a, }", }, }, # drabina, }\n',
        '4 = {\n  goto = 14, # drabina\n  text = "a, }",\n}\n',
    ],
)
def test_a_comma_with_nothing_after_it_is_passed_over(line):
    assert read(f"[fields]\n{line}")["fields"] == {"4": {"goto": 14, "text": "a, }"}}


def test_a_table_of_several_lines_leaves_later_lines_their_numbers():
    with pytest.raises(FileError, match="line 5, 'oops'"):
        read("[fields]\n4 = {\n goto = 14,\n}\noops\n")


def test_a_board_may_have_polish_keys():
    polish = (
        'Gra = "Rajd"\nnazwa = "Las"\ndługość = 50\n[zasady]\nwyjazd = 6\nzbijanie = nie\n[pola]\n'
        '4 = { czekaj = 1, opowieść = "Stój", obrazek = "cat" }\n5.skok = 9\n7.szpital = 2'
    )
    assert read(polish, None) == {
        "game": "rally",
        "name": "Las",
        "length": 50,
        "rules": {"entry": [6], "bump": False},
        "fields": {
            "4": {"wait": 1, "text": "Stój", "picture": "cat"},
            "5": {"goto": 9},
            "7": {"hospital": 2},
        },
    }


def test_an_english_word_is_not_taken_for_a_misspelt_polish_key():
    with pytest.raises(FileError, match="did you mean length"):
        read("dlugos = 120")
    with pytest.raises(FileError, match="plain: there is no such key: use one of"):
        read("plain = [5]")


def test_no_spelling_stands_for_two_keys():
    words = [fold(word) for key, others in OTHER_SPELLINGS.items() for word in (key, *others)]
    assert len(set(words)) == len(words)


def test_a_number_too_long_for_a_name_is_refused():
    with pytest.raises(FileError, match="is not text"):
        read("name = " + "1" * 30)


@pytest.mark.parametrize(
    ("game", "text", "warned"),
    [
        ("dakar", 'name = "Las 🌲"', "name: the OLED can't draw 🌲,"),
        ("dakar", 'name = { pl = "Las", en = "Лес" }', "name: the OLED can't draw Л е с,"),
        (
            "dakar",
            'fields.6 = { wait = 1, text = "Po\\u00ADle" }',
            "6.text: the OLED can't draw U+00AD",
        ),
        ("dakar", 'fields.6 = { wait = 1, picture = "hedgehog" }', "no picture 'hedgehog'"),
        ("dakar", "fields.6.hospital = 6", "fields.6.hospital: the hospital holds nobody"),
        ("rally", "fields.6.hospital = 6\nrules.entry = []", "the hospital holds nobody"),
    ],
)
def test_what_will_not_play_as_meant_gets_a_warning(game, text, warned):
    (warning,) = warnings_of(read(text, game))
    assert warned in str(warning)


def test_a_board_that_plays_as_meant_gets_none():
    text = 'name = "Gęś → Žofie"\nfields.6 = { hospital = 6, picture = "Cat" }'
    assert warnings_of(read(text, "rally")) == []


RED = 'game = "speedway"\ncolours.red = [5]\n'
ZOO = 'game = "dakar"\nname = "Zoo"\n'


@pytest.fixture
def boards_of(tmp_path):
    def open_folder(files):
        for name, text in files.items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        return Boards(tmp_path, Writer(threaded=False))

    return open_folder


@pytest.mark.parametrize("name", ["speedway.toml.txt", "Żużel.TOML.TXT", "speedway.txt", "zuzel"])
def test_a_board_is_found_whatever_ending_notepad_gave_it(boards_of, name):
    boards = boards_of({name: RED, "zoo.txt": ZOO, "notes.txt": "Buy magnets.", "zoo.toml~": ZOO})
    assert "5/1" in boards.get("speedway").table["colours"]["red"]
    assert [board.key for board in boards.all() if boards.is_ours(board)] == [
        "speedway",
        "zoo.toml",
    ]
    assert boards.faults == []


def test_such_a_file_hides_no_other_and_is_named_if_it_cannot_be_read(boards_of):
    files = {"zoo.toml": ZOO, "zoo.toml.txt": ZOO + "length = 200", "rajd.rtf": "{\\rtf1 game}"}
    boards = boards_of(files | {"speedway.toml": RED, "Speedway.txt": RED.replace("5", "6")})
    assert [boards.get(key).table["length"] for key in ("zoo.toml", "zoo.toml.txt")] == [115, 200]
    assert "5/1" in boards.get("speedway").table["colours"]["red"]
    assert [fault.path.name for fault in boards.faults] == ["rajd.rtf"]


def test_the_config_is_found_with_notepads_ending_too(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.prefix", str(tmp_path / "opt/boardside/1"))
    config = tmp_path / "etc/boardside/config.toml.txt"
    config.parent.mkdir(parents=True)
    config.touch()
    assert installed.config_path(None) == config
