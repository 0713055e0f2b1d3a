"""The manual's pages on rules and board files, held against the program."""

import re
from dataclasses import fields
from pathlib import Path

import pytest

from device.art.pictures import picture_names
from device.files.board_file import read_board
from device.files.errors import FileError
from rules import GAMES, new_game
from rules.spelling import OTHER_SPELLINGS

DOCS = Path(__file__).parents[3] / "docs"
BOARD_FILES = (DOCS / "board-files.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```toml\n(.*?)```", BOARD_FILES, re.DOTALL)


@pytest.fixture
def read(tmp_path):
    def read(text):
        path = tmp_path / "example.toml"
        path.write_text(text, encoding="utf-8")
        return read_board(path)

    return read


def test_every_example_is_a_game_that_can_begin(read):
    assert len(EXAMPLES) == BOARD_FILES.count("```") / 2 > 0
    for board in map(read, EXAMPLES):
        game = new_game(board["game"], board=board)
        assert game.legal(game.start())


def test_the_untidy_example_means_the_same_as_the_first(read):
    assert read(EXAMPLES[-1]) == read(EXAMPLES[0])


def test_every_refusal_is_worded_as_shown(read):
    rows = re.findall(r"^\| (`game = .*) \| `(.*)` \|$", BOARD_FILES, re.MULTILINE)
    assert rows
    for lines, message in rows:
        with pytest.raises(FileError) as refused:
            read("\n".join(re.findall("`(.*?)`", lines)))
        assert refused.value.problem == message


def test_each_polish_key_is_the_one_that_messages_give():
    rows = re.findall(r"^\| (?:At the top|In a field|Settings) \|(.*)$", BOARD_FILES, re.MULTILINE)
    pairs = re.findall(r"`(\w+)` (\w+)", "".join(rows))
    assert len(rows) == 3
    assert [OTHER_SPELLINGS[key][0] for _, key in pairs] == [polish for polish, _ in pairs]


def test_every_picture_named_exists():
    listed = re.search(r"a `picture`, such as (.*?)\.", BOARD_FILES, re.DOTALL)[1]
    named = {*re.findall("`(.*?)`", listed), *re.findall('picture = "(.*?)"', BOARD_FILES)}
    assert named <= set(picture_names())


@pytest.mark.parametrize("name", GAMES)
def test_the_rules_page_names_every_game_and_setting(name):
    named = re.findall("`(.*?)`", (DOCS / "rules.md").read_text(encoding="utf-8"))
    assert {name, *(setting.name for setting in fields(new_game(name).settings))} <= set(named)
