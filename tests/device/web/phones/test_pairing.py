"""Who may see the game: pairing, and every way of being refused."""

import json
import socket

import pytest

from tests.device.table import BACK, ROLL
from tests.device.web.phones.home import (
    ANY_PORT,
    Phone,
    back_to_the_game,
    invite,
    open_phones_menu,
    paired,
)


@pytest.fixture
def table(sit_down):
    return sit_down("--game", "dakar", config=ANY_PORT)


def other_than(code):
    return f"{(int(code) + 1) % 1_000_000:06}"


def pair(phone, code):
    return phone.post("/pair", {"code": code})[0]


@pytest.mark.parametrize("token", [None, "made-up", "żółw".encode().decode("latin-1")])
def test_an_unpaired_phone_gets_the_page_and_nothing_of_the_game(table, token):
    [owner] = paired(table)
    moment = owner.look()["offer"]["moment"]
    stranger = Phone(table, owner.port)
    stranger.token = token
    assert stranger.request("GET", "/")[0] == 200
    _, hello = stranger.request("GET", "/hello")
    assert (hello["paired"], set(hello)) == (False, {"paired", "texts"})
    with stranger.watch() as viewer:
        assert viewer.status == 401
    assert stranger.play("throw", moment) == "unpaired"
    assert stranger.post("/api/names", {})[0] == 401
    assert table.actions == []
    assert (owner.post("/api/names", {})[0], owner.play("throw", moment)) == (200, "done")


def test_the_right_code_pairs_and_the_table_is_told(table):
    invitation = invite(table)
    phone = Phone(table, invitation.port)
    assert phone.request("GET", f"/{invitation.code}") == phone.request("GET", "/")
    assert pair(phone, other_than(invitation.code)) == 403
    assert phone.token is None
    assert pair(phone, invitation.code) == 200
    assert "Paired!" in table.says
    assert (phone.cookie["httponly"], phone.cookie["samesite"]) == (True, "Strict")
    assert phone.look()["play"]["title"] == "Dakar"


def test_after_five_wrong_codes_even_the_right_one_must_wait_half_a_minute(table):
    invitation = invite(table)
    wrong = other_than(invitation.code)
    for _ in range(2):
        tries = [pair(Phone(table, invitation.port), wrong) for _ in range(6)]
        assert tries == [403] * 5 + [429]
        table.wait(29_000)
        assert pair(Phone(table, invitation.port), invitation.code) == 429
        table.wait(1000)
    assert pair(Phone(table, invitation.port), invitation.code) == 200


def test_a_new_code_ends_the_wait_and_the_old_code(table):
    old = invite(table)
    phone = Phone(table, old.port)
    assert [pair(phone, "") for _ in range(6)][-1] == 429
    while table.screen == old:
        table.press(BACK, ROLL)
    assert [pair(phone, old.code), pair(phone, table.screen.code)] == [403, 200]


def test_a_code_is_good_for_a_minute_after_it_has_left_the_screen(table):
    invitation = invite(table)
    table.wait(3 * 60_000)
    table.press(BACK)
    table.wait(59_000)
    assert pair(Phone(table, invitation.port), invitation.code) == 200
    table.wait(1000)
    assert pair(Phone(table, invitation.port), invitation.code) == 403


def test_before_any_code_has_been_shown_none_is_right(table):
    invite(table)
    table.restart(*table.flags)
    phone = Phone(table, table.box.phones.status.port)
    assert [pair(phone, ""), pair(phone, "000000"), pair(phone, "\ud800")] == [403] * 3


def test_a_paired_phone_outlasts_a_restart_and_the_card_holds_no_token(table):
    [phone] = paired(table)
    table.restart(*table.flags)
    phone.port = table.box.phones.status.port
    assert phone.play("throw") == "done"
    stored = json.loads((table.data_dir / "phones.json").read_text())
    assert (stored["format"], len(stored["sha256"])) == (1, 1)
    files = [file for file in table.data_dir.rglob("*") if file.is_file()]
    assert not any(phone.token.encode() in file.read_bytes() for file in files)
    phone.token = stored["sha256"][0]
    assert phone.request("GET", "/hello")[1]["paired"] is False


def test_the_first_format_of_the_file_still_opens(table):
    # FIPS 180-2's example: the SHA-256 of "abc".
    digest = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    (table.data_dir / "phones.json").write_text(f'{{"format": 1, "sha256": ["{digest}"]}}')
    table.restart(*table.flags)
    assert table.box.data.paired_phones.knows("abc")


@pytest.mark.parametrize("content", ["", "[]", '{"format": 1, "sha256": 7}', '{"format": 2}'])
def test_a_damaged_file_pairs_nobody_and_pairing_works_again(table, content):
    (table.data_dir / "phones.json").write_text(content)
    table.restart(*table.flags)
    assert table.box.data.paired_phones.hashes == ()
    assert paired(table)[0].play("throw") == "done"


def test_forgetting_cuts_open_connections_and_withdraws_the_code(table):
    invitation = invite(table)
    phone = Phone(table, invitation.port)
    pair(phone, invitation.code)
    back_to_the_game(table)
    with phone.watch() as viewer:
        open_phones_menu(table)
        table.choose("Forget", "Yes")
        assert viewer.is_cut_off()
    assert phone.post("/api/names", {})[0] == 401
    assert pair(phone, invitation.code) == 403
    table.restart(*table.flags)
    assert not table.box.data.paired_phones.knows(phone.token)


def test_switching_off_cuts_open_connections_but_forgets_nobody(table):
    [phone] = paired(table)
    with phone.watch() as viewer:
        open_phones_menu(table)
        table.choose("Switch off")
        assert viewer.is_cut_off()
    back_to_the_game(table)
    phone.port = invite(table).port
    assert phone.request("GET", "/hello")[1]["paired"] is True


@pytest.mark.parametrize(
    ("headers", "why"),
    [
        ({"Host": "shop.example", "Origin": "http://shop.example"}, "Foreign Host"),
        ({"Host": "192.0.2.1:8048", "Origin": "http://192.0.2.1:8048"}, "Foreign Host"),
        ({"Host": f"{socket.gethostname()}.shop.example"}, "Foreign Host"),
        ({"Origin": "http://shop.example"}, "Foreign Origin"),
        ({"Origin": "http://127.0.0.1:1"}, "Foreign Origin"),
        ({"Origin": "null"}, "Foreign Origin"),
    ],
    ids=range(6),
)
def test_a_foreign_host_or_origin_is_refused_even_when_paired(table, headers, why):
    [phone] = paired(table)
    throw = {"do": "throw", "moment": phone.look()["offer"]["moment"]}
    answers = [phone.post(path, throw, **headers) for path in ("/play", "/pair", "/api/names")]
    answers += [phone.request("GET", path, **headers) for path in ("/", "/hello", "/socket")]
    assert {(status, text.split(":")[0]) for status, text in answers} == {(403, why)}
    assert table.actions == []


def test_the_boxs_own_name_is_welcome(table):
    [phone] = paired(table)
    host = f"{socket.gethostname()}.local:{phone.port}"
    assert phone.post("/api/names", {}, Host=host, Origin=f"http://{host}")[0] == 200


@pytest.mark.parametrize(
    ("path", "most"), [("/pair", 512), ("/play", 512), ("/api/names", 409_600)]
)
def test_an_oversized_body_is_refused(table, path, most):
    [phone] = paired(table)
    assert phone.request("POST", path, "{}".ljust(most))[0] != 413
    status, answer = phone.request("POST", path, "{}".ljust(most + 1))
    assert (status, answer["error"]) == (
        413,
        "That is too much for the box. Choose a smaller file.",
    )


@pytest.mark.parametrize("path", ["/pair", "/play", "/api/names"])
def test_a_garbled_body_is_refused(table, path, caplog):
    [phone] = paired(table)
    bodies = ["", "[]", "{", "[" * 500, b"\xff\xfe\x00", iter([b"{}"])]
    assert {phone.request("POST", path, body)[0] for body in bodies} == {400}
    assert phone.post(path, {}, **{"Content-Type": "text/plain"})[0] == 400
    assert caplog.records == []


def test_the_simulators_page_is_not_served_to_phones(table):
    [phone] = paired(table)
    assert phone.request("GET", "/index.html")[0] == 404


def test_a_phone_that_pairs_again_is_still_one_phone(table):
    invitation = invite(table)
    phone = Phone(table, invitation.port)
    for _ in range(2):
        assert phone.post("/pair", {"code": invitation.code}) == (200, {})
    assert len(table.box.data.paired_phones.hashes) == 1
    assert phone.request("GET", "/hello")[1]["paired"]
