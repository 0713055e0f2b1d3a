"""Playing from a paired phone, under the same locks as the buttons."""

import socket
import threading
from contextlib import ExitStack

import pytest

from device.players import Seat
from device.web import api
from tests.device.table import BACK, NEXT, PREVIOUS, SENSORS
from tests.device.web.phones.home import GIVE_UP_S, Phone, server_of, set_up

PLAIN = 'game = "speedway"\n[colours]\ngreen = [40]\n'
LADDERLESS = 'game = "dakar"\nlength = 60\n[rules]\nentry = [1, 2, 3, 4, 5, 6]\n[fields]\n'


def seat_the_computer(table, player):
    seats = list(table.match.seats)
    seats[player - 1] = Seat(seats[player - 1].colour, level=1)
    table.match.change_seats(seats)
    table.box.current.show()


def until_offered(table, part):
    table.wait_until(lambda: getattr(table.machine.view.offer, part))


def test_a_phone_throws_from_the_lane_that_it_picked(begin):
    table, phone = begin("speedway", board=PLAIN)
    set_up(table, "put 1 5/1", "put 2 5/2")
    offer = phone.look()["offer"]
    assert (offer["lanes"], offer["lane"]) == ([1, 3, 4], 1)
    assert phone.play("throw", lane=2) == "locked"
    table.die.next.append(4)
    assert phone.play("throw", lane=3) == "done"
    assert table.actions[2:] == ["lane 3", "roll 4"]


def test_a_lane_picked_at_the_box_stands_for_a_phones_throw(begin):
    table, phone = begin("speedway", board=PLAIN)
    set_up(table, "put 1 5/1")
    table.press(PREVIOUS)
    assert phone.look()["offer"]["lane"] == 4
    phone.play("throw")
    assert table.actions[1] == "lane 4"


def test_a_phone_cannot_choose_the_pips_of_the_boxs_die(begin):
    table, phone = begin("dakar")
    assert (phone.play("throw", pips=6), table.actions) == ("locked", [])


def test_a_real_dies_pips_are_given_by_phone(begin):
    table, phone = begin("dakar")
    table.press(BACK)
    table.choose("Settings", "Die")
    table.press(BACK, BACK)
    assert [phone.play("throw", pips=pips) for pips in (None, 0, 7)] == ["locked"] * 3
    assert [phone.play("throw", pips=pips) for pips in (True, "5", 5.0)] == ["garbled"] * 3
    assert (phone.play("throw", pips=5), table.actions) == ("done", ["roll 5"])


def test_the_second_of_two_taps_on_one_turn_is_stale_and_is_told_so(begin):
    table, phone = begin("dakar")
    moment = phone.look()["offer"]["moment"]
    assert [phone.play("throw", moment), phone.play("throw", moment)] == ["done", "stale"]
    until_offered(table, "throw")
    assert (phone.play("throw", moment), len(table.actions)) == ("stale", 1)
    assert phone.refusal.startswith("The game had moved on")


def test_a_moment_does_not_come_back_with_an_undo_or_a_restart(begin):
    table, phone = begin("dakar")
    table.restart(*table.flags)
    phone.port = table.box.phones.status.port
    moment = phone.look()["offer"]["moment"]
    table.throw(2)
    until_offered(table, "throw")
    table.press(BACK)
    table.choose("Undo")
    assert phone.play("throw", moment) == "stale"
    table.restart(*table.flags)
    phone.port = table.box.phones.status.port
    assert (phone.play("throw", moment), table.actions) == ("stale", [])


def test_no_throw_while_a_result_plays_or_roll_is_locked_out(begin):
    table, phone = begin("dakar", board=LADDERLESS, config="[buttons]\nroll_lockout_ms = 20000\n")
    table.throw(3)
    assert phone.play("throw") == "locked"
    table.wait(600)
    while "Throw" not in table.says:
        table.press(NEXT)
    assert phone.play("throw") == "locked"
    table.wait(20_000)
    assert (phone.play("throw"), len(table.actions)) == ("done", 2)


def test_no_throw_while_the_board_is_wrong(begin):
    table, phone = begin("speedway", board=PLAIN, config=SENSORS)
    table.move("0/2", "9/2", rest_ms=2000)
    assert (phone.play("throw"), table.actions) == ("locked", [])
    table.move("9/2", "0/2")
    assert phone.play("throw") == "done"


def test_nothing_is_played_while_a_menu_is_open(begin):
    table, phone = begin("dakar")
    table.press(BACK, NEXT)
    menu = table.screen
    wishes = [phone.play(do, move="a1") for do in ("throw", "confirm", "token", "move", "press")]
    assert (wishes, table.screen, table.actions) == (["locked"] * 4 + ["garbled"], menu, [])


def test_a_phones_throw_wakes_the_screen(begin):
    table, phone = begin("dakar")
    bright = table.bench.oled.contrast
    table.wait(2 * 60_000)
    assert table.bench.oled.contrast < bright
    phone.play("throw")
    assert table.bench.oled.contrast == bright


@pytest.mark.parametrize("when", ["in the result", "on the next turn", "on the computer's turn"])
def test_a_token_is_claimed_by_phone(begin, when):
    table, phone = begin("speedway", "--rule", "tokens=claim", board=PLAIN)
    assert phone.play("token") == "locked"
    if "computer" in when:
        seat_the_computer(table, 2)
    set_up(table, "put 1 45/1")
    table.throw(6)
    until_offered(table, "token")
    if when != "in the result":
        table.wait_until("token:")
    assert (phone.play("token"), table.actions[-1]) == ("done", "token")
    assert table.state.pawn(1).tokens == 1


def test_a_phone_says_that_the_computers_racer_has_been_moved(begin):
    table, phone = begin("dakar", board=LADDERLESS)
    seat_the_computer(table, 1)
    assert phone.play("throw") == "locked"
    table.wait_until("Move it for me")
    marks = [player["computer"] for player in phone.look()["play"]["players"]]
    assert marks == ["Computer", None]
    assert phone.play("confirm") == "done"
    table.wait_until("BLUE")
    assert len(table.actions) == 1


def test_a_mill_is_closed_and_a_pawn_captured_by_phone(begin):
    table, phone = begin("mill", "--rule", "first=1")
    moves = ["a1", "b2", "d1", "d2", "g1", "xb2"]
    assert [phone.play("move", move=move) for move in moves] == ["done"] * 6
    refused = [phone.play("move", move=move) for move in ("a1", "xa1", "resign", "draw", "up")]
    assert (refused, table.actions) == (["locked"] * 4 + ["garbled"], moves)


def test_with_sensors_a_mill_move_by_phone_waits_for_its_pawn(begin):
    table, phone = begin("mill", "--rule", "first=1", config=SENSORS)
    assert [phone.play("move", move=move) for move in ("a1", "b2")] == ["done", "locked"]
    table.set("a1")
    table.wait(500)
    assert (phone.play("move", move="b2"), table.actions) == ("done", ["a1", "b2"])


def test_a_phone_confirms_the_computers_mill_move(begin):
    table, phone = begin("mill", "--rule", "first=1")
    seat_the_computer(table, 1)
    assert phone.play("move", move="a1") == "locked"
    until_offered(table, "confirm")
    assert phone.play("confirm") == "done"
    assert len(phone.look()["offer"]["moves"]) == 23


def test_the_page_says_in_words_whose_move_a_step_is(begin):
    table, phone = begin("dakar", board=LADDERLESS)
    assert "◉" not in phone.look()["play"]["spoken"]
    table.throw(3)
    table.wait_until(lambda: type(table.screen).__name__ == "Travel")
    assert phone.look()["play"]["spoken"].startswith("RED.")


def frames_of_a_throw(table):
    """When each screen came, from the press to the next turn."""
    began_ms, frames = table.now_ms, {}
    table.throw(3)
    while "Throw" not in table.says:
        frames.setdefault(table.screen, table.now_ms - began_ms)
        table.wait(25)
    return frames


def test_twenty_viewers_and_a_stalled_one_delay_no_throw(begin):
    alone, _ = begin("dakar", board=LADDERLESS)
    table, phone = begin("dakar", board=LADDERLESS)
    server = server_of(table)
    with ExitStack() as held:
        held.enter_context(phone.watch(receive_bytes=1024)).until(bool)
        stalled = next(iter(server._viewers.values())).transport
        stalled.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1024)
        viewers = [held.enter_context(phone.watch()) for _ in range(20)]
        for number in range(4):
            server.publish({"ballast": str(number) * 100_000})
            for viewer in viewers:
                viewer.until(lambda topics, n=number: topics.get("ballast", "-")[0] == str(n))
        assert stalled.get_write_buffer_size() > 0

        # The throw is played out while the server's thread gets nothing done at all.
        thawed = threading.Event()
        server._loop.call_soon_threadsafe(thawed.wait, GIVE_UP_S)
        assert frames_of_a_throw(table) == frames_of_a_throw(alone)
        assert not thawed.is_set()
        thawed.set()

        assert phone.play("throw") == "done"
        until_offered(table, "throw")
        table.wait(25)
        for viewer in viewers:
            viewer.until(lambda topics: len(topics["play"]["log"]) == 2)
        assert stalled.get_write_buffer_size() < 400_000


def test_an_api_handler_runs_on_a_worker_and_its_errand_on_the_boxs_thread(begin, monkeypatch):
    def threads(call, payload):
        on_box = call.on_box(lambda box: threading.current_thread().name)
        return {"own": threading.current_thread().name[:4], "box": on_box, **payload}

    monkeypatch.setitem(api.HANDLERS, "threads", threads)
    _, phone = begin("dakar")
    here = threading.current_thread().name
    assert phone.post("/api/threads", {"n": 1}) == (200, {"own": "api", "box": here, "n": 1})
    assert phone.post("/api/nothing", {})[0] == 404


def test_an_api_handlers_refusal_and_its_bugs_reach_only_the_phone(begin, monkeypatch):
    def refuse(box):
        raise api.RefusalError("Not today.")

    monkeypatch.setitem(api.HANDLERS, "refuse", lambda call, _: call.on_box(refuse))
    monkeypatch.setitem(api.HANDLERS, "bug", lambda call, _: call.on_box(lambda _: 1 / 0))
    _, phone = begin("dakar")
    assert phone.post("/api/refuse", {}) == (422, {"error": "Not today."})
    assert phone.post("/api/bug", {})[0] == 500
    assert phone.play("throw") == "done"


def test_a_slow_api_handler_holds_up_no_throw(begin, monkeypatch):
    began, let_go = threading.Event(), threading.Event()

    def slow(call, payload):
        began.set()
        return {"released": let_go.wait(GIVE_UP_S)}

    monkeypatch.setitem(api.HANDLERS, "slow", slow)
    _, phone = begin("dakar")
    reader, answers = Phone(None, phone.port), []
    reader.token = phone.token
    asking = threading.Thread(target=lambda: answers.append(reader.post("/api/slow", {})))
    asking.start()
    assert began.wait(GIVE_UP_S)
    assert phone.play("throw") == "done"
    let_go.set()
    asking.join()
    assert answers == [(200, {"released": True})]
