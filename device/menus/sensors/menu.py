"""Settings > Sensors."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from device.art.font import SMALL
from device.games.cardboards import Cardboard, cardboards
from device.games.catalogue import family_of, sensor_map_key
from device.games.current import CurrentGame
from device.language import Text, Words
from device.menus.sensors.board_scene import Loan
from device.menus.sensors.link import LinkScene
from device.menus.sensors.sensor_test_scene import SensorTestScene
from device.menus.sensors.teaching_scene import TeachingScene
from device.saves.data_folder import DataFolder
from device.saves.sensor_maps import SensorMap
from device.screens.layout import WIDTH, fit_line, shorten
from device.sensing.kinds import KINDS
from device.sensing.kinds.kind import SensorKind
from device.sensing.sensing import Sensing, spot_name
from device.settings import Settings
from device.ui import Menu, Option, Stage, ask, back_option, confirm, option_for


@dataclass(eq=False)
class SensorsMenu:
    _stage: Stage
    _settings: Settings
    _sensing: Sensing
    _data: DataFolder
    _current: CurrentGame
    _wiring_of: Callable[[str], SensorKind]

    def open(self) -> None:
        back = back_option(self._leave)
        self._stage.push(Menu(self._stage, Text("sensors.title"), self._options, back=back))

    def _link(self) -> LinkScene:
        return LinkScene(self._stage, self._sensing, self._settings)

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
                self._stage.push(self._link())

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
        loan = Loan(board, self._sensing, maps, self._link(), self._current.watch_again)
        kind = self._wiring_of(self._settings.sensors)
        sensor_map = maps.get(board.map_key)

        def keep(changed: SensorMap) -> None:
            maps.keep(board.map_key, changed)
            self._current.watch_again()

        def forget() -> None:
            keep(SensorMap(in_use=sensor_map.in_use))
            stage.pop()

        teach = option_for(
            "sensors.teach", "map-pin", lambda: stage.push(TeachingScene(stage, loan))
        )
        if (spot := sensor_map.resume_at) and spot in board.spots:
            teach = replace(teach, note=Text("sensors.teach.resume", spot=spot_name(spot)))
        test = partial(SensorTestScene, stage, loan, kind)
        options = [teach, option_for("sensors.test", "spanner", lambda: stage.push(test()))]
        if not sensor_map.half_taught:
            picture, state = ("magnet", "on") if sensor_map.in_use else ("hand", "off")
            switch = partial(keep, replace(sensor_map, in_use=not sensor_map.in_use))
            note = Text(f"sensors.use.{state}")
            options.append(Option(Text("sensors.use.label"), picture, switch, note))
        if sensor_map.taught is not None:
            question, loss = Text("sensors.forget.question"), Text("sensors.forget.loss")
            ask_first = partial(confirm, stage, question, forget, loss)
            options.append(option_for("sensors.forget", "broom", ask_first))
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
