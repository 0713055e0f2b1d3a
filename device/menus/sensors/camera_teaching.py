"""The box's side of teaching the camera: it lends the camera to a phone, and says so."""

import secrets
from collections.abc import Container, Mapping
from dataclasses import replace

from device.games.cardboards import Cardboard
from device.games.catalogue import family_of
from device.games.current import CurrentGame
from device.language import Text
from device.players import seated
from device.screens import Screen, notice
from device.sensing.camera_orders import CameraOrders
from device.ui import Button, Menu, Position, Scene, Stage, sounds

SILENCE_MS = 5 * 60_000
_MENUS_ON_THE_WAY = (Text("menu.title"), Text("menu.settings"))


class CameraTeaching(Scene):
    """A teaching is open for just as long as this scene is on the stage."""

    def __init__(
        self, stage: Stage, current: CurrentGame, camera: CameraOrders, board: Cardboard
    ) -> None:
        self._stage, self._current, self._camera = stage, current, camera
        self.board = board
        self.token = secrets.token_hex(8)
        """Tells this teaching's page from one that it has taken over from."""
        self.sample_spots: Mapping[str, str] = {}
        """Where each colour's pawn is to be shown, once the spots are marked."""
        self.asked: dict[str, str] = {}
        """Those of them that the phone asks for now."""
        self._heard_ms = stage.now_ms
        self._position = board.position(())

    def open(self) -> None:
        stage = self._stage
        for index, scene in enumerate(stage.scenes):
            if _gives_way(scene):
                stage.pop(len(stage.scenes) - index)
                break
        self._current.look_away()
        stage.announcements.clear()
        stage.push(self)

    def hear(self) -> None:
        """Note that the phone is still there."""
        self._heard_ms = self._stage.now_ms

    def ask_for(self, colours: Container[object]) -> None:
        """Have the page's board show where these colours' samples belong, and want no others."""
        pawns = self.asked = {c: spot for c, spot in self.sample_spots.items() if c in colours}
        game = self.board.game
        seats = family_of(game).seats(seated(pawns)[: game.players], game.players)
        wanted = tuple((pawns[seat.colour],) if seat.colour in pawns else () for seat in seats)
        self._position = replace(self._position, seats=seats, wanted=wanted)

    def end(self) -> None:
        """Have the pictures forgotten, and go on with whatever was in hand."""
        stage, match = self._stage, self._current.match
        self._camera.ask("forget")
        is_playing = not isinstance(stage.scenes[0], Menu)
        if is_playing:
            self._current.watch_again()
        if match and is_playing and family_of(match.game).reopens_after_sensor_menu:
            self._current.show()
        else:
            stage.pop(len(stage.scenes) - stage.scenes.index(self))

    def screen(self) -> Screen:
        return notice("teaching.open", "phone", Text("teaching.open.footer"))

    def position(self) -> Position:
        return self._position

    def press(self, button: Button) -> None:
        if button is Button.BACK:
            self._stage.play(sounds.CLICK)
            self.end()

    def tick(self) -> None:
        if self._stage.now_ms - self._heard_ms >= SILENCE_MS:
            self.end()
            self._stage.announce(notice("teaching.silent", "phone"))


def _gives_way(scene: Scene) -> bool:
    """The menus that led here do, and whatever has borrowed the sensors and would lose them."""
    if isinstance(scene, Menu) and scene.prompt().title in _MENUS_ON_THE_WAY:
        return True
    return bool((position := scene.position()) and position.by_hand)


def open_teaching(stage: Stage) -> CameraTeaching | None:
    return next((scene for scene in stage.scenes if isinstance(scene, CameraTeaching)), None)
