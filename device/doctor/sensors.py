"""Runs the sensor test in the terminal, or as much of it as needs no person."""

from collections.abc import Iterator, Sequence
from contextlib import closing

from device.box.box import SensorsRead
from device.doctor.check_tools import NEEDS_A_PERSON, CheckTools
from device.doctor.report import ENGLISH
from device.findings import Verdict
from device.games.cardboards import Cardboard
from device.language import Text, Words
from device.machine.intervals import TICK_MS
from device.machine.sensor_link import RETRY_MS, SPI_PATIENCE_MS, SensorLink
from device.saves.camera_views import CameraViews
from device.saves.sensor_maps import SensorMaps
from device.sensing.camera_orders import CameraOrders
from device.sensing.sensing import spot_name
from device.sensing.sensor_test import Mark, SensorTest, Task
from device.sensing.steady import Touches
from drivers.errors import HardwareError
from drivers.sensors import SensorsLost

# A board that restarts when its port is opened takes about two seconds, and late SPI longer.
ANSWER_WITHIN_MS = SPI_PATIENCE_MS + 2 * RETRY_MS
# Long enough for a flicker of 1 Hz to be recognised.
LISTEN_MS = 4500

_SIGNS = {Mark.NONE: " ", Mark.UNTRIED: ".", Mark.WORKS: "-", Mark.PAWN: "O", Mark.FAULTY: "X"}
_WANTED = "?"


class _Feed:
    """The sensors' latest reading, or their fault."""

    def __init__(self, tools: CheckTools, views: CameraViews) -> None:
        self._tools = tools
        self._link = SensorLink(tools.config, tools.wiring, CameraOrders(views))
        self.reading: SensorsRead | None = None
        self.fault = ""

    def ticks(self, limit_ms: int | None = None) -> Iterator[int]:
        for now_ms in self._tools.ticks(limit_ms, TICK_MS):
            event = self._link.poll(self._tools.config.settings["sensors"], now_ms)
            if isinstance(event, SensorsRead):
                self.reading = event
            elif isinstance(event, SensorsLost):
                self.reading, self.fault = None, event.reason
            yield now_ms

    def close(self) -> None:
        self._link.close()


def check_sensors(
    tools: CheckTools, boards: Sequence[Cardboard], maps: SensorMaps, views: CameraViews
) -> None:
    """Run the sensor test. Raises HardwareError if their driver names a fault."""
    with closing(_Feed(tools, views)) as feed:
        reading = next((feed.reading for _ in feed.ticks(ANSWER_WITHIN_MS) if feed.reading), None)
        if reading is None:
            if feed.fault:
                raise HardwareError(feed.fault)
            tools.report.tell(Verdict.FAILED, "Sensors", Text("doctor.sensors.silent"))
            return
        kind, sensors = tools.config.settings["sensors"], tools.config.sensors()
        tools.report.ok("Sensors", f"{kind}, with room for {reading.count}")
        boards = sorted(boards, key=lambda board: _unlikeliness(board, maps, reading.count))
        board = _ask_board(tools, boards) if tools.person else boards[0]
        if board is None:
            tools.report.leave_out("Each sensor", "No board was chosen.")
            return
        sensor_map, touches = maps.get(board.map_key), Touches()
        if sensor_map.half_taught:
            text = Text("doctor.sensors.half-taught", board=board.title)
            tools.report.tell(Verdict.NOTE, "Sensors", text)
        test = SensorTest(board.spots, sensor_map, sensors, reading.count, touches)
        for now_ms in feed.ticks(None if tools.person else LISTEN_MS):
            if feed.reading is None:
                break
            touches.read(feed.reading.closed, now_ms)
            test.follow()
            if test.task is Task.DONE or not _goes_on(tools, board, test):
                break
        tools.show()
        _report(tools, board, test)
        if feed.reading is None:
            raise HardwareError(feed.fault)


def _unlikeliness(board: Cardboard, maps: SensorMaps, count: int) -> tuple[bool, int]:
    """A sort key: taught boards first, then those with about as many spots as sensors."""
    untaught = maps.get(board.map_key).taught is None
    return untaught, abs(len(board.spots) - count)


def _ask_board(tools: CheckTools, boards: Sequence[Cardboard]) -> Cardboard | None:
    numbered = {str(number): board for number, board in enumerate(boards, 1)}
    lines = [
        f"  {number}  {' / '.join(tools.report.in_each_language(board.title))}"
        for number, board in numbered.items()
    ]
    choices: dict[str, Cardboard | None] = {**numbered, "q": None}
    return tools.answer([*lines, Text("doctor.sensors.which-board")], choices)


def _goes_on(tools: CheckTools, board: Cardboard, test: SensorTest) -> bool:
    if not tools.person:
        return True
    tools.show(*_live_map(board, test))
    line = tools.person.typed()
    if line == "":
        test.insist()
    return line != "q"


def _report(tools: CheckTools, board: Cardboard, test: SensorTest) -> None:
    report, title = tools.report, board.title
    for trouble, names in test.findings().items():
        found = Text(f"sensors.trouble.{trouble}.found", names=", ".join(names))
        text = Text("doctor.sensors.trouble", board=title, found=found)
        report.tell(Verdict.FAILED, "Sensors", text)
    if not tools.person:
        if test.pawns:
            text = Text("doctor.sensors.closed", board=title, names=", ".join(test.pawns))
            report.tell(Verdict.NOTE, "Sensors", text)
        report.leave_out("Each sensor", NEEDS_A_PERSON)
        return
    if test.working:
        report.ok("Sensors", f"{ENGLISH.say(title)}: {test.working} saw the pawn")
    if untried := test.untried:
        report.leave_out(
            "Each sensor", f"{len(untried)} not tried, from {spot_name(untried[0])} on."
        )
    elif test.task is not Task.DONE:
        report.leave_out("Diodes", "The test was stopped before their turn.")


def _live_map(board: Cardboard, test: SensorTest) -> list[Words]:
    wanted = test.wanted
    signs = [
        _WANTED if spot in wanted and mark is not Mark.PAWN else _SIGNS[mark]
        for spot, mark in zip(board.spots, test.marks(), strict=True)
    ]
    return [
        *board.map.as_text(board.spots, signs),
        Text("doctor.sensors.legend"),
        Text(
            "doctor.sensors.seen", names=", ".join(test.pawns[:8]) or Text("doctor.sensors.nothing")
        ),
        Text(f"doctor.sensors.{test.task.name.lower()}", names=", ".join(map(spot_name, wanted))),
        Text("doctor.sensors.stop"),
    ]
