"""Tables under a camera. Pawns have colours here: `(spot, colour)`.

`IdealCameraTable` stands in for the camera and the recogniser, to test what the box makes of a
reading.
"""

from device.box.box import SensorsLost, SpotsSeen, Tick
from drivers.errors import Cause, Reason
from tests.device.table import QuickTable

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
