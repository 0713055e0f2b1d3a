"""A new box: what it asks once, and how soon it plays."""

import pytest

from tests.device.table import BACK, ROLL, Table, TableWithSpeaker

PACE = "How fast shall we play?"
VOICE = "Shall I speak aloud?"


@pytest.mark.parametrize("kind", [Table, TableWithSpeaker], ids=["silent", "with a speaker"])
def test_the_sixth_press_of_roll_throws_for_two_players(sit_down, kind):
    table = sit_down(pace=None, kind=kind)
    table.press(*[ROLL] * 6)
    assert [action[:4] for action in table.actions] == ["roll"]
    assert (table.match.game.name, table.match.game.players) == ("speedway", 2)
    assert (table.box.settings.pace, table.box.settings.voice) == ("normal", kind is not Table)


def test_the_pace_is_asked_once_with_a_picture_for_each(sit_down):
    table = sit_down(pace=None)
    assert table.says.startswith(PACE)
    assert [option.picture for option in table.scene.options][:3] == ["snail", "child", "hare"]
    table.choose("Slow")
    table.restart()
    assert ("New game" in table.says, table.box.settings.pace) == (True, "slow")


def test_a_question_that_was_skipped_is_asked_again_until_there_has_been_a_game(sit_down):
    table = sit_down(pace=None)
    table.press(BACK)
    assert "New game" in table.says
    table.restart()
    assert table.says.startswith(PACE)
    table.restart("--game", "dakar")
    table.restart()
    assert "Continue" in table.says


def test_the_language_can_be_changed_before_the_first_answer(sit_down):
    table = sit_down(pace=None, config='language = "pl"\n')
    table.choose("English")
    assert table.says.startswith(PACE)


def test_the_voice_is_offered_aloud_and_no_is_kept(sit_down):
    table = sit_down(pace=None, kind=TableWithSpeaker)
    table.wait(10_000)
    assert table.says.startswith(VOICE)
    assert table.said[-1].startswith(VOICE.lower())
    table.choose("No")
    assert not table.box.settings.voice
    table.restart()
    assert table.says.startswith(PACE)


def test_leaving_the_offer_of_the_voice_leaves_it_off(sit_down):
    table = sit_down(kind=TableWithSpeaker)
    assert table.says.startswith(VOICE)
    table.press(BACK)
    assert ("New game" in table.says, table.box.settings.voice) == (True, False)


def test_what_the_config_says_is_not_asked(sit_down):
    table = sit_down(pace="slow", kind=TableWithSpeaker, config="voice = false\n")
    assert "New game" in table.says
