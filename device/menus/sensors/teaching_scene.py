"""Teaching: the box names a place, and the builder sets a pawn on it."""

from collections.abc import Iterable
from typing import Any

from device.language import Text
from device.menus.sensors.board_scene import BoardScene, listed
from device.menus.sensors.screens import WantedSpot
from device.screens.common import Notice
from device.screens.screen import Screen
from device.sensing.sensing import spot_name
from device.sensing.teaching import Teaching
from device.ui import sounds
from device.ui.menu import ask
from device.ui.position import Position
from device.ui.prompt import STEP, Option
from device.ui.slides import Reading
from drivers.buttons import Button


class TeachingScene(BoardScene):
    """Teaching. Each place is kept as it is learnt, so stopping and a power cut are alike."""

    def __init__(self, *parts: Any) -> None:
        super().__init__(*parts)
        board = self._board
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
            heading, body = Text("sensors.teach.two.heading"), Text("sensors.teach.two.body")
            return Notice(heading, "magnet", body, Text("sensors.teach.two.footer"))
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
            body = Text("sensors.teach.done.body", n=known)
            self._stage.announce(Notice(Text("sensors.teach.done.heading"), "yes", body))
            self._stage.play(sounds.GOOD)
        else:
            texts = (Text(f"sensors.teach.nothing.{key}") for key in ("title", "remedy", "without"))
            self._stage.push(Reading(self._stage, *texts))
            self._stage.play(sounds.WRONG)

    def _leave(self) -> None:
        super()._leave()
        if self._teaching.sensor_map.half_taught:
            heading, body = Text("sensors.teach.paused.heading"), Text("sensors.teach.paused.body")
            self._stage.announce(Notice(heading, "hourglass", body))

    def _keep(self) -> None:
        if self._teaching.sensor_map != self._maps.get(self._board.map_key):
            self._maps.keep(self._board.map_key, self._teaching.sensor_map)

    def _names(self, sensors: Iterable[int]) -> list[str]:
        names = {sensor: spot_name(spot) for spot, sensor in self._teaching.taught.items()}
        return [names.get(sensor, f"#{sensor}") for sensor in sorted(sensors)]
