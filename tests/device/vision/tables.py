"""A simulated table, taught to a recogniser, with no box."""

from random import Random

import cv2

from device.games.cardboards import Cardboard
from device.simulator.tabletop import Tabletop
from device.vision.photos import from_jpeg
from device.vision.recogniser import Recogniser
from device.vision.view import Sample, View
from drivers.simulated.filming import Film
from rules import new_game

cv2.setNumThreads(1)


class Seen:
    def __init__(self, game, seed=0, *, level=1, size=(1280, 720)):
        self.tabletop = tabletop = Tabletop(seed)
        tabletop.lay(Cardboard(new_game(game), game))
        self.colours = ["black", "white"] if game == "mill" else ["blue", "green", "red", "yellow"]
        tabletop.light(level)
        self.taught = taught = tabletop.taught(self.colours, size)
        tabletop.light(1)
        photo = from_jpeg(taught.samples[0].jpeg)
        samples = [Sample(photo, spot, colour) for _, spot, colour in taught.samples]
        self.view = View(from_jpeg(taught.empty_jpeg), taught.spots, samples)
        self.recogniser = Recogniser(self.view)
        self.spots = list(taught.spots)
        self.chance = Random(seed)
        self.pawns = {}
        self._film = Film(size)

    def stand(self, pawns):
        """`pawns` gives each spot's colours."""
        self.pawns = {spot: tuple(sorted(on)) for spot, on in pawns.items()}
        self.tabletop.stand((spot, colour) for spot, on in pawns.items() for colour in on)

    def deal(self, among=None):
        """Each racer's pawn, or ten discs, on spots of their own."""
        colours = self.colours * (5 if len(self.colours) == 2 else 1)
        spots = self.chance.sample(among or self.spots, len(colours))
        self.stand({spot: [colour] for spot, colour in zip(spots, colours, strict=True)})

    def picture(self, frame=0):
        return self._film.picture(self.tabletop.scene, frame)

    def read(self):
        return self.recogniser.read(self.picture())

    def check(self):
        """Every pawn is seen, and every spot is where the scene has it."""
        reading = self.read()
        assert (reading.pawns, reading.hidden) == (self.pawns, frozenset())
        for spot, (x, y) in self._film.points(self.tabletop.scene).items():
            assert abs(complex(*reading.points[spot]) - complex(x, y)) < 5

    def misread(self, reading):
        """The spots that are neither hidden nor right."""
        judged = set(self.spots) - reading.hidden
        return sorted(spot for spot in judged if reading.pawns.get(spot) != self.pawns.get(spot))
