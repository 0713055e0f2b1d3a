import json
import struct
import sys
import zlib

import cv2
import numpy as np
import pytest

from device.cli.main import main

SPOTS = {f"{x}/{y}": [60 + 50 * x, 60 + 50 * y] for x in range(5) for y in range(3)}
PLASTICS = {"red": (30, 30, 200), "blue": (190, 70, 20)}
VIEW = {
    "format": 1,
    "empty": "empty.jpg",
    "spots": SPOTS,
    "samples": [
        {"photo": "pawns.jpg", "spot": "0/0", "colour": "red"},
        {"photo": "pawns.jpg", "spot": "4/2", "colour": "blue"},
    ],
}


def board(*pawns):
    """Each pawn is a spot, a colour, and how far to the right it stands."""
    picture = np.full((240, 320, 3), (170, 200, 215), np.uint8)
    for point in SPOTS.values():
        cv2.circle(picture, point, 22, (40, 40, 40), 2, cv2.LINE_AA)
    for spot, colour, aside in pawns:
        x, y = SPOTS[spot]
        cv2.circle(picture, (x + aside, y), 10, PLASTICS[colour], -1, cv2.LINE_AA)
    return picture


@pytest.fixture
def see(tmp_path, monkeypatch, capsys):
    """Gives the status, the lines and the messages. The view is in a folder of its own."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "view").mkdir()
    cv2.imwrite("view/empty.jpg", board())
    cv2.imwrite("view/pawns.jpg", board(("0/0", "red", 0), ("4/2", "blue", 0)))
    cv2.imwrite("a.jpg", board(("2/1", "red", 3)))

    def run(*photos, view=VIEW):
        text = view if isinstance(view, str) else json.dumps(view)
        (tmp_path / "view/view.json").write_text(text)
        status = main(["see", "view/view.json", *photos])
        out, err = capsys.readouterr()
        return status, list(map(json.loads, out.splitlines())), err.splitlines()

    return run


A = {"photo": "a.jpg", "pawns": {"2/1": "red"}, "hidden": []}


def test_each_photo_gets_its_line_in_order_whatever_keys_the_view_has_gained(see):
    covered = board(("0/2", "blue", 0))
    cv2.rectangle(covered, (232, 0), (320, 85), (90, 150, 90), -1)
    cv2.imwrite("b.png", covered)
    b = {"photo": "b.png", "pawns": {"0/2": "blue"}, "hidden": ["4/0"]}
    assert see("b.png", "a.jpg", view=VIEW | {"lens": 3}) == (0, [b, A], [])


def test_a_second_pawn_on_a_spot_is_listed_apart(see):
    cv2.imwrite("b.jpg", board(("1/1", "red", -10), ("1/1", "blue", 10)))
    line = {"photo": "b.jpg", "pawns": {"1/1": "blue"}, "hidden": [], "also": {"1/1": ["red"]}}
    assert see("b.jpg") == (0, [line], [])


def test_in_a_dark_photo_every_spot_is_hidden(see):
    cv2.imwrite("b.jpg", board() // 20)
    status, lines, (message,) = see("b.jpg")
    assert (status, lines) == (0, [{"photo": "b.jpg", "pawns": {}, "hidden": list(SPOTS)}])
    assert "b.jpg: The camera's picture is too dark" in message


def _vast_png():
    head = b"IHDR" + struct.pack(">IIBBBBB", 9000, 9000, 8, 2, 0, 0, 0)
    chunks = (
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in (head, b"IDAT")
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunks)


def _jpeg(picture):
    return cv2.imencode(".jpg", picture)[1].tobytes()


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: None, "no such file: check the name"),
        (lambda path: path.mkdir(), "not a file: name a JPEG"),
        (lambda path: path.write_bytes(b""), "not a picture: name a JPEG"),
        (lambda path: path.write_bytes(_jpeg(board())[:-900]), "cut off or damaged: copy"),
        (lambda path: path.write_bytes(bytes(31 * 2**20)), "over 30 MB"),
        (lambda path: path.write_bytes(_vast_png()), "million pixels: scale it down"),
        (lambda path: path.write_bytes(_jpeg(board()[:200])), "320x200 pixels, but the empty"),
    ],
)
def test_a_bad_photo_is_named_and_the_others_keep_their_lines(see, tmp_path, spoil, words):
    spoil(tmp_path / "bad.jpg")
    status, lines, (message,) = see("a.jpg", "bad.jpg", "a.jpg")
    assert (status, lines) == (2, [A, A])
    assert message.startswith("boardside: bad.jpg: ")
    assert words in message


def _sample(**changes):
    return VIEW | {"samples": [VIEW["samples"][0], VIEW["samples"][1] | changes]}


@pytest.mark.parametrize(
    ("view", "words"),
    [
        (json.dumps(VIEW)[:90], "not JSON, or is cut off: correct it"),
        ("[" * 100_000, "not a view"),
        ("[]", 'lacks "format"'),
        (VIEW | {"format": 2}, "newer Boardside: upgrade"),
        (VIEW | {"empty": 1}, '"empty" must name'),
        (VIEW | {"empty": "gone.jpg"}, "gone.jpg: there is no such file"),
        (VIEW | {"spots": {}}, '"spots" must give'),
        (VIEW | {"spots": SPOTS | {"x": [1, "2"]}}, "'x' must be two numbers"),
        (VIEW | {"spots": SPOTS | {"x": [1, float("nan")]}}, "'x' lies outside the 320x240"),
        (VIEW | {"spots": SPOTS | {"x": SPOTS["0/0"]}}, "lie on one point"),
        (VIEW | {"samples": []}, '"samples" must list'),
        (_sample(colour=None), "sample 2 must name"),
        (_sample(spot="9/9"), "sample 2 is on '9/9'"),
        (_sample(spot="2/2"), "blue on spot 2/2 shows no pawn: correct it"),
        (_sample(spot="0/0"), "blue on spot 0/0 looks like that of red"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_broken_view_gets_one_line(see, view, words):
    status, lines, (message,) = see("a.jpg", view=view)
    assert (status, lines) == (2, [])
    assert words in message


def test_without_opencv_it_says_what_to_install(see, monkeypatch):
    for name in [name for name in sys.modules if name.startswith("device.vision.")]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "cv2", None)
    status, lines, (message,) = see("a.jpg")
    assert (status, lines) == (2, [])
    assert "apt install python3-opencv" in message
