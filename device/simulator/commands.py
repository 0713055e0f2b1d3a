"""What the page may ask of the simulator."""

from dataclasses import dataclass
from enum import StrEnum

from drivers.buttons import Button


@dataclass(frozen=True)
class Push:
    button: Button
    down: bool


@dataclass(frozen=True)
class Lift:
    pawn: str


@dataclass(frozen=True)
class Drop:
    pawn: str
    spot: str | None
    """None is off the board."""


@dataclass(frozen=True)
class SetSelfMoving:
    on: bool


@dataclass(frozen=True)
class SetCamera:
    on: bool


class Disturbance(StrEnum):
    LAMP = "lamp"
    DUSK = "dusk"
    DARK = "dark"
    GLARE = "glare"
    DIE = "die"
    HEAD = "head"
    BLOCKED = "blocked"
    UNPLUGGED = "unplugged"


@dataclass(frozen=True)
class Disturb:
    what: Disturbance
    on: bool


@dataclass(frozen=True)
class Nudge:
    """A push to the board under the camera."""


@dataclass(frozen=True)
class SetDownAnew:
    """Another evening, with the camera and the board placed a little differently."""


@dataclass(frozen=True)
class Receipt:
    """A mark sent back in the topic `table`, to tell a page that its earlier commands are done."""

    id: str


Command = Push | Lift | Drop | SetSelfMoving | SetCamera | Disturb | Nudge | SetDownAnew | Receipt


def read_command(message: object) -> Command:
    """The command in a decoded JSON message, or ValueError."""
    match message:
        case {"do": "press" | "release" as action, "button": str(button)}:
            return Push(Button(button), down=action == "press")
        case {"do": "lift", "pawn": str(pawn)}:
            return Lift(pawn)
        case {"do": "drop", "pawn": str(pawn), "spot": str() | None as spot}:
            return Drop(pawn, spot)
        case {"do": "self_moving", "on": bool(on)}:
            return SetSelfMoving(on)
        case {"do": "camera", "on": bool(on)}:
            return SetCamera(on)
        case {"do": "disturb", "what": str(what), "on": bool(on)}:
            return Disturb(Disturbance(what), on)
        case {"do": "nudge"}:
            return Nudge()
        case {"do": "set_down_anew"}:
            return SetDownAnew()
        case {"do": "receipt", "id": str(receipt)}:
            return Receipt(receipt)
    raise ValueError(f"not a command: {message!r}")
