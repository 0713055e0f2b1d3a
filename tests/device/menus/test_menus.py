"""Power on, set-up, and the menu behind BACK."""

import pytest

from device.games.race.lane_screens import StartLane
from tests.device.games.race.steps import places, stand, turn
from tests.device.table import BACK, NEXT, PREVIOUS, ROLL

SPEEDWAY = ("--game", "speedway")


def test_polish_is_the_default_and_english_is_one_choice_away(sit_down):
    table = sit_down(config="# no language\n")
    assert table.says == "Boardside | Nowa gra"
    table.choose("English")
    table.restart()
    assert table.says == "Boardside | New game"


def test_set_up_reaches_everything_and_remembers_the_answers(sit_down):
    table = sit_down()
    table.choose("New game", "Speedway", "3", "Pawns", "YELLOW")
    assert isinstance(table.screen, StartLane)
    assert "infield" in table.says
    table.choose("4", "RED", "1", "WHITE", "2", "First to go", "WHITE", "Laps", "5")
    table.choose("Tokens", "Let's play!")
    first = table.match
    assert first.colours == ("yellow", "red", "white")
    assert places(table) == ["0/4", "0/1", "0/2"]
    assert (first.state.turn, first.game.settings.laps) == (3, 5)
    assert first.game.settings.tokens == "claim"
    table.restart()
    table.choose("New game", "Yes")
    table.press(*[ROLL] * 3)
    assert table.match.number == first.number + 1
    assert (table.match.game, table.match.colours) == (first.game, first.colours)


def test_back_steps_through_the_questions(sit_down):
    table = sit_down()
    table.choose("New game", "Dakar", "4")
    table.press(BACK)
    assert table.says == "How many players? | 4 | ♥ ◆ ♣ ★"


def test_a_game_that_was_given_up_is_not_offered_again(sit_down):
    table = sit_down(*SPEEDWAY)
    turn(table, 3)
    table.restart()
    table.choose("New game", "Yes")
    table.press(BACK, PREVIOUS)
    assert table.says.startswith("Boardside | Play again")
    table.restart()
    assert table.says.startswith("Boardside | Play again")
    table.restart(*SPEEDWAY)
    assert table.actions == []


@pytest.mark.parametrize("answer", [ROLL, BACK])
def test_a_game_that_was_not_given_up_can_be_continued(sit_down, answer):
    table = sit_down(*SPEEDWAY)
    turn(table, 3)
    table.restart()
    table.choose("New game")
    table.press(answer)
    table.choose("Continue")
    assert (table.match.status, table.actions) == ("playing", ["roll 3"])


def test_fewer_players_than_last_time_cannot_leave_an_absent_one_to_start(sit_down):
    table = sit_down()
    table.choose("New game", "Dakar", "4", "First to go", "YELLOW", "Let's play!")
    table.restart()
    table.choose("New game", "Yes", "Dakar", "2", "Let's play!")
    assert (table.match.game.players, table.state.turn) == (2, 1)


def test_flags_without_a_game_are_set_ups_first_answers(sit_down):
    table = sit_down("--players", "3", "--rule", "laps=2")
    table.press(*[ROLL] * 4)
    assert (table.match.game.players, table.match.game.settings.laps) == (3, 2)


def test_a_flag_is_not_remembered_for_a_later_start_without_it(sit_down):
    table = sit_down("--rule", "tokens=strict")
    table.press(*[ROLL] * 4)
    assert table.match.game.settings.tokens == "strict"
    table.restart()
    table.choose("New game", "Yes")
    table.press(*[ROLL] * 3)
    assert (table.match.number, table.match.game.settings.tokens) == (2, "auto")


def test_a_board_file_that_says_who_starts_needs_no_lots(sit_down):
    table = sit_down("--game", "mill", board="[rules]\nfirst = 2")
    table.match.stop()
    table.die.next.append(1)
    table.restart(*table.flags)
    assert (table.match.number, table.state.turn, table.says[:5]) == (2, 2, "BLACK")


def test_power_on_offers_to_continue_with_a_recap(sit_down):
    table = sit_down(*SPEEDWAY)
    turn(table, 3)
    table.restart()
    assert table.says == "Boardside | Continue | Speedway ◆ BLUE"
    table.press(ROLL)
    assert table.says == "Standings | 1. ♥ RED | lap 1 · 3 | 2. ◆ BLUE | START"
    table.wait_until("BLUE | ◉ Throw the die!")
    assert table.says.endswith("♥ ⚂ START→3")


def test_naming_a_game_continues_only_one_with_the_same_settings(sit_down):
    table = sit_down(*SPEEDWAY)
    turn(table, 3)
    for other in (["--rule", "laps=2"], ["--players", "3"]):
        table.restart(*SPEEDWAY, *other)
        assert table.actions == []
    table.restart("--game", "dakar")
    assert table.actions == []
    table.restart("--game", "ŻUŻEL")
    assert table.actions == ["roll 3"]


def test_an_undone_throw_comes_back_with_the_same_pips_even_after_a_restart(sit_down):
    table = sit_down(*SPEEDWAY)
    turn(table, 1)
    turn(table, 2)
    for who in ("◆ BLUE 2 pips", "♥ RED 1 pip"):
        table.read_notices()
        table.press(BACK)
        table.show("Undo")
        assert table.says.endswith(who)
        table.press(ROLL)
    assert table.actions == []
    table.restart(*SPEEDWAY)
    for _ in range(3):
        turn(table, 6)
    assert table.actions == ["roll 1", "roll 2", "roll 6"]


def test_the_menu_says_where_every_pawn_belongs(sit_down):
    table = sit_down(*SPEEDWAY)
    stand(table, "12/3")
    table.press(BACK)
    table.choose("Where pawns belong")
    assert table.says.startswith("RED | → 12 | lane 3")
    table.press(NEXT)
    assert table.says.startswith("BLUE | → START | lane 2")


def test_a_pawn_can_be_corrected_but_not_onto_another(sit_down):
    table = sit_down(*SPEEDWAY)
    stand(table, "12/2")
    table.press(BACK)
    table.choose("Correct a pawn", "BLUE", "12")
    assert len(table.scene.options) == 3
    table.choose("Lane 4", "1", "0")
    assert places(table) == ["12/2", "12/4"]
    assert table.says.startswith("RED")


@pytest.mark.parametrize("path", [["End the game"], ["A player leaves", "RED"], ["Switch off"]])
def test_whatever_ends_something_asks_first_and_a_hasty_roll_says_no(sit_down, path):
    table = sit_down(*SPEEDWAY)
    table.press(BACK)
    table.choose(*path)
    table.press(ROLL)
    table.wait(10_000)
    assert (table.match.status, table.actions, table.box.switched_off) == ("playing", [], False)


def test_an_ended_game_is_not_offered_to_continue(sit_down):
    table = sit_down(*SPEEDWAY)
    table.press(BACK)
    table.choose("End the game", "Yes")
    table.restart()
    assert "Play again" in table.says


def test_the_rules_in_short_follow_the_settings(sit_down):
    table = sit_down(*SPEEDWAY, "--rule", "laps=5", "--rule", "tokens=strict")
    table.press(BACK)
    table.choose("Rules")
    assert "5 laps" in table.says
    table.press(NEXT, NEXT)
    assert "the lap does not count" in table.says


def test_the_sound_can_be_switched_off(sit_down):
    table = sit_down()
    table.choose("Settings", "Sound")
    table.wait(500)
    table.bench.buttons[PREVIOUS].tap(table.now_ms + 1)
    for _ in range(40):
        table.now_ms += 5
        table.machine.step(table.now_ms)
        assert table.bench.piezo.hz == 0


def test_undoing_a_change_of_lane_names_the_lane_and_no_way_along_the_track(sit_down):
    table = sit_down(*SPEEDWAY)
    stand(table, "7/1")
    table.press(NEXT)
    turn(table, 1)
    for said in ("8 → 7 | lane 2", "→ 7 | lane 1"):
        table.read_notices()
        table.press(BACK)
        table.choose("Undo")
        assert table.says == f"Move this pawn | {said} | ◉ next"
