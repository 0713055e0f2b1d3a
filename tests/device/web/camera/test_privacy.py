"""Who gets a picture, and what is kept: through the box's own server, on loopback."""

import base64
import http.client
import json
import logging
from concurrent.futures import Future

import numpy as np
import pytest

from device.vision.teaching.pictures import only_the_board
from device.web.api import HANDLERS, RefusalError
from tests.device.camera_tables import CameraTable
from tests.device.machine import card
from tests.device.table import BACK
from tests.device.web.camera.parent import Parent
from tests.device.web.phones.home import ANY_PORT, Phone, paired, serving

ROUTES = [name for name in HANDLERS if name.startswith(("camera", "teaching"))]
JPEG = b"\xff\xd8\xff"
JPEG_AS_TEXT = base64.b64encode(JPEG).decode()


@pytest.fixture
def table(sit_down):
    return sit_down(kind=CameraTable, taught=False, config=ANY_PORT)


def test_pictures_go_only_to_a_paired_phone_that_is_teaching(table, caplog):
    caplog.set_level(logging.DEBUG)
    (phone,), parent = paired(table), Parent(table)
    stranger = Phone(table, phone.port)
    parent.begin("mill")
    parent.mark()
    parent.show()
    body = {"teaching": parent.begun["teaching"], "board": "mill"}

    for route in ROUTES:
        status, answer = stranger.post(f"/api/{route}", body)
        assert (status, answer["reason"]) == (401, "unpaired")
    assert phone.post("/api/teaching-look", {"teaching": "another's"})[0] == 422
    assert JPEG_AS_TEXT not in json.dumps(phone.look())

    def look():
        connection = http.client.HTTPConnection("127.0.0.1", phone.port)
        headers = {"Content-Type": "application/json", "Cookie": f"boardside={phone.token}"}
        connection.request("POST", "/api/teaching-look", json.dumps(body), headers)
        with connection.getresponse() as response:
            return response.headers["Cache-Control"], json.load(response)["picture"][:4]

    assert serving(table, look) == ("no-store", JPEG_AS_TEXT)
    assert not any(JPEG in content for content in card.contents(table.data_dir).values())

    assert JPEG_AS_TEXT not in json.dumps(phone.post("/api/teaching-save", body))
    for route in ROUTES:
        assert JPEG_AS_TEXT not in json.dumps(phone.post(f"/api/{route}", body))
    stored = [name for name, content in card.contents(table.data_dir).items() if JPEG in content]
    assert sorted(name.rpartition("/")[2][:5] for name in stored) == ["empty", "pawns"]
    assert {phone.request("GET", f"/{name}")[0] for name in stored} == {404}
    assert JPEG_AS_TEXT not in caplog.text


def test_a_picture_that_is_on_its_way_when_the_box_says_stop_is_not_sent(table):
    class Interrupted(Parent):
        def _on_box(self, function):
            result = super()._on_box(function)
            if isinstance(result, Future):
                table.press(BACK)
            return result

    parent = Interrupted(table)
    parent.begin("mill")
    with pytest.raises(RefusalError, match="has ended"):
        parent.step("look")


def test_the_room_round_the_board_is_not_stored():
    picture = np.random.default_rng(1).integers(0, 256, (720, 1280, 3), np.uint8)
    spots = np.array([(x, y) for x in range(500, 800, 40) for y in range(200, 500, 40)], float)
    kept = only_the_board(picture, spots)
    assert np.array_equal(kept[180:500, 480:800], picture[180:500, 480:800])
    assert kept[:, :350].std() < 2
