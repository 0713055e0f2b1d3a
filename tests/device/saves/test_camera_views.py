"""What the camera was taught stays whole, whatever happens while it is taught again."""

import json

import pytest

from device.saves import camera_views
from device.saves.camera_views import CameraViews, Sample, Taught
from device.saves.writer import Writer


def taught(mark):
    samples = [Sample(b"pawns " + mark, "a1", "white"), Sample(b"pawns " + mark, "g7", "black")]
    return Taught(b"empty " + mark, {"a1": (1.04, 2), "g7": (30, 40)}, samples)


def opened(folder):
    return CameraViews(folder, Writer(threaded=False))


def photos_of(view):
    named = json.loads(view.path.read_text())
    names = [named["empty"], *(sample["photo"] for sample in named["samples"])]
    return [(view.path.parent / name).read_bytes() for name in names]


def test_a_view_is_stored_as_boardside_see_takes_it(tmp_path):
    opened(tmp_path).keep("mill", taught(b"1"))
    view = opened(tmp_path).get("mill")
    stored = json.loads(view.path.read_text())
    assert (stored["format"], stored["spots"]) == (1, {"a1": [1.0, 2], "g7": [30, 40]})
    assert [(each["spot"], each["colour"]) for each in stored["samples"]] == [
        ("a1", "white"),
        ("g7", "black"),
    ]
    assert photos_of(view) == [b"empty 1", b"pawns 1", b"pawns 1"]
    assert (view.spots, view.colours) == ({"a1", "g7"}, {"white", "black"})


@pytest.mark.parametrize("files_written", range(3))
def test_teaching_that_is_cut_short_leaves_the_old_view(files_written, tmp_path, monkeypatch):
    opened(tmp_path).keep("mill", taught(b"1"))
    write, left = camera_views.write_atomically, iter(range(files_written))

    def write_until_full(path, content):
        if next(left, None) is None:
            raise OSError("the card is full")
        write(path, content)

    monkeypatch.setattr(camera_views, "write_atomically", write_until_full)
    views = opened(tmp_path)
    views.keep("mill", taught(b"2"))
    for each in (views, opened(tmp_path)):
        assert photos_of(each.get("mill")) == [b"empty 1", b"pawns 1", b"pawns 1"]


def test_no_picture_outlives_its_view(tmp_path):
    views = opened(tmp_path)
    views.keep("mill", taught(b"1"))
    views.keep("mill", taught(b"2"))
    assert sorted(photo.read_bytes() for photo in tmp_path.rglob("*.jpg")) == [
        b"empty 2",
        b"pawns 2",
    ]
    views.forget("mill")
    assert (views.get("mill"), list(tmp_path.iterdir())) == (None, [])


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        '{"format": 2, "spots": {"a1": [1, 2]}, "samples": []}',
        '{"format": 1, "spots": {"a1": [1, 2]}, "samples": [{"colour": []}]}',
        "[" * 100_000,
    ],
    ids=["empty", "a list", "a later format", "a bad sample", "too deep"],
)
def test_a_view_that_cannot_be_read_is_set_aside_whole(text, tmp_path):
    opened(tmp_path).keep("mill", taught(b"1"))
    (tmp_path / "mill/view.json").write_text(text)
    before = {path.name: path.read_bytes() for path in (tmp_path / "mill").iterdir()}
    views = opened(tmp_path)
    assert not views.get("mill").spots
    views.keep("mill", taught(b"2"))
    aside = tmp_path / "mill.set-aside-1"
    assert {path.name: path.read_bytes() for path in aside.iterdir()} == before
    assert photos_of(views.get("mill"))[0] == b"empty 2"
