"""The computer's turn in a mill game: it thinks, says its move, and waits for a hand to make it."""

from dataclasses import replace
from typing import TYPE_CHECKING

from device.box import sounds
from device.box.offer import Offer, Wish
from device.box.scene import Awaited, Scene, Tableau
from device.language import Text
from device.menus.menu import STEP
from device.mill.diagrams import after_last_turn, mills_closed, proposal
from device.mill.wording import footer, notation, player_screen
from device.screens.values import Screen
from device.tracking.mill_steps import points_of
from drivers.buttons import Button
from rules.actions import Action, Capture, Drop

if TYPE_CHECKING:
    from device.mill.play import MillPlay

# Its reply closes a person's move, so a pawn that is sliding on gets time to arrive.
PAUSE_MS = 1500


class _ComputerScene(Scene):
    def __init__(self, play: "MillPlay", player: int) -> None:
        self._play, self._match, self._watch = play, play.match, play.watch
        self._stage = play.context.stage
        self._seat = play.match.seat(player)
        self._tableau = play.tableau()
        self._refused = False

    def tableau(self) -> Tableau:
        return self._tableau

    def lamp_colour(self) -> str:
        return self._seat.colour

    def press(self, button: Button) -> None:
        self._refused = button is Button.ROLL and not self._watch.tracker.in_order
        if self._refused:
            self._watch.insist()
            self._stage.when_held = self._watch.override
        elif button is Button.BACK:
            self._stage.play(sounds.CLICK)
            self._play.open_menu()
        elif button in STEP:
            self._watch.next_fix(STEP[button])


class Thinking(_ComputerScene):
    def __init__(self, play: "MillPlay") -> None:
        super().__init__(play, play.match.state.turn)
        self._action: Action | None = None
        self._screen = player_screen(
            self._seat, after_last_turn(self._match), Text("seats.thinks"), "", footer(self._match)
        )

    def shown(self) -> None:
        context, match = self._play.context, self._match
        self._since_ms = self._stage.now_ms
        if self._action is None:
            seed = context.chance.getrandbits(32)
            context.thinker.ask(match.game, match.state, level=self._seat.level, seed=seed)

    def screen(self) -> Screen:
        return self._watch.correction() if self._watch.correcting else self._screen

    def waits_for(self) -> Awaited | None:
        return Awaited.MOVE if self._watch.correcting else None

    def tick(self) -> None:
        self._play.follow_board(revisions_only=True)
        if self._stage.top is not self:
            return
        if self._action is None and (advice := self._play.context.thinker.poll()):
            self._action = advice.action
        if not self._watch.tracker.in_order or self._stage.announcements:
            self._since_ms = self._stage.now_ms
        elif self._action and self._stage.now_ms - self._since_ms >= PAUSE_MS:
            self._play.act(self._action, announced=True)


class Announcing(_ComputerScene):
    """The action is saved already. The sensors say when it has been made, or else ROLL does."""

    def __init__(self, play: "MillPlay") -> None:
        entry = play.match.entries[-1]
        super().__init__(play, entry.player)
        self._points = frozenset(points_of(entry.action))
        kind = {Drop: "drop", Capture: "capture"}.get(type(entry.action), "move")
        diagram = proposal(entry.state, entry.action)
        detail = Text("mill.closed.one") if mills_closed(entry) else notation(entry.action)
        self._screen = player_screen(self._seat, diagram, Text(f"seats.please.{kind}"), detail)
        self._stage.play(sounds.MOVE)

    def screen(self) -> Screen:
        if self._watch.correcting and (self._refused or self._watch.tracker.wrong - self._points):
            return self._watch.correction()
        return self._screen if self._watched() else replace(self._screen, footer=Text("seats.done"))

    def tick(self) -> None:
        self._watch.tick()
        if self._watched() and self._watch.tracker.in_order:
            self._play.go_on()

    def press(self, button: Button) -> None:
        super().press(button)
        if button is Button.ROLL and not self._refused:
            self._play.go_on()

    def waits_for(self) -> Awaited:
        return Awaited.MOVE if self._watched() else Awaited.ANSWER

    def offer(self) -> Offer:
        return Offer(confirm=self._watch.tracker.in_order)

    def obey(self, wish: Wish) -> None:
        self._play.go_on()

    def _watched(self) -> bool:
        return not self._points.isdisjoint(self._play.context.sensing.sight.watched)
