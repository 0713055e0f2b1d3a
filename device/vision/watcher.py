"""Follows a camera's pictures, and has the recogniser judge those that are still and new."""

import cv2
import numpy as np

from device.vision.crop import gaps
from device.vision.photos import Array, Picture
from device.vision.recogniser import Reading, Recogniser, Unseen
from drivers.errors import Reason

_RESTING_MS = 250
_BUSY_MS = 120
"""The pause while something moves, and so for how long a picture must stand still."""
_TROUBLE_MS = 3000
"""For how long the board may be out of sight before it is said."""
_RETRY_MS = 2000
"""How often a scene with something unclear in it is judged again, though it hasn't changed."""
_RESTLESS_MS = 1000
"""How often a scene that never comes to rest is judged, as under a flickering lamp."""
_GLIMPSE_WIDTH = 320
_NOTICEABLE = 14
"""Of 255, in any channel."""


class Watcher:
    def __init__(self, recogniser: Recogniser) -> None:
        self.pause_ms = _BUSY_MS
        """How soon it wants the next picture."""
        self._recogniser = recogniser
        self._previous: Array | None = None
        self._judged: Array | None = None
        self._judged_ms = 0
        self._retries = 0
        self._still_ms: int | None = None
        self._restless: Reading | None = None
        """The last reading of a picture in motion."""
        self._board: Array | None = None
        self._told: Reading | Reason | None = None
        self._trouble: Reason | None = None
        self._trouble_ms = 0

    def follow(self, picture: Picture, now_ms: int) -> Reading | Reason | None:
        """What is new in this picture, if anything."""
        glimpse = _glimpse(picture)
        previous, self._previous = self._previous, glimpse
        moving = self._differ(glimpse, previous)
        self.pause_ms = _BUSY_MS if moving else _RESTING_MS
        if not moving or self._still_ms is None:
            self._still_ms, self._restless = now_ms, None
        is_due = self._is_due(glimpse, now_ms, moving)
        if is_due and (reading := self._judge(picture, glimpse, now_ms, moving)):
            return reading
        lasting = self._trouble and now_ms - self._trouble_ms >= _TROUBLE_MS
        if lasting and self._trouble != self._told:
            self._told = self._trouble
            return self._trouble
        return None

    def _is_due(self, glimpse: Array, now_ms: int, moving: bool) -> bool:
        if moving:
            return now_ms - max(self._judged_ms, self._still_ms or 0) >= _RESTLESS_MS
        if self._differ(glimpse, self._judged):
            self._retries = 2
            return True
        if self._retries and now_ms - self._judged_ms >= _RETRY_MS:
            self._retries -= 1
            return True
        return False

    def _judge(self, picture: Picture, glimpse: Array, now_ms: int, moving: bool) -> Reading | None:
        self._judged, self._judged_ms = glimpse, now_ms
        try:
            reading = self._recogniser.read(picture)
        except Unseen as unseen:
            if self._trouble is None:
                self._trouble_ms = now_ms
            self._trouble, self._restless = unseen.reason, None
            return None
        self._trouble = None
        self._board = _around(reading, glimpse, glimpse.shape[1] / picture.shape[1])
        if moving:
            self._judged = None
            before, self._restless = self._restless, reading
            if before is None or before.pawns != reading.pawns:
                return None
        if not reading.hidden:
            self._retries = 0
        told, self._told = self._told, reading
        same = isinstance(told, Reading) and (told.pawns, told.hidden) == (
            reading.pawns,
            reading.hidden,
        )
        return None if same else reading

    def _differ(self, glimpse: Array, other: Array | None) -> bool:
        if other is None or other.shape != glimpse.shape:
            return True
        far = cv2.threshold(cv2.absdiff(glimpse, other), _NOTICEABLE, 1, cv2.THRESH_BINARY)[1]
        board = self._board
        if board is not None and board.shape == far.shape:
            far = cv2.bitwise_and(far, board)
        return cv2.countNonZero(far.reshape(len(far), -1)) > 2


def _glimpse(picture: Picture) -> Array:
    height = round(_GLIMPSE_WIDTH * picture.shape[0] / picture.shape[1])
    return cv2.blur(cv2.resize(picture, (_GLIMPSE_WIDTH, height)), (3, 3))


def _around(reading: Reading, glimpse: Array, scale: float) -> Array:
    """A mask of the glimpse near the spots."""
    points = np.array(list(reading.points.values())) * scale
    reach = round(min(float(np.median(gaps(points))), _GLIMPSE_WIDTH / 24))
    hull = cv2.convexHull(points.round().astype(np.int32))
    mask = cv2.fillConvexPoly(np.zeros_like(glimpse), hull, (1, 1, 1))
    return cv2.polylines(mask, [hull], True, (1, 1, 1), max(1, 2 * reach))
