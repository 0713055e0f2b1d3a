"""What any two mill players make of the screen, whatever watches their board."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from device.games.mill.screens import MillScreen
from device.screens.common import Notice
from drivers.buttons import Button
from rules.actions import Capture, Drop, Move
from rules.mill.board import POINTS
from rules.mill.state import BLACK, WHITE

COLOUR_OF = {"●": WHITE, "○": BLACK}
GLANCE_MS = 300
PUZZLED_MS = 2500
"""After so long they look for a reason why the screen is behind."""
GIVE_UP_MS = 30_000


class StallError(Exception):
    """The screen neither shows their game nor says what to do about it."""


@dataclass(frozen=True)
class Console:
    """All that the family has of the box."""

    look: Callable[[], object]
    press: Callable[[Button], None]
    wait: Callable[[int], None]


def key_of(words):
    return getattr(words, "key", "")


def purpose(screen):
    """What a reader takes the screen for."""
    if isinstance(screen, Notice):
        return "ending" if key_of(screen.body).startswith("mill.ending.") else "notice"
    if not isinstance(screen, MillScreen):
        return "other"
    for start, meaning in (
        (("mill.covered.",), "covered"),
        (("mill.ask.",), "question"),
        (("mill.fix.", "mill.fault."), "fix"),
        (("seats.please.",), "request"),
        (("seats.thinks", "mill.turn.", "mill.closed."), "turn"),
    ):
        if key_of(screen.message).startswith(start):
            return meaning
    return "other"


def pictured(diagram):
    return dict.fromkeys(diagram.white, WHITE) | dict.fromkeys(diagram.black, BLACK)


def requested(screen):
    """The action that the computer asks a hand to make."""
    diagram = screen.diagram
    if diagram.way:
        return Move(*diagram.way)
    return Capture(*diagram.crossed) if diagram.crossed else Drop(diagram.latest)


def end_of(action):
    return action.end if isinstance(action, Move) else action.point


def hands(position):
    return "●{}  ○{}".format(*position.hand)


def shows(answer, position, meant):
    """Whether this answer to a question is the game of these actions."""
    named = dict(answer.message.arguments).get("actions", "")
    actions = named.replace("→", "-").replace("×", "x").split()
    last_ones = meant[-len(actions) :] if actions else meant
    in_hand = hands(position)
    return (
        pictured(answer.diagram) == pictured(position)
        and actions == last_ones
        and dict(answer.detail.arguments).get("hands", in_hand) == in_hand
    )


class Readers:
    """`computer` is the colour that they gave to the box, if any."""

    def __init__(self, rules, cardboard, console, rng, *, clumsy, computer):
        self.rules, self.board, self.console, self.rng = rules, cardboard, console, rng
        self.clumsy, self.computer = clumsy, computer
        self.position = rules.start()
        """The game as they have played it."""
        self.meant = []
        self.slips = Counter()
        self._now_ms = 0

    def chance(self, odds):
        return self.clumsy and self.rng.random() < odds

    def _wait_until(self, at_ms):
        if at_ms > self._now_ms:
            self.console.wait(at_ms - self._now_ms)
            self._now_ms = at_ms

    def is_content_with(self, screen, meaning):
        if not self.position.turn:
            return meaning == "ending"
        is_laid = self.board.pawns == pictured(self.position)
        return is_laid and self.awaits_the_action_after(self.position, screen)

    def awaits_the_action_after(self, position, screen):
        mover, meaning = position.turn, purpose(screen)
        if meaning != ("request" if mover == self.computer else "turn"):
            return False
        if mover == self.computer:
            if self.rules.fault_of(position, action := requested(screen)):
                return False
            position, _ = self.rules.apply(position, action)
        says_take = key_of(screen.message).startswith(("mill.closed.", "mill.turn.capture"))
        if meaning == "turn" and says_take != bool(position.captures_due):
            return False
        if meaning == "turn" and any(position.hand) and screen.footer != hands(position):
            return False
        return COLOUR_OF[screen.symbol] == mover and pictured(screen.diagram) == pictured(position)

    def enter_by_buttons(self, action):
        start, *end = (action.start, action.end) if isinstance(action, Move) else (action.point,)
        for _ in range(3 * len(POINTS)):
            while isinstance(screen := self.console.look(), Notice):
                self._wait_until(self._now_ms + GLANCE_MS)
            if purpose(screen) != "turn":
                return
            diagram = screen.diagram
            if (diagram.framed, diagram.offered) == ({start}, set(end)):
                self.console.press(Button.ROLL)
                return
            self.console.press(Button.NEXT)
        raise StallError(f"{action} is not on offer: {self.console.look()}")
