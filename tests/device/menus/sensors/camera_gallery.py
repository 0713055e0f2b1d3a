"""Short plays that show the camera's menu, and all that the box says when it can't see."""

from device.box.box import SensorsLost, SpotsSeen
from device.language import Text
from device.saves.camera_views import CameraView
from device.sensing.sensing import Fault
from drivers.errors import Cause, Reason
from rules.mill.board import POINTS
from tests.device.menus.sensors.builder import MILLS, dismiss, open_sensors, read_all
from tests.device.table import BACK, NEXT, ROLL

OUTAGES = (
    *(Cause.NO_CAMERA, Cause.NO_OPENCV, Cause.NO_PICAMERA2),
    *(Cause.TOO_DARK, Cause.BLOCKED, Cause.BOARD_NOT_FOUND),
    *(Cause.UNTAUGHT, Cause.UNKNOWN_PAWN),
)


def journeys(sit_down, config):
    table = sit_down(config=config)
    _menu(table)
    _outages(table)
    yield table


def _menu(table):
    open_sensors(table, Text("sensors.kind.label"), Text("sensors.kind.camera.name"))
    table.wait(100)
    table.bench.tabletop.plug(False)
    table.wait(1500)
    dismiss(table)
    table.press(ROLL)
    read_all(table)
    table.bench.tabletop.plug(True)
    table.wait(1500)
    dismiss(table)
    table.press(BACK, BACK)
    table.box.data.camera_views.lend("mill", CameraView(table.folder, frozenset(POINTS)))
    table.choose(MILLS, Text("sensors.use.label"))
    table.press(BACK, ROLL)
    table.choose(Text("sensors.use.label"))
    table.press(NEXT, NEXT, BACK, ROLL)
    table.choose(Text("sensors.forget.label"), Text("common.no"))
    table.choose(Text("camera.teach.label"))
    table.press(ROLL)


def _outages(table):
    table.restart("--game", "speedway")
    for cause in OUTAGES:
        for event in (SpotsSeen({"1/1": ()}), SensorsLost(Reason.of(cause))):
            table.box.handle(event, table.now_ms)
            table.wait(100)
            table.box.stage.announcements.clear()
    for spots in (["0/4"], ["47/4"], ["1/1", "1/2", "1/3"]):
        table.box.sensing.fresh_faults += [(spot, Fault.UNCLEAR) for spot in spots]
        table.wait(100)
        table.box.stage.announcements.clear()
