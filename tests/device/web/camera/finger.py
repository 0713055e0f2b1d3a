"""A parent's finger on a phone's picture of the board. It aims at the true spots, and misses."""

import math
from itertools import pairwise
from random import Random

# In the picture's pixels. A phone shows about 4 of them in one of its own, and 1.7 zoomed in; a
# finger lands 3 of the phone's off, and wanders as far while it traces.
TAP_PX, TRACE_PX, DRAG_PX = 11, 5, 1.5
CORNERS = ("a7", "g7", "g1", "a1")


class Finger:
    def __init__(self, points, seed=0):
        self.points, self._chance = points, Random(seed)

    def near(self, spot, off_px=DRAG_PX):
        return [value + self._chance.gauss(0, off_px) for value in self.points[spot]]

    def along(self, spots):
        """A line through these spots that wanders, trembles and cuts the corners."""
        path = [self.points[spots[0]]]
        for start, end in pairwise(self.points[spot] for spot in spots):
            steps = math.ceil(math.dist(start, end) / 8)
            path += [_mixed(start, end, step / steps) for step in range(1, steps + 1)]
        gauss = self._chance.gauss
        off, line = (gauss(0, TRACE_PX), gauss(0, TRACE_PX)), []
        for at, point in enumerate(path):
            reach = min(2, at, len(path) - 1 - at)
            x, y = _mixed(point, _mixed(path[at - reach], path[at + reach], 0.5), 0.6)
            off = [0.95 * each + gauss(0, 0.31 * TRACE_PX) for each in off]
            line.append([x + off[0] + gauss(0, 1), y + off[1] + gauss(0, 1)])
        return line

    def traces(self, kind):
        if kind == "mill":
            return [[self.near(corner, TAP_PX) for corner in CORNERS]]
        if kind == "track":
            return [self.along(sorted(self.points, key=int))]
        return [self.along([f"{field % 48}/{lane}" for field in range(49)]) for lane in (1, 4)]

    def misses(self, spots):
        """How far each spot is from where it belongs, in gaps to its nearest neighbour."""
        true = self.points
        return {
            name: math.dist(spots[name], point)
            / min(math.dist(point, other) for other in true.values() if other is not point)
            for name, point in true.items()
        }

    def adjust(self, spread, tolerance=0.25):
        """Drag the worst spot until all are near enough. Gives the spots, and the drags made."""
        pinned, drags = {}, 0
        while True:
            misses = self.misses(spots := spread(pinned))
            worst = max(misses, key=misses.get)
            if misses[worst] <= tolerance:
                return spots, drags
            pinned[worst], drags = self.near(worst), drags + 1
            assert drags < 100


def _mixed(start, end, share):
    return [a + (b - a) * share for a, b in zip(start, end, strict=True)]
