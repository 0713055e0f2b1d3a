import pytest
from PIL import Image

from device.art.dice import TUMBLE_FRAMES, die_face, tumbling_die
from tests.device.art.pixels import holes, lit, lookalikes


@pytest.mark.parametrize("pips", range(1, 7))
def test_a_face_shows_its_pips_apart_and_centred(pips):
    face = die_face(pips)
    assert (face.mode, len(holes(face))) == ("1", pips)
    assert face.transpose(Image.Transpose.ROTATE_180) == face


def test_the_die_has_large_pips_and_round_corners():
    face = die_face(6)
    assert face.size == (48, 48)
    assert min(len(pip) for pip in holes(face)) >= 64
    assert not face.getpixel((0, 0))


def test_the_tumble_is_a_cycle_of_different_frames():
    assert lookalikes({frame: tumbling_die(frame) for frame in range(TUMBLE_FRAMES)}) == []
    assert tumbling_die(TUMBLE_FRAMES + 1) == tumbling_die(1)
    assert tumbling_die(-1) == tumbling_die(TUMBLE_FRAMES - 1)


@pytest.mark.parametrize("frame", range(TUMBLE_FRAMES))
def test_a_tumbling_die_stands_on_a_corner(frame):
    image = tumbling_die(frame)
    assert (image.mode, image.size) == ("1", (52, 52))
    heights = [y for _, y in lit(image)]
    assert heights.count(max(heights)) < 10
