"""The camera's end of a teaching, straight over a filmed table. It needs no box."""

from itertools import count

from device.games.cardboards import Cardboard
from device.simulator.tabletop import Tabletop
from device.vision.teaching.steps import Teaching
from drivers.simulated.filming import Film
from drivers.simulated.webcam import SimulatedWebcam
from rules import new_game
from tests.device.web.camera.finger import Finger

KINDS = {"mill": "mill", "speedway": "speedway"} | dict.fromkeys(
    ("rally", "dakar", "goose"), "track"
)


class Lesson:
    def __init__(self, name, seed):
        self.kind, game = KINDS[name], new_game(name)
        self.names, self.tabletop = game.spots(), Tabletop(seed)
        self.tabletop.lay(Cardboard(game, name))
        film, frames = Film(SimulatedWebcam.size), count()
        self.take_picture = lambda: film.picture(self.tabletop.scene, next(frames))
        self.finger = Finger(film.points(self.tabletop.scene), seed)
        self.teaching = Teaching(self.take_picture)

    def mark(self, *, snap=True):
        """Takes the empty board and marks it. Gives the spots, and the drags that they took."""
        self.teaching.take_empty(self.names, None)
        traces = self.finger.traces(self.kind)
        return self.finger.adjust(
            lambda pinned: self.teaching.spread(self.kind, self.names, traces, pinned, snap)[
                "spots"
            ]
        )
