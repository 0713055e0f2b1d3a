"""The computer as a player at the table, and the menu's hint."""

import pytest

from device.games.mill.computer import Announcing, Thinking
from device.games.race.lane_screens import Lanes
from device.play.ending import EndingScene
from device.players import Seat
from rules import GAMES, parse_action
from rules.actions import Roll
from tests.device.games.race.steps import PLAIN, places, stand, turn
from tests.device.table import BACK, NEXT, ROLL, SENSORS, QuickTable

RED_AHEAD = PLAIN + 'red = ["21/2", "22/2", "23/2", "21/1", "22/4"]'


def hand_over(table, who, to="Computer"):
    table.press(BACK)
    table.choose("Who plays?", who, to)


def position(table, *actions):
    for action in actions:
        table.match.play(parse_action(action))
    table.box.current.show()
    table.wait(50)


def test_one_player_means_a_race_against_the_computer_and_is_remembered(sit_down):
    table = sit_down()
    table.choose("New game", "Dakar", "1", "Pawns", "GREEN", "RED", "Let's play!")
    assert [bool(seat.level) for seat in table.match.seats] == [False, True]
    table.restart()
    table.choose("New game", "Yes", "Dakar")
    assert table.says == "How many players? | 1 | you and the box"
    table.choose("2", "Let's play!")
    assert table.match.seats == (Seat("green"), Seat("red"))


@pytest.mark.parametrize("sensors", ["", SENSORS], ids=["buttons", "sensors"])
@pytest.mark.parametrize("game", GAMES)
def test_the_computer_can_take_every_seat_of_every_game(sit_down, game, sensors):
    draws = ("--rule", "quiet_turns=20") if game.startswith("mill") else ()
    table = sit_down("--game", game, *draws, kind=QuickTable, config=sensors)
    table.obey()
    table.wait(4000)
    for seat in table.match.seats:
        hand_over(table, seat.title)
    while not isinstance(table.scene, EndingScene):
        assert table.now_ms < 3600_000, f"stuck at {table.says}"
        table.wait(900)
        if sensors:
            table.obey()
        else:
            table.tap(ROLL)
    assert table.match.status == "finished"


def test_it_throws_the_boxs_die_and_waits_for_a_person_to_move_its_pawn(sit_down):
    table = sit_down("--game", "dakar")
    hand_over(table, "BLUE")
    table.die.next.extend([2, 5])
    table.press(ROLL)
    table.wait_until("BLUE | computer's throw")
    table.wait(60_000)
    assert table.says == "Move 5 fields | START → 5 | Move it for me, then ◉"
    table.press(ROLL)
    assert (table.says[:3], table.actions) == ("RED", ["roll 2", "roll 5"])


def test_it_throws_the_boxs_die_even_when_people_throw_a_real_one(sit_down):
    table = sit_down("--game", "dakar")
    table.box.data.preferences.choose("real_die", True)
    table.die.next.append(4)
    hand_over(table, "RED")
    table.wait_until("4 pips")


def test_with_sensors_it_waits_for_the_pawn_and_needs_no_press(sit_down):
    table = sit_down("--game", "dakar", config=SENSORS)
    table.die.next.append(5)
    hand_over(table, "RED")
    table.wait(60_000)
    assert "→ 5" in table.says
    table.set("5")
    table.wait_until("BLUE | ◉ Throw")


def test_it_shows_the_lane_that_it_picks_to_avoid_red(sit_down):
    table = sit_down("--game", "speedway", board=RED_AHEAD)
    stand(table, "20/2")
    table.die.next.append(1)
    hand_over(table, "RED")
    table.wait_until(lambda: isinstance(table.screen, Lanes))
    table.wait_until("1 pip")
    assert places(table)[0] == "21/3"


def test_it_claims_its_own_token_and_leaves_time_for_a_persons(sit_down):
    table = sit_down("--game", "speedway", "--rule", "tokens=claim")
    stand(table, "47/1", "47/2")
    hand_over(table, "BLUE")
    turn(table, 1)
    table.wait(6000)
    table.press(NEXT)
    table.wait_until("Move it for me")
    table.press(ROLL)
    table.wait_until("RED | ◉ Throw")
    assert [pawn.tokens for pawn in table.state.pawns] == [1, 1]


def test_a_seat_can_be_handed_back_and_that_outlasts_a_restart(sit_down):
    table = sit_down("--game", "dakar")
    hand_over(table, "BLUE")
    table.restart("--game", "dakar")
    assert table.match.seat(2).level
    hand_over(table, "BLUE", "A person")
    table.restart("--game", "dakar")
    turn(table, 1)
    table.wait(30_000)
    assert table.actions == ["roll 1"]


def test_undo_reaches_back_to_the_persons_throw_and_nobody_gets_new_pips(sit_down):
    table = sit_down("--game", "dakar")
    hand_over(table, "BLUE")
    table.die.next.extend([2, 5])
    for _ in range(2):
        table.read_notices()
        table.press(ROLL)
        table.wait_until("Move it for me")
        assert [entry.action for entry in table.match.entries] == [Roll(2), Roll(5)]
        table.press(BACK)
        table.choose("Undo")
        assert table.actions == []


def test_undo_gets_past_a_token_that_the_computer_claimed_and_says_how_far(sit_down):
    table = sit_down("--game", "speedway", "--rule", "tokens=claim", board=PLAIN)
    stand(table, "10/1", "47/2")
    hand_over(table, "BLUE")
    table.die.next.extend([2, 1])
    table.press(ROLL)
    table.wait_until("Move it for me")
    table.press(ROLL)
    table.wait_until("RED | ◉ Throw")
    table.press(BACK)
    table.show("Undo")
    assert table.says.endswith("♥ RED 2 pips")
    table.press(ROLL)
    assert places(table) == ["10/1", "47/2"]


def test_undoing_a_correction_made_on_its_turn_keeps_the_persons_throw(sit_down):
    table = sit_down("--game", "dakar")
    hand_over(table, "BLUE")
    position(table, "roll 2", "put 1 3")
    table.press(BACK)
    table.choose("Undo")
    assert table.actions == ["roll 2"]


def test_undo_asks_before_going_back_over_many_of_its_turns(sit_down):
    table = sit_down("--game", "dakar", "--players", "3", board="[fields]")
    table.match.change_seats([Seat("red"), Seat("blue", level=4), Seat("green", level=4)])
    position(table, "retire 1", *["roll 1"] * 12)
    table.press(BACK)
    table.choose("Undo")
    assert (table.says, len(table.actions)) == ("Undo 13 moves? | No", 13)


def test_nobody_can_resign_for_it(sit_down):
    table = sit_down("--game", "mill", "--rule", "first=1")
    table.match.change_seats([Seat("white", level=4), Seat("black")])
    position(table)
    table.press(BACK)
    assert "Resign" not in [table.box.settings.say(option.label) for option in table.scene.options]


def test_a_hint_gets_out_of_the_way_when_a_hand_plays(sit_down):
    table = sit_down("--game", "mill", "--rule", "first=1", config=SENSORS)
    table.press(BACK)
    table.choose("Hint")
    table.set("b4")
    table.wait_until(lambda: table.actions == ["b4"], 3000)


def test_a_mill_set_up_offers_four_levels(sit_down):
    table = sit_down()
    table.choose("New game", "Double Mill")
    table.press(NEXT, NEXT, NEXT)
    assert table.says == "Who is your rival? | Computer | ★★★ hard"
    table.press(ROLL, ROLL)
    assert table.match.seats == (Seat("white"), Seat("black", level=3))


def test_it_announces_each_part_of_a_mill_turn_and_waits_for_it(sit_down):
    table = sit_down("--game", "mill", "--rule", "first=1")
    table.match.change_seats([Seat("white"), Seat("black", level=4)])
    position(table, "g1", "a7", "c3", "d7", "g4")
    table.wait(60_000)
    assert "A mill! Close it for me | g7 | ◉ done" in table.says
    assert table.actions[5:] == ["g7"]
    table.press(ROLL)
    table.wait(60_000)
    assert "Take this one off" in table.says
    table.press(ROLL)
    assert table.state.turn == 1
    assert "WHITE" in table.says


def test_a_hand_cannot_choose_the_computers_mill_move(sit_down):
    table = sit_down("--game", "mill", "--rule", "first=1", config=SENSORS)
    table.match.change_seats([Seat("white"), Seat("black", level=4)])
    position(table, "a7", "b6", "d7")
    table.obey()
    table.wait(400)
    table.set("d1")
    table.wait(20_000)
    assert table.actions[3:] == []
    table.lift("d1")
    table.wait_until(lambda: isinstance(table.scene, Announcing))
    table.set("g7")
    table.wait_until("WHITE")
    assert table.actions[3:] == ["g7"]


def test_a_pawn_that_slides_on_while_it_thinks_is_still_one_move(sit_down):
    table = sit_down("--game", "mill", "--rule", "first=1", config=SENSORS)
    table.match.change_seats([Seat("white"), Seat("black", level=1)])
    position(table)
    table.set("a7")
    table.wait_until(lambda: isinstance(table.scene, Thinking))
    table.move("a7", "d7")
    table.wait_until(lambda: isinstance(table.scene, Announcing))
    assert table.actions[:-1] == ["d7"]


def test_an_undo_discards_the_answer_that_it_was_working_on(sit_down):
    table = sit_down("--game", "mill", "--rule", "first=1")
    table.match.change_seats([Seat("white"), Seat("black", level=4)])
    position(table, "a7")
    table.press(BACK)
    table.choose("Undo")
    table.wait(10_000)
    assert table.actions == []


def test_a_mill_hint_gives_a_move_and_its_reason_and_plays_nothing(sit_down):
    table = sit_down("--game", "mill", "--rule", "first=1")
    position(table, "a7", "b6", "d7")
    table.press(BACK)
    table.choose("Hint")
    assert table.says.startswith("g7 | It blocks their mill.")
    table.press(ROLL)
    assert ("BLACK" in table.says, len(table.actions)) == (True, 3)


def test_a_lane_hint_gives_the_lane_and_its_reason(sit_down):
    table = sit_down("--game", "speedway", board=RED_AHEAD)
    stand(table, "20/2")
    table.press(BACK)
    table.choose("Hint")
    assert table.says.startswith("Lane 3 | No throw here ends in an accident.")
