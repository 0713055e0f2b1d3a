"""Buttons that the kernel watches. test_buttons.py has what they share with polled ones."""

import select

import pytest

from drivers.buttons import Button, ButtonEvent
from drivers.simulated import SimulatedPins
from tests.drivers.test_buttons import Keypad

PRESS = [ButtonEvent(Button.ROLL)]


@pytest.fixture
def pins():
    with SimulatedPins(edges=True) as pins:
        yield pins


@pytest.fixture
def keypad(pins):
    keypad = Keypad(pins)
    keypad.poll(0)
    yield keypad
    keypad.buttons.close()


def would_wake(keypad):
    return bool(select.select([keypad.buttons.edge_fd], [], [], 0)[0])


@pytest.mark.parametrize("button", Button)
def test_each_edge_wakes_a_sleeper_until_the_next_poll(keypad, button):
    for change in (keypad.contacts[button].press, keypad.contacts[button].release):
        assert not would_wake(keypad)
        change()
        assert would_wake(keypad)
        keypad.poll(1)


def test_a_contact_that_has_bounced_open_is_sampled_again_at_once(keypad):
    keypad.roll.spike(1, 0)
    keypad.poll(1)
    assert keypad.buttons.closing
    keypad.poll(2)
    assert not keypad.buttons.stirring


def test_a_stall_with_no_edge_in_it_does_not_delay_a_press(keypad):
    keypad.roll.tap(10)
    assert keypad.poll(10, 11, 16) == PRESS


def test_two_spikes_either_side_of_a_stall_are_no_press(keypad):
    keypad.roll.spike(10, 4, times=2, every_ms=5)
    assert keypad.poll(10, 11, 16, 17, 18, 19) == []


def test_a_spike_that_is_sampled_long_after_the_clock_was_read_is_no_press(keypad):
    keypad.roll.press()
    keypad.poll(10)  # in truth at 15
    assert keypad.poll(16, 17, 18, 19) == []


def test_a_flood_of_edges_on_another_button_vouches_for_nothing(keypad):
    keypad.roll.spike(10, 4, times=2, every_ms=5)
    keypad.poll(10, 11)
    # The kernel keeps 16 events for each line of a request.
    keypad.contacts[Button.BACK].spike(12, 0, times=32)
    keypad.contacts[Button.BACK].poll(12)
    assert keypad.poll(16) == []


def test_pins_with_no_interrupts_are_polled_and_the_log_says_so(pins, caplog):
    pins.gpio_kernel.has_interrupts = False
    keypad = Keypad(pins)
    keypad.roll.tap(0)
    assert (keypad.buttons.edge_fd, keypad.events(200)) == (None, PRESS)
    assert "polled" in caplog.text
