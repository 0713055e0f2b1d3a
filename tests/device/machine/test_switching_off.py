"""Only the installed service powers the Pi off, and only then is the plug mentioned."""

import pytest

from tests.device.machine.steps import SPEEDWAY, rolls, switch_off, throws
from tests.device.table import ROLL

SAFE = "then unplug"


def ever_said(table, words):
    return any(words in table.box.settings.say(getattr(s, "body", "")) for s in table.screens)


def test_the_service_says_when_to_unplug_once_systemd_agrees(sit_down, systemctl):
    table = sit_down(*SPEEDWAY)
    switch_off(table)
    table.wait(6000)
    assert "Don't unplug yet" in table.says
    assert not table.box.switched_off
    systemctl.answer(table, 0)
    table.wait_until(SAFE, 100)
    assert table.wait_until(lambda: table.box.switched_off) >= 3000
    assert [call.split()[0] for call in systemctl.calls] == ["poweroff"]


@pytest.mark.parametrize("fault", ["refused", "missing", "silent"])
def test_if_powering_off_fails_the_box_says_so_and_plays_on(sit_down, systemctl, tmp_path, fault):
    table = sit_down(*SPEEDWAY)
    if fault == "missing":
        (tmp_path / "bin" / "systemctl").unlink()
    switch_off(table)
    if fault == "refused":
        systemctl.answer(table, 1)
    table.wait_until("I'm still on")
    table.wait(10_000)
    assert not table.box.switched_off
    assert not ever_said(table, SAFE)
    table.press(ROLL)
    table.choose("Continue")
    throws(table, 2)
    assert table.actions == rolls(2)


def test_a_second_try_asks_again(sit_down, systemctl):
    table = sit_down(*SPEEDWAY)
    switch_off(table)
    systemctl.answer(table, 1)
    table.wait_until("I'm still on")
    table.press(ROLL)
    switch_off(table)
    systemctl.answer(table, 0)
    table.wait_until(SAFE)


@pytest.mark.parametrize("simulated", [False, True])
def test_any_other_box_only_ends_its_program(sit_down, systemctl, monkeypatch, simulated):
    if not simulated:
        monkeypatch.delenv("BOARDSIDE_SERVICE")
    table = sit_down(simulated=simulated)
    switch_off(table)
    assert "stays on" in table.says
    table.wait_until(lambda: table.box.switched_off)
    assert (systemctl.calls, ever_said(table, SAFE)) == ([], False)
