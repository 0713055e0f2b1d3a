"""Settings > Sensors."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from device.art.font import SMALL
from device.games.cardboards import Cardboard, cardboards
from device.games.catalogue import family_of, sensor_map_key
from device.games.current import CurrentGame
from device.language import Text, Words
from device.menus.phones.menu import Phones
from device.menus.sensors.board_scene import Loan
from device.menus.sensors.link import LinkScene
from device.menus.sensors.sensor_test_scene import SensorTestScene
from device.menus.sensors.teaching_scene import TeachingScene
from device.saves.data_folder import DataFolder
from device.saves.sensor_maps import SensorMap
from device.screens import GO_ON, notice
from device.screens.layout import WIDTH, fit_line, shorten
from device.sensing.kinds import KINDS
from device.sensing.kinds.kind import SensorKind
from device.sensing.sensing import Sensing, spot_name
from device.settings import Settings
from device.ui import Menu, Option, Slides, Stage, ask, back_option, confirm, option_for


@dataclass(eq=False)
class SensorsMenu:
    _stage: Stage
    _settings: Settings
    _sensing: Sensing
    _data: DataFolder
    _current: CurrentGame
    _wiring_of: Callable[[str], SensorKind]
    _phones: Phones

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
                self._sensing.start_afresh()
            self._stage.pop()
            if kind != "none":
                self._stage.push(self._link())

        def option(kind: str) -> Option:
            name, note = Text(f"sensors.kind.{kind}.name"), Text(f"sensors.kind.{kind}.note")
            return Option(name, KINDS[kind].picture, partial(choose, kind), note)

        index = list(KINDS).index(self._settings.sensors)
        ask(self._stage, Text("sensors.kind.question"), list(map(option, KINDS)), index)

    def _board_option(self, board: Cardboard) -> Option:
        sensor_map = self._data.sensor_maps.get(board.map_key)
        if self._settings.sensors == "camera":
            view = self._data.camera_views.get(board.map_key)
            is_taught = bool(view and view.fits(board.spots))
            options, status = self._camera_options, _camera_status(sensor_map, is_taught=is_taught)
        else:
            options, status = self._reed_options, _status(board, sensor_map)
        name = self._stage.say(board.title)
        open_menu = partial(ask, self._stage, shorten(name, SMALL, WIDTH), partial(options, board))
        return Option(fit_line(name), board.picture, open_menu, status)

    def _reed_options(self, board: Cardboard) -> list[Option]:
        stage, maps = self._stage, self._data.sensor_maps
        loan = Loan(board, self._sensing, maps, self._link(), self._current.watch_again)
        kind = self._wiring_of(self._settings.sensors)
        sensor_map = maps.get(board.map_key)
        teach = option_for(
            "sensors.teach", "map-pin", lambda: stage.push(TeachingScene(stage, loan))
        )
        if (spot := sensor_map.resume_at) and spot in board.spots:
            teach = replace(teach, note=Text("sensors.teach.resume", spot=spot_name(spot)))
        test = partial(SensorTestScene, stage, loan, kind)
        options = [teach, option_for("sensors.test", "spanner", lambda: stage.push(test()))]
        if not sensor_map.half_taught:
            options.append(self._use_option(board, "sensors", "magnet"))
        if sensor_map.taught is not None:
            forget = partial(self._keep, board, SensorMap(in_use=sensor_map.in_use))
            options.append(self._forget_option("sensors", forget))
        return options

    def _camera_options(self, board: Cardboard) -> list[Option]:
        def teach() -> None:
            self._phones.invite()
            self._stage.push(Slides(self._stage, [notice("camera.how", "phone", GO_ON)]))

        views = self._data.camera_views
        options = [
            option_for("camera.teach", "phone", teach),
            self._use_option(board, "camera", "camera"),
        ]
        if views.get(board.map_key):
            options.append(self._forget_option("camera", partial(views.forget, board.map_key)))
        return options

    def _use_option(self, board: Cardboard, words: str, picture: str) -> Option:
        sensor_map = self._data.sensor_maps.get(board.map_key)
        picture, state = (picture, "on") if sensor_map.in_use else ("hand", "off")
        switch = partial(self._keep, board, replace(sensor_map, in_use=not sensor_map.in_use))
        return Option(Text("sensors.use.label"), picture, switch, Text(f"{words}.use.{state}"))

    def _forget_option(self, words: str, forget: Callable[[], None]) -> Option:
        def go_ahead() -> None:
            forget()
            self._stage.pop()

        question, loss = Text(f"{words}.forget.question"), Text("sensors.forget.loss")
        ask_first = partial(confirm, self._stage, question, go_ahead, loss)
        return option_for("sensors.forget", "broom", ask_first)

    def _keep(self, board: Cardboard, sensor_map: SensorMap) -> None:
        self._data.sensor_maps.keep(board.map_key, sensor_map)
        self._current.watch_again()


def _camera_status(sensor_map: SensorMap, *, is_taught: bool) -> Words:
    if not sensor_map.in_use:
        return Text("camera.use.off")
    return Text("camera.taught" if is_taught else "sensors.board.untaught")


def _status(board: Cardboard, sensor_map: SensorMap) -> Words:
    if sensor_map.half_taught:
        return Text("sensors.board.half-taught")
    if not sensor_map.in_use:
        return Text("sensors.use.off")
    if sensor_map.taught is None:
        return Text("sensors.board.untaught")
    known = len(sensor_map.taught.keys() & board.spots)
    return Text("sensors.board.taught", known=known, all=len(board.spots))
