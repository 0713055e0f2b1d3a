"""The readers' limits, and whatever else may be in a file."""

import re
import tomllib
from functools import partial
from pathlib import Path

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from device.box.config import checked_config
from device.files.board_file import board_text, read_board
from device.files.errors import FileError
from device.files.mending import mend
from device.files.toml import parse_toml, read_checked
from device.language import LANGUAGES, language
from device.language.mistakes import explain
from rules import SetupError
from tests.device.files.test_real_files import MEANINGS

PATH = Path("gra.toml")


@pytest.mark.parametrize(
    ("make", "most", "problem"),
    [
        (lambda n: ".".join("a" * n) + " = 1", 16, "line 1, 'a.a.a.*over 16 dotted parts"),
        (lambda n: "\n[" + " . ".join(["„ż”"] * n) + "]", 16, "line 2, .*over 16 dotted parts"),
        (lambda n: "a = " + "[" * n + "]" * n, 16, "far too deep"),
        (lambda n: "a = " + "{a = " * n + "1" + "}" * n, 16, "far too deep"),
        (lambda n: "a = [" + "1," * (n - 3) + "]", 25_000, "over 25000 keys and values"),
    ],
)
def test_a_limit_may_be_reached_but_not_passed(make, most, problem):
    assert parse_toml(make(most))
    with pytest.raises(SetupError, match=problem):
        parse_toml(make(most + 1))


def test_texts_and_comments_count_towards_no_limit():
    signs = "[{a." * 20
    assert parse_toml(f"a = '{signs}' # {signs}\nb = „{signs}”") == {"a": signs, "b": signs}


def test_brackets_left_open_are_named_by_the_first_and_not_by_the_limit():
    with pytest.raises(SetupError, match=r"line 1, .*this is not TOML"):
        parse_toml("".join(f"{field} = {{ wait = 1\n" for field in range(30)))


@pytest.mark.parametrize("places", ["[" + "5," * 1001 + "]", '"' + "5 " * 1001 + '"'], ids=len)
def test_a_list_has_at_most_a_thousand_entries(places):
    with pytest.raises(FileError, match="over 1000 entries"):
        read_board(PATH, "speedway", f"colours.red = {places}".encode())


def test_the_fullest_board_is_within_the_limits_however_it_is_typed():
    lines = ("wait = 01", "text.pl = a", "text.en = b", "picture = cat")
    text = "".join(f"fields.{field}.{line}\n" for field in range(1, 1000) for line in lines)
    assert len(read_board(PATH, "dakar", f"length = 1000\n{text}".encode())["fields"]) == 999


SLIPS = st.sampled_from(
    [*"\"'[]{},=.#\n /-\\„”\0", '"""', "'''", "0", "-4", "1e9", "28/29", "1-9", "żółty", "pola", ""]
)


@st.composite
def mistyped(draw):
    words = re.findall(r"\w+|\W", draw(st.sampled_from(list(MEANINGS))))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(words)))
        words[at : at + draw(st.integers(0, 1))] = [draw(SLIPS | st.text(max_size=2))]
    return "".join(words).encode(draw(st.sampled_from(["utf-8", "utf-16", "cp1250"])), "replace")


@settings(max_examples=150)
@given(mistyped() | st.binary(max_size=20))
def test_any_file_is_read_and_can_be_written_back_or_is_refused_in_each_language(content):
    try:
        if b"[buttons]" in content:
            read_checked(PATH, partial(checked_config, PATH), content)
        else:
            board = read_board(PATH, content=content)
            assert read_board(PATH, content=board_text(board).encode()) == board
    except FileError as error:
        for message in (error.problem, *(explain(error.fault, language(c)) for c in LANGUAGES)):
            assert re.fullmatch(r"[^\n]{10,600}", message)
            assert "boardside doctor" not in message


TEXTS = st.text("\"'\\#,{}[]=.\n „”a1/", max_size=6)
VALUES = st.recursive(
    TEXTS | st.integers() | st.booleans(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=2),
    max_leaves=5,
)


@settings(max_examples=60)
@given(st.dictionaries(TEXTS, VALUES, max_size=3), st.booleans())
def test_mending_changes_nothing_that_is_sound(table, multiline):
    text = tomli_w.dumps(table, multiline_strings=multiline)
    assert tomllib.loads(mend(text, most_tokens=10_000)) == table
