"""A parent who teaches the camera through the desk's handlers, beside a whole simulated box."""

import json

from device.games.cardboards import cardboards
from device.language import language
from device.web.api import HANDLERS, ApiCall
from drivers.simulated.filming import Film
from drivers.simulated.webcam import SimulatedWebcam
from tests.device.web.camera.finger import Finger
from tests.device.web.phones.home import ROUND_MS


def lay(table, key):
    """Puts that cardboard under the camera, and gives where its spots truly are in the picture."""
    (board,) = (each for each in cardboards(table.box.data.boards) if each.map_key == key)
    table.tabletop.lay(board)
    return true_points(table.tabletop)


def true_points(tabletop):
    return Film(SimulatedWebcam.size).points(tabletop.scene)


class Parent:
    def __init__(self, table):
        self.table, self.begun = table, None

    def __call__(self, handler, **payload):
        speech = language(self.table.box.settings.language)
        call = ApiCall(speech, self.table.data_dir, self._on_box)
        return json.loads(json.dumps(HANDLERS[handler](call, json.loads(json.dumps(payload)))))

    def _on_box(self, function):
        result = function(self.table.box)
        if self.table.box.camera._jobs:
            self.table.wait(ROUND_MS)
        return result

    def step(self, name, **payload):
        return self(f"teaching-{name}", **{"teaching": self.begun["teaching"]} | payload)

    def begin(self, key):
        self.finger = Finger(lay(self.table, key))
        self.stand({})
        self.begun = self("teaching-begin", board=key)

    def mark(self):
        """Takes the empty board and marks it. The box then names a spot for each pawn."""
        self.step("empty")
        traces = self.finger.traces(self.begun["kind"])
        self.spots, _ = self.finger.adjust(
            lambda pinned: self.step("spread", traces=traces, pinned=pinned)["spots"]
        )
        asked = self.step("mark", spots=self.spots)["pawns"]
        self.asked = {colour: asked[colour] for colour, on in self.begun["colours"].items() if on}

    def stand(self, pawns):
        self.table.pawns = [(spot, colour) for colour, spot in pawns.items()]
        self.table.feel()

    def show(self, pawns=None):
        self.stand(self.asked if pawns is None else pawns)
        self.step("pawns", colours=list(self.asked))

    def teach(self, key):
        self.begin(key)
        self.mark()
        self.show()
        return self.step("save")
