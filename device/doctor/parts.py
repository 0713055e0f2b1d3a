"""Tries the display, the buttons, the buzzer and the lamp, through their real drivers."""

from contextlib import closing

from device.doctor.check_tools import NEEDS_A_PERSON, CheckTools
from device.language import language
from device.menus.screen_test import EdgeFrame
from device.screens import render
from device.settings import SETTINGS
from device.ui import sounds
from drivers.buttons import Button, Buttons, Gesture
from drivers.buzzer import Buzzer
from drivers.display import Display
from drivers.lamp import Lamp
from drivers.pins import HEADER_PIN

PRESS_WITHIN_MS = 20_000
_ADDRESSES = {0x3C, 0x3D}
_TUNE_EVERY_MS = 2500
_LAMP_COLOURS = {"red": (1, 0, 0), "green": (0, 1, 0), "blue": (0, 0, 1)}


def check_display(tools: CheckTools) -> None:
    report, address = tools.report, tools.config.display_address
    with closing(_open_display(tools, address)) as display:
        if display.fault is None:
            report.ok("Display", f"answers at 0x{address:02X}")
            _check_picture(tools, display)
            return
        fault = display.fault
    (other,) = _ADDRESSES - {address}
    with closing(_open_display(tools, other)) as display:
        if display.fault:
            report.fail("Display", fault)
        else:
            report.fail(
                "Display",
                f"It answers at 0x{other:02X}, not at 0x{address:02X}.",
                f"set `address = 0x{other:02X}` under [display] in the config file.",
            )


def _open_display(tools: CheckTools, address: int) -> Display:
    return Display(tools.config.settings["display"], address, tools.wiring.open_bus, threaded=False)


def _check_picture(tools: CheckTools, display: Display) -> None:
    report, chosen = tools.report, tools.config.settings["display"]
    if not tools.person:
        report.leave_out("Picture", NEEDS_A_PERSON)
        return

    def looks_right(driver: str) -> bool:
        display.set_controller(driver)
        display.show(
            render(EdgeFrame(driver, ""), language(tools.config.settings["language"])).image
        )
        question = f"Does the OLED show {driver.upper()} in a whole, clean frame?"
        return tools.agrees(question, display.poll)

    right = next(filter(looks_right, dict.fromkeys((chosen, *SETTINGS["display"].choices))), None)
    if right == chosen:
        report.ok("Picture", f"right as an {chosen.upper()}")
    elif right:
        report.fail(
            "Picture",
            f"The display is an {right.upper()}, but the box takes it for an {chosen.upper()}.",
            f"with the box running, hold BACK again and again until it shows {right.upper()}.",
        )
    else:
        report.fail(
            "Picture",
            "No controller gives a clean picture.",
            "use a 128x64 module, with short wires. A 2.42-inch one may need its RES pin wired.",
        )


def check_buttons(tools: CheckTools) -> None:
    pins = tools.config.button_pins
    with closing(Buttons(pins, tools.wiring.pins)) as buttons:
        stuck = buttons.down()
        for button in stuck:
            tools.report.fail(
                "Buttons",
                f"{button.name}, on {_where(pins[button])}, is down with nobody pressing it.",
                "look for a short. On a four-legged button, use two diagonally opposite legs.",
            )
        if not tools.person:
            if not stuck:
                tools.report.ok("Buttons", "none is stuck down")
            tools.report.leave_out("Presses", NEEDS_A_PERSON)
            return
        for button in Button:
            if button not in stuck:
                _check_press(tools, buttons, button, pins)


def _check_press(
    tools: CheckTools, buttons: Buttons, wanted: Button, pins: dict[Button, int]
) -> None:
    assert tools.person is not None
    tools.person.show([f"Press the box's {wanted.name} button. If nothing happens, press Enter."])
    pressed: list[Button] = []
    for now_ms in tools.ticks(PRESS_WITHIN_MS):
        pressed = [event.button for event in buttons.poll(now_ms) if event.gesture is Gesture.PRESS]
        if pressed or tools.person.typed() is not None:
            break
    tools.person.show([])
    where = _where(pins[wanted])
    if pressed == [wanted]:
        tools.report.ok("Buttons", f"{wanted.name}, on {where}")
    elif pressed:
        tools.report.fail(
            "Buttons",
            f"{wanted.name} acts as {' and '.join(button.name for button in pressed)}.",
            f"its wire belongs on {where}, and must touch no other.",
        )
    else:
        tools.report.fail(
            "Buttons", f"{wanted.name} does nothing.", f"wire it between {where} and ground."
        )


def check_buzzer(tools: CheckTools) -> None:
    pin = tools.config.buzzer_pin
    with closing(Buzzer(pin, tools.wiring.pins)) as buzzer:
        if not tools.person:
            tools.report.leave_out("Buzzer", f"Its pin is free. {NEEDS_A_PERSON}")
            return
        next_tune_ms = 0

        def keep_playing(now_ms: int) -> None:
            nonlocal next_tune_ms
            if now_ms >= next_tune_ms:
                next_tune_ms = now_ms + _TUNE_EVERY_MS
                buzzer.play(sounds.FANFARE, now_ms)
            buzzer.poll(now_ms)

        if tools.agrees("Do you hear a tune of several notes?", keep_playing):
            tools.report.ok("Buzzer", f"on {_where(pin)}")
        else:
            tools.report.fail(
                "Buzzer",
                "No tune is heard.",
                f"wire a passive piezo and its resistor between {_where(pin)} and ground. "
                "An active buzzer has only one note.",
            )


def check_lamp(tools: CheckTools) -> None:
    pins = tools.config.lamp_pins
    with closing(Lamp(pins, tools.wiring.pins)) as lamp:
        if not tools.person:
            tools.report.leave_out("Lamp", f"Its pins are free. {NEEDS_A_PERSON}")
            return
        for (colour, rgb), pin in zip(_LAMP_COLOURS.items(), pins, strict=True):
            lamp.show(rgb)
            if tools.agrees(f"Is the lamp {colour}?"):
                tools.report.ok("Lamp", f"{colour}, on {_where(pin)}")
            else:
                tools.report.fail(
                    "Lamp",
                    f"It does not shine {colour}.",
                    f"wire its {colour} leg through a resistor to {_where(pin)}, and its "
                    "longest leg to ground. It must be a common-cathode LED.",
                )


def _where(pin: int) -> str:
    return f"GPIO {pin} (header pin {HEADER_PIN[pin]})"
