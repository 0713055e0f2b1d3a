"""Choosing a mill action by buttons: a point, and for a move its destination too."""

from collections.abc import Iterable
from math import dist

from rules.actions import Action, Capture, Drop, Move
from rules.mill import POINTS, coordinates


class Picker:
    """Offers only legal choices, those nearest to the point `near` first."""

    def __init__(self, legal: Iterable[Action], near: str) -> None:
        self._near = coordinates(near or POINTS[0])
        self._single: dict[str, Action] = {}
        self._ends: dict[str, list[str]] = {}
        for action in legal:
            if isinstance(action, Move):
                self._ends.setdefault(action.start, []).append(action.end)
            elif isinstance(action, Drop | Capture):
                self._single[action.point] = action
        self.held = ""
        """The pawn that has been taken up, and awaits its destination."""
        self.choices = self._in_order([*self._single, *self._ends])
        self._index = 0

    @property
    def point(self) -> str:
        return self.choices[self._index]

    @property
    def can_move(self) -> bool:
        return bool(self._ends)

    def destinations(self, start: str) -> frozenset[str]:
        return frozenset(self._ends.get(start, ()))

    def step(self, by: int) -> None:
        self._index = (self._index + by) % len(self.choices)

    def choose(self) -> Action | None:
        """The action, once the choices amount to one."""
        if self.held:
            return Move(self.held, self.point)
        if self.point in self._single:
            return self._single[self.point]
        self.held = self.point
        self.choices, self._index = self._in_order(self._ends[self.held]), 0
        return None

    def put_back(self) -> None:
        self.choices = self._in_order([*self._single, *self._ends])
        self._index, self.held = self.choices.index(self.held), ""

    def _in_order(self, points: Iterable[str]) -> list[str]:
        return sorted(points, key=lambda p: (dist(self._near, coordinates(p)), POINTS.index(p)))
