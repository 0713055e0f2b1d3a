"""`boardside headless`: the whole box on simulated parts, a line in and a JSON line out."""

import io
import json
import signal
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from device.cli.export import actions_and_state
from device.cli.headless_lines import LineError, obey
from device.cli.launch import headless_launch
from device.cli.lines import TOO_LONG, read_lines
from device.screens import PawnMove
from device.simulator.headless_box import HeadlessBox


def execute(args: Namespace) -> int:
    with ExitStack() as held:
        # Being ended by a signal must not leave the scratch folder behind.
        for number in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) is signal.SIG_DFL:
                signal.signal(number, lambda number, frame: sys.exit(128 + number))
                held.callback(signal.signal, number, signal.SIG_DFL)
        folder = args.data_dir or held.enter_context(TemporaryDirectory(prefix="boardside-"))
        box = held.enter_context(closing(HeadlessBox(headless_launch(args, Path(folder)))))
        _print({"ok": True}, box)
        for line in _lines():
            try:
                if line is None:
                    raise LineError(TOO_LONG)
                obey(line, box)
            except LineError as error:
                _print({"ok": False, "error": str(error)}, box)
            else:
                _print({"ok": True}, box)
    return 0


def _lines() -> Iterator[str | None]:
    """Each line of the input that holds a command, without its comment. None is a line too long."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8", errors="surrogateescape", newline=None)
    for text in read_lines(sys.stdin) if sys.stdin else ():
        if text is None:
            yield None
        elif line := text.removeprefix("\ufeff").partition("#")[0].strip():
            yield line


def _print(outcome: dict[str, Any], headless: HeadlessBox) -> None:
    box, match = headless.box, headless.box.current.match
    report = {
        **outcome,
        "ms": headless.now_ms,
        "says": headless.machine.outputs.canvas.words if headless.lit else [],
        "asks": _as_data(box.screen.asks) if headless.lit else None,
        "waits_for": box.waits_for,
        "spoken": [sentence._asdict() for sentence in headless.espeak.take_spoken()],
        **(actions_and_state(match) if match else {"actions": [], "state": None}),
    }
    print(json.dumps(report), flush=True)


def _as_data(move: PawnMove | None) -> dict[str, Any] | None:
    if move is None:
        return None
    return {"pawn": move.colour, "from": move.start, "to": str(move.end) if move.end else None}
