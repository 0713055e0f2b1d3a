"""How long the box leaves each step up."""

import pytest

from device.games.race.result import ResultScene
from tests.device.games.race.steps import stand
from tests.device.table import BACK, NEXT, SENSORS, Table, TableWithSpeaker


def timed(table, pips):
    """Throw, and give each screen's words with how long they showed."""
    table.throw(pips)
    steps = []
    while isinstance(table.scene, ResultScene):
        says = table.says
        steps.append((says, table.wait_until(lambda now=says: table.says != now)))
    return [step for step in steps if step[0]]


def test_normal_is_the_default_and_leaves_time_to_see_the_pips_and_count_five(sit_down):
    (_, pips_ms), (move, move_ms) = timed(sit_down("--game", "dakar", pace=None), 5)
    assert move.startswith("Move 5 fields")
    assert pips_ms >= 1500
    assert move_ms >= 5000


@pytest.mark.parametrize("code", ["pl", "en"])
@pytest.mark.parametrize("field", [7, 19, 28, 40, 66, 78])
def test_no_text_runs_faster_than_120_words_a_minute(sit_down, code, field):
    table = sit_down("--game", "dakar", pace="normal", config=f'language = "{code}"\n')
    stand(table, str(field - 1))
    steps = timed(table, 1)
    assert len(steps) > 3
    assert all(ms >= 500 * len(says.replace("|", "").split()) for says, ms in steps), steps


@pytest.mark.parametrize("kind", [Table, TableWithSpeaker], ids=["silent", "spoken"])
@pytest.mark.parametrize(("start", "pips"), [("1", 1), ("1", 5), ("27", 1), ("18", 1)])
def test_slow_takes_half_as_long_again(sit_down, kind, start, pips):
    def throw_ms(pace):
        config = "voice = true\n" * (kind is TableWithSpeaker)
        table = sit_down("--game", "dakar", pace=pace, kind=kind, config=config)
        stand(table, start)
        table.wait(8000)
        began_ms = table.now_ms
        timed(table, pips)
        return table.now_ms - began_ms

    assert throw_ms("slow") >= 1.5 * throw_ms("normal")


def test_quick_shows_the_pips_a_step_and_a_story_for_their_fixed_times(sit_down):
    table = sit_down("--game", "dakar", pace="quick")
    stand(table, "27")
    assert [ms for _, ms in timed(table, 1)] == pytest.approx([900, 2200, 2800, 2200], abs=50)


def test_the_right_arrow_hurries_a_slow_step(sit_down):
    table = sit_down("--game", "dakar", pace="slow")
    table.throw(5)
    table.wait_until("Move 5 fields")
    table.press(NEXT)
    assert table.says.startswith("BLUE")


def test_a_sensor_that_sees_the_move_hurries_its_step(sit_down):
    table = sit_down("--game", "dakar", pace="normal", config=SENSORS)
    stand(table, "1", "20")
    table.throw(5)
    table.wait_until("Move 5 fields")
    table.move("1", "6", rest_ms=0)
    assert table.wait_until("BLUE") < 1000


def test_a_notice_is_left_up_until_it_can_have_been_read(sit_down):
    table = sit_down("--game", "dakar", "--players", "4", pace="normal")
    table.restart()
    table.choose("Continue")
    words = len(table.says.replace("|", "").split())
    assert table.wait_until("Throw the die") >= 500 * words - 200 > 3500


def test_the_menu_changes_the_pace_in_mid_game(sit_down):
    table = sit_down("--game", "dakar", pace="quick")
    table.press(BACK)
    table.choose("Settings", "Pace")
    assert table.says.endswith("Pace | Normal")
    table.press(BACK, BACK)
    assert timed(table, 5)[1][1] >= 5000
