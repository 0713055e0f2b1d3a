"""The speedway's coloured places, as proposed from the empty board and as printed on it."""

from random import Random

import cv2
import pytest

from device.games.cardboards import Cardboard
from device.vision.field_colours import propose_colours
from device.web.api import RefusalError
from rules import new_game
from tests.device.machine import card
from tests.device.web.camera.lesson import Lesson

INKS = ("red", "green", "blue", "violet", "yellow")
PLACES = [f"{field}/{lane}" for field in range(1, 48) for lane in range(1, 5)]
LIGHTS = [(1, False), (0.3, True), (0.3, False)]
EXAMPLE = {
    "red": "8/2 20/3 30/4 41/1",
    "green": "6/1 17/2 28/3 39/4",
    "blue": "9/3 22/1 33/4 44/2",
    "violet": "12/2 25/4 36/1",
    "yellow": "14/4 31/2 42/3",
}


def by_place(colours):
    return {place: ink for ink, places in colours.items() for place in places}


@pytest.mark.long
def test_the_proposal_is_what_is_printed(report):
    seeds, wrong, doubtful, coloured = range(12), [], 0, 0
    for seed in seeds:
        chance, lesson = Random(seed), Lesson("speedway", seed)
        places = chance.sample(PLACES, chance.randint(10, 60))
        printed = {ink: places[at :: len(INKS)] for at, ink in enumerate(INKS)}
        lesson.tabletop.lay(Cardboard(new_game("speedway", board={"colours": printed}), ""))
        lesson.tabletop.light(*LIGHTS[seed % len(LIGHTS)])
        spots, _ = lesson.mark()
        proposal = propose_colours(lesson.take_picture(), {place: spots[place] for place in PLACES})
        proposed, true = by_place(proposal.colours), by_place(printed)
        wrong += [(seed, place) for place in PLACES if proposed.get(place) != true.get(place)]
        doubtful, coloured = doubtful + len(proposal.doubtful), coloured + len(places)
    report(
        f"Speedway colours on {len(seeds)} simulated boards, with {coloured} coloured places: "
        f"{len(wrong)} wrong and {doubtful} doubtful of {len(seeds) * len(PLACES)}"
    )
    assert wrong == []
    assert doubtful <= 2 * len(seeds)


def test_a_picture_with_no_colour_proposes_none():
    lesson = Lesson("speedway", 0)
    grey = cv2.cvtColor(cv2.cvtColor(lesson.take_picture(), cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    assert propose_colours(grey, lesson.finger.points) == ({}, [])


def test_the_stored_photo_gives_the_proposal_and_nothing_is_saved(parent, table):
    with pytest.raises(RefusalError, match="First teach the camera"):
        parent("camera-colours", board="speedway")
    parent.teach("speedway")
    before = card.contents(table.data_dir)
    proposal = parent("camera-colours", board="speedway")
    assert {ink: " ".join(places) for ink, places in proposal["colours"].items()} == EXAMPLE
    assert card.contents(table.data_dir) == before

    (photo,) = table.data_dir.rglob("empty-*.jpg")
    photo.write_bytes(photo.read_bytes()[:5000])
    with pytest.raises(RefusalError, match=r"can't be read\. Teach the camera again"):
        parent("camera-colours", board="speedway")
