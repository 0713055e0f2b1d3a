"""Settings > Sensors."""

from dataclasses import replace
from functools import partial

from device.art.font import SMALL
from device.box.context import Context, sensor_map_key
from device.games.cardboards import Cardboard, cardboards, spot_name
from device.language import Text, Words
from device.menus.sensors.board_scene import watch_game_again
from device.menus.sensors.link import LinkScene
from device.menus.sensors.sensor_test_scene import SensorTestScene
from device.menus.sensors.teaching_scene import TeachingScene
from device.saves.preferences import SENSOR_KINDS
from device.saves.sensor_maps import SensorMap
from device.screens.layout import WIDTH, fit_line, shorten
from device.ui.menu import Menu, Option, ask, confirm
from rules.mill.game import Mill

_KIND_PICTURES = {"none": "no", "shift": "chip", "gpio": "wire", "serial": "usb"}


def sensors_option(context: Context) -> Option:
    def options() -> list[Option]:
        kind = context.data.preferences.sensors
        choose_kind = Option(
            Text("sensors.kind.label"), _KIND_PICTURES[kind], partial(_ask_kind, context), name()
        )
        boards = [] if kind == "none" else _game_in_hand_first(context)
        return [choose_kind, *(_board_option(context, board) for board in boards)]

    def name() -> Words:
        return Text(f"sensors.kind.{context.data.preferences.sensors}.name")

    def open_menu() -> None:
        context.stage.push(Menu(context.stage, title, options, on_back=partial(_leave, context)))

    title = Text("sensors.title")
    return Option(title, "magnet", open_menu, name())


def _leave(context: Context) -> None:
    """A mill would read a pawn left by the builder as a move, so it checks its board afresh."""
    match, stage = context.match, context.stage
    if match and isinstance(match.game, Mill) and not isinstance(stage.scenes[0], Menu):
        context.show_match()
    else:
        stage.pop()


def _ask_kind(context: Context) -> None:
    stage, preferences = context.stage, context.data.preferences

    def choose(kind: str) -> None:
        if kind != preferences.sensors:
            preferences.choose("sensors", kind)
            # The old kind's last word says nothing about the new one.
            context.sensing.disconnect()
            context.sensing.faults.clear()
        stage.pop()
        if kind != "none":
            stage.push(LinkScene(context))

    options = [
        Option(
            Text(f"sensors.kind.{kind}.name"),
            _KIND_PICTURES[kind],
            partial(choose, kind),
            Text(f"sensors.kind.{kind}.note"),
        )
        for kind in SENSOR_KINDS
    ]
    ask(stage, Text("sensors.kind.question"), options, SENSOR_KINDS.index(preferences.sensors))


def _game_in_hand_first(context: Context) -> list[Cardboard]:
    match = context.match
    in_hand = sensor_map_key(match.game, match.board_key) if match else None
    return sorted(cardboards(context.data.boards), key=lambda board: board.map_key != in_hand)


def _board_option(context: Context, board: Cardboard) -> Option:
    name = context.say(board.title)
    options = partial(_board_options, context, board)
    return Option(
        fit_line(name),
        board.picture,
        lambda: ask(context.stage, shorten(name, SMALL, WIDTH), options),
        _status(board, context.data.sensor_maps.get(board.map_key)),
    )


def _status(board: Cardboard, sensor_map: SensorMap) -> Words:
    if sensor_map.half_taught:
        return Text("sensors.board.half-taught")
    if not sensor_map.in_use:
        return Text("sensors.use.off")
    if sensor_map.taught is None:
        return Text("sensors.board.untaught")
    known = len(sensor_map.taught.keys() & board.spots)
    return Text("sensors.board.taught", known=known, all=len(board.spots))


def _board_options(context: Context, board: Cardboard) -> list[Option]:
    stage, maps = context.stage, context.data.sensor_maps
    sensor_map = maps.get(board.map_key)

    def keep(changed: SensorMap) -> None:
        maps.keep(board.map_key, changed)
        watch_game_again(context)

    def forget() -> None:
        keep(SensorMap(in_use=sensor_map.in_use))
        stage.pop()

    resume_at = sensor_map.resume_at
    options = [
        Option(
            Text("sensors.teach.label"),
            "map-pin",
            lambda: stage.push(TeachingScene(context, board)),
            Text("sensors.teach.resume", spot=spot_name(resume_at))
            if resume_at in board.spots and resume_at
            else Text("sensors.teach.note"),
        ),
        Option(
            Text("sensors.test.label"),
            "spanner",
            lambda: stage.push(SensorTestScene(context, board)),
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
            Option(Text("sensors.forget.label"), "broom", ask_first, Text("sensors.forget.note"))
        )
    return options
