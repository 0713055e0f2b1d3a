import pytest

from drivers.buttons import Button, ButtonEvent, Buttons, Gesture
from drivers.errors import HardwareError
from drivers.simulated import SimulatedButton, SimulatedPins

PINS = {Button.ROLL: 17, Button.PREVIOUS: 27, Button.NEXT: 22, Button.BACK: 23}


class Keypad:
    def __init__(self, pins, down_at_start=()):
        self.contacts = {button: SimulatedButton(pins, pin) for button, pin in PINS.items()}
        self.roll = self.contacts[Button.ROLL]
        for button in down_at_start:
            self.contacts[button].press()
        self.buttons = Buttons(PINS, pins)
        self.now_ms = 0

    def run(self, ms):
        """(time, event) for all that happens in the next `ms`, polled as the driver asks."""
        events, now_ms = [], self.now_ms
        self.now_ms += ms
        while now_ms < self.now_ms:
            events += [(now_ms, event) for event in self.poll(now_ms)]
            now_ms += 1 if self.buttons.closing else 5
        return events

    def poll(self, *times_ms):
        events = []
        for now_ms in times_ms:
            for contact in self.contacts.values():
                contact.poll(now_ms)
            events += self.buttons.poll(now_ms)
        return events

    def events(self, ms):
        return [event for _, event in self.run(ms)]


@pytest.fixture(params=["polled", "watched"])
def pins(request):
    with SimulatedPins(edges=request.param == "watched") as pins:
        yield pins


@pytest.fixture
def keypad(pins):
    return Keypad(pins)


@pytest.mark.parametrize("bounce_ms", [3, 10, 20])
@pytest.mark.parametrize("button", Button)
def test_100_bouncy_presses_give_exactly_100_events(keypad, button, bounce_ms):
    for press in range(100):
        keypad.contacts[button].tap(press * 151, held_ms=70, bounce_ms=bounce_ms)
    assert keypad.events(15_200) == [ButtonEvent(button)] * 100


def test_the_scripted_bounce_would_fool_a_driver_that_only_counts_edges(keypad, pins):
    for press in range(100):
        keypad.roll.tap(press * 151, held_ms=70, bounce_ms=20)
    levels = ""
    for now_ms in range(0, 15_200, 5):
        keypad.roll.poll(now_ms)
        levels += "1" if pins.pin(17).state else "0"
    assert levels.count("10") > 150


@pytest.mark.parametrize("phase_ms", range(5))
@pytest.mark.parametrize("bounce_ms", [0, 10])
def test_a_30_ms_tap_counts(keypad, phase_ms, bounce_ms):
    keypad.roll.tap(10 + phase_ms, held_ms=30, bounce_ms=bounce_ms)
    assert keypad.events(200) == [ButtonEvent(Button.ROLL)]


@pytest.mark.parametrize("phase_ms", range(5))
def test_a_clean_press_is_reported_within_10_ms(keypad, phase_ms):
    keypad.roll.tap(100 + phase_ms)
    [(at_ms, _)] = keypad.run(300)
    assert at_ms - (100 + phase_ms) <= 10


@pytest.mark.parametrize("every_ms", [*range(6, 22), 100])
@pytest.mark.parametrize("width_ms", [1, 3, 5])
def test_spikes_of_up_to_5_ms_are_not_presses_however_they_repeat(keypad, width_ms, every_ms):
    keypad.roll.spike(10, width_ms, times=40, every_ms=every_ms)
    assert keypad.events(4100) == []


@pytest.mark.parametrize("times_ms", [(0, 20, 21, 22, 23, 24), (0, 1, 2, 3, 4, 20, 21, 40, 41, 42)])
def test_spikes_on_either_side_of_a_stall_do_not_add_up(keypad, times_ms):
    keypad.roll.spike(0, times=3, every_ms=20)
    assert keypad.poll(*times_ms, 45) == []


def test_a_machine_that_samples_no_faster_than_200_hz_still_sees_a_30_ms_tap(keypad):
    keypad.roll.tap(1, held_ms=30, bounce_ms=10)
    assert keypad.poll(*range(0, 100, 5)) == [ButtonEvent(Button.ROLL)]


@pytest.mark.parametrize("shortest_ms", [1, 12, 20, 50])
def test_the_shortest_press_can_be_set(keypad, shortest_ms):
    keypad.buttons.shortest_press_ms = shortest_ms
    keypad.roll.spike(0, shortest_ms - 1, times=10, every_ms=101)
    assert keypad.events(1100) == []
    keypad.roll.tap(1101, held_ms=shortest_ms + 5)
    assert keypad.events(200) == [ButtonEvent(Button.ROLL)]


def test_a_spike_seen_by_two_polls_in_quick_succession_is_not_a_press(keypad):
    keypad.roll.press()
    events = keypad.buttons.poll(100) + keypad.buttons.poll(101)
    keypad.roll.release()
    assert events + keypad.buttons.poll(105) == []


@pytest.mark.parametrize("button", [Button.ROLL, Button.BACK])
def test_a_held_button_presses_once_then_holds_once(keypad, button):
    keypad.contacts[button].tap(0, held_ms=6000, bounce_ms=10)
    (pressed_ms, press), (held_ms, hold) = keypad.run(7000)
    assert (press, hold) == (ButtonEvent(button), ButtonEvent(button, Gesture.HOLD))
    assert held_ms - pressed_ms == 1500


def test_letting_go_just_short_of_a_hold_gives_none(keypad):
    keypad.roll.tap(0, held_ms=1495)
    assert keypad.events(3000) == [ButtonEvent(Button.ROLL)]


def test_a_contact_that_falters_under_the_finger_is_one_press(keypad):
    keypad.roll.script([(0, True), (300, False), (315, True), (600, False)])
    assert keypad.events(1000) == [ButtonEvent(Button.ROLL)]


@pytest.mark.parametrize("button", [Button.PREVIOUS, Button.NEXT])
def test_an_arrow_repeats_only_while_held(keypad, button):
    keypad.contacts[button].tap(0, held_ms=2000)
    (_, press), *repeats = keypad.run(4000)
    assert press == ButtonEvent(button)
    assert {event for _, event in repeats} == {ButtonEvent(button, Gesture.REPEAT)}
    assert [at_ms for at_ms, _ in repeats] == list(range(456, 2000, 150))


def test_a_stalled_loop_does_not_get_a_burst_of_repeats(keypad):
    keypad.contacts[Button.NEXT].press()
    keypad.run(100)
    keypad.now_ms += 5000
    assert keypad.events(100) == [ButtonEvent(Button.NEXT, Gesture.REPEAT)]


@pytest.mark.parametrize("button", Button)
def test_a_button_down_at_the_start_is_mute_until_released(pins, button):
    keypad = Keypad(pins, down_at_start=[button])
    keypad.contacts[button].script([(2000, False), (2004, True), (2012, False)])
    assert keypad.events(3100) == []
    keypad.contacts[button].tap(3100)
    assert keypad.events(200) == [ButtonEvent(button)]


@pytest.mark.parametrize("button", Button)
def test_a_button_that_stays_down_from_the_start_is_jammed_after_3_s(pins, button):
    assert Keypad(pins, down_at_start=[button]).run(30_000) == [
        (3000, ButtonEvent(button, Gesture.JAM))
    ]


@pytest.mark.parametrize("button", Button)
def test_a_button_is_jammed_after_20_s_and_rests_until_it_is_freed(keypad, button):
    keypad.contacts[button].tap(0, held_ms=60_000, bounce_ms=10)
    (pressed_ms, _), *_, (jammed_ms, last) = keypad.run(59_000)
    assert (jammed_ms - pressed_ms, last) == (20_000, ButtonEvent(button, Gesture.JAM))
    assert not keypad.buttons.stirring
    keypad.contacts[button].tap(61_000)
    assert keypad.events(3000) == [ButtonEvent(button, Gesture.FREE), ButtonEvent(button)]


def test_the_other_buttons_work_while_one_is_jammed(keypad):
    keypad.contacts[Button.NEXT].press()
    keypad.run(21_000)
    keypad.roll.tap(21_000)
    assert keypad.events(200) == [ButtonEvent(Button.ROLL)]


def test_a_held_arrow_starts_singly_each_time_and_passes_1000_options_before_it_jams(keypad):
    repeat = ButtonEvent(Button.NEXT, Gesture.REPEAT)
    for _ in range(2):
        keypad.contacts[Button.NEXT].tap(keypad.now_ms, held_ms=19_900)
        first, rest = keypad.events(4000), keypad.events(17_000)
        assert first.count(repeat) == len(range(450, 4000, 150))
        assert set(rest) == {repeat}
        assert len(first + rest) >= 1000


def test_two_buttons_at_once_both_count(keypad):
    keypad.roll.tap(0)
    keypad.contacts[Button.BACK].tap(0)
    assert keypad.events(200) == [ButtonEvent(Button.ROLL), ButtonEvent(Button.BACK)]


def test_a_pin_in_use_is_named_and_nothing_stays_claimed(pins):
    with pytest.raises(HardwareError, match=r"the back button on GPIO 17: .*in use.*config") as _:
        Buttons(PINS | {Button.BACK: 17}, pins)
    keypad = Keypad(pins)
    keypad.roll.tap(0)
    assert keypad.events(200) == [ButtonEvent(Button.ROLL)]


def test_closing_frees_the_pins(keypad, pins):
    keypad.buttons.close()
    again = Keypad(pins)
    again.roll.tap(0)
    assert again.events(200) == [ButtonEvent(Button.ROLL)]
