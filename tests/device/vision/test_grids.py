"""The recogniser on bare grids, which fit their print in many places, with touching stones."""

import cv2
import numpy as np
import pytest

from device.vision.recogniser import Recogniser
from device.vision.view import Sample, View

SIDE, STEP = 13, 40
NAMES = {f"{x}/{y}": STEP * np.array([x + 3, y + 3]) for x in range(SIDE) for y in range(SIDE)}
STONES = {"black": (30, 26, 24), "white": (235, 232, 225)}
SHEET = STEP * (SIDE + 5)
MIDDLE = (SHEET - STEP / 2) / 2
SLANTED = np.float32([(120, 10), (520, 10), (660, 500), (-20, 500)])


def to_picture(corners):
    square = np.float32([(0, 0), (1, 0), (1, 1), (0, 1)]) * SHEET
    return cv2.getPerspectiveTransform(square, np.float32(corners))


def photo(stones, corners=SLANTED, tint=(1, 1, 1)):
    """A stone's thickness shows it away from the camera, which stands over the near edge."""
    sheet, chance = np.full((SHEET, SHEET, 3), (120, 90, 70), np.uint8), np.random.default_rng(1)
    first, last = 3 * STEP, (SIDE + 2) * STEP
    cv2.rectangle(sheet, (first - 26,) * 2, (last + 26,) * 2, (110, 160, 195), -1)
    for at in range(first, last + 1, STEP):
        cv2.line(sheet, (at, first), (at, last), (40, 50, 60), 2)
        cv2.line(sheet, (first, at), (last, at), (40, 50, 60), 2)
    for spot, colour in stones.items():
        centre = NAMES[spot] + chance.uniform(-4, 4, 2) + 0.014 * (NAMES[spot] - (MIDDLE, SHEET))
        cv2.circle(sheet, centre.round().astype(int).tolist(), 18, STONES[colour], -1, cv2.LINE_AA)
    sheet = cv2.GaussianBlur(sheet, (0, 0), 0.8)
    seen = cv2.warpPerspective(
        sheet, to_picture(corners), (640, 480), borderMode=cv2.BORDER_REPLICATE
    )
    return (seen * tint + chance.normal(0, 2, seen.shape)).clip(0, 255).astype(np.uint8)


@pytest.fixture(scope="module")
def recogniser():
    points = cv2.perspectiveTransform(np.float32([list(NAMES.values())]), to_picture(SLANTED))[0]
    shown = {"3/3": "white", "9/9": "black"}
    samples = [Sample(photo(shown), spot, colour) for spot, colour in shown.items()]
    return Recogniser(View(photo({}), dict(zip(NAMES, points.tolist(), strict=True)), samples))


@pytest.mark.parametrize(
    ("share", "corners", "tint"),
    [
        pytest.param(0.7, SLANTED, (0.6, 0.7, 0.8), id="crowded, in other light"),
        pytest.param(0.05, SLANTED + np.array((28, 0)), (1, 1, 1), id="moved by a whole field"),
        pytest.param(0.6, 0.95 * SLANTED + (-8, 20), (1, 1, 1), id="both", marks=pytest.mark.long),
    ],
)
def test_every_stone_is_read(recogniser, share, corners, tint):
    chance = np.random.default_rng(2)
    taken = [spot for spot in NAMES if chance.random() < share]
    # Each colour has its side, and so forms solid blocks.
    stones = {s: "black" if NAMES[s][0] + chance.normal(0, 90) < MIDDLE else "white" for s in taken}
    recogniser.forget()
    reading = recogniser.read(photo(stones, corners, tint))
    assert reading.pawns == {spot: (colour,) for spot, colour in stones.items()}
    assert not reading.hidden


def test_a_board_with_no_print_is_taken_to_lie_where_it_was_taught():
    spots = {"left": (100, 120), "middle": (160, 120), "right": (220, 120)}

    def plain(*taken):
        picture = np.full((240, 320, 3), 200, np.uint8)
        for spot in taken:
            cv2.circle(picture, spots[spot], 14, (30, 30, 200), -1)
        return picture

    recogniser = Recogniser(View(plain(), spots, [Sample(plain("left"), "left", "red")]))
    assert recogniser.read(plain("right")).pawns == {"right": ("red",)}
