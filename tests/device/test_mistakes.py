"""Every fault that a family can meet has their words in each language, and the OLED can draw it."""

import re
import string

import pytest

from device.box.config import LAMP_PINS, Config
from device.files.board_file import read_board
from device.files.errors import FileError
from device.language import LANGUAGES, language
from device.language.mistakes import explain, key_of
from device.screens.common import Page
from device.screens.layout import pages
from device.screens.screen import render
from device.sensing.kinds import KINDS
from drivers.errors import Cause, Reason
from rules.faults import Fault, Kind

KINDS_OF_FAULT = [kind for table in (*Kind.__subclasses__(), Cause) for kind in table]
each_language = pytest.mark.parametrize("code", LANGUAGES)


def blanks(message):
    return {name for _, name, _, _ in string.Formatter().parse(message) if name}


def example(kind):
    """A fault with just the values that its English needs. Any entry also knows what was typed."""
    values = dict.fromkeys(blanks(kind.value), 1000)
    if isinstance(kind, Cause):
        parts = {"first": "buttons.back", "second": "lamp.pins"} if "first" in values else {}
        return Reason.of(kind, **values | parts)
    return Fault(kind, values | {"typed": "W" * 40}, keys=("fields", "28/29", "text"), line=1000)


@each_language
def test_each_kind_of_fault_has_one_message_of_its_own(code):
    worded = [key for key in language(code).section("mistake") if key.startswith("says.")]
    assert sorted(worded) == sorted(map(key_of, KINDS_OF_FAULT))


@each_language
def test_each_message_can_be_filled_in_and_drawn(code):
    speech = language(code)
    texts = [explain(example(kind), speech) for kind in KINDS_OF_FAULT]
    texts += [text for key, text in speech.section("mistake").items() if "says." not in key]
    screens = [Page("", page, 0, 1) for text in texts for page in pages(text)]
    assert [fault for screen in screens for fault in render(screen, speech).faults] == []


def test_no_polish_message_has_english_words_or_a_librarys_complaint():
    english = r"\b(the|is|not|of|or|and|give|key|file|field)\b|\{(cause|error|part)\}"
    messages = language("pl").section("mistake").values()
    prose = (re.sub(r"\{(?!cause|error|part)\w+\}", "", str(message)) for message in messages)
    assert [text for text in prose if re.search(english, text)] == []
    assert "boardside doctor" in explain("a library's own complaint", language("pl"))


@each_language
def test_every_user_of_a_pin_and_every_section_of_the_config_has_a_name(code):
    configs = [Config({"sensors.kind": kind, "lamp.pins": LAMP_PINS}) for kind in KINDS]
    keys = {f"part.{name}" for config in configs for name, _ in config.pin_uses()}
    keys |= {f"top.{name}" for name in Config().as_table()}
    assert keys - language(code).section("mistake").keys() == set()


@pytest.mark.parametrize(
    ("text", "polish"),
    [
        ("[fields]\n3 = {wait = 1}\n12 = {goto = 140}", "Pole 12 (wiersz 4): podaj, na które pole"),
        ("fields.12.wait = 1\nfields.12.picture = []", "Pole 12, obrazek (wiersz 3): wpisz tekst"),
        ("[Pola]\n\n28/29 = {czekaj = 10}", "Pola 28/29 (wiersz 4): podaj, ile kolejek"),
        (
            "[fields.7]\nwait = 1\nskook = 2",
            "Pole 7 (wiersz 4): nie znam słowa „skook”. Czy chodzi o „skok”?",
        ),
        ("[fields]\n7 = {wait = 1, goto = 2}", "a tu są: czekaj, skok."),
        ("# length = 9\nlenght = 9", "Wiersz 3: nie znam słowa „lenght”. Czy chodzi o „długość”?"),
        ("[rules]\nbump = 2", "Zasady (wiersz 3): wpisz „tak” albo „nie”, a nie 2."),
        ("name = Wielka gra", "Nie rozumiem wiersza 2: „name = Wielka gra”."),
    ],
)
def test_a_file_is_faulted_by_its_line_and_in_the_familys_words(tmp_path, text, polish):
    with pytest.raises(FileError) as refused:
        read_board(tmp_path, content=f'game = "dakar"\n{text}'.encode())
    assert polish in explain(refused.value.fault, language("pl"))
