"""The steps of one teaching, and the pictures that they keep in memory until it ends."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from device.files.errors import FileError
from device.vision.alignment import find_board
from device.vision.crop import moved
from device.vision.photos import Array, Picture, Point, from_jpeg, to_jpeg
from device.vision.recogniser import Recogniser, Unseen
from device.vision.teaching import pawns, pictures
from device.vision.teaching.marks import Marks, check_spots
from device.vision.teaching.oval import spread_oval
from device.vision.teaching.refusal import StepRefusedError
from device.vision.teaching.squares import spread_squares
from device.vision.teaching.track import spread_track
from device.vision.view import View, load_view

T = TypeVar("T")
Json = dict[str, Any]
Pair = Sequence[float]

SPREADS = {"mill": spread_squares, "track": spread_track, "speedway": spread_oval}
"""By the name of the board's drawing on the page."""


class Teaching:
    """Each step needs the one before it, and makes void the ones after it."""

    def __init__(self, take_picture: Callable[[], Picture]) -> None:
        self._take_picture = take_picture
        self.forget()

    def forget(self) -> Json:
        self._empty: Picture | None = None
        self._marked: View | None = None
        """The last spots that were marked, on the empty board of that time."""
        self._asked: dict[str, str] | None = None
        self._finder: Recogniser | None = None
        """It knows no pawns, and only finds the marked board."""
        self._learnt: tuple[Recogniser, Json] | None = None
        return {}

    def look(self, follow: bool = False) -> Json:
        """With `follow`, also the `points` of the pawns' spots, as the board may be pushed."""
        picture = self._take_picture()
        shown = pictures.for_the_page(picture, live=True) | {"hint": pictures.hint_for(picture)}
        if follow and self._asked and self._finder:
            try:
                points = self._finder.read(picture).points
                shown["points"] = _listed({spot: points[spot] for spot in self._asked.values()})
            except Unseen as unseen:
                shown["trouble"] = unseen.reason.cause.name
        return shown

    def take_empty(self, names: Sequence[str], stored: str | None) -> Json:
        empty = pictures.still_picture(self._take_picture)
        self._empty, self._asked, self._learnt = empty, None, None
        earlier = self._marked
        if earlier is None and stored:
            with suppress(FileError):
                earlier = load_view(Path(stored))
        spots = _found_again(earlier, names, empty) if earlier else None
        return pictures.for_the_page(empty, live=False) | {"spots": spots}

    def spread(
        self,
        kind: str,
        names: Sequence[str],
        traces: Sequence[Sequence[Pair]],
        pinned: Mapping[str, Pair],
        snap: bool,
    ) -> Json:
        empty = _kept(self._empty)
        # What a finger marks is on the picture, and the work is in proportion to that.
        most = np.subtract(empty.shape[1::-1], 1)
        pins = {name: np.clip(np.array(point, float), 0, most) for name, point in pinned.items()}
        lines = [np.clip(np.array(trace, float).reshape(-1, 2), 0, most) for trace in traces]
        marks = Marks(names, lines, pins, empty if snap else None)
        spots = pins if len(pins) == len(names) else SPREADS[kind](marks)
        return {"spots": _listed({name: np.clip(spots[name], 0, most) for name in names})}

    def mark(
        self, spots: Mapping[str, Pair], colours: Sequence[str], shunned: Sequence[str] = ()
    ) -> Json:
        empty = _kept(self._empty)
        check_spots(spots, *empty.shape[1::-1])
        points = {name: (x, y) for name, (x, y) in spots.items()}
        self._marked, self._learnt = View(empty, points, []), None
        self._finder = Recogniser(self._marked)
        self._asked = pawns.spots_for(colours, empty, points, shunned)
        return {"pawns": self._asked}

    def take_samples(self, colours: Sequence[str]) -> Json:
        asked, marked = _kept(self._asked), _kept(self._marked)
        if not asked.keys() >= set(colours):
            raise StepRefusedError("too-few")
        shown, self._learnt = {colour: asked[colour] for colour in colours}, None
        photo = pictures.still_picture(self._take_picture)
        try:
            now = _kept(self._finder).read(photo).points
        except Unseen:
            raise StepRefusedError("no-board") from None
        if photo.shape != marked.empty.shape:
            raise StepRefusedError("no-board")
        # What is checked is just what will be stored.
        jpegs = [
            to_jpeg(pictures.only_the_board(picture, np.array([*points.values()])))
            for picture, points in ((marked.empty, marked.spots), (photo, now))
        ]
        recogniser = pawns.learn(from_jpeg(jpegs[0]), marked.spots, from_jpeg(jpegs[1]), shown)
        empty_text, photo_text = map(pictures.as_text, jpegs)
        result = {"empty_photo": empty_text, "pawns_photo": photo_text}
        self._learnt = recogniser, result | {"spots": marked.spots, "pawns": shown}
        return {}

    def check(self) -> Json:
        (recogniser, _), picture = _kept(self._learnt), self._take_picture()
        shown = pictures.for_the_page(picture, live=True)
        try:
            reading = recogniser.read(picture)
        except Unseen as unseen:
            trouble = unseen.reason.cause.name
            return shown | {"pawns": {}, "hidden": [], "points": {}, "trouble": trouble}
        seen = {"pawns": reading.pawns, "hidden": sorted(reading.hidden)}
        return shown | seen | {"points": _listed(reading.points)}

    def result(self) -> Json:
        return dict(_kept(self._learnt)[1])


def _kept(value: T | None) -> T:
    if value is None:
        raise StepRefusedError("lost")
    return value


def _found_again(earlier: View, names: Sequence[str], empty: Picture) -> Json | None:
    if not earlier.spots.keys() >= set(names):
        return None
    points = [earlier.spots[name] for name in names]
    if (homography := find_board(earlier.empty, points, empty)) is None:
        return None
    return _listed(dict(zip(names, moved(np.array(points), homography), strict=True)))


def _listed(points: Mapping[str, Array | Point]) -> Json:
    return {name: [round(float(x), 1), round(float(y), 1)] for name, (x, y) in points.items()}
