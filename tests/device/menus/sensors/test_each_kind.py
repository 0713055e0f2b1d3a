"""A race through each kind of sensors, on the whole machine."""

from random import Random

import pytest

from device.simulator.bench import Bench
from tests.device.menus.sensors.builder import GPIO, PLAIN_CHAIN, dismiss
from tests.device.table import ROLL, SENSORS

SERIAL = '[sensors]\nkind = "serial"\nport = "simulated"\n'
DIRECT_PINS = '[sensors]\nkind = "gpio"\ncolumns = [5, 6, 12, 13, 16, 19, 20, 26]\n'
SHORT_TRACK = 'game = "dakar"\nlength = 8\n[fields]\n'
# The checksums are wrong: that of "BS1 24 010200" is 216d.
NOISE = [
    b"BS1 192 0100",
    b"MicroPython v1.24.0 on 2024-10-25; Raspberry Pi Pico with RP2040\r\n>>> ",
    b"BS1 24 010200 216e\n",
    b"BS1 192 " + b"ff" * 24 + b" 0000\n",
    b"\x00\xff\xfe\n",
]


def start(sit_down, config):
    return sit_down("--game", "dakar", config=config, board=SHORT_TRACK)


def is_held_up(table):
    """Whether ROLL fails to throw."""
    before = table.actions
    table.press(ROLL)
    return table.actions == before


@pytest.mark.parametrize(
    "config",
    [GPIO, DIRECT_PINS, SENSORS, PLAIN_CHAIN, SERIAL],
    ids=["gpio matrix", "gpio direct", "shift matrix", "shift chain", "serial"],
)
def test_a_race_is_watched_to_its_end(sit_down, config):
    table = start(sit_down, config)
    table.throw(3)
    table.wait(2000)
    table.set("4")
    assert table.wait_until("Move this pawn | → 3") < 2000
    assert is_held_up(table)
    table.move("4", "3")
    table.wait_until("BLUE")
    table.throw(5)
    table.set("5")
    table.wait_until("RED")
    table.throw(5)
    table.move("3", "8")
    table.wait_until("wins")
    assert (table.actions, table.state.places) == (["roll 3", "roll 5", "roll 5"], (1, 2))


def test_a_serial_board_absent_at_the_start_joins_in_later(sit_down, monkeypatch):
    connect = Bench._connect_sensors

    def unplugged(bench, wanted):
        found = connect(bench, wanted)
        bench.sensor_board.unplug()
        return found

    monkeypatch.setattr(Bench, "_connect_sensors", unplugged)
    table = start(sit_down, SERIAL)
    assert "No sensors" in table.says
    table.throw(3)
    table.set("4")
    table.wait_until("BLUE")
    table.bench.sensor_board.plug()
    assert table.wait_until("Sensors are back") < 1000
    table.wait_until("4 → 3")
    assert table.actions == ["roll 3"]


def test_play_goes_on_while_the_serial_board_is_unplugged(sit_down):
    table = start(sit_down, SERIAL)
    table.throw(3)
    table.wait(1500)
    table.bench.sensor_board.unplug()
    table.set("3")
    table.wait_until("BLUE")
    assert table.box.warning == "no-sensors"
    table.throw(2)
    table.set("2")
    table.wait_until("RED")
    table.bench.sensor_board.plug()
    table.wait_until("Sensors are back")
    dismiss(table)
    assert ("RED | ◉" in table.says, table.box.warning) == (True, "")
    table.move("2", "6", 2000)
    assert is_held_up(table)
    assert table.actions == ["roll 3", "roll 2"]


def test_noise_on_the_line_changes_nothing_that_is_seen(sit_down):
    chance = Random(3)

    def play(noisy):
        table = start(sit_down, SERIAL)

        def wait(duration_ms):
            for _ in range(duration_ms // 50):
                if noisy:
                    table.bench.sensor_board.send_raw(chance.choice(NOISE))
                table.wait(50)

        for pips, lifted, landing in ((3, [], "3"), (2, [], "2"), (4, ["3"], "7")):
            table.throw(pips)
            wait(2000)
            table.lift(*lifted)
            table.set(landing)
            wait(3000)
        return table

    quiet, noisy = play(noisy=False), play(noisy=True)
    assert noisy.actions == ["roll 3", "roll 2", "roll 4"]
    assert noisy.screens == quiet.screens
