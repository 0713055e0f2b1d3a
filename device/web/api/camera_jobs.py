"""Waiting for a job in the camera's process, and wording its refusal."""

from concurrent.futures import Future

from device.language import Text, Words
from device.play import Json
from device.sensing.sensing import spot_name
from device.web.api.call import ApiCall, RefusalError
from drivers.errors import Cause, HardwareError, Reason

# A small Pi takes some seconds to start the process and to open the camera.
PATIENCE_S = 30


def outcome_of(call: ApiCall, job: Future[Json]) -> Json:
    """The job's answer, with any `trouble` in words. A `refused` one is raised."""
    try:
        answer = job.result(PATIENCE_S)
    except TimeoutError:
        raise call.refusal("camera.refused.slow") from None
    except HardwareError as error:
        raise RefusalError(call.explain(error.reason)) from None
    if "refused" in answer:
        values = {name: _worded(name, value) for name, value in answer["values"].items()}
        raise call.refusal(f"camera.refused.{answer['refused']}", **values)
    if cause := answer.get("trouble"):
        answer["trouble"] = call.explain(Reason.of(Cause[cause]))
    return answer


def _worded(name: str, value: str) -> Words:
    return Text(f"desk.camera.pawn.{value}") if name.endswith("pawn") else spot_name(value)
