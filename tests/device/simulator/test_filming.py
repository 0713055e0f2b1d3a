"""The simulated camera's pictures show what was set on the table."""

import math

import pytest

from device.simulator.tabletop import DARK, DUSK, Tabletop
from tests.device.simulator.test_tabletop import cardboard, laid

cv2 = pytest.importorskip("cv2")
np = pytest.importorskip("numpy")
Film = pytest.importorskip("drivers.simulated.filming").Film

SIZE = 640, 360
HUES = {"red": 0, "yellow": 50, "green": 130, "blue": 215, "violet": 290}


@pytest.fixture
def film():
    return Film(SIZE)


def colour_at(picture, point):
    pixel = picture[round(point[1]), round(point[0])]
    hue, saturation, _ = cv2.cvtColor(np.float32([[pixel]]), cv2.COLOR_BGR2HSV)[0, 0]
    nearest = min(HUES, key=lambda name: abs((hue - HUES[name] + 180) % 360 - 180))
    return nearest if saturation > 0.45 else "plain"


def changed(before, after):
    return cv2.absdiff(before, after).max(axis=2) > 35


def test_the_oval_is_printed_as_its_board_says(film):
    colours = {"red": "3/1", "green": "11/3", "blue": "20/2", "violet": "33/3", "yellow": "46/1"}
    scene = laid("speedway", 1, colours={colour: [at] for colour, at in colours.items()}).scene
    picture = film.picture(scene, 0)
    # The outer lane has the fields' numbers in its middle.
    seen = {s: colour_at(picture, at) for s, at in film.points(scene).items() if s[-1] != "4"}
    printed = {at: colour for colour, at in colours.items()}
    printed |= {"0/1": "red", "0/2": "blue", "0/3": "green"}
    assert {spot: colour for spot, colour in seen.items() if colour != "plain"} == printed


@pytest.mark.parametrize("seed", range(4))
def test_a_pawn_has_its_foot_on_its_spot_and_leans_away_from_the_camera(film, seed):
    table = laid("speedway", seed, colours={})
    points, eye = film.points(table.scene), table.scene.camera.eye
    below = np.array(table.scene.camera.sees_at(eye[:2])) * SIZE[0] + np.array(SIZE) / 2
    spot = max((f"{field}/2" for field in range(3, 46)), key=lambda s: math.dist(points[s], below))
    table.stand([(spot, "blue")])
    picture = film.picture(table.scene, 0).astype(int)
    assert colour_at(picture, points[spot]) == "blue"
    blue = np.argwhere(picture[..., 0] > 2 * picture[..., 2] + 20)[:, ::-1] - points[spot]
    away = np.subtract(points[spot], below) / math.dist(points[spot], below)
    along = blue[np.hypot(*blue.T) < 25] @ away
    assert along.max() > -along.min() + 3


@pytest.mark.parametrize("what", ["hand", "head", "die"])
def test_a_cover_hides_its_spot_and_only_a_person_reaches_in_from_the_edge(film, what):
    table = laid("speedway", 2)
    before, (x, y) = film.picture(table.scene, 0), film.points(table.scene)["20/3"]
    table.cover(what, "20/3")
    hidden = changed(before, film.picture(table.scene, 0))
    assert hidden[round(y) - 2 : round(y) + 3, round(x) - 2 : round(x) + 3].mean() > 0.8
    at_the_edge = hidden.sum() - hidden[1:-1, 1:-1].sum()
    assert (at_the_edge > 20) == (what != "die")


def test_a_sleeve_shifts_the_whole_picture(film):
    table = laid("mill", 2)
    before = film.picture(table.scene, 0)
    table.cover("head", "a4")
    after = film.picture(table.scene, 0)
    assert np.median(np.abs(after[:, -50:].astype(int) - before[:, -50:]).max(axis=2)) >= 4


def test_less_light_gives_a_darker_and_noisier_picture_and_a_lamp_a_warmer_one(film):
    table, means, noises = laid("dakar"), [], []
    for level, lamp in ((1, False), (DUSK, False), (DARK, False), (DARK, True)):
        table.light(level, lamp)
        first, second = (film.picture(table.scene, frame).astype(int) for frame in (0, 1))
        means.append(first.mean(axis=(0, 1)))
        noises.append((first - second).std())
    day, dusk, dark, lit = means
    assert day.mean() > 1.5 * dusk.mean() > 4 * dark.mean()
    assert 1 < noises[0] < noises[1] < noises[2]
    assert lit.mean() > dusk.mean()
    assert lit[2] / lit[0] > 1.3 * day[2] / day[0]


def test_glare_washes_out_its_spot_and_leaves_the_far_ones(film):
    table = laid("mill", 1)
    table.light(lamp=True)
    table.glare("a4")
    picture, points = film.picture(table.scene, 0), film.points(table.scene)
    darkest = {
        spot: picture[round(y) - 2 : round(y) + 3, round(x) - 2 : round(x) + 3].min()
        for spot, (x, y) in points.items()
    }
    assert darkest["a4"] > 240
    assert max(darkest[spot] for spot in ("g1", "g4", "g7")) < 150


def test_a_blocked_camera_shows_nothing_of_the_table(film):
    table = laid("mill")
    table.block(True)
    blocked = film.picture(table.scene, 0)
    table.stand([("a1", "white")])
    assert not changed(blocked, film.picture(table.scene, 0)).any()
    assert not cv2.Canny(blocked, 60, 120).any()


def test_a_picture_does_not_depend_on_what_was_filmed_before(film):
    table = laid("rally", 5)
    for field in range(1, 30, 4):
        table.stand([(str(field), "red"), ("5", "blue")])
        table.cover("hand", str(field + 9) if field % 3 else None)
        film.picture(table.scene, field)
    for frame in (0, 1):
        assert (film.picture(table.scene, frame) == Film(SIZE).picture(table.scene, frame)).all()


def test_the_noise_of_the_empty_board_does_not_cancel_that_of_play(film):
    table = laid("mill")
    empties = [film.picture(table.scene, frame) for frame in range(4)]
    table.stand([("a1", "white")])
    for frame in range(4):
        assert all((film.picture(table.scene, frame) != empty).mean() > 0.5 for empty in empties)


def test_a_table_with_no_board_can_be_filmed(film):
    scene = Tabletop().scene
    assert film.picture(scene, 0).shape == (360, 640, 3)
    assert film.points(scene) == {}


def test_a_parent_teaches_the_spots_nearly_right_and_shows_each_pawn(film):
    table = laid("speedway", 4)
    table.stand([("5/1", "black")])
    scene, points = table.scene, film.points(table.scene)
    taught = table.taught(["red", "blue", "yellow"], SIZE)
    assert table.scene is scene
    assert tuple(taught.spots) == cardboard("speedway").spots
    assert 0 < max(math.dist(taught.spots[spot], points[spot]) for spot in points) < 2
    empty = cv2.imdecode(np.frombuffer(taught.empty_jpeg, np.uint8), cv2.IMREAD_COLOR)
    assert empty[round(points["5/1"][1]), round(points["5/1"][0])].min() > 70
    for (jpeg, spot, said), colour in zip(taught.samples, ("red", "blue", "yellow"), strict=True):
        photo = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
        assert colour_at(photo, points[spot]) == said == colour
