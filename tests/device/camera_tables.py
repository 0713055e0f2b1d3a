"""Tables under a camera. Pawns have colours here: `(spot, colour)`.

`CameraTable` is the whole machine, with the simulated camera behind the real driver. `FilmedTable`
has the same camera but no other part, for long runs. `IdealCameraTable` stands in for the camera
and the recogniser, to test what the box makes of a reading.
"""

from contextlib import closing

from device.box.box import SensorsLost, SpotsSeen, Tick
from device.games.cardboards import Cardboard
from device.machine.sensor_link import SensorLink
from device.simulator.bench import Bench
from device.simulator.camera_teacher import CameraTeacher
from device.simulator.tabletop import Tabletop
from drivers.errors import Cause, Reason
from drivers.simulated.webcam import SimulatedWebcam
from tests.device.table import QuickTable, Table

CAMERA = '[sensors]\nkind = "camera"\n'


class UnderACamera:
    """What can be done to any table under a camera."""

    def __init__(self, *arguments, config="", **options):
        self.covers = {}
        """The spot under the "hand", the "head" and the "die", for those that are over one."""
        self.trouble = None
        super().__init__(*arguments, config=config + CAMERA, **options)

    def move(self, start, end, rest_ms=1000):
        """Carry a pawn by hand from one spot to another. None is beside the board."""
        (colour,) = {colour for spot, colour in self.pawns if spot == start}
        self.cover("hand", start)
        self.wait(200)
        self.lift((start, colour))
        self.cover("hand", end)
        self.wait(200)
        if end:
            self.set((end, colour))
        self.cover("hand", None)
        self.wait(rest_ms)

    def obey(self):
        position = self.box.position
        wanted = zip(position.wanted, position.colours, strict=True)
        self.pawns = [(spot, colour) for spots, colour in wanted for spot in spots]
        self.feel()

    def cover(self, what, spot):
        self.covers = {k: at for k, at in (self.covers | {what: spot}).items() if at}
        self.feel()

    def spoil(self, trouble):
        """Make the picture "dark", "blocked" or "gone", or with None good again."""
        self.trouble = trouble
        self.feel()


class IdealCameraTable(UnderACamera, QuickTable):
    """It reports a scene once that has been still. A cover hides its spot and the next ones."""

    STILL_MS = 400
    TROUBLES = {"dark": Cause.TOO_DARK, "blocked": Cause.BLOCKED, "gone": Cause.NO_CAMERA}  # noqa: RUF012

    def feel(self):
        self._stirred_ms = self.now_ms

    def _switch_on(self):
        self._reported = None
        super()._switch_on()

    def _run(self, duration_ms, step_ms):
        until_ms = self.now_ms + duration_ms
        while self.now_ms < until_ms:
            self.now_ms = min(self.now_ms + self.step_ms, until_ms)
            event = Tick()
            is_still = self.now_ms - self._stirred_ms >= self.STILL_MS
            if is_still and (reading := self._reading()) != self._reported:
                event = self._reported = reading
            self.box.handle(event, self.now_ms)

    def _reading(self):
        if self.trouble:
            return SensorsLost(Reason.of(self.TROUBLES[self.trouble]))
        spots = self.box.position.game.spots() if self.box.camera.board_key else ()
        hidden = set()
        for what, spot in self.covers.items():
            if spot in spots:
                at, reach = spots.index(spot), {"die": 0, "hand": 2, "head": 6}[what]
                hidden.update(spots[max(at - reach, 0) : at + reach + 1])
        on = dict.fromkeys(spots, ())
        for spot, colour in sorted(pawn for pawn in self.pawns if pawn[0] in on):
            on[spot] += (colour,)
        return SpotsSeen(on | dict.fromkeys(hidden))


class Filmed(UnderACamera):
    """The `tabletop` outlasts a restart. Each board is taught beforehand, unless `taught=False`."""

    def __init__(self, *arguments, taught=True, **options):
        self.tabletop = Tabletop(options.get("seed", 1))
        self._teacher, self._is_taught = None, taught
        super().__init__(*arguments, **options)

    def cover(self, what, spot):
        self.tabletop.cover(what, spot)
        super().cover(what, spot)

    def spoil(self, trouble):
        if "dark" in (trouble, self.trouble):
            self.tabletop.light(0.02 if trouble == "dark" else 1)
        self.tabletop.block(trouble == "blocked")
        self.tabletop.plug(trouble != "gone")
        super().spoil(trouble)

    def feel(self):
        if self._teacher:
            self._teacher.follow(self.box)
            self._teacher.stand(self.pawns)
        elif self.tabletop.scene.plan:
            self.tabletop.stand(self.pawns)

    def _hang_the_camera(self):
        self.bench.tabletop = self.tabletop
        if self._is_taught:
            self._teacher = self._parts.enter_context(closing(CameraTeacher(self.tabletop)))

    def _follow_the_board(self):
        if self._teacher and self._teacher.follow(self.box):
            self.feel()


class CameraTable(Filmed, Table):
    def _switch_on(self):
        super()._switch_on()
        self._hang_the_camera()

    def _run(self, duration_ms, step_ms):
        for _ in range(-(-duration_ms // step_ms)):
            self._follow_the_board()
            super()._run(step_ms, step_ms)


class FilmedTable(Filmed, QuickTable):
    """To save time, a scene that has stood for `FILMED_MS` is filmed no further."""

    FILMED_MS = 6000

    def _switch_on(self):
        super()._switch_on()
        config, self._filmed = self.launch.config, None
        self.bench = self._parts.enter_context(closing(Bench(config)))
        self._hang_the_camera()
        link = SensorLink(config, self.bench.wiring, self.box.camera, threaded=False)
        self._link = self._parts.enter_context(closing(link))

    def _run(self, duration_ms, step_ms):
        until_ms = self.now_ms + duration_ms
        while self.now_ms < until_ms:
            self.now_ms = min(self.now_ms + self.step_ms, until_ms)
            self._follow_the_board()
            self.box.handle(self._film() or Tick(), self.now_ms)

    def _film(self):
        filmed = id(self.tabletop.scene), self.box.camera.view()
        if filmed != self._filmed:
            self._filmed, self._scene, self._changed_ms = filmed, self.tabletop.scene, self.now_ms
        if self.now_ms - self._changed_ms > self.FILMED_MS:
            return None
        self.bench.wiring.poll(self.now_ms)
        return self._link.poll("camera", self.now_ms)


def teach(table, colours=None):
    """Store a teaching of the game's board, as a phone would have left it."""
    position = table.box.position
    board = Cardboard(position.game, position.board_key)
    table.tabletop.lay(board)
    taught = table.tabletop.taught(colours or position.colours, SimulatedWebcam.size)
    table.box.data.camera_views.keep(board.map_key, taught)
