"""The ways in which the box loses sight of the pawns, and the notice for each."""

from enum import Enum, auto

from device.screens import Notice, notice
from drivers.errors import Cause, Reason


class Outage(Enum):
    """One is told once, however its cause changes while it lasts."""

    PART = auto()
    PICTURE = auto()
    TEACHING = auto()


# With their words in camera.toml. Any other cause is a camera that is "gone".
_OF_A_CAMERA = {
    Cause.NO_OPENCV: (Outage.PART, "no-opencv", "spanner"),
    Cause.NO_PICAMERA2: (Outage.PART, "no-picamera2", "spanner"),
    Cause.TOO_DARK: (Outage.PICTURE, "dark", "camera"),
    Cause.BLOCKED: (Outage.PICTURE, "blocked", "camera"),
    Cause.BOARD_NOT_FOUND: (Outage.PICTURE, "no-board", "camera"),
    Cause.UNTAUGHT: (Outage.TEACHING, "untaught", "phone"),
    Cause.BROKEN_VIEW: (Outage.TEACHING, "untaught", "phone"),
    Cause.UNKNOWN_PAWN: (Outage.TEACHING, "unknown-pawn", "phone"),
}


def outage_of(reason: str) -> Outage:
    return _facts(reason)[0]


def outage_notice(kind: str, reason: str) -> Notice:
    if kind != "camera":
        return notice("fault.sensors-lost", "unplug")
    _, words, picture = _facts(reason)
    return notice(f"camera.{words}", picture)


def _facts(reason: str) -> tuple[Outage, str, str]:
    gone = (Outage.PART, "gone", "unplug")
    return _OF_A_CAMERA.get(reason.cause, gone) if isinstance(reason, Reason) else gone
