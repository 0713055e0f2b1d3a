"""What the box makes of a camera's readings, one after another."""

import pytest

from device.saves.sensor_maps import SensorMap
from device.sensing.camera_memory import SpotsSeen
from device.sensing.sensing import Sensing

WHITE = ("white",)


@pytest.fixture
def sensing():
    sensing = Sensing(250)
    sensing.use_board(["a7", "d7"], SensorMap())
    see(sensing, a7=WHITE)
    return sensing


def see(sensing, a7=(), d7=()):
    sensing.see(SpotsSeen({"a7": a7, "d7": d7}), 0)
    return sensing.sight


def test_a_hidden_spot_stays_as_it_was_but_is_unknown_after_an_outage(sensing):
    assert see(sensing, a7=None).colours == {"a7": WHITE}
    sensing.disconnect("too dark")
    assert see(sensing, a7=None).watched == {"d7"}


def test_an_overruled_spot_is_ignored_through_an_outage_until_it_changes(sensing):
    sensing.override([])
    sensing.disconnect("too dark")
    assert see(sensing, a7=None).watched == see(sensing, a7=WHITE).watched == {"d7"}
    assert see(sensing).watched == {"a7", "d7"}
