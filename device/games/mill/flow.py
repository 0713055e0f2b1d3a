"""The flow of a mill game: the lot, turn after turn, and the ending."""

from device.games.mill.computer import Announcing, Thinking
from device.games.mill.diagrams import after_last_turn, is_double_mill, mill_of, mills_closed
from device.games.mill.labels import footer, player_screen, what_was_done
from device.games.mill.menu import mill_options, mill_rules
from device.games.mill.play import MillPlay
from device.games.mill.question import WhichBoard
from device.games.mill.screens import MillScreen
from device.games.mill.tracking.fixes import half_seen
from device.games.mill.tracking.readings import Amendment
from device.games.mill.turn import LastMoveScene, TurnScene
from device.language import Text, Words
from device.play import EndingScene
from device.saves.match import BoardChange, Entry
from device.screens import GO_ON, Notice, Screen, notice
from device.ui import Option, Scene, sounds
from rules.actions import Action


class MillFlow(MillPlay):
    _lot: Notice | None = None

    def first_scene(self) -> Scene:
        match = self.match
        if match.record_count == 1 and self.first_by_lot:
            self._lot = notice("mill.lot", "coin", GO_ON, who=match.seat(match.state.turn).badge)
            self.stage.announce(self._lot)
        if self.data.pending_move.is_in(match) and not (match.undone or match.stopped):
            return Announcing(self)
        return self.next_scene()

    def next_scene(self) -> Scene:
        self.data.pending_move.clear(self.match)
        if self.match.over:
            return EndingScene(self, self._final_board)
        state = self.match.state
        jingle = () if state.captures_due else sounds.JINGLES[self.match.seat(state.turn).colour]
        self.stage.play(self._cheer() + jingle or sounds.CHOOSE)
        return Thinking(self) if self.match.seat(state.turn).level else TurnScene(self)

    def announce(self, action: Action) -> None:
        self.data.pending_move.mark_the_next(self.match)
        self.match.play(action)
        self.stage.reset(Announcing(self))

    def follow_board(self) -> None:
        self.watch.tick()
        tracker = self.watch.tracker
        if certain := tracker.verdict.certain:
            self._record(certain)
            tracker.took(certain, self.stage.now_ms)
            self._after_a_hand()
        elif choices := tracker.verdict.choices:
            self.stage.play(sounds.REMIND)
            self.stage.push(WhichBoard(self, choices, self._answer, self.watch.start_over))

    def insist_on_the_board(self) -> None:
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
            self.stage.push(WhichBoard(self, choices, hidden, self.watch.override))

    def menu_options(self) -> list[Option]:
        return mill_options(self)

    def rules_in_short(self) -> list[Words]:
        return mill_rules(mill_of(self.match))

    def describe(self, step: Entry | BoardChange) -> Words:
        assert isinstance(step, Entry)
        who = self.match.seat(step.player).badge
        return Text("log.two-lines", who=who, what=what_was_done(step.action))

    def _record(self, amendment: Amendment) -> None:
        match, actions = self.match, list(amendment.actions)
        revises = bool(amendment.takes_back and actions)
        for _ in range(amendment.takes_back - 1 if revises else amendment.takes_back):
            match.undo()
        if revises:
            match.revise(actions.pop(0))
        for action in actions:
            match.play(action)

    def _answer(self, choice: Amendment) -> None:
        if not (choice.takes_back or choice.actions):
            self.stage.pop()
            self.watch.start_over()
            return
        self._record(choice)
        self.watch.start_over()
        self._after_a_hand()

    def _after_a_hand(self) -> None:
        stage = self.stage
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

    def _final_board(self) -> Screen:
        match = self.match
        diagram, again = after_last_turn(match), Text("mill.rematch")
        if not match.state.places:
            return MillScreen(diagram, "", Text("common.draw"), "", again, footer(match))
        winner = match.seat(match.state.places[0])
        return player_screen(winner, diagram, Text("mill.wins"), again, footer(match))
