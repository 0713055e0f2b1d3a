"""The table of sensor kinds."""

from device.sensing.kinds.camera import Camera
from device.sensing.kinds.gpio import Gpio
from device.sensing.kinds.kind import NoSensors, SensorKind
from device.sensing.kinds.serial import Serial
from device.sensing.kinds.shift import Shift

KINDS: dict[str, type[SensorKind]] = {
    "none": NoSensors,
    "camera": Camera,
    "shift": Shift,
    "gpio": Gpio,
    "serial": Serial,
}
"""By their names in the config file and the language files, in the menu's order."""
