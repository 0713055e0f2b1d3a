"""Each setting's one declaration serves the menu, the config file and the stored choice."""

import json

import pytest

from device.settings import SETTINGS


@pytest.mark.parametrize("name", [name for name, each in SETTINGS.items() if each.config_key])
def test_the_menus_choice_wins_over_the_config_and_outlasts_a_restart(sit_down, name):
    setting = SETTINGS[name]
    default, other = setting.choices[:2]
    table = sit_down(config=f"{setting.config_key} = {json.dumps(other)}\n")
    assert getattr(table.box.settings, name) == other
    setattr(table.box.settings, name, default)
    table.restart()
    assert getattr(table.box.settings, name) == default


@pytest.mark.parametrize("name", SETTINGS)
@pytest.mark.parametrize("stored", ["no such choice", [], None, 7])
def test_a_stored_value_that_is_no_choice_leaves_the_default(sit_down, name, stored):
    table = sit_down()
    before = getattr(table.box.settings, name)
    table.box.data.preferences.choose(name, stored)
    assert getattr(table.box.settings, name) == before
