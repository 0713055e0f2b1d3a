"""The mill board on the table: pawns of real colours, and the reeds that their magnets close."""

from rules.mill.board import POINTS, routes

_ACROSS_A_CORNER = ("a7 b6", "b6 c5", "g7 f6", "f6 e5", "a1 b2", "b2 c3", "g1 f2", "f2 e3")
BESIDE = {
    point: [
        other
        for other in POINTS
        if other in routes("step")[point]
        or any({point, other} == set(pair.split()) for pair in _ACROSS_A_CORNER)
    ]
    for point in POINTS
}


class Cardboard:
    """`close_reeds` is told every change, as the set of points over which a magnet lies."""

    def __init__(self, close_reeds):
        self._close_reeds = close_reeds
        self.pawns = {}
        """Point to colour."""
        self.askew = {}
        """A point whose reed is closed by the pawn next to it, to that pawn's point."""
        self._misread = set()

    def is_free(self, point):
        return point not in self.pawns and point not in self.askew

    def set(self, point, colour):
        assert point not in self.pawns, f"{point} is taken"
        self.askew.pop(point, None)
        self.pawns[point] = colour
        self._feel()

    def lift(self, point):
        self.askew = {reed: pawn for reed, pawn in self.askew.items() if pawn != point}
        colour = self.pawns.pop(point)
        self._feel()
        return colour

    def lean(self, point, towards):
        """The pawn on `point` comes to lie across two reeds."""
        self.askew[towards] = point
        self._feel()

    def slide(self, start, end):
        """The pawn is now nearer to `end`, and still closes the reed that it came from."""
        self.pawns[end] = self.pawns.pop(start)
        self.lean(end, start)

    def centre(self, reed):
        self.askew.pop(reed, None)
        self._feel()

    def misread(self, point, wrongly):
        """The reed bounces, or loses its magnet for a moment."""
        (self._misread.add if wrongly else self._misread.discard)(point)
        self._feel()

    def _feel(self):
        self._close_reeds({*self.pawns, *self.askew} ^ self._misread)
