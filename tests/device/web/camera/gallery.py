"""A teaching that a phone opens, and then leaves."""

from device.menus.sensors.camera_teaching import SILENCE_MS
from tests.device.camera_tables import CameraTable
from tests.device.web.camera.parent import Parent


def journeys(sit_down, config):
    table = sit_down(kind=CameraTable, config=config, taught=False)
    Parent(table)("teaching-begin", board="mill")
    table.now_ms += SILENCE_MS
    table.wait(100)
    yield table
