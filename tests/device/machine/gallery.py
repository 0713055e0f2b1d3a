"""Short plays that between them show every screen about faults and switching off."""

import os
from unittest import mock

from device.language import Text
from device.machine.pin_wait import NO_PINS
from device.ui.slides import Slides
from drivers.buttons import JAMMED_MS, Button
from tests.device.machine import card
from tests.device.machine.steps import (
    SPEEDWAY,
    RealTable,
    Systemctl,
    break_the_turn_screen,
    switch_off,
    throws,
)
from tests.device.table import BACK, NEXT, ROLL


def journeys(sit_down, config):
    for journey in (
        _faulty_files,
        _failing_card,
        _bad_saves,
        _bug,
        _jammed_buttons,
        _switching_off,
    ):
        yield journey(sit_down, config)


def _faulty_files(sit_down, config):
    table = sit_down(config=config + "[buzzer]\npin = 17\n")
    (table.data_dir / "boards" / "speedway.toml").write_text('game = "speedway"\n[colours\n')
    table.restart()
    while isinstance(table.scene, Slides):
        table.press(ROLL)
    # This one comes before there is a box to sit at.
    table.screens.append(NO_PINS)
    return table


def _failing_card(sit_down, config):
    table = sit_down(*SPEEDWAY, config=config)
    with card.full():
        throws(table, 1)
        table.wait(4000)
        table.press(BACK)
        table.choose(Text("menu.off.label"))
        table.press(NEXT)
    table.wait(3000)
    return table


def _bad_saves(sit_down, config):
    table = sit_down(*SPEEDWAY, config=config)
    throws(table, 1, 2)
    table.close()
    with card.unreadable(table.data_dir):
        table.restart()
        table.wait(4000)
    table.close()
    card.spoil(table.data_dir, 1, 1, card.COPIES[:1])
    table.restart()
    card.spoil(table.data_dir, 1, 2)
    table.restart()
    table.match.stop()
    card.spoil(table.data_dir, 1, 2)
    table.restart()
    card.rewrite(table.data_dir, 1, '"speedway"', '"ludo"')
    table.restart()
    return table


def _bug(sit_down, config):
    table = sit_down(*SPEEDWAY, config=config, kind=RealTable)
    with break_the_turn_screen(lambda match: True):
        throws(table, 1)
        table.choose(Text("menu.continue.label"))
        table.press(NEXT, NEXT)
    return table


def _jammed_buttons(sit_down, config):
    table = sit_down(*SPEEDWAY, config=config)
    for button in Button:
        table.press(button, held_ms=JAMMED_MS + 2000)
        table.read_notices()
    return table


def _switching_off(sit_down, config):
    table = sit_down(config=config)
    switch_off(table)
    systemctl = Systemctl(table.folder / "bin")
    with mock.patch.dict(os.environ, systemctl.service_environment):
        for status in (1, 0):
            table.restart()
            switch_off(table)
            systemctl.answer(table, status)
            table.wait(100)
    return table
