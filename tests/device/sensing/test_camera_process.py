"""The camera's real process, and the box's link to it."""

import os
import subprocess
import sys
from contextlib import closing
from itertools import count

import pytest

from device.games.cardboards import Cardboard
from device.saves.camera_views import CameraViews
from device.saves.writer import Writer
from device.sensing.camera_channel import START_PATIENCE_MS, OwnProcess
from device.sensing.camera_link import LONGEST_RESTART_MS, RESTART_AFTER_MS, CameraLink
from device.sensing.camera_memory import SpotsSeen
from device.sensing.camera_orders import CameraOrders
from device.simulator.tabletop import Tabletop
from drivers.errors import Cause, HardwareError
from drivers.simulated.webcam import SimulatedWebcam
from rules import new_game
from tests.device.cli.headless import ROOT
from tests.device.waiting import eventually


class Rig:
    """A taught mill board with a pawn on d6, and a link to a real process. Time stands still."""

    def __init__(self, folder):
        webcam, tabletop = SimulatedWebcam(folder / "dev"), Tabletop()
        webcam.size = (640, 360)
        tabletop.lay(Cardboard(new_game("mill"), ""))
        views = CameraViews(folder / "camera", Writer(threaded=False))
        views.keep("mill", tabletop.taught(["white", "black"], webcam.size))
        tabletop.stand([("d6", "black")])
        webcam.show(tabletop.scene)
        self.orders, self.processes, self.now_ms = CameraOrders(views), [], 0
        self.orders.watch("mill")

        def start():
            channel = OwnProcess(("", str(folder / "dev")))
            self.processes.append(channel._process)
            return channel

        self.link = CameraLink(self.orders, start)

    def news(self):
        heard = []
        eventually(lambda: heard.append(self.link.poll(self.now_ms)) or heard[-1])
        return heard[-1]


@pytest.fixture
def rig(tmp_path):
    rig = Rig(tmp_path)
    with closing(rig.link):
        yield rig


def pawns(seen):
    return {spot: on for spot, on in seen.spots.items() if on != ()}


def test_it_runs_niced_is_started_again_if_killed_and_ends_with_the_box(rig):
    assert pawns(rig.news()) == {"d6": ("black",)}
    (first,) = rig.processes
    ours = os.getpriority(os.PRIO_PROCESS, 0)
    assert os.getpriority(os.PRIO_PROCESS, first.pid) == min(ours + 10, 19)
    first.kill()
    first.wait()
    job = rig.orders.ask("forget")
    assert rig.news().reason.cause is Cause.CAMERA_STOPPED
    assert isinstance(job.exception(0), HardwareError)
    rig.now_ms += RESTART_AFTER_MS
    assert pawns(rig.news()) == {"d6": ("black",)}
    rig.processes[1].stdin.close()
    assert rig.processes[1].wait(30) == 0


def test_a_process_that_hangs_is_given_up(tmp_path, monkeypatch):
    def start(*arguments):
        return subprocess.Popen(["sleep", "600"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    monkeypatch.setattr("device.sensing.camera_channel.start_side_process", start)
    with closing(OwnProcess(("", ""))) as channel:
        assert channel.exchange([{"more than a pipe holds": "x" * 10**6}], 0) == []
        assert channel.exchange([], START_PATIENCE_MS) == []
        with pytest.raises(TimeoutError):
            channel.exchange([], START_PATIENCE_MS + 1)


def orders_in(folder):
    return CameraOrders(CameraViews(folder, Writer(threaded=False)))


def test_one_that_never_starts_is_tried_ever_less_often_and_told_once(tmp_path):
    tries_ms = []

    def fail():
        tries_ms.append(now_ms)
        raise OSError("out of memory")

    link, news = CameraLink(orders_in(tmp_path), fail), []
    for now_ms in range(0, 600_000, 1000):
        news += filter(None, [link.poll(now_ms)])
    assert tries_ms[:4] == [0, 5000, 15_000, 35_000]
    assert tries_ms[-1] - tries_ms[-2] == LONGEST_RESTART_MS
    assert len(news) == 1


def test_a_reading_of_the_board_before_is_not_taken_for_this_one(tmp_path):
    class Late:
        """Answers the first order only, whatever has come since."""

        exchanges = count()

        def exchange(self, orders, now_ms):
            self.first = getattr(self, "first", None) or orders[0]["watch"]
            return [{"watch": self.first, "spots": {"d6": [f"white {next(self.exchanges)}"]}}]

    views = CameraViews(tmp_path, Writer(threaded=False))
    tabletop = Tabletop()
    tabletop.lay(Cardboard(new_game("mill"), ""))
    for key in ("one", "other"):
        views.keep(key, tabletop.taught(["white"], (160, 90)))
    link = CameraLink(orders := CameraOrders(views), Late)
    orders.watch("one")
    assert link.poll(0).spots.keys() == {"d6"}
    orders.watch("other")
    assert [link.poll(1), link.poll(2)] == [SpotsSeen({}), None]


def test_the_boxs_own_process_loads_no_image_code(tmp_path):
    script = """
import sys, pathlib
from tests.device.table import Table
from tests.device.waiting import eventually
Table.threaded = True
table = Table(pathlib.Path(sys.argv[1]), config='[sensors]\\nkind = "camera"\\n')
eventually(lambda: table.wait(20) or table.box.sensing.answers)
table.close()
print(sorted({"cv2", "numpy"} & sys.modules.keys()))
"""
    command = [sys.executable, "-c", script, tmp_path]
    assert subprocess.check_output(command, cwd=ROOT, text=True) == "[]\n"
