"""Board and config files as people really save and type them."""

import codecs
import re
import unicodedata

import pytest

from device.box.config import Config, load_config
from device.files.board_file import read_board
from device.files.errors import FileError
from device.files.toml import read_toml

SPEEDWAY = """game = "speedway"  # Żużel z szafy
[colours]
green = [5, "12/2"]
yellow = ["30/1"]
[rules]
laps = 2
"""
SNAKES = """game = "dakar"
name = "Węże i źdźbła"
length = 100
[rules]
exact_finish = true
[fields]
19 = { move = -4, text = "Ślisko!" }
"""
CROSS = """game = "mill-cross"
white = ["a7", "g7", "c5", "e3", "a1", "g1"]
black = ["d7", "b6", "e5", "c3", "f2", "d1"]
"""
CONFIG = """language = "en"  # język
[buttons]
roll = 5
[display]
driver = "sh1106"
address = 0x3D
[lamp]
pins = [4, 21, 24]
"""
MEANINGS = {
    SPEEDWAY: {
        "game": "speedway",
        "colours": {"green": ["5/1", "5/2", "5/3", "5/4", "12/2"], "yellow": ["30/1"]},
        "rules": {"laps": 2},
    },
    SNAKES: {
        "game": "dakar",
        "name": "Węże i źdźbła",
        "length": 100,
        "fields": {"19": {"move": -4, "text": "Ślisko!"}},
        "rules": {"exact_finish": True},
    },
    CROSS: {
        "game": "mill-cross",
        "white": ["a7", "g7", "c5", "e3", "a1", "g1"],
        "black": ["d7", "b6", "e5", "c3", "f2", "d1"],
    },
    CONFIG: Config(
        {
            "language": "en",
            "buttons.roll": 5,
            "display.driver": "sh1106",
            "display.address": 0x3D,
            "lamp.pins": (4, 21, 24),
        }
    ),
}


def in_quotes(opening, closing):
    return lambda text: re.sub(r'"(.*?)"', rf"{opening}\1{closing}", text).encode()


SAVED_AS = {
    "clean": str.encode,
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "two marks": lambda text: codecs.BOM_UTF8 + text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CRLF twice over": lambda text: text.replace("\n", "\r\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "Notepad's Unicode": lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
    "Notepad's big endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-le"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Notepad's ANSI": lambda text: text.replace("\n", "\r\n").encode("cp1250"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text).encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "Ctrl-Z": lambda text: text.encode() + b"\x1a",
    "indented": lambda text: text.replace("\n", " \t\n\n  ").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "copied with its fence": lambda text: f"```toml\n{text}```\n".encode(),
    "capital keys": lambda text: re.sub(r"(?m)^\[?\w+", lambda key: key[0].upper(), text).encode(),
    "quoted numbers": lambda text: re.sub(r"(?<=[ \[])(-?\d\w*)", r'"\1"', text).encode(),
    "spaces inside quotes": in_quotes('" ', ' "'),
    "curly quotes": in_quotes("“", "”"),
    "Polish quotes": in_quotes("„", "”"),
    "curly single quotes": in_quotes("‘", "’"),
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "gra.toml"


def meaning(path, clean):
    return load_config(path) if clean == CONFIG else read_board(path)


@pytest.mark.parametrize("way", SAVED_AS)
def test_however_a_file_is_saved_it_means_the_same(path, way):
    for clean, expected in MEANINGS.items():
        path.write_bytes(SAVED_AS[way](clean))
        assert meaning(path, clean) == expected


TYPED_AS = [
    (SPEEDWAY, '"speedway"', '"ŻUŻEL"'),
    (SPEEDWAY, '"speedway"', "żużel"),
    (SPEEDWAY, "colours", "colors"),
    (SPEEDWAY, "colours", "Kolory"),
    (SPEEDWAY, "green", "Zielone"),
    (SPEEDWAY, "yellow", "żółty"),
    (SPEEDWAY, "yellow", '"ŻÓŁTY"'),
    (SPEEDWAY, "yellow", "zolty"),
    (SPEEDWAY, '"12/2"', '"12 / 2"'),
    (SPEEDWAY, '"12/2"', "12/2"),
    (SPEEDWAY, '"12/2"', '"12/2", "5/1",'),
    (SPEEDWAY, '[5, "12/2"]', '"5, 12/2"'),
    (SPEEDWAY, '["30/1"]', '"30/1"'),
    (SPEEDWAY, "[5,", "[05,"),
    (SNAKES, "true", "True"),
    (SNAKES, "true", '"tak"'),
    (SNAKES, "exact_finish", "exact-finish"),
    (SNAKES, "-4", "−4"),
    (SNAKES, "-4", "–4"),
    (SNAKES, "move", "Move"),
    (SNAKES, "100", "100.0"),
    (CROSS, '"a7"', '"A7"'),
    (CROSS, '"a7"', "a7"),
    (CROSS, "white", "białe"),
    (CONFIG, '"en"', '"English"'),
    (CONFIG, "sh1106", "SH1106"),
    (CONFIG, "0x3D", '"3D"'),
    (CONFIG, "0x3D", "0X3D"),
    (CONFIG, "0x3D", "61"),
    (CONFIG, "roll = 5", "roll = GPIO5"),
]


@pytest.mark.parametrize(("clean", "proper", "typed"), TYPED_AS, ids=[way[2] for way in TYPED_AS])
def test_however_an_entry_is_typed_it_means_the_same(path, clean, proper, typed):
    assert proper in clean
    path.write_text(clean.replace(proper, typed), encoding="utf-8")
    assert meaning(path, clean) == MEANINGS[clean]


def test_mending_one_slip_leaves_texts_and_comments_alone(path):
    text = 'a = True # "don\'t\nb = "„Hop” True \\" 12/2"\nc = \'x "y\'\nd = """e\n05"""\n'
    path.write_text(text, encoding="utf-8")
    assert read_toml(path) == {"a": "True", "b": '„Hop” True " 12/2', "c": 'x "y', "d": "e\n05"}


UNREADABLE = {
    b'game = "dakar"\r\n\r\nname = Snakes and ladders': "line 3, 'name = Snakes and ladders': this",
    b'game = "dakar\n': "line 1, 'game = \"dakar': this is not TOML",
    b"[colours]\nred = [1, 2\n": "line 2, 'red = [1, 2': this is not TOML",
    b"[colours]\nred = [1]\nred = [2]": "line 3, 'red = [2]': this is given twice: keep only one",
    b"[rules]\n[rules]": "line 2, '[rules]': this is given twice",
    b"PK\x03\x04\x14\x00\x06\x00": "not plain text: save it as plain text",
    b"{\\rtf1\\ansi game}": "not plain text",
    b"\xff\xfeg\x00a": "not plain text",
    b"a = " + b"[" * 5000: "far too deep",
    b"a = " + b"9" * 5000: "far too long",
    b"#" * (256 * 1024 + 1): "over 256 KB",
}


@pytest.mark.parametrize(("content", "problem"), UNREADABLE.items(), ids=UNREADABLE.values())
def test_an_unreadable_file_is_refused_with_its_name_line_and_remedy(path, content, problem):
    path.write_bytes(content)
    with pytest.raises(FileError, match=re.escape(problem)) as refused:
        read_toml(path)
    assert str(refused.value) == f"{path}: {refused.value.problem}"
    assert refused.value.path == path


def test_a_file_of_exactly_256_kb_is_read(path):
    path.write_bytes(b"a = 1 ".ljust(256 * 1024, b"#"))
    assert read_toml(path) == {"a": 1}


def test_a_missing_file_or_a_folder_is_named_as_such(path):
    with pytest.raises(FileError, match="no such file: check the name"):
        read_toml(path)
    path.with_name("gra.toml.txt").touch()
    with pytest.raises(FileError, match=r"no such file: rename gra\.toml\.txt"):
        read_toml(path)
    with pytest.raises(FileError, match="this is a folder"):
        read_toml(path.parent)
    with pytest.raises(FileError, match="can't be read"):
        read_toml(path.with_name("x" * 300))
