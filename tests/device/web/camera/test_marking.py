"""From a finger's corners and traces to every spot, judged by where the filmed board has them."""

import math
import tracemalloc
from contextlib import suppress
from random import Random

import cv2
import numpy as np
import pytest

from device.vision.teaching.refusal import StepRefusedError
from device.vision.teaching.steps import Teaching
from tests.device.web.camera.finger import CORNERS, Finger
from tests.device.web.camera.lesson import KINDS, Lesson

MOST_DRAGS = {"mill": 0, "speedway": 3, "rally": 8, "dakar": 8, "goose": 8}


@pytest.fixture(scope="module")
def lessons():
    made = {name: Lesson(name, 2) for name in ("mill", "speedway", "rally")}
    for lesson in made.values():
        lesson.teaching.take_empty(lesson.names, None)
    return made


def spread(lesson, traces, pinned=(), snap=True):
    return lesson.teaching.spread(lesson.kind, lesson.names, traces, dict(pinned), snap)["spots"]


def worst_miss(lesson, spots):
    return max(lesson.finger.misses(spots).values())


@pytest.mark.parametrize("name", ["mill", "speedway", "rally"])
def test_a_shaky_finger_marks_every_spot(lessons, name):
    lesson = lessons[name]
    traces = Finger(lesson.finger.points, 2).traces(lesson.kind)
    assert worst_miss(lesson, spread(lesson, traces)) < 0.25


@pytest.mark.long
@pytest.mark.parametrize("name", KINDS)
def test_few_spots_need_dragging_on_any_table(name, report):
    drags = [Lesson(name, seed).mark()[1] for seed in range(5)]
    report(f"Marking {name} on 5 simulated tables: {sum(drags)} drags, at most {max(drags)} on one")
    assert max(drags) <= MOST_DRAGS[name]


@pytest.mark.parametrize("order", ["a7 a1 g1 g7", "a7 g1 g7 a1"], ids=["backwards", "crossed"])
def test_corners_may_come_in_any_order_after_the_first(lessons, order):
    mill = lessons["mill"]
    taps = [mill.finger.points[corner] for corner in order.split()]
    assert worst_miss(mill, spread(mill, [taps])) < 0.1


def test_corners_that_are_dragged_across_each_other_are_refused(lessons):
    mill = lessons["mill"]
    a7, g7, g1, a1 = (mill.finger.points[corner] for corner in CORNERS)
    with pytest.raises(StepRefusedError, match="corners"):
        spread(mill, [[a7, g7, g1, a1]], {"g7": g1, "g1": g7})


def test_the_lanes_may_be_traced_in_either_order_but_not_one_twice(lessons):
    oval = lessons["speedway"]
    inner, outer = Finger(oval.finger.points, 2).traces("speedway")
    assert worst_miss(oval, spread(oval, [outer, inner])) < 0.25
    with pytest.raises(StepRefusedError, match="lanes"):
        spread(oval, [inner, inner])


@pytest.mark.long
@pytest.mark.parametrize(("begun", "dragged"), [(1, "0/2"), (1, "20/4"), (47, "35/1")])
def test_any_one_drag_mends_an_oval_that_was_begun_a_field_from_start(lessons, begun, dragged):
    oval = lessons["speedway"]
    finger, fields = Finger(oval.finger.points, 2), range(begun, begun + 49)
    traces = [finger.along([f"{field % 48}/{lane}" for field in fields]) for lane in (1, 4)]
    assert worst_miss(oval, spread(oval, traces)) > 0.8
    assert worst_miss(oval, spread(oval, traces, {dragged: finger.near(dragged)})) < 0.25


def test_a_familys_own_board_of_squares_is_traced_row_by_row():
    picture, points = np.full((720, 1280, 3), 90, np.uint8), {}
    for field in range(100):
        row, column = divmod(field, 10)
        x, y = 350 + 64 * (9 - column if row % 2 else column), 648 - 64 * row
        points[str(field + 1)], ink = (x, y), (200, 240, 250) if field % 2 else (170, 210, 150)
        cv2.rectangle(picture, (x - 31, y - 31), (x + 31, y + 31), ink, cv2.FILLED)
        cv2.putText(picture, str(field + 1), (x - 26, y - 12), 0, 0.5, (0, 0, 0))
    teaching, finger = Teaching(lambda: picture), Finger(points)
    teaching.take_empty(list(points), None)
    traces = finger.traces("track")
    _, drags = finger.adjust(
        lambda pinned: teaching.spread("track", list(points), traces, pinned, True)["spots"]
    )
    assert drags <= 3


def test_spots_on_top_of_each_other_or_off_the_photo_are_refused(lessons):
    mill = lessons["mill"]
    points = mill.finger.points
    for point, key, spots in (
        (points["d6"], "crowded", {"d6", "d7"}),
        ((-1, 9), "outside", {"d7"}),
    ):
        with pytest.raises(StepRefusedError, match=key) as refusal:
            mill.teaching.mark(points | {"d7": point}, ["white", "black"])
        assert set(refusal.value.values.values()) == spots


def test_a_scribble_on_one_place_is_too_short_however_long_it_is(lessons):
    with pytest.raises(StepRefusedError, match="short"):
        spread(lessons["rally"], [[[600, 300], [603, 300]] * 2000])


def scribble(chance):
    """Nothing, a dot, a line to and fro, a knot, rings, or wild strokes."""
    count, about = chance.choice([0, 1, 2, 4, 4, 50, 4000]), chance.uniform
    (x, y), end = ([about(-50, 1300), about(-50, 750)] for _ in range(2))
    radius, turn = about(1, 400), chance.choice([1, -1, 9]) * math.tau / max(count, 1)
    point_of = chance.choice(
        [
            lambda at: [x, y],
            lambda at: end if at % 2 else [x, y],
            lambda at: [x + about(-4, 4), y + about(-4, 4)],
            lambda at: [640 + radius * math.cos(at * turn), 360 + radius * math.sin(at * turn)],
            lambda at: [about(0, 1280), about(0, 720)],
        ]
    )
    return [point_of(at) for at in range(count)]


@pytest.mark.long
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "fields"), [("mill", 0), ("speedway", 0), ("rally", 0), ("rally", 2)]
)
def test_any_scribble_gives_spots_or_a_refusal_in_little_memory(lessons, name, fields):
    lesson, chance = lessons[name], Random(1)
    names = lesson.names[: fields or None]
    tracemalloc.start()
    for _ in range(15):
        traces = [
            chance.choice([trace, scribble(chance), scribble(chance)])
            for trace in lesson.finger.traces(lesson.kind)
        ]
        pins = chance.sample(names, min(chance.choice([0, 0, 1, 5]), len(names)))
        pinned = {spot: [chance.uniform(0, 1280), chance.uniform(0, 720)] for spot in pins}
        with suppress(StepRefusedError):
            spots = lesson.teaching.spread(lesson.kind, names, traces, pinned, True)["spots"]
            assert all(0 <= spots[spot][0] < 1280 and 0 <= spots[spot][1] < 720 for spot in names)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 80e6
