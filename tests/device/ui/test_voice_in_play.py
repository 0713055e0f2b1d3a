"""What a child who can't read hears, on the simulated espeak-ng."""

from collections import Counter

import pytest

from device.players import Seat
from tests.device.games.mill.players import by_buttons, skip_to
from tests.device.games.mill.positions import CROSS_WIN_AHEAD, MILL_AHEAD
from tests.device.games.race.steps import PLAIN, stand, turn
from tests.device.table import BACK, NEXT, ROLL, SENSORS, TableWithSpeaker


@pytest.fixture
def speaking(sit_down):
    def make(*flags, config="", **options):
        table = sit_down(*flags, kind=TableWithSpeaker, config="voice = true\n" + config, **options)
        listen(table)
        return table

    return make


def listen(table):
    """Wait for the voice to finish, and give what it has said since the last time."""
    table.wait(1000)
    table.wait_until(lambda: not table.box.stage.speaking)
    said = table.said
    table.heard.clear()
    return said


def name(table, *names):
    table.match.change_seats([Seat(c, n) for c, n in zip(table.match.colours, names, strict=True)])
    table.box.current.show()


def test_a_step_waits_for_its_sentence_even_at_the_quick_pace(speaking):
    table = speaking("--game", "dakar")
    stand(table, "27")
    table.throw(1)
    table.wait_until("Miss 2 turns")
    assert table.heard[-1].text.startswith("a dune!")
    assert all(sentence.whole for sentence in table.heard)


def test_players_are_called_by_name_wherever_their_pawn_is_meant(speaking):
    table = speaking("--game", "speedway", "--rule", "tokens=claim", board=PLAIN)
    name(table, "Zosia", "Antek")
    stand(table, "47/1", "2/1")
    listen(table)
    turn(table, 2)
    assert listen(table)[1:] == [
        "zosia. move 2 fields. to field 2. lane 1.",
        "lap done! zosia claim your token: press right.",
        "crash! zosia and antek.",
        "zosia. back to start. lane 1.",
        "antek. back to start. lane 2.",
        "antek. throw the die! zosia, token: right.",
    ]


def test_those_who_tie_and_a_pawn_that_stands_wrong_are_named_too(speaking):
    table = speaking("--game", "rally", config=SENSORS)
    name(table, "Zosia", "Antek")
    turn(table, 3)
    turn(table, 3)
    assert "a tie! these throw again: zosia, antek." in listen(table)
    table = speaking("--game", "dakar", config=SENSORS)
    name(table, "Zosia", "Antek")
    stand(table, "5", "20")
    table.move("5", "7", rest_ms=2000)
    assert listen(table)[-1] == "zosia. move this pawn. to field 5."


def test_a_move_is_not_ordered_again_once_the_pawn_has_arrived(speaking):
    table = speaking("--game", "dakar", config=SENSORS, pace="normal")
    stand(table, "10", "20")
    table.throw(4)
    table.wait_until("Move 4 fields")
    listen(table)
    for field in range(10, 14):
        table.move(str(field), str(field + 1), rest_ms=900)
    table.wait_until("BLUE")
    assert [text for text in listen(table) if "more field" not in text] == ["blue. throw the die!"]


def test_a_prompt_that_has_been_answered_is_not_said_late(sit_down):
    table = sit_down("--game", "dakar", kind=TableWithSpeaker, config="voice = true\n")
    table.throw(4)
    table.wait_until("Move 4 fields")
    assert table.said[1:] == ["4 pips."]


def test_a_missed_turn_is_told_with_its_cause(speaking):
    table = speaking("--game", "dakar")
    stand(table, "27")
    turn(table, 1)
    turn(table, 1)
    assert "red waits. a dune! 1 more turn to miss." in listen(table)


def test_a_menu_is_read_with_its_title_once_and_its_buttons_in_words(speaking):
    table = speaking()
    table.press(ROLL)
    assert listen(table) == ["which game? speedway."]
    table.press(NEXT)
    assert listen(table) == ["dakar."]
    table.press(ROLL, ROLL)
    assert listen(table)[-1] == (
        "house rules. let's play! the big button: start. right: change the rules."
    )


def test_leafing_on_breaks_off_the_option_that_was_left(speaking):
    table = speaking()
    table.press(ROLL, NEXT)
    table.wait(1500)
    assert table.heard == [("which game? speedway.", False), ("dakar.", True)]


def test_a_mill_asks_aloud_for_the_capture_and_is_silent_about_the_cursor(speaking):
    table = speaking("--game", "mill", "--rule", "first=1")
    skip_to(table, MILL_AHEAD)
    listen(table)
    by_buttons(table, "g7")
    table.press(NEXT, NEXT)
    assert listen(table) == ["white. a mill! take a pawn."]


def test_back_and_roll_tell_the_last_throw_again_and_change_nothing(speaking):
    table = speaking("--game", "dakar")
    stand(table, "27")
    listen(table)
    turn(table, 1)
    first_time, records = listen(table), table.match.record_count
    table.press(BACK)
    assert listen(table) == ["menu. say it again."]
    table.press(ROLL)
    table.screens.clear()
    table.read_notices()
    assert first_time[1] == "red. move 1 field. to field 28."
    first_time[1] = "red, this was your move. to field 28."
    assert listen(table) == first_time
    assert not any(screen.asks for screen in table.screens)
    assert table.match.record_count == records


def test_in_the_middle_of_a_throw_they_tell_that_step_again(speaking):
    table = speaking("--game", "dakar", pace="normal")
    table.throw(5)
    table.wait_until("Move 5")
    table.press(BACK)
    listen(table)
    table.press(ROLL)
    assert listen(table) == ["red. move 5 fields. to field 5."]


@pytest.mark.parametrize("real_die", [False, True])
def test_a_turn_that_waits_in_silence_says_once_how_to_hear_it_again(speaking, real_die):
    table = speaking("--game", "dakar")
    table.box.settings.real_die = real_die
    table.box.current.show()
    table.wait(60_000)
    table.press(*[ROLL] * (1 + real_die))
    table.wait(60_000)
    assert table.said.count("shall i say it again? press back, and then the big button.") == 1


def test_a_win_is_announced_once_even_while_the_pawns_are_put_away(speaking):
    table = speaking("--game", "mill-cross", "--rule", "first=1", config=SENSORS, simulated=True)
    skip_to(table, CROSS_WIN_AHEAD + " f2-d2")
    for spot in list(table.pawns):
        table.lift(spot)
        table.wait(60_000)
    assert sum("wins" in text for text in table.said) == 2  # once for each of its two screens
    assert max(Counter(table.said).values()) == 1


def test_corrections_that_take_turns_are_each_said_once(speaking):
    table = speaking("--game", "dakar", "--players", "3", config=SENSORS)
    stand(table, "5", "20", "30")
    listen(table)
    table.set("50", "60")
    table.screens.clear()
    table.wait(300_000)
    assert len(table.screens) > 10
    assert max(Counter(table.said).values()) == 1


def test_with_the_sound_off_the_voice_is_silent_and_nothing_waits_for_it(speaking):
    table = speaking("--game", "dakar")
    table.press(BACK)
    table.choose("Settings", "Sound")
    table.press(BACK, BACK)
    listen(table)
    table.throw(1)
    assert table.wait_until("BLUE") < 3700
    assert listen(table) == []


def test_the_farewell_is_heard_to_its_end(speaking):
    table = speaking()
    table.choose("Switch off", "Yes")
    table.wait_until(lambda: table.box.switched_off)
    assert table.heard[-1] == (
        "see you soon! the program ends. the computer itself stays on.",
        True,
    )
