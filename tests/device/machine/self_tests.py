"""A box on a Pi in a scratch folder, and journeys to every word of the self-test and auto off."""

import os
import shutil
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import replace
from types import SimpleNamespace
from unittest import mock

from device.language import Text
from drivers.buttons import JAMMED_MS
from drivers.spi import SpiPort
from tests.device.doctor.surgery import FILES, SPEED, STRANGER
from tests.device.machine import card
from tests.device.machine.steps import SPEEDWAY, throws
from tests.device.table import BACK, NEXT, PREVIOUS, ROLL, SENSORS, Table, TableWithSpeaker

# As the kernel's raspberrypi-hwmon.c names them.
VOLTAGE = "sys/class/hwmon/hwmon1/in0_lcrit_alarm"
MONITORS = {
    "sys/class/hwmon/hwmon0/name": b"cpu_thermal\n",
    "sys/class/hwmon/hwmon1/name": b"rpi_volt\n",
    VOLTAGE: b"0\n",
}


class TableOnAPi(Table):
    def wiring(self):
        for path, content in (FILES | MONITORS).items():
            self.write(path, content)
        return replace(super().wiring(), system_root=self.folder / "root")

    def write(self, path, content):
        file = self.folder / "root" / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)


def read_self_test(table):
    """Run it from the menu, and leaf to its end. Gives what each screen says."""
    table.read_notices()
    while Text("self-test.label") not in (labels := _labels(table)):
        if Text("menu.settings") in labels:
            table.choose(Text("menu.settings"))
        else:
            table.press(BACK)
    menu, said = table.scene, []
    table.choose(Text("self-test.label"))
    while table.scene is not menu:
        said.append(table.says)
        table.press(ROLL)
    return said


def idle(table, duration_ms):
    """As `wait`, in strides that the box takes for a slow machine's."""
    table._run(duration_ms, 1000)


def spike(table, button):
    table.bench.buttons[button].tap(table.now_ms + 1, 3, bounce_ms=0)
    table._run(5, 1)
    table.wait(100)


@contextmanager
def slow_card(table):
    """The worker's jobs wait until the block ends."""
    future, jobs = Future(), []
    with mock.patch.object(table.box.data.reader, "run", lambda job: jobs.append(job) or future):
        yield
    future.set_result(jobs[0]())


def _labels(table):
    return [option.label for option in getattr(table.scene, "options", ())]


def journeys(sit_down, config):
    for journey in (_the_pi, _the_spi, _the_card, _the_saves, _the_parts, _the_voice, _auto_off):
        yield journey(sit_down, config)


def _the_pi(sit_down, config):
    table = sit_down(config=config, kind=TableOnAPi)
    read_self_test(table)
    with slow_card(table):
        table.press(ROLL)
    table.press(BACK)
    table.write(VOLTAGE, b"1\n")
    table.write(SPEED, (100_000).to_bytes(4))
    with mock.patch("device.checks.system.own_account", return_value=STRANGER):
        read_self_test(table)
    (table.folder / "root/dev/i2c-1").unlink()
    read_self_test(table)
    table.write("proc/device-tree/model", b"Orange Pi\0")
    read_self_test(table)
    return table


def _the_spi(sit_down, config):
    table = sit_down(config=config + SENSORS, kind=TableOnAPi)
    for on, lost in ((False, False), (True, True), (True, False)):
        with mock.patch.multiple(
            SpiPort, is_on=lambda _, on=on: on, has_lost_its_pins=lambda _, lost=lost: lost
        ):
            read_self_test(table)
    (table.folder / "config.toml").write_text(config + "[buzzer]\npin = 8\n")
    table.restart()
    with mock.patch.object(SpiPort, "is_on", return_value=True):
        read_self_test(table)
    return table


def _the_card(sit_down, config):
    table = sit_down(*SPEEDWAY, config=config + "[buzzer]\npin = 17\n")
    throws(table, 1, 2)
    table.match.stop()
    (table.data_dir / "boards" / "żółw 🐢.toml").write_text("[colours\n")
    table.restart("--game", "dakar")
    table.read_notices()
    card.spoil(table.data_dir, 1, 1, card.COPIES[:1])
    with mock.patch.object(shutil, "disk_usage", return_value=SimpleNamespace(free=9_000_000)):
        read_self_test(table)
    return table


def _the_saves(sit_down, config):
    table = sit_down(*SPEEDWAY, config=config)
    throws(table, 1, 2)
    table.close()
    card.rewrite(table.data_dir, 1, '"speedway"', '"ludo"')
    table.restart("--game", "dakar")
    with mock.patch.object(os, "statvfs", return_value=mock.MagicMock(f_flag=os.ST_RDONLY)):
        read_self_test(table)
    with card.unreadable(table.data_dir):
        read_self_test(table)
    with card.full():
        table.choose(Text("menu.sound.label"))
        read_self_test(table)
    return table


def _the_parts(sit_down, config):
    table = sit_down(*SPEEDWAY, config=config + "[buzzer]\npin = 4\n" + SENSORS)
    table.box.settings.lamp = True
    for _ in range(3):
        spike(table, PREVIOUS)
    table.box.sensing.faults[0] = None
    table.bench.oled.unplug()
    # What a pin library says of a pin that another program holds.
    table.machine.outputs.faults |= dict.fromkeys(("Buzzer", "Reset line"), "GPIO busy")
    read_self_test(table)
    table.bench.buttons[NEXT].tap(table.now_ms + 1, 10 * JAMMED_MS)
    idle(table, JAMMED_MS + 2000)
    table.bench.close_reeds(range(table.bench.reeds.count))
    table.press(ROLL)
    table.scene.index = len(table.scene.options) - 1  # the self-test, without ▶
    read_self_test(table)
    return table


def _the_voice(sit_down, config):
    table = sit_down(config=config + "voice = true\n", kind=TableWithSpeaker)
    table.machine.outputs._voice._speaker._start = mock.Mock(side_effect=FileNotFoundError())
    table.press(NEXT)
    idle(table, 10_000)
    read_self_test(table)
    return table


def _auto_off(sit_down, config):
    table = sit_down(config=config)
    table.box.settings.auto_off_minutes = 15
    idle(table, 14 * 60_000 + 2000)
    return table
