"""`boardside see`: the camera's recogniser on still photos, each judged alone."""

import json
import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from device.cli.flags import UsageError
from device.files.errors import FileError
from drivers.errors import Cause, Reason

if TYPE_CHECKING:
    from device.vision.recogniser import Reading


def execute(args: Namespace) -> int:
    """A photo that can't be used gets its message, and the others still get their lines."""
    try:
        from device.vision.recogniser import Recogniser, SampleError, Unseen
        from device.vision.view import broken, load_view, read_photo_like
    except ImportError:
        raise UsageError(Reason.of(Cause.NO_OPENCV)) from None

    view = load_view(args.view)
    try:
        recogniser = Recogniser(view)
    except SampleError as error:
        raise broken(args.view, str(error)) from None
    status = 0
    for name in args.photos:
        recogniser.forget()
        try:
            line = _as_data(recogniser.read(read_photo_like(view.empty, Path(name))))
        except FileError as error:
            _complain(str(error))
            status = 2
            continue
        except Unseen as unseen:
            _complain(f"{name}: {unseen.reason}")
            line = {"pawns": {}, "hidden": list(view.spots)}
        print(json.dumps({"photo": name, **line}), flush=True)
    return status


def _as_data(reading: "Reading") -> dict[str, Any]:
    pawns = {spot: colours[0] for spot, colours in reading.pawns.items()}
    hidden = [spot for spot in reading.points if spot in reading.hidden]
    also = {spot: colours[1:] for spot, colours in reading.pawns.items() if colours[1:]}
    return {"pawns": pawns, "hidden": hidden} | ({"also": also} if also else {})


def _complain(message: str) -> None:
    print(f"boardside: {' '.join(message.splitlines())}", file=sys.stderr)
