"""Settings > Sensors."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from device.art.font import SMALL
from device.games.cardboards import Cardboard, cardboards
from device.games.catalogue import family_of, sensor_map_key
from device.games.current import CurrentGame
from device.language import Text, Words
from device.menus.sensors.link import LinkScene
from device.menus.sensors.sensor_test_scene import SensorTestScene
from device.menus.sensors.teaching_scene import TeachingScene
from device.saves.data_folder import DataFolder
from device.saves.sensor_maps import SensorMap
from device.screens.layout import WIDTH, fit_line, shorten
from device.sensing.kinds import KINDS
from device.sensing.kinds.kind import SensorKind
from device.sensing.sensing import Sensing, spot_name
from device.ui.menu import Menu, ask, back_option, confirm
from device.ui.prompt import Option
from device.ui.scene import Stage
from device.ui.settings import Settings


class SensorsMenu:
    def __init__(
        self,
        stage: Stage,
        settings: Settings,
        sensing: Sensing,
        data: DataFolder,
        current: CurrentGame,
        wiring_of: Callable[[str], SensorKind],
    ) -> None:
        self._stage, self._settings, self._sensing = stage, settings, sensing
        self._data, self._current, self._wiring_of = data, current, wiring_of
        self._link = LinkScene(stage, sensing, settings)

    def open(self) -> None:
        back = back_option(self._leave)
        self._stage.push(Menu(self._stage, Text("sensors.title"), self._options, back=back))

    def _options(self) -> list[Option]:
        kind, match = self._settings.sensors, self._current.match
        name = Text(f"sensors.kind.{kind}.name")
        choose_kind = Option(Text("sensors.kind.label"), KINDS[kind].picture, self._ask_kind, name)
        in_hand = sensor_map_key(match.game, match.board_key) if match else None
        boards = [] if kind == "none" else cardboards(self._data.boards)
        boards.sort(key=lambda board: board.map_key != in_hand)
        return [choose_kind, *map(self._board_option, boards)]

    def _leave(self) -> None:
        match, is_playing = self._current.match, not isinstance(self._stage.scenes[0], Menu)
        if match and is_playing and family_of(match.game).reopens_after_sensor_menu:
            self._current.show()
        else:
            self._stage.pop()

    def _ask_kind(self) -> None:
        def choose(kind: str) -> None:
            if kind != self._settings.sensors:
                self._settings.sensors = kind
                # The old kind's last word says nothing about the new one.
                self._sensing.disconnect()
                self._sensing.faults.clear()
            self._stage.pop()
            if kind != "none":
                self._stage.push(self._link)

        def option(kind: str) -> Option:
            name, note = Text(f"sensors.kind.{kind}.name"), Text(f"sensors.kind.{kind}.note")
            return Option(name, KINDS[kind].picture, partial(choose, kind), note)

        index = list(KINDS).index(self._settings.sensors)
        ask(self._stage, Text("sensors.kind.question"), list(map(option, KINDS)), index)

    def _board_option(self, board: Cardboard) -> Option:
        name, options = self._stage.say(board.title), partial(self._board_options, board)
        open_menu = partial(ask, self._stage, shorten(name, SMALL, WIDTH), options)
        status = _status(board, self._data.sensor_maps.get(board.map_key))
        return Option(fit_line(name), board.picture, open_menu, status)

    def _board_options(self, board: Cardboard) -> list[Option]:
        stage, maps = self._stage, self._data.sensor_maps
        parts = (stage, self._sensing, self._link, maps, board, self._current.watch_again)
        kind = self._wiring_of(self._settings.sensors)
        sensor_map = maps.get(board.map_key)

        def keep(changed: SensorMap) -> None:
            maps.keep(board.map_key, changed)
            self._current.watch_again()

        def forget() -> None:
            keep(SensorMap(in_use=sensor_map.in_use))
            stage.pop()

        resume_at = sensor_map.resume_at
        options = [
            Option(
                Text("sensors.teach.label"),
                "map-pin",
                lambda: stage.push(TeachingScene(*parts)),
                Text("sensors.teach.resume", spot=spot_name(resume_at))
                if resume_at in board.spots and resume_at
                else Text("sensors.teach.note"),
            ),
            Option(
                Text("sensors.test.label"),
                "spanner",
                lambda: stage.push(SensorTestScene(kind, *parts)),
                Text("sensors.test.note"),
            ),
        ]
        if not sensor_map.half_taught:
            in_use = sensor_map.in_use
            options.append(
                Option(
                    Text("sensors.use.label"),
                    "magnet" if in_use else "hand",
                    partial(keep, replace(sensor_map, in_use=not in_use)),
                    Text("sensors.use.on" if in_use else "sensors.use.off"),
                )
            )
        if sensor_map.taught is not None:
            question, loss = Text("sensors.forget.question"), Text("sensors.forget.loss")
            ask_first = partial(confirm, stage, question, forget, loss)
            options.append(
                Option(
                    Text("sensors.forget.label"), "broom", ask_first, Text("sensors.forget.note")
                )
            )
        return options


def _status(board: Cardboard, sensor_map: SensorMap) -> Words:
    if sensor_map.half_taught:
        return Text("sensors.board.half-taught")
    if not sensor_map.in_use:
        return Text("sensors.use.off")
    if sensor_map.taught is None:
        return Text("sensors.board.untaught")
    known = len(sensor_map.taught.keys() & board.spots)
    return Text("sensors.board.taught", known=known, all=len(board.spots))
