"""Checks the camera, its light and its aim. No picture is shown or kept."""

from collections.abc import Sequence
from contextlib import closing
from typing import TYPE_CHECKING

from device.doctor.check_tools import CheckTools
from device.games.cardboards import Cardboard
from device.language import language
from device.saves.camera_views import CameraView, CameraViews
from device.sensing.camera_channel import check_libraries
from device.sensing.kinds.camera import Camera
from device.sensing.sensing import spot_name
from drivers.errors import Cause

if TYPE_CHECKING:
    from device.vision.checkup import Checkup

# A webcam's exposure takes about this long to settle.
SETTLE_MS = 1500
_FRAME_MS = 250
_GLARE = 0.02
_TEACH = "teach it on a paired phone, under Camera."

_say = language("en").say


def check_camera(tools: CheckTools, boards: Sequence[Cardboard], views: CameraViews) -> None:
    """Raises HardwareError if there is no picture."""
    check_libraries()
    from device.vision.checkup import Checkup
    from device.vision.eye import open_camera

    report, kind = tools.report, tools.wiring.connect_sensors(tools.config.sensors())
    assert isinstance(kind, Camera)
    taught = {_say(board.title): view for board in boards if (view := views.get(board.map_key))}
    if tools.person and taught:
        request = "Lay a board that the camera was taught under it, in the light that you play by."
        tools.answer([request, "Press Enter when it lies there."], {"": True})
    with closing(open_camera(*kind.address())) as camera:
        for _ in tools.ticks(SETTLE_MS, _FRAME_MS):
            picture = camera.read()
        report.ok("Camera", f"{camera.name}, {picture.shape[1]} by {picture.shape[0]} pixels")
    checkup = Checkup(picture)
    if checkup.is_dark:
        report.fail("Light", "The picture is too dark.", "uncover the lens, or switch on a lamp.")
        report.leave_out("Aim", "It needs light.")
        return
    if checkup.burnt_share > _GLARE:
        report.note(
            "Light",
            f"{checkup.burnt_share:.0%} of the picture is pure white. If that is glare on the "
            "board, move the lamp to the side.",
        )
    else:
        report.ok("Light", f"brightness {checkup.brightness} of 255")
    _check_aim(tools, checkup, taught)


def _check_aim(tools: CheckTools, checkup: "Checkup", taught: dict[str, CameraView]) -> None:
    report = tools.report
    aims = {title: checkup.aim(view.path) for title, view in taught.items()}
    for title in [title for title, aim in aims.items() if aim is Cause.BROKEN_VIEW]:
        report.fail("Camera", f"What it was taught of {title} can't be read.", _TEACH)
        del aims[title]
    for title, aim in aims.items():
        if isinstance(aim, Cause):
            continue
        if aim.hidden:
            names = ", ".join(map(spot_name, aim.hidden[:8])) + " ..." * (len(aim.hidden) > 8)
            remedy = "take away what covers them, or aim the camera at the whole board."
            report.fail("Aim", f"{title}: it can't see {names}.", remedy)
        else:
            report.ok("Aim", f"{title}: all in view, with spots {aim.spacing_px} pixels apart")
        return
    if not aims:
        report.leave_out("Aim", f"The camera knows no board: {_TEACH}")
    elif tools.person:
        remedy = f"aim it at the whole board, as when it was taught, or {_TEACH}"
        report.fail("Aim", f"It can't find {' or '.join(aims)}.", remedy)
    else:
        report.leave_out("Aim", "No board that the camera was taught lies under it.")
