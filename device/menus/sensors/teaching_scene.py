"""Teaching: the box names a place, and the builder sets a pawn on it."""

from collections.abc import Iterable
from dataclasses import dataclass

from device.art.font import BOLD, FIGURES, SMALL
from device.language import Text, Words
from device.menus.sensors.board_scene import BoardScene, Loan, listed
from device.play.board_map import BESIDE_MAP, BoardMap
from device.screens import Canvas, Notice, Screen, notice
from device.screens.layout import WIDTH
from device.sensing.sensing import spot_name
from device.sensing.teaching import Teaching
from device.ui import STEP, Button, Option, Position, Reading, Stage, ask, sounds


class TeachingScene(BoardScene):
    """Teaches a board's sensors. Each is kept at once, so stopping and a power cut are alike."""

    def __init__(self, stage: Stage, loan: Loan) -> None:
        super().__init__(stage, loan)
        board = loan.board
        self._teaching = Teaching(board.spots, self._maps.get(board.map_key), self._touches)
        self._flickering: frozenset[int] = frozenset()

    def position(self) -> Position:
        return self._board.position(() if self._touches.clearing else (self._teaching.spot,))

    def _screen(self) -> Screen:
        teaching, offered = self._teaching, self._teaching.offered
        if self._touches.clearing:
            names = listed(self._names(self._touches.touched), 2)
            body = Text("sensors.teach.clear.body", names=names)
            return Notice(Text("sensors.clear"), "broom", body, Text("sensors.is-empty"))
        if len(offered) > 1:
            return notice("sensors.teach.two", "magnet", Text("sensors.teach.two.footer"))
        if offered and (owner := teaching.owner(min(offered))):
            body = Text("sensors.teach.taken.body", owner=spot_name(owner))
            footer = Text("sensors.teach.taken.footer", spot=spot_name(teaching.spot))
            return Notice(Text("sensors.teach.taken.heading"), "question", body, footer)
        return WantedSpot(
            self._board.map,
            *self._board.map.figure_and_note(teaching.spot),
            known=teaching.spot in teaching.taught,
            taught=len(teaching.taught),
            index=teaching.index,
            count=len(self._board.spots),
        )

    def _asks_for_a_press(self) -> bool:
        offered = self._teaching.offered
        is_taken = len(offered) == 1 and self._teaching.owner(min(offered)) is not None
        return is_taken and not self._touches.clearing

    def _follow(self) -> None:
        if fresh := self._touches.flickering - self._flickering:
            self._warn("flickering", self._names(fresh))
        self._flickering = self._touches.flickering
        if (sensor := self._teaching.follow()) is not None:
            self._learn(sensor)

    def _press(self, button: Button) -> None:
        teaching, offered = self._teaching, self._teaching.offered
        if self._touches.clearing:
            if button is Button.ROLL:
                self._warn("stuck", self._names(self._touches.touched))
                self._touches.take_as_empty()
        elif button is Button.NEXT and teaching.at_last_spot:
            self._ask_to_finish()
        elif button in STEP:
            teaching.step(STEP[button])
            self._keep()
        elif len(offered) > 1:
            self._touches.clear_again()
        elif offered:
            self._learn(min(offered))
        else:
            self._ask_to_finish()

    def _learn(self, sensor: int) -> None:
        was_last = self._teaching.at_last_spot
        self._teaching.learn(sensor)
        self._stage.play(sounds.ARRIVED)
        if was_last:
            self._finish()
        else:
            self._keep()

    def _ask_to_finish(self) -> None:
        teaching = self._teaching

        def unlearn() -> None:
            teaching.unlearn()
            self._keep()
            self._stage.pop()

        without = len(self._board.spots) - len(teaching.taught)
        note = Text("sensors.teach.finish.note", n=without) if without else ""
        if not teaching.taught:
            note = Text("sensors.teach.nothing.note")
        options = [
            Option(Text("sensors.teach.go-on"), "play", self._stage.pop),
            Option(Text("sensors.teach.finish.label"), "flag", self._finish, note),
        ]
        if teaching.spot in teaching.taught:
            note = Text("sensors.teach.unlearn.note", spot=spot_name(teaching.spot))
            options.append(Option(Text("sensors.teach.unlearn.label"), "no", unlearn, note))
        ask(self._stage, Text("sensors.teach.question"), options)

    def _finish(self) -> None:
        self._teaching.finish()
        self._keep()
        self._leave()
        if known := len(self._teaching.taught):
            self._stage.announce(notice("sensors.teach.done", "yes", n=known), sounds.GOOD)
        else:
            texts = (Text(f"sensors.teach.nothing.{key}") for key in ("title", "remedy", "without"))
            self._stage.push(Reading(self._stage, *texts))
            self._stage.play(sounds.WRONG)

    def _leave(self) -> None:
        super()._leave()
        if self._teaching.sensor_map.half_taught:
            self._stage.announce(notice("sensors.teach.paused", "hourglass"))

    def _keep(self) -> None:
        if self._teaching.sensor_map != self._maps.get(self._board.map_key):
            self._maps.keep(self._board.map_key, self._teaching.sensor_map)

    def _names(self, sensors: Iterable[int]) -> list[str]:
        names = {sensor: spot_name(spot) for spot, sensor in self._teaching.taught.items()}
        return [names.get(sensor, f"#{sensor}") for sensor in sorted(sensors)]


@dataclass(frozen=True)
class WantedSpot(Screen):
    """The spot that is being taught, in large figures."""

    map: BoardMap
    figure: str
    note: Words
    known: bool
    """Whether it has a sensor already."""
    taught: int
    index: int
    count: int

    def draw(self, canvas: Canvas) -> None:
        tally = f"✓ {self.taught}"
        canvas.line(Text("sensors.teach.heading"), 0, 0, WIDTH - SMALL.width(tally) - 3)
        canvas.line(tally, 0, 0, WIDTH, align="right", spoken=False)
        left = self.map.draw_wanted(canvas, self.figure)
        width = WIDTH - left
        top = 14 if self.note else 19
        canvas.line(self.figure, left, top, width, (FIGURES, BOLD), "centre")
        if self.known:
            canvas.line("✓", left, top + 3, width, (BOLD,), "right")
        canvas.line(self.note, left, 36, width, align="centre")
        bar_left, bar_width = BESIDE_MAP, WIDTH - BESIDE_MAP - (BESIDE_MAP - left)
        canvas.fill(bar_left, 50, bar_width, 1)
        canvas.fill(bar_left, 49, max(bar_width * (self.index + 1) // self.count, 1), 3)
        canvas.footer(Text("sensors.teach.footer"))
