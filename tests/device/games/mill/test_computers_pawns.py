"""A hand makes the computer's mill moves: hastily, wrongly, or across a restart."""

import pytest

from device.ui import sounds
from rules import parse_action
from tests.device.games.mill.players import (
    against_the_computer,
    answer,
    by_hand,
    seated,
    sensed,
    skip_to,
    without_sensor_at,
)
from tests.device.games.mill.positions import ALL_PLACED
from tests.device.table import BACK, ROLL, SENSORS

# Black must block White's a7 d7 at g7.
MUST_BLOCK = "a7 b6 d7"
# Black's c3-d3 closes d3 d2 d1, and nothing else closes a mill.
MILL_BY_A_STEP = ALL_PLACED + " d5-e5"


def announced(table, position):
    skip_to(table, position)
    against_the_computer(table)
    table.wait_until(lambda: len(table.actions) > len(position.split()))
    return table


def tunes_heard(table, monkeypatch):
    heard, stage = [], table.box.stage
    play = stage.play
    monkeypatch.setattr(stage, "play", lambda tune: heard.append(tune) or play(tune))
    return heard


@pytest.mark.parametrize("gap_ms", [50, 200, 600, 2000])
def test_a_reply_straight_after_its_move_is_read(sit_down, gap_ms):
    table = announced(sensed(sit_down), MUST_BLOCK)
    by_hand(table, "g7", rest_ms=gap_ms)
    by_hand(table, "c3")
    assert table.actions[3:5] == ["g7", "c3"]


@pytest.mark.parametrize(
    ("position", "astray", "says"),
    [
        (MUST_BLOCK, "g1", "BLACK | Move from × to the frame | g1→g7"),
        (MILL_BY_A_STEP, "c3-d6", "BLACK | Move from × to the frame | d6→d3"),
    ],
)
def test_its_pawn_on_a_wrong_point_gets_a_sound_and_both_points_named(
    sit_down, monkeypatch, position, astray, says
):
    table = announced(sensed(sit_down), position)
    heard, meant = tunes_heard(table, monkeypatch), table.actions
    by_hand(table, astray)
    assert table.says.startswith(says)
    assert (heard, table.box.waits_for) == ([sounds.WRONG], "move")
    start, end = table.screen.diagram.way
    assert end in table.box.position.wanted[1]
    table.move(start, end, rest_ms=1200)
    assert table.actions == meant
    assert "×" not in table.says


def test_the_wrong_pawn_moved_for_it_is_sent_home_and_not_left_in_its_place(sit_down):
    table = announced(sensed(sit_down), MILL_BY_A_STEP)
    by_hand(table, "e3-d3", rest_ms=3600)
    assert table.says.startswith("WHITE | Move from × to the frame | d3→e3")
    by_hand(table, "d3-e3")
    assert "c3→d3" in table.says


@pytest.mark.parametrize(("position", "blind"), [(MUST_BLOCK, "g7"), (MILL_BY_A_STEP, "d3")])
def test_its_move_to_a_point_with_no_sensor_is_confirmed_by_roll(sit_down, position, blind):
    table = sensed(sit_down)
    without_sensor_at(table, blind)
    *earlier, last = position.split()
    skip_to(table, " ".join(earlier))
    against_the_computer(table)
    by_hand(table, last)
    if "Like this?" in table.says:
        answer(table, f"● {last}")
    table.wait_until("◉ done")
    action = table.actions[-1]
    by_hand(table, action, rest_ms=20_000)
    assert (table.says.endswith("◉ done"), table.box.waits_for) == (True, "answer")
    table.press(ROLL)
    assert "done" not in table.says
    assert table.actions[len(position.split()) :] == [action]


def test_a_move_that_closes_a_mill_names_its_points(sit_down):
    table = announced(seated(sit_down), MILL_BY_A_STEP)
    assert table.says == "BLACK | A mill! Close it for me | c3→d3 | ◉ done"


@pytest.mark.parametrize("config", ["", SENSORS], ids=["buttons", "sensors"])
@pytest.mark.parametrize("by_menu", [True, False])
def test_its_pending_move_outlasts_a_restart(sit_down, config, by_menu):
    table = announced(seated(sit_down, config=config), MUST_BLOCK)
    if by_menu:
        table.restart()
        table.choose("Continue")
    else:
        table.restart(*table.flags)
    table.wait(10_000)
    assert table.says.startswith("BLACK | Place mine here, please | g7")
    assert table.box.waits_for == ("move" if config else "answer")
    if config:
        by_hand(table, "g7")
    else:
        table.press(ROLL)
    assert table.says.startswith("WHITE | Place a pawn")
    table.restart(*table.flags)
    assert table.says.startswith("WHITE | Place a pawn")
    assert table.actions[3:] == ["g7"]


def test_a_move_made_while_the_box_was_off_is_not_asked_for_again(sit_down):
    table = announced(sensed(sit_down), MUST_BLOCK)
    table.pawns.append("g7")
    table.restart(*table.flags)
    table.wait(500)
    assert table.says.startswith("WHITE | Place a pawn")


def test_an_undone_move_is_no_longer_pending(sit_down):
    table = announced(seated(sit_down), MUST_BLOCK)
    table.press(BACK)
    table.choose("Undo")
    for action in ("c3", "e5"):
        table.match.play(parse_action(action))
    table.restart(*table.flags)
    assert table.says.startswith("WHITE | Place a pawn")
