"""Play goes on without the OLED, and the picture is back within 2 s of the display."""

import pytest

from drivers.simulated import SimulatedOled
from tests.device.machine.steps import SPEEDWAY, rolls, throws


def picture_is_right(table):
    return table.bench.oled.image().tobytes() == table.machine.outputs.canvas.image.tobytes()


def test_an_oled_that_is_absent_at_the_start(sit_down, monkeypatch, caplog):
    def unplugged(*arguments):
        oled = SimulatedOled(*arguments)
        oled.unplug()
        return oled

    monkeypatch.setattr("drivers.simulated.SimulatedOled", unplugged)
    table = sit_down(*SPEEDWAY)
    throws(table, 2, 3)
    assert table.actions == rolls(2, 3)
    assert not picture_is_right(table)
    assert caplog.text.count("does not answer") == 1
    table.bench.oled.plug()
    table.wait_until(lambda: picture_is_right(table), 2000)


@pytest.mark.parametrize("driver", ["ssd1306", "sh1106"])
@pytest.mark.parametrize("good_bytes", [0, 40, 200])
def test_an_oled_that_fails_in_mid_frame(sit_down, driver, good_bytes):
    table = sit_down(*SPEEDWAY, config=f'[display]\ndriver = "{driver}"\n')
    table.bench.oled.fail_after(good_bytes)
    table.throw(4)
    assert not picture_is_right(table)
    table.wait_until(lambda: picture_is_right(table), 2000)
    table.wait_until("BLUE | ◉ Throw")
    assert (table.actions, picture_is_right(table)) == (rolls(4), True)


def test_an_oled_that_loses_power_under_a_still_picture(sit_down):
    table = sit_down(*SPEEDWAY)
    table.bench.oled.unplug()
    table.bench.oled.plug()
    assert not picture_is_right(table)
    table.wait_until(lambda: picture_is_right(table), 2000)
