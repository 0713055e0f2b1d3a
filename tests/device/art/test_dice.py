import pytest
from PIL import Image

from device.art.dice import TUMBLE_FRAMES, die_face, tumbling_die
from tests.device.art.pixels import holes, lit, lookalikes


@pytest.mark.parametrize("pips", range(1, 7))
def test_a_face_shows_its_pips_apart_and_centred_at_every_size(pips):
    for size in range(16, 57):
        face = die_face(pips, size)
        assert (face.mode, face.size) == ("1", (size, size))
        assert len(holes(face)) == pips, size
        assert face.transpose(Image.Transpose.ROTATE_180) == face, size


def test_the_usual_die_has_large_pips_and_round_corners():
    face = die_face(6)
    assert face.size == (48, 48)
    assert min(len(pip) for pip in holes(face)) >= 64
    assert not face.getpixel((0, 0))


@pytest.mark.parametrize(
    ("pips", "size", "fault"),
    [(0, 48, "pips, not 0"), (7, 48, "pips, not 7"), (1, 15, "not 15"), (1, 57, "not 57")],
)
def test_an_impossible_die_is_refused(pips, size, fault):
    with pytest.raises(ValueError, match=fault):
        die_face(pips, size)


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
