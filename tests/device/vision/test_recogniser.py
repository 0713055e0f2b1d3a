"""The recogniser on the simulated tables."""

import math
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest

from device.simulator.tabletop import DARK, DUSK
from device.vision.recogniser import AlikeColours, Recogniser, SampleError, Unseen
from device.vision.view import Sample
from drivers.errors import Cause
from drivers.simulated.scene import Pose
from tests.device.vision.tables import Seen

BOARDS = ("mill", "speedway", "dakar", "rally")
SWEEP = [(game, seed) for game in BOARDS for seed in range(1, 5)]
TABLES = [
    ("mill", 0),
    *(pytest.param(*table, marks=pytest.mark.long) for table in [("speedway", 0), *SWEEP]),
]


def test_a_full_mill_board_is_read():
    seen = Seen("mill")
    seen.stand({spot: [seen.chance.choice(seen.colours)] for spot in seen.spots})
    seen.check()


def test_tall_pawns_are_read_by_their_feet():
    seen = Seen("speedway", 1)
    # Side by side on fields of their own colours, then in a block, then two on one place.
    seen.stand({"0/1": ["red"], "0/2": ["blue"], "0/3": ["green"], "0/4": ["yellow"]})
    seen.check()
    seen.stand({"20/2": ["red"], "20/3": ["blue"], "21/2": ["green"], "21/3": ["yellow"]})
    seen.check()
    seen.stand({"5/2": ["red", "blue"]})
    seen.check()


@pytest.mark.parametrize(("game", "seed"), TABLES)
def test_a_nudge_a_lamp_dusk_and_another_evening_are_followed(game, seed):
    seen = Seen(game, seed)
    tabletop = seen.tabletop
    for change in (
        lambda: (tabletop.nudge(), tabletop.light(lamp=True)),
        lambda: (tabletop.set_down_anew(), tabletop.light(DUSK)),
    ):
        change()
        seen.deal()
        seen.check()


@pytest.mark.parametrize(("game", "seed"), TABLES)
def test_what_is_covered_is_hidden_and_no_pawn_is_invented(game, seed):
    seen = Seen(game, seed)
    seen.deal()
    empty = [spot for spot in seen.spots if spot not in seen.pawns]
    for what, spots in (("hand", list(seen.pawns)), ("hand", empty), ("die", empty)):
        seen.tabletop.cover(what, spot := seen.chance.choice(spots))
        reading = seen.read()
        # A white die on a white field may pass for it, but has no room for a pawn beneath.
        assert spot in reading.hidden or (what, game) in (("die", "dakar"), ("die", "rally"))
        assert seen.misread(reading) == []
        assert len(reading.hidden) < len(seen.spots) / 2
        seen.tabletop.cover(what, None)
    seen.tabletop.cover("head", seen.chance.choice(seen.spots))
    with suppress(Unseen):
        assert seen.misread(seen.read()) == []


@pytest.mark.long
@pytest.mark.parametrize(("game", "seed"), SWEEP)
def test_pawns_in_a_pack_are_told_apart(game, seed):
    seen = Seen(game, seed)
    for first in (0, len(seen.spots) // 2):
        seen.deal(among=seen.spots[first : first + 2 * len(seen.colours) + 6][:10])
        seen.check()


@pytest.mark.long
@pytest.mark.parametrize("game", BOARDS)
@pytest.mark.parametrize("teaching", [{"level": DUSK}, {"size": (640, 360)}])
def test_poor_teaching_pictures_will_do(game, teaching):
    seen = Seen(game, 2, **teaching)
    for _ in range(3):
        seen.deal()
        seen.check()


@pytest.mark.long
@pytest.mark.parametrize("lamp", [False, True])
def test_a_shadow_on_a_coloured_field_is_no_pawn_of_that_colour(lamp):
    seen = Seen("dakar", 11)
    seen.tabletop.light(lamp=lamp)
    for spot in seen.spots[:30]:
        seen.stand({spot: ["red"]})
        assert seen.read().pawns == seen.pawns


@pytest.mark.long
@pytest.mark.parametrize("seed", range(5, 15))
def test_tall_pawns_that_fill_their_places_are_not_taken_for_stones(seed):
    seen = Seen("speedway", seed, level=(1, DUSK)[seed % 2])
    seen.deal()
    seen.check()


@pytest.mark.long
@pytest.mark.parametrize(("game", "degrees"), [("mill", 40), ("mill", 90), ("speedway", 180)])
def test_the_print_tells_which_way_round_a_board_lies(game, degrees):
    seen = Seen(game, 1)
    seen.tabletop.scene = replace(seen.tabletop.scene, pose=Pose(turn=math.radians(degrees)))
    seen.deal()
    seen.check()


@pytest.mark.long
def test_a_spot_that_glare_washes_out_is_hidden():
    seen = Seen("mill")
    seen.tabletop.light(lamp=True)
    seen.tabletop.glare("e4")
    reading = seen.read()
    assert (reading.pawns, "e4" in reading.hidden) == ({}, True)


def test_a_picture_that_cannot_be_judged_says_why():
    seen = Seen("mill", size=(640, 360))
    good = seen.tabletop.scene
    for cause, scene in {
        Cause.TOO_DARK: replace(good, light=good.light._replace(level=DARK)),
        Cause.BLOCKED: replace(good, blocked=True),
        Cause.BOARD_NOT_FOUND: replace(good, plan=None),
    }.items():
        seen.tabletop.scene = scene
        with pytest.raises(Unseen) as unseen:
            seen.read()
        assert unseen.value.reason.cause is cause
    seen.tabletop.scene = good
    seen.check()


def test_a_bad_sample_is_named():
    view = Seen("mill", size=(640, 360)).view
    black, white = view.samples
    for sample, error in (
        (white._replace(spot="a7"), SampleError),
        (white._replace(photo=np.zeros_like(white.photo)), SampleError),
        (Sample(black.photo, black.spot, "white"), AlikeColours),
    ):
        with pytest.raises(error) as raised:
            Recogniser(replace(view, samples=[black, sample]))
        assert (raised.type, raised.value.colour, raised.value.spot) == (
            error,
            "white",
            sample.spot,
        )
