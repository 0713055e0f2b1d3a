"""The computer's turn in a mill game: it thinks, says its move, and waits for a hand to make it."""

from dataclasses import replace
from functools import partial

from device.games.mill.diagrams import after_last_turn, mills_closed, proposal
from device.games.mill.labels import footer, notation, player_screen
from device.games.mill.play import MillPlay
from device.games.mill.tracking.readings import points_of
from device.language import Text
from device.play import PAUSE_MS, ComputerPlayer, TurnPart
from device.screens import Screen
from device.ui import STEP, Awaited, Button, Offer, Wish, sounds
from rules.actions import Capture, Drop


class _ComputerScene(TurnPart[MillPlay]):
    def __init__(self, play: MillPlay, player: int | None = None) -> None:
        super().__init__(play, player)
        self._watch = play.watch
        self._refused = False

    def press(self, button: Button) -> None:
        tracker = self._watch.tracker
        self._refused = button is Button.ROLL and not (tracker.in_order or tracker.verdict.covered)
        if button is Button.ROLL and tracker.verdict.covered:
            self._stage.play(sounds.CHOOSE)
            self._watch.do_without_the_hidden()
        elif self._refused:
            self._watch.insist()
            self._stage.when_held = self._watch.override
        elif button is Button.BACK:
            self._stage.play(sounds.CLICK)
            self._play.open_menu()
        elif button in STEP:
            self._watch.next_fix(STEP[button])


class Thinking(_ComputerScene):
    def __init__(self, play: MillPlay) -> None:
        super().__init__(play)
        self._computer = ComputerPlayer(play, seed=partial(play.chance.getrandbits, 32))
        self._screen = player_screen(
            self._seat, after_last_turn(self._match), Text("seats.thinks"), "", footer(self._match)
        )

    def shown(self) -> None:
        self._computer.resume()

    def screen(self) -> Screen:
        return self._watch.screen() or self._screen

    def waits_for(self) -> Awaited | None:
        return Awaited.MOVE if self._watch.correcting else None

    def tick(self) -> None:
        self._play.follow_board()
        if self._stage.top is not self:
            return
        in_order, pause_ms = self._watch.tracker.in_order, PAUSE_MS + self._watch.tracker.lag_ms
        if action := self._computer.action_after(pause_ms, board_is_right=in_order):
            self._play.announce(action)


class Announcing(_ComputerScene):
    """Asks for a saved action to be made. The sensors say when it has been, or else ROLL does."""

    def __init__(self, play: MillPlay) -> None:
        entry = play.match.entries[-1]
        super().__init__(play, entry.player)
        self._points = points_of(entry.action)
        self._expect()
        kind = {Drop: "drop", Capture: "capture"}.get(type(entry.action), "move")
        diagram = replace(proposal(entry.state, entry.action), mills=mills_closed(entry))
        message = Text(f"seats.please.{'mill' if diagram.mills else kind}")
        self._screen = player_screen(self._seat, diagram, message, notation(entry.action))
        self._stage.play(sounds.MOVE)

    def screen(self) -> Screen:
        verdict = self._watch.tracker.verdict
        if verdict.unsure or verdict.covered or self._is_astray():
            return self._watch.screen() or self._screen
        if self._refused and self._sees_colours():
            hold = Text("mill.fix.hold")
            return replace(self._screen, detail=Text("mill.fix.right"), footer=hold)
        return self._screen if self._watched() else replace(self._screen, footer=Text("seats.done"))

    def tick(self) -> None:
        # After a restart the sensors answer a moment later.
        if not self._was_watched and self._points[-1] in self._play.sensing.sight.watched:
            self._expect()
        self._watch.tick()
        # The reply is read only once this is over, but an earlier action may be in doubt.
        if self._watch.tracker.verdict.choices:
            self._play.follow_board()
        if self._stage.top is self and self._watched() and not self._watch.tracker.awaiting:
            self._play.go_on()

    def press(self, button: Button) -> None:
        if button is Button.ROLL and self._may_be_confirmed():
            self._play.go_on()
        else:
            super().press(button)

    def waits_for(self) -> Awaited | None:
        if self._watch.tracker.verdict.unsure:
            return None
        return Awaited.MOVE if self._watched() or self._is_astray() else Awaited.ANSWER

    def offer(self) -> Offer:
        return Offer(confirm=self._may_be_confirmed())

    def obey(self, wish: Wish) -> None:
        self._play.go_on()

    def _expect(self) -> None:
        match, sight = self._match, self._play.sensing.sight
        self._was_watched = self._points[-1] in sight.watched
        self._watch.tick()
        self._watch.tracker.expect(match.state_before_last, match.entries[-1].action, match.state)
        self._watch.tick()

    def _is_astray(self) -> bool:
        if self._sees_colours():
            return self._watch.correcting
        tracker = self._watch.tracker
        elsewhere = tracker.wrong.difference(self._points)
        if tracker.guiding and not self._watched():
            # The pawn that it asks for is not a stray, to be moved to wherever another is missing.
            elsewhere &= self._play.sensing.sight.seen
        return self._watch.correcting and bool(self._refused or elsewhere)

    def _sees_colours(self) -> bool:
        return self._play.sensing.sight.colours is not None and self._watched()

    def _may_be_confirmed(self) -> bool:
        return not (self._watched() or self._watch.tracker.awaiting)

    def _watched(self) -> bool:
        """Whether a sensor will see the action made."""
        return self._points[-1] in self._watch.tracker.watched
