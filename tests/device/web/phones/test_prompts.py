"""Menus and questions, answered on a phone by the labels that it is sent."""

import base64

import pytest

from tests.device.games.race.steps import places
from tests.device.table import NEXT, SENSORS
from tests.device.web.phones.home import (
    ANY_PORT,
    Phone,
    paired,
    set_up,
    until_asked,
    until_unlocked,
)

SHORT = 'game = "dakar"\nlength = 12\n[rules]\nentry = [1, 2, 3, 4, 5, 6]\n[fields]\n'


@pytest.fixture
def at_home(sit_down):
    table = sit_down(config=ANY_PORT)
    return table, paired(table)[0]


@pytest.fixture
def one_finishes(begin):
    """A race whose first player has just finished, and whatever the box asks then."""

    def one_finishes(players):
        table, phone = begin("dakar", "--players", str(players), board=SHORT)
        set_up(table, "put 1 11")
        table.wait(4000)
        table.throw(1)
        until_asked(table)
        return table, phone

    return one_finishes


def set_up_speedway(table, phone):
    phone.choose("New game", "Speedway", "2", "Pawns", "GREEN", "3", "RED", "1")
    phone.choose("First to go", "RED", "Laps", "2", "Let's play!")
    table.wait_until(lambda: table.machine.view.offer.throw)


def test_a_phone_alone_gets_from_the_first_menu_to_the_first_throw(at_home):
    table, phone = at_home
    assert "Back" not in phone.labels()
    set_up_speedway(table, phone)
    assert [seat.colour for seat in table.match.seats] == ["green", "red"]
    assert table.match.game.settings.laps == 2
    table.die.next.append(4)
    assert (phone.play("throw"), table.actions) == ("done", ["roll 4"])
    assert places(table) == ["0/3", "4/1"]


def test_a_phone_says_what_colour_a_field_is(at_home):
    table, phone = at_home
    set_up_speedway(table, phone)
    table.throw(4)
    table.wait_until("START → 4")
    phone.choose("Menu", "Call a colour")
    menu = phone.look()["menu"]
    assert menu["title"] == "Field 4, lane 1: colour?"
    for option in menu["options"][:-1]:
        assert len(base64.b64decode(menu["pictures"][option["picture"]])) == 32 * 32 // 8
    phone.choose("Green")
    assert places(table)[1] == "9/1"


@pytest.mark.parametrize(("label", "then"), [("Yes", ["Menu"]), ("No", ["Rematch", "Menu"])])
def test_a_phone_says_whether_to_play_on(one_finishes, label, then):
    table, phone = one_finishes(3)
    until_unlocked(table)
    assert phone.look()["menu"]["title"] == "Play on for places?"
    phone.choose(label)
    assert (phone.labels(), table.match.over) == (then, label == "No")
    turns = [player["turn"] for player in phone.look()["play"]["players"]]
    assert turns == [False, label == "Yes", False]


def test_a_question_is_locked_during_its_quiet_time(one_finishes):
    table, phone = one_finishes(3)
    no = phone.pick("No")
    assert phone.look()["menu"]["locked"]
    assert (phone.play("choose", **no), table.match.over) == ("locked", False)
    table.wait(700)
    assert not phone.look()["menu"]["locked"]
    assert (phone.play("choose", **no), table.match.over) == ("done", True)


def test_a_rematch_is_locked_at_first(one_finishes):
    table, phone = one_finishes(2)
    assert (phone.play("choose", **phone.pick("Rematch")), table.match.over) == ("locked", True)
    until_unlocked(table)
    phone.choose("Rematch")
    assert (table.match.over, table.actions) == (False, [])


def test_a_phone_opens_the_games_menu_and_undoes_a_throw(begin):
    table, phone = begin("dakar", board=SHORT)
    table.throw(3)
    table.wait_until("Throw")
    assert (phone.labels(), table.actions) == (["Menu"], ["roll 3"])
    phone.choose("Menu", "Undo")
    assert (phone.labels(), table.actions) == (["Menu"], [])


def test_a_phone_changes_the_language_and_is_told_the_menu_in_it(at_home):
    table, phone = at_home
    phone.choose("Settings", "Polski")
    assert (table.box.settings.language, phone.look()["menu"]["title"]) == ("pl", "Ustawienia")
    phone.choose("Wróć")
    assert "Nowa gra" in phone.labels()


def test_a_phone_says_which_mill_board_it_is(begin):
    table, phone = begin("mill", "--rule", "first=1", config=SENSORS)
    table.set("a7", "d2")
    until_asked(table)
    assert phone.look()["menu"]["title"] == "Like this?"
    screens = [option["screen"] for option in phone.look()["menu"]["options"][:-1]]
    assert len({screen["pixels"] for screen in screens}) == len(screens)
    assert screens[0]["alt"].startswith("Like this?")
    until_unlocked(table)
    phone.choose("d2 a7")
    assert table.actions == ["d2", "a7"]


def test_the_rules_are_leafed_through_with_the_boxs_four_buttons(begin):
    table, phone = begin("dakar")
    phone.choose("Menu", "Rules")
    assert phone.labels() == ["◀", "◉", "▶", "↩"]
    first = phone.look()["menu"]["screen"]
    assert base64.b64decode(first["pixels"]) == table.machine.outputs.canvas.image.tobytes()
    phone.choose("▶")
    assert phone.look()["menu"]["screen"]["alt"] != first["alt"]
    phone.choose("◀")
    assert phone.look()["menu"]["screen"] == first
    phone.choose("↩")
    assert "Rules" in phone.labels()


def test_leafing_on_the_box_moves_the_mark_and_leaves_a_phones_choice_good(at_home):
    table, phone = at_home
    table.show("New game")
    new_game = phone.pick("New game")
    table.press(NEXT)
    assert phone.look()["menu"]["showing"] == new_game["option"] + 1
    assert phone.play("choose", **new_game) == "done"
    assert "Dakar" in phone.labels()


def test_a_double_tap_toggles_a_setting_once(at_home):
    table, phone = at_home
    phone.choose("Settings")
    sound = phone.pick("Sound")
    assert [phone.play("choose", **sound) for _ in range(2)] == ["done", "stale"]
    assert not table.box.settings.sound


def test_a_double_tap_does_not_answer_the_next_menu(at_home):
    _, phone = at_home
    new_game = phone.pick("New game")
    assert [phone.play("choose", **new_game) for _ in range(2)] == ["done", "stale"]
    assert "Dakar" in phone.labels()


def test_an_option_that_is_not_in_the_list_chooses_nothing(at_home):
    _, phone = at_home
    before = phone.look()
    beyond = (-1, len(before["menu"]["options"]), 10**30)
    assert [phone.play("choose", option=option) for option in beyond] == ["locked"] * 3
    no_index = (True, "0", 0.0, None)
    assert [phone.play("choose", option=option) for option in no_index] == ["garbled"] * 4
    assert phone.look()["menu"] == before["menu"]


def test_an_unpaired_phone_neither_sees_nor_answers_a_menu(at_home):
    table, phone = at_home
    stranger = Phone(table, phone.port)
    assert stranger.play("choose", **phone.pick("New game")) == "unpaired"
    with stranger.watch() as viewer:
        assert viewer.status == 401
    assert "New game" in phone.labels()


def test_a_phone_can_forget_every_phone_itself_included(at_home):
    table, phone = at_home
    phone.choose("Settings", "Phones, TV", "Forget", "Yes")
    assert not table.box.data.paired_phones.hashes
    assert phone.play("choose", "any", option=0) == "unpaired"


def test_what_follows_an_answer_is_not_shown_before_it_is_saved(one_finishes, monkeypatch):
    table, phone = one_finishes(3)
    until_unlocked(table)
    question = phone.look()["menu"]
    with monkeypatch.context() as slow_card:
        # The writer takes its jobs, and does none of them.
        slow_card.setattr(table.box.data.writer, "_try", lambda: None)
        phone.choose("No")
        assert phone.look()["menu"] == question
        assert phone.play("choose", **phone.pick("Yes")) == "stale"
    table.box.data.writer._try()
    assert phone.labels() == ["Rematch", "Menu"]


def test_a_changed_setting_is_not_shown_before_it_is_saved(at_home, monkeypatch):
    table, phone = at_home
    phone.choose("Settings")
    before = phone.look()["menu"]["options"]
    with monkeypatch.context() as slow_card:
        slow_card.setattr(table.box.data.writer, "_try", lambda: None)
        phone.choose("Sound")
        assert phone.look()["menu"]["options"] == before
        assert phone.play("choose", **phone.pick("Sound")) == "stale"
    table.box.data.writer._try()
    assert phone.look()["menu"]["options"] != before
    assert not table.box.settings.sound


def test_a_phone_can_leave_a_hint_that_is_still_being_thought_of(begin, monkeypatch):
    table, phone = begin("mill", "--rule", "first=1")
    monkeypatch.setattr(table.box.current._thinker, "poll", lambda: None)
    phone.choose("Menu", "Hint")
    assert table.box.waits_for is None
    phone.choose("↩")
    assert "↩" not in phone.labels()


def test_a_double_tap_on_a_capture_does_not_place_the_opponents_pawn(begin):
    table, phone = begin("mill", "--rule", "first=1")
    set_up(table, "a7", "a1", "d7", "d2", "g7")
    assert phone.play("move", move="xa1") == "done"
    offer = phone.look(hastily=True)["offer"]
    assert offer["moves"] == []
    assert phone.play("move", offer["moment"], move="a1") == "locked"
    table.wait(800)
    assert (phone.play("move", move="a1"), table.actions[-2:]) == ("done", ["xa1", "a1"])


def test_drumming_on_a_phone_throws_once_and_hinders_no_other_hand(sit_down):
    table = sit_down("--game", "dakar", config=ANY_PORT)
    drummer, other = paired(table, 2)
    table.die.next.append(1)
    began_ms = table.now_ms
    while table.now_ms < began_ms + 8000:
        drummer.play("throw", drummer.look(hastily=True)["offer"]["moment"])
        table.wait(200)
    assert table.actions == ["roll 1"]
    assert other.play("throw") == "done"
