"""What these tests do at the table, again and again."""

import io
import json
import os
from contextlib import redirect_stdout
from pathlib import Path
from unittest import mock

from device.cli.main import main
from device.games.race.result import ResultScene
from device.language import Text
from tests.device.table import BACK, Table

SPEEDWAY = ("--game", "speedway")


class RealTable(Table):
    """As on a real box, an exception in a scene is recovered from."""

    forgiving = True


def throws(table, *pips):
    for one in pips:
        table.wait_until(lambda: not table.box.stage.announcements)
        table.throw(one)
        table.wait_until(lambda: not isinstance(table.scene, ResultScene))


def rolls(*pips):
    return [f"roll {one}" for one in pips]


def exported(folder, *arguments):
    with redirect_stdout(io.StringIO()) as printed:
        assert main(["export", "--json", "--data-dir", str(folder), *map(str, arguments)]) == 0
    return json.loads(printed.getvalue())


def switch_off(table):
    table.press(BACK)
    table.choose(Text("menu.off.label"), Text("common.yes"))


def break_the_turn_screen(when):
    """A bug of ours, that strikes whenever a turn begins and `when(match)` holds."""

    def last_throw(match):
        if when(match):
            raise ZeroDivisionError("a bug")
        return ""

    return mock.patch("device.games.race.turn.last_throw", last_throw)


class Systemctl:
    """A stand-in, alone in its folder. It notes its arguments, and waits to be told its status."""

    def __init__(self, folder: Path):
        folder.mkdir(parents=True)
        self._calls, self._answers = folder / "calls", folder / "answers"
        self._calls.touch()
        os.mkfifo(self._answers)
        script = folder / "systemctl"
        script.write_text(
            f'#!/bin/sh\necho "$*" >>"{self._calls}"\n'
            f'read status <"{self._answers}"\nexit $status\n'
        )
        script.chmod(0o755)
        self.service_environment = {"PATH": str(folder), "BOARDSIDE_SERVICE": "1"}

    @property
    def calls(self):
        return self._calls.read_text().splitlines()

    def answer(self, table, status):
        self._answers.write_text(f"{status}\n")
        table.machine._power._request.wait()
