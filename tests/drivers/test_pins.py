import subprocess
import sys
from pathlib import Path
from types import ModuleType
from unittest.mock import MagicMock

import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory, MockPin, MockPWMPin

from drivers.errors import HardwareError
from drivers.pins import HEADER_PIN, NoGpioError, check_pins, describe_factory, open_pin_factory

pytestmark = pytest.mark.filterwarnings("error")

BACK_ENDS = ("gpiozero.pins.lgpio", "gpiozero.pins.rpigpio")


@pytest.fixture(autouse=True)
def bare_machine(monkeypatch):
    """No pin library and no factory, whatever this machine has."""
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.delenv("GPIOZERO_MOCK_PIN_CLASS", raising=False)
    monkeypatch.setitem(sys.modules, "lgpio", None)
    monkeypatch.setitem(sys.modules, "RPi", None)
    yield
    for name in BACK_ENDS:
        sys.modules.pop(name, None)


def install_lgpio(monkeypatch, labels):
    """An lgpio for a machine with these {chip number: label}. Returns its open handles."""
    lgpio = MagicMock(error=type("error", (Exception,), {}))
    handles = set()

    def gpiochip_open(chip):
        if chip not in labels:
            raise lgpio.error("can not open gpiochip")
        handles.add(chip << 16)
        return chip << 16

    lgpio.gpiochip_open = gpiochip_open
    lgpio.gpiochip_close = handles.remove
    lgpio.gpio_get_chip_info = lambda handle: [0, 54, "gpiochip", labels[handle >> 16]]
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    return handles


def install_rpi_gpio(monkeypatch):
    package = ModuleType("RPi")
    package.GPIO = MagicMock()
    monkeypatch.setitem(sys.modules, "RPi", package)


def test_the_header_table_agrees_with_gpiozero():
    header = MockFactory().board_info.headers["J8"].pins.values()
    expected = {int(pin.name[4:]): pin.number for pin in header if pin.name.startswith("GPIO")}
    assert expected == HEADER_PIN


def test_two_uses_of_one_pin_are_both_named():
    uses = [("ROLL", 17), ("buzzer", 18)]
    check_pins(uses)
    with pytest.raises(HardwareError, match=r"ROLL and row 3 both use GPIO 17 \(header pin 11\)"):
        check_pins([*uses, ("row 3", 17)])


@pytest.mark.parametrize("pin", [-1, 28, 40])
def test_a_pin_off_the_header_is_named(pin):
    with pytest.raises(HardwareError, match=f"buzzer is set to GPIO {pin}.*BCM number"):
        check_pins([("buzzer", pin)])


@pytest.mark.parametrize("named", [False, True])
@pytest.mark.parametrize(
    ("labels", "chip"),
    [
        ({0: "pinctrl-bcm2835"}, 0),
        ({0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
        ({0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}, 4),
        ({0: "pinctrl-rp1", 10: "gpio-brcmstb@107d508500"}, 0),
        ({10: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"}, 15),
    ],
)
def test_lgpio_gets_the_chip_with_the_headers_label(monkeypatch, labels, chip, named):
    handles = install_lgpio(monkeypatch, labels)
    install_rpi_gpio(monkeypatch)
    if named:
        monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "lgpio")
    monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: 0xC04170)
    before = Path.cwd()
    with open_pin_factory() as factory:
        factory.pin(17)
        assert sys.modules["lgpio"].gpio_claim_input.call_args.args[:2] == (chip << 16, 17)
        assert handles == {chip << 16}
        assert describe_factory(factory) == f"lgpio on /dev/gpiochip{chip} ({labels[chip]})"
    assert handles == set()
    assert Path.cwd() == before


def test_lgpio_gets_back_the_pins_that_the_kernel_will_not_watch(monkeypatch):
    install_lgpio(monkeypatch, {63: "pinctrl-rp1"})  # there is no /dev/gpiochip63
    monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: 0xC04170)
    lgpio = sys.modules["lgpio"]
    with open_pin_factory() as factory, pytest.raises(FileNotFoundError):
        factory.watch_lines([17, 27])
    claims = [call.args[1:] for call in lgpio.gpio_claim_input.call_args_list]
    assert claims == [(17, lgpio.SET_PULL_UP), (27, lgpio.SET_PULL_UP)]


@pytest.mark.parametrize("lgpio_chips", [None, {}, {0: "some-other-chip"}])
def test_rpi_gpio_is_the_fall_back(monkeypatch, lgpio_chips):
    if lgpio_chips is not None:
        install_lgpio(monkeypatch, lgpio_chips)
    install_rpi_gpio(monkeypatch)
    assert describe_factory(open_pin_factory()) == "RPi.GPIO"


def test_with_no_library_each_failure_is_told(monkeypatch):
    install_lgpio(monkeypatch, {0: "INT3450:00"})
    with pytest.raises(NoGpioError, match=r"lgpio: .*INT3450:00; RPi.GPIO: .*RPi.*gpio group"):
        open_pin_factory()
    assert Device.pin_factory is None


def test_a_named_library_gets_no_fall_back(monkeypatch):
    install_rpi_gpio(monkeypatch)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "lgpoi")
    with pytest.raises(NoGpioError, match=r"GPIOZERO_PIN_FACTORY=lgpoi: .*or unset it"):
        open_pin_factory()


@pytest.mark.parametrize(("pin_class", "expected"), [(None, MockPWMPin), ("mockpin", MockPin)])
def test_mock_pins_have_pwm_unless_a_class_is_named(monkeypatch, pin_class, expected):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    if pin_class:
        monkeypatch.setenv("GPIOZERO_MOCK_PIN_CLASS", pin_class)
    factory = open_pin_factory()
    assert type(factory.pin(18)) is expected
    assert open_pin_factory() is factory is Device.pin_factory


def test_importing_the_drivers_loads_no_hardware_library():
    modules = "pins buttons buzzer lamp display sensors sensors.shift sensors.gpio"
    script = (
        "".join(f"import drivers.{name}\n" for name in modules.split())
        + "import sys; print({'gpiozero', 'luma', 'PIL', 'serial'} & set(sys.modules))"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("set()\n", "")
