"""Throwing, results, lanes and tokens, by buttons alone."""

import pytest

from device.games.race.lane_screens import Lanes
from device.games.race.screens import Die, Turn
from device.players import LOOKS
from device.screens.canvas import Cell
from tests.device.games.race.steps import PLAIN, places, stand, turn, watch_result
from tests.device.table import BACK, NEXT, PREVIOUS, ROLL

SPEEDWAY = ("--game", "speedway")


def test_the_die_tumbles_at_once_and_settles_in_half_a_second(sit_down):
    table = sit_down(*SPEEDWAY)
    table.die.next.append(4)
    table.bench.buttons[ROLL].press()
    assert table.wait_until(lambda: isinstance(table.screen, Die)) <= 50
    assert table.screen.pips is None
    assert 450 <= table.wait_until("4 pips") <= 550


@pytest.mark.parametrize(
    ("colour", "story", "steps", "end"),
    [
        ("green", "Full throttle!", ["5 fields on | 12 → 17 | lane 1"], "17/1"),
        ("violet", "Dust cloud!", ["4 fields back | 12 → 8 | lane 1"], "8/1"),
        ("yellow", "Engine trouble!", ["5 fields back | 12 → 7 | lane 1"], "7/1"),
        ("red", "Accident!", ["Back to START | 12 → START | lane 1"], "0/1"),
        ("blue", "Attack!", [], "12/1"),
    ],
)
def test_a_colour_tells_its_story_and_then_its_move(sit_down, colour, story, steps, end):
    table = sit_down(*SPEEDWAY, board=PLAIN + f"{colour} = [12]")
    stand(table, "8/1")
    said = turn(table, 4)
    assert said[:2] == ["4 pips", "Move 4 fields | 8 → 12 | lane 1"]
    assert said[2].startswith(story)
    assert said[3:] == steps
    assert places(table)[0] == end
    assert table.says.startswith("RED" if colour == "blue" else "BLUE")


def test_the_next_turn_still_shows_the_last_move(sit_down):
    table = sit_down(*SPEEDWAY, board=PLAIN + "green = [12]")
    stand(table, "8/1")
    turn(table, 4)
    assert table.says == "BLUE | ◉ Throw the die! | START, lane 2 | ♥ ⚃ 8→12→17"


def test_a_crash_shows_both_pawns_and_sends_each_to_its_own_start(sit_down):
    table = sit_down(*SPEEDWAY)
    stand(table, "8/3", "12/3")
    said = turn(table, 4)
    assert said[2:] == [
        "Crash!",
        "Back to START | 12 → START | lane 1",
        "Back to START | 12 → START | lane 2",
    ]
    assert ("red", "blue") in [
        tuple(s.colour for s in getattr(each, "seats", ())) for each in table.screens
    ]


def test_roll_is_locked_until_every_step_has_shown(sit_down):
    table = sit_down(*SPEEDWAY, board=PLAIN + "green = [4]")
    table.throw(4)
    while "4 → 9" not in table.says:
        table.press(ROLL)
    table.press(ROLL)
    assert table.actions == ["roll 4"]
    watch_result(table)
    table.throw(2)
    assert table.actions == ["roll 4", "roll 2"]


def test_hurrying_through_the_steps_does_not_shorten_the_lockout(sit_down):
    table = sit_down(*SPEEDWAY, config="[buttons]\nroll_lockout_ms = 3000")
    table.throw(4)
    table.wait(500)
    table.press(NEXT, NEXT, ROLL)
    assert isinstance(table.screen, Turn)
    assert table.actions == ["roll 4"]
    table.wait(2100)
    table.throw(1)
    assert table.actions == ["roll 4", "roll 1"]


def test_with_no_lockout_each_of_100_bouncy_presses_is_one_throw(sit_down):
    table = sit_down(*SPEEDWAY, "--rule", "laps=9", config="[buttons]\nroll_lockout_ms = 0")
    table.press(*[ROLL] * 100, held_ms=30)
    assert len(table.actions) == 100


def test_a_held_button_throws_once(sit_down):
    table = sit_down(*SPEEDWAY, config="[buttons]\nroll_lockout_ms = 0")
    table.press(ROLL, held_ms=20_000)
    assert len(table.actions) == 1


def test_the_steps_can_be_leafed_back_through(sit_down):
    table = sit_down(*SPEEDWAY)
    table.throw(3)
    table.wait_until("START → 3")
    table.press(PREVIOUS)
    assert table.says == "3 pips"
    table.press(NEXT)
    assert "START → 3" in table.says


def test_a_held_arrow_does_not_run_on_into_the_next_players_lane(sit_down):
    table = sit_down(*SPEEDWAY)
    stand(table, "8/1", "20/2")
    table.throw(3)
    table.wait(600)
    table.press(NEXT, held_ms=3000)
    assert isinstance(table.screen, Turn)


def test_the_lane_picker_shows_what_lies_ahead_and_skips_taken_lanes(sit_down):
    board = PLAIN + 'red = ["9/1"]\ngreen = ["14/3"]\nblue = ["15/3"]'
    table = sit_down(*SPEEDWAY, "--players", "3", board=board)
    stand(table, "8/1", "8/2", "10/4")
    table.press(NEXT)
    assert table.screen == Lanes(
        ahead=(
            ("accident", "", "", "", "", ""),
            ("", "", "", "", "", ""),
            ("", "", "", "", "", "boost"),
            ("", "♣", "", "", "", ""),
        ),
        symbols=("", "◆", "♥", ""),
        lane=3,
        example=False,
    )
    table.throw(2)
    assert table.actions[-2:] == ["lane 3", "roll 2"]
    assert places(table)[0] == "10/3"


def test_back_drops_a_picked_lane(sit_down):
    table = sit_down(*SPEEDWAY)
    stand(table, "8/1")
    table.press(PREVIOUS, BACK)
    table.throw(2)
    assert places(table)[0] == "10/1"


def test_a_pawn_on_start_cannot_pick_another_lane(sit_down):
    table = sit_down(*SPEEDWAY)
    table.press(NEXT, NEXT)
    table.throw(2)
    assert table.actions == ["roll 2"]


def test_a_real_die_takes_the_lane_and_then_the_pips(sit_down):
    table = sit_down(*SPEEDWAY)
    stand(table, "8/1")
    table.press(BACK)
    table.choose("Settings", "Die")
    table.press(BACK, BACK, NEXT, ROLL, PREVIOUS, BACK)
    assert isinstance(table.screen, Lanes)
    table.press(NEXT, ROLL, PREVIOUS, PREVIOUS, ROLL)
    assert table.actions[-2:] == ["lane 3", "roll 5"]


def test_a_lap_says_to_take_a_token_and_the_strip_shows_it(sit_down):
    table = sit_down(*SPEEDWAY)
    stand(table, "46/1")
    assert turn(table, 3)[2] == "Lap done! | ♥ RED Take a token! You have 1 token."
    assert table.screen.strip == (Cell("♥", "token", "1"), Cell("◆", to_move=True))


@pytest.mark.parametrize("button", [PREVIOUS, NEXT])
@pytest.mark.parametrize("moment", ["Claim your token", "RED, token:"])
def test_either_arrow_claims_a_token(sit_down, button, moment):
    table = sit_down(*SPEEDWAY, "--rule", "tokens=claim")
    stand(table, "46/1", "20/2")
    table.throw(3)
    table.wait_until(moment)
    table.press(button)
    assert table.says.startswith("It's your token!")
    assert table.actions[-2:] == ["roll 3", "token"]
    assert [pawn.tokens for pawn in table.state.pawns] == [1, 0]


def test_a_double_tap_on_a_claim_does_not_change_the_next_players_lane(sit_down):
    table = sit_down(*SPEEDWAY, "--rule", "tokens=claim")
    stand(table, "46/1", "20/2")
    turn(table, 3)
    table.press(NEXT, NEXT)
    table.throw(1)
    assert table.actions[-2:] == ["token", "roll 1"]


def test_a_real_dies_pips_can_be_entered_while_a_token_waits(sit_down):
    table = sit_down(*SPEEDWAY, "--rule", "tokens=claim")
    stand(table, "46/1", "20/2")
    turn(table, 3)
    table.box.data.preferences.choose("real_die", True)
    table.press(BACK, BACK, ROLL, NEXT, NEXT, NEXT, ROLL)
    assert table.actions[-2:] == ["roll 3", "roll 4"]


def test_undoing_a_crash_says_where_both_pawns_go_back_to(sit_down):
    table = sit_down(*SPEEDWAY)
    stand(table, "8/3", "12/3")
    turn(table, 4)
    table.press(BACK)
    table.choose("Undo")
    assert table.says == "Move this pawn | START → 8 | lane 3 | ◉ next"
    table.wait_until("START → 12 | lane 3")


def test_the_next_throw_forfeits_an_unclaimed_token_and_says_so(sit_down):
    table = sit_down(*SPEEDWAY, "--rule", "tokens=claim")
    stand(table, "46/1")
    turn(table, 3)
    assert turn(table, 1)[1] == "Token lost | −1 | RED"
    assert table.state.pawn(1).tokens == 0


def test_each_player_has_their_own_jingle_and_lamp_colour(sit_down):
    table = sit_down(*SPEEDWAY, "--players", "4", config="[lamp]\npins = [4, 21, 24]")
    jingles = []
    for colour in ("blue", "green", "yellow", "red"):
        turn(table, 1)
        assert table.bench.lamp.rgb == pytest.approx(LOOKS[colour].lamp_rgb)
        heard = []
        for _ in range(20):
            heard.append(table.bench.piezo.hz)
            table.wait(25)
        jingles.append(tuple(dict.fromkeys(heard)))
    assert len(set(jingles)) == 4
    assert all(any(jingle) for jingle in jingles)
