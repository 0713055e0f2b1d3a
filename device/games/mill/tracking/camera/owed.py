"""The points of a mill board that have yet to show what is recorded."""

from collections.abc import Sequence

from device.games.mill.tracking.camera.pictures import EMPTY, Pictures, standing_on
from rules.mill import POINTS, MillState


class Owed:
    """Until these points change, what stands on them is no play.

    A victim that has yet to come off looks just like a new pawn, and an undone move like a new one.
    """

    def __init__(self, pictures: Pictures) -> None:
        self._pictures = pictures
        self.had: dict[str, int] = {}
        """Each of the points, with what stood on it."""

    def begin(self, goal: MillState, earlier: Sequence[MillState]) -> None:
        """Owe whatever differs from the goal. Out of sight, an `earlier` state may still stand."""
        pictures, before, self.had = self._pictures, self.had, {}
        for point in POINTS:
            wanted = standing_on(point, goal)
            may_have = [pictures.on.get(point, wanted)]
            if point not in pictures.visible:
                stood = (standing_on(point, state) for state in earlier)
                may_have = [*stood, before.get(point, wanted), *may_have]
            if others := [pawn for pawn in may_have if pawn != wanted]:
                self.had[point] = others[0]

    def settle(self, goal: MillState) -> None:
        """Strike off the points that are seen to be right, or are vouched for."""
        pictures = self._pictures
        right = pictures.visible.difference(pictures.wrong(goal)) | pictures.excused
        self.had = {point: pawn for point, pawn in self.had.items() if point not in right}

    def add_the_missing(self, goal: MillState) -> None:
        """Owe the pawns that have come off since, as they do when a board is set up anew."""
        self.had |= {p: pawn for p, pawn in self._pictures.wrong(goal).items() if pawn == EMPTY}

    @property
    def have_all_changed(self) -> bool:
        pictures = self._pictures
        return all(p in pictures.visible and pictures.on[p] != had for p, had in self.had.items())
