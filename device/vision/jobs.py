"""What the box can have the camera's process do, beside watching a board."""

import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from device.files.errors import FileError
from device.vision.field_colours import propose_colours
from device.vision.photos import Picture
from device.vision.teaching.refusal import StepRefusedError
from device.vision.teaching.steps import Json, Teaching
from device.vision.view import load_view
from drivers.errors import HardwareError

log = logging.getLogger(__name__)


class Jobs:
    """Arguments and answers are JSON, with pictures as base64 JPEG."""

    def __init__(self, take_picture: Callable[[], Picture]) -> None:
        teaching = Teaching(take_picture)
        self._jobs: dict[str, Callable[..., Json]] = {
            "look": teaching.look,
            "take_empty": teaching.take_empty,
            "spread": teaching.spread,
            "mark": teaching.mark,
            "take_samples": teaching.take_samples,
            "check": teaching.check,
            "result": teaching.result,
            "forget": teaching.forget,
            "colours": _colours,
        }

    def do(self, name: str, arguments: dict[str, Any]) -> Json:
        """The job's answer, or why it was `refused`. A camera's HardwareError passes through."""
        try:
            return self._jobs[name](**arguments)
        except StepRefusedError as refusal:
            return {"refused": refusal.key, "values": refusal.values}
        except HardwareError:
            raise
        except Exception:
            # Or the process would end, and with it all that the parent has done so far.
            log.exception("The camera's job %s failed.", name)
            return {"refused": "failed", "values": {}}


def _colours(view: str, spots: Sequence[str]) -> Json:
    try:
        stored = load_view(Path(view))
        points = {spot: stored.spots[spot] for spot in spots}
    except (FileError, KeyError):
        raise StepRefusedError("unreadable") from None
    return propose_colours(stored.empty, points)._asdict()
