"""The sensor test on the OLED: the live map, and then the results."""

from dataclasses import dataclass

from device.art.font import BOLD, SMALL
from device.language import Text, Words
from device.menus.sensors.board_scene import BoardScene, Loan, listed
from device.play.board_map import BESIDE_MAP, BoardMap
from device.screens import Canvas, Screen
from device.screens.layout import WIDTH
from device.sensing.kinds.kind import SensorKind
from device.sensing.sensing import spot_name
from device.sensing.sensor_test import Mark, SensorTest, Task, Trouble
from device.ui import Button, Position, Reading, Stage, sounds

_MOST_UNTRIED_NAMED = 6


class SensorTestScene(BoardScene):
    """The sensor test. ROLL says that the pawns stand as asked; ◀ and ▶ show the findings."""

    def __init__(self, stage: Stage, loan: Loan, kind: SensorKind) -> None:
        super().__init__(stage, loan)
        self._kind = kind
        self._test = self._new_test()
        self._told: set[tuple[Trouble, str]] = set()
        self._untried = len(self._test.untried)
        self._results_shown = False
        self._followed: object = None
        self._redraw()

    def position(self) -> Position:
        return self._position

    def _new_test(self) -> SensorTest:
        board, count = self._board, self._sensing.count
        sensor_map = self._maps.get(board.map_key)
        return SensorTest(board.spots, sensor_map, self._kind, count, self._touches)

    def _screen(self) -> Screen:
        return self._map

    def _asks_for_a_press(self) -> bool:
        return self._test.task is Task.DONE

    def _redraw(self) -> None:
        test = self._test
        names = ", ".join(map(spot_name, test.wanted))
        request, footer = {
            Task.CLEAR: (Text("sensors.clear"), Text("sensors.is-empty")),
            Task.VISIT: (Text("sensors.test.visit", spot=names), Text("sensors.test.unseen")),
            Task.DIODES: (Text("sensors.test.diodes", spots=names), Text("sensors.test.all-set")),
            Task.DONE: (Text("sensors.test.done"), Text("sensors.test.see-results")),
        }[test.task]
        wanted = tuple(map(self._board.spots.index, test.wanted))
        pawns = listed(test.pawns, 1)
        self._map = LiveMap(self._board.map, test.marks(), wanted, request, pawns, footer)
        self._position = self._board.position(test.wanted)

    def _sensor_state(self) -> object:
        now = self._touches
        count = self._sensing.count
        return count, now.clearing, now.touched, now.resting, now.stuck, now.flickering

    def _follow(self) -> None:
        # Going over 192 spots on every tick would keep a Pi Zero busy.
        if self._sensor_state() == self._followed:
            return
        if self._test.count != self._sensing.count:
            self._test = self._new_test()
        test = self._test
        test.follow()
        self._followed = self._sensor_state()
        self._redraw()
        untried = len(test.untried)
        if untried < self._untried:
            self._stage.play(sounds.ARRIVED)
        self._untried = untried
        for trouble, names in test.findings().items():
            if fresh := [name for name in names if (trouble, name) not in self._told]:
                self._told.update((trouble, name) for name in fresh)
                self._warn(trouble, fresh)
        if test.task is Task.DONE and not self._results_shown:
            self._results_shown = True
            self._show_results()

    def _press(self, button: Button) -> None:
        if button is Button.ROLL and self._test.task is not Task.DONE:
            self._test.insist()
            self._followed = None
        else:
            self._show_results()

    def _show_results(self) -> None:
        test = self._test
        findings, untried = test.findings(), [spot_name(spot) for spot in test.untried]
        faulty = len({name for names in findings.values() for name in names})
        passages: list[Words] = [
            Text("sensors.test.tally", working=test.working, faulty=faulty, untried=len(untried))
        ]
        for trouble, names in findings.items():
            passages.append(Text(f"sensors.trouble.{trouble}.found", names=", ".join(names)))
        if untried:
            names_left = listed(untried, _MOST_UNTRIED_NAMED)
            passages.append(Text("sensors.test.untried", names=names_left))
        self._stage.push(Reading(self._stage, Text("sensors.test.results"), *passages))


@dataclass(frozen=True)
class LiveMap(Screen):
    """The sensor test's screen: what each spot has shown, and where a pawn is wanted."""

    map: BoardMap
    marks: tuple[Mark, ...]
    """One for each spot, in natural order."""
    wanted: tuple[int, ...]
    """Which of them need a pawn."""
    request: Words
    pawns: str
    """Where a pawn is seen, in words."""
    footer: Words

    told_aloud = False

    def draw(self, canvas: Canvas) -> None:
        taken = canvas.line(self.request, 0, 0, WIDTH)
        pawns = f"● {self.pawns}" if self.pawns else ""
        if self.map.draw_marks(canvas, self.marks, self.wanted):
            canvas.line(pawns, BESIDE_MAP, 25, WIDTH - BESIDE_MAP, (BOLD, SMALL), "centre")
        elif taken + 4 + SMALL.width(pawns) <= WIDTH:
            canvas.line(pawns, 0, 0, WIDTH, align="right")
        canvas.footer(self.footer)
