"""Work on another thread."""

import threading

import pytest

from device.background import Background


def test_work_is_done_in_order_on_one_other_thread_at_a_time():
    background, gate, done = Background("worker"), threading.Event(), []
    background.run(gate.wait)
    for number in range(3):
        background.run(lambda n=number: done.append((n, threading.current_thread().name)))
    assert done == []
    gate.set()
    background.join()
    assert done == [(0, "worker"), (1, "worker"), (2, "worker")]


def test_no_thread_is_left_when_the_work_is_done_and_more_can_follow():
    background = Background("passing")
    for number in range(200):
        assert background.run(lambda n=number: n).result(timeout=10) == number
    background.join()
    for thread in [each for each in threading.enumerate() if each.name == "passing"]:
        thread.join(10)
        assert not thread.is_alive()


@pytest.mark.parametrize("threaded", [True, False])
def test_an_exception_goes_to_its_future_and_stops_no_later_work(threaded):
    background = Background("worker", threaded=threaded)
    failed, after = background.run(lambda: 1 / 0), background.run(lambda: "done")
    assert after.result(timeout=10) == "done"
    assert isinstance(failed.exception(), ZeroDivisionError)


def test_work_that_is_cancelled_while_it_waits_is_not_done():
    background, gate, done = Background("worker"), threading.Event(), []
    background.run(gate.wait)
    assert background.run(lambda: done.append("late")).cancel()
    gate.set()
    background.join()
    assert done == []
