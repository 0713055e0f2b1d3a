"""The flow of a mill game: the lot, turn after turn, and the ending."""

from device.box.context import Context
from device.games.mill.computer import Announcing, Thinking
from device.games.mill.diagrams import is_double_mill, mill_of, mills_closed
from device.games.mill.ending import mill_ending
from device.games.mill.last_move import LastMoveScene
from device.games.mill.menu import open_mill_menu
from device.games.mill.question import WhichBoard
from device.games.mill.tracking.fixes import half_seen
from device.games.mill.tracking.record import Amendment
from device.games.mill.tracking.steps import points_of
from device.games.mill.turn import TurnScene
from device.games.mill.watch import Watch
from device.language import Text
from device.positions import spots_of
from device.saves.match import Match
from device.screens.values import Notice
from device.ui import sounds
from device.ui.scene import Position, Scene
from rules.actions import Action


def mill_scene(context: Context, match: Match) -> Scene:
    play = MillPlay(context, match)
    if match.record_count == 1 and context.draws_lots(match.board_key):
        play.show_the_lot()
    if context.data.pending_move.is_in(match) and not (match.undone or match.stopped):
        return Announcing(play)
    return play.next_scene()


class MillPlay:
    """An action comes from the board (`follow_board`), or from anywhere else (`act`)."""

    def __init__(self, context: Context, match: Match) -> None:
        self.context, self.match = context, match
        self.watch = Watch(context, match)
        self.by_buttons = False
        """Whether the players have turned to the buttons since the board last gave a move."""
        self._lot: Notice | None = None

    def show_the_lot(self) -> None:
        body = Text("mill.lot.body", who=self.match.seat(self.match.state.turn).badge)
        self._lot = Notice(Text("mill.lot.heading"), "coin", body, Text("common.next"))
        self.context.stage.announce(self._lot)

    def next_scene(self) -> Scene:
        self.context.data.pending_move.clear(self.match)
        if self.match.over:
            return mill_ending(self.context, self.match, self.position(), self.open_menu)
        state = self.match.state
        jingle = () if state.captures_due else sounds.JINGLES[self.match.seat(state.turn).colour]
        self.context.stage.play(self._cheer() + jingle or sounds.CHOOSE)
        return Thinking(self) if self.match.seat(state.turn).level else TurnScene(self)

    def go_on(self) -> None:
        self.context.stage.reset(self.next_scene())

    def act(self, action: Action) -> None:
        """Record an action that the board has not shown, and wait for a hand to make it there."""
        self.match.play(action)
        self.watch.tracker.guide(self.match.state, owed=frozenset(points_of(action)))
        self.watch.tick()
        self.go_on()

    def announce(self, action: Action) -> None:
        """The same for the computer's action."""
        self.context.data.pending_move.mark_the_next(self.match)
        self.match.play(action)
        self.context.stage.reset(Announcing(self))

    def follow_board(self) -> None:
        self.watch.tick()
        tracker = self.watch.tracker
        if certain := tracker.verdict.certain:
            self._record(certain)
            tracker.took(certain, self.context.stage.now_ms)
            self._after_a_hand()
        elif choices := tracker.verdict.choices:
            self.context.stage.play(sounds.REMIND)
            self.context.stage.push(WhichBoard(self, choices, self._answer, self.watch.start_over))

    def insist_on_the_board(self) -> None:
        """The players say that the pawns are right. A faulty sensor may have hidden a move."""
        tracker, game, state = self.watch.tracker, mill_of(self.match), self.match.state
        if tracker.in_order:
            return

        def hidden(choice: Amendment) -> None:
            self.act(choice.actions[0])
            self.watch.override()

        actions = half_seen(game, state, tracker.wrong)
        if tracker.guiding or not actions:
            self.watch.override()
        else:
            choices = [Amendment(0, (each,), game.apply(state, each)[0]) for each in actions]
            self.context.stage.push(WhichBoard(self, choices, hidden, self.watch.override))

    def open_menu(self) -> None:
        open_mill_menu(self.context, self.match, self.act)

    def position(self) -> Position:
        match, state = self.match, self.match.state
        told = len(match.entries)
        return Position(match.game, match.board_key, state, match.seats, spots_of(state), told)

    def _record(self, amendment: Amendment) -> None:
        match, actions = self.match, list(amendment.actions)
        revises = bool(amendment.takes_back and actions)
        for _ in range(amendment.takes_back - revises):
            match.undo()
        if revises:
            match.revise(actions.pop(0))
        for action in actions:
            match.play(action)

    def _answer(self, choice: Amendment) -> None:
        if not (choice.takes_back or choice.actions):
            self.context.stage.pop()
            self.watch.start_over()
            return
        self._record(choice)
        self.watch.start_over()
        self._after_a_hand()

    def _after_a_hand(self) -> None:
        stage = self.context.stage
        self.by_buttons = False
        if stage.announcements and stage.announcements[0] is self._lot:
            stage.dismiss_announcement()
        if self.match.over:
            stage.play(self._cheer() or sounds.ARRIVED)
            stage.reset(LastMoveScene(self))
        else:
            self.go_on()

    def _cheer(self) -> sounds.Tune:
        entries = self.match.entries
        if not entries or not mills_closed(entries[-1]):
            return ()
        return sounds.GOOD * 2 if is_double_mill(entries[-1]) else sounds.GOOD
