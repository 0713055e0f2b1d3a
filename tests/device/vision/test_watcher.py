"""Which of a camera's pictures are judged, and what is told of them."""

from itertools import cycle

import cv2
import pytest

from device.simulator.tabletop import DARK
from device.vision.watcher import Watcher
from drivers.errors import Cause
from tests.device.vision.tables import Seen


class Watched(Seen):
    def __init__(self):
        super().__init__("mill", size=(640, 360))
        self.now_ms, self.judged = 0, 0
        read, self._watcher = self.recogniser.read, Watcher(self.recogniser)

        def counted(picture):
            self.judged += 1
            return read(picture)

        self.recogniser.read = counted
        self.stand({"a1": ["white"]})
        assert [reading.pawns for reading in self.watch(1000)] == [self.pawns]

    def watch(self, duration_ms, pictures=None):
        """What it tells in that time. By default the table stands still, but for the noise."""
        pictures = cycle(pictures or [self.picture(0), self.picture(1)])
        news, until_ms = [], self.now_ms + duration_ms
        while self.now_ms < until_ms:
            news.append(self._watcher.follow(next(pictures), self.now_ms))
            self.now_ms += self._watcher.pause_ms
        return list(filter(None, news))


@pytest.fixture
def watched():
    return Watched()


def test_a_move_is_told_once_within_half_a_second_and_then_costs_no_judging(watched):
    watched.stand({"a4": ["white"]})
    assert [reading.pawns for reading in watched.watch(500)] == [{"a4": ("white",)}]
    judged = watched.judged
    assert watched.watch(10_000) == []
    assert watched.judged == judged


def test_a_pawn_that_is_slid_over_spots_is_not_told_on_them(watched):
    pictures = []
    for spot in ("a4", "a7", "d7", "g7", "g4"):
        watched.stand({spot: ["white"]})
        pictures.append(watched.picture())
    assert watched.watch(550, pictures) == []


def test_a_move_is_told_under_a_lamp_that_flickers(watched):
    watched.stand({"a4": ["white"]})
    flicker = [cv2.convertScaleAbs(watched.picture(), alpha=gain) for gain in (0.75, 1)]
    assert [reading.pawns for reading in watched.watch(3000, flicker)] == [{"a4": ("white",)}]


def test_darkness_is_told_once_if_it_lasts_and_so_is_its_end(watched):
    watched.tabletop.light(DARK)
    assert watched.watch(2000) == []
    assert [reason.cause for reason in watched.watch(10_000)] == [Cause.TOO_DARK]
    watched.tabletop.light(1)
    assert [reading.pawns for reading in watched.watch(1000)] == [watched.pawns]
