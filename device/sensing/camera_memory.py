"""What the camera last saw on each spot."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

Colours = tuple[str, ...]
"""The pawns on one spot, in alphabetical order."""


@dataclass(frozen=True)
class SpotsSeen:
    """A still picture: each spot's pawns, or None where it is hidden.

    With no spots, it says that the camera works, and that whatever it saw before is void.
    """

    spots: Mapping[str, Colours | None]


class CameraMemory:
    """A hidden spot stays as it was. An overruled one is trusted again once it changes."""

    def __init__(self) -> None:
        self.hidden: frozenset[str] = frozenset()
        self._last: dict[str, Colours] = {}
        self._overruled: dict[str, Colours] = {}

    def take(self, seen: SpotsSeen) -> None:
        self.hidden = frozenset(spot for spot, pawns in seen.spots.items() if pawns is None)
        shown = {spot: pawns for spot, pawns in seen.spots.items() if pawns is not None}
        self._last = {spot: self._last[spot] for spot in self.hidden & self._last.keys()} | shown
        self._overruled = {
            spot: pawns
            for spot, pawns in self._overruled.items()
            if spot in self.hidden or shown.get(spot) == pawns
        }

    def lose_sight(self) -> None:
        """Pawns may move unseen from now on, but a spot that was misread will be again."""
        self._last, self.hidden = {}, frozenset()

    def trusted(self, spots: Iterable[str]) -> dict[str, Colours]:
        """Those of these spots that have been seen at all, and not overruled."""
        last = self._last
        return {spot: last[spot] for spot in spots if spot in last and spot not in self._overruled}

    def overrule(self, spots: Iterable[str], pawns: Iterable[tuple[str, str]]) -> list[str]:
        """Distrust each spot that shows other pawns than these. Returns those in plain view."""
        said = sorted(pawns)
        wrong = {
            spot: self._last[spot]
            for spot in spots
            if self._last[spot] != tuple(colour for at, colour in said if at == spot)
        }
        self._overruled |= wrong
        return [spot for spot in wrong if spot not in self.hidden]
