"""What the OLED shows, as a value. Pictures and icons are named as in `device.art`."""

from dataclasses import dataclass, field
from typing import ClassVar

from device.art.pictures import icon
from device.language import Language, Words
from device.screens.canvas import Canvas
from device.screens.layout import HEIGHT, WIDTH
from rules.place import Place

DIE_FACES = "⚀⚁⚂⚃⚄⚅"


@dataclass(frozen=True)
class PawnMove:
    """An instruction to a hand. The OLED, the voice, the page and self-moving pawns follow it."""

    colour: str
    start: int | None
    """The field that the pawn stands on, or None where the box can't be sure of it."""
    end: Place | None
    """None for off the board."""
    owner: Words = field(default="", compare=False)
    """What the voice calls its player."""


@dataclass(frozen=True)
class Screen:
    """One frame's content. A subclass holds what it shows, and draws it. On its own, it is dark."""

    told_aloud: ClassVar[bool] = True
    """False for a screen that is live, or only for the eye."""

    @property
    def asks(self) -> PawnMove | None:
        """The pawn that a hand is to move now."""
        return None

    def draw(self, canvas: Canvas) -> None:
        pass

    def sentences(self) -> list[Words] | None:
        """What to say of it, in order. None leaves it to the words that are drawn."""
        return None


def render(screen: Screen, language: Language, warning: str = "") -> Canvas:
    """Draw the screen on a new canvas. `warning` names an icon for the bottom right corner."""
    canvas = Canvas(language)
    screen.draw(canvas)
    if warning:
        canvas.fill(WIDTH - 10, HEIGHT - 11, 10, 11, lit=False)
        canvas.paste(icon(warning), WIDTH - 9, HEIGHT - 10)
    return canvas
