"""A person's turn in a mill game, by the board or the buttons."""

from dataclasses import replace

from device.games.mill.diagrams import after_last_turn, last_turn, mill_of
from device.games.mill.labels import footer, mill_label, notation, player_screen
from device.games.mill.picker import Picker
from device.games.mill.play import MillPlay
from device.games.mill.screens import Diagram
from device.games.mill.tracking.readings import points_of
from device.language import Text, Words
from device.play import TurnPart
from device.screens import Screen
from device.sensing.sensing import Sight
from device.ui import STEP, Awaited, Button, Offer, Wish, sounds
from rules.actions import Move
from rules.mill import POINTS

OPEN_MS = 3000
# A winner who waves the pawn about still gets the fanfare.
LONGEST_OPEN_MS = 8000


class TurnScene(TurnPart[MillPlay]):
    """A person's turn. Where sensors can see every legal action, the cursor waits for a press.

    So a child who moves a pawn and then presses ROLL has not played the other side's turn.
    The cursor then stays until a move comes from the board again.
    """

    def __init__(self, play: MillPlay) -> None:
        super().__init__(play)
        self._watch, self._sensing = play.watch, play.sensing
        self._diagram = after_last_turn(self._match)
        self._legal = legal = tuple(mill_of(self._match).legal(self._state))
        self._points_in_play = {point for action in legal for point in points_of(action)}
        self._picker = Picker(legal, self._state)
        self._drawn: tuple[Sight, Screen] | None = None

    def shown(self) -> None:
        self._picker.start_over()
        self._drawn = None

    def screen(self) -> Screen:
        if about_the_board := self._watch.screen():
            return about_the_board
        if self._drawn is None or self._drawn[0] is not self._sensing.sight:
            self._drawn = (self._sensing.sight, self._turn_screen())
        return self._drawn[1]

    def tick(self) -> None:
        self._play.follow_board()

    def press(self, button: Button) -> None:
        self._drawn = None
        if self._watch.tracker.verdict.covered and button is not Button.BACK:
            if button is Button.ROLL:
                self._stage.play(sounds.CHOOSE)
                self._watch.do_without_the_hidden()
            return
        if button is Button.ROLL and not self._watch.tracker.in_order:
            self._stage.when_held = self._play.insist_on_the_board
            self._watch.insist()
            return
        self._stage.play(sounds.CHOOSE if button is Button.ROLL else sounds.CLICK)
        if button is Button.BACK:
            self._play.open_menu()
        elif self._watch.correcting:
            self._watch.next_fix(STEP[button])
        elif self._watch.tracker.verdict.unsure:
            return
        elif not self._shows_cursor():
            self._play.by_buttons = True
        elif button in STEP:
            self._picker.step(STEP[button])
        else:
            self._play.act(self._picker.action)

    def waits_for(self) -> Awaited | None:
        if self._watch.tracker.verdict.unsure:
            return None
        return Awaited.MOVE if self._watch.correcting else Awaited.TURN

    def offer(self) -> Offer:
        return Offer(moves=self._legal if self._watch.tracker.in_order else ())

    def obey(self, wish: Wish) -> None:
        assert wish.action is not None
        self._play.act(wish.action)

    def _shows_cursor(self) -> bool:
        unseen = self._points_in_play - self._watch.tracker.watched
        return self._play.by_buttons or bool(unseen)

    def _turn_screen(self) -> Screen:
        watched = self._watch.tracker.watched
        diagram = replace(self._diagram, blind=frozenset(POINTS) - watched if watched else watched)
        if held := self._lifted_pawn():
            offered = self._destinations(held)
            diagram = replace(diagram, latest=held, offered=offered, mills=(), way=())
        detail: Words = ""
        if self._shows_cursor():
            diagram, detail = self._with_cursor(diagram)
        elif self._state.captures_due:
            detail = Text("mill.turn.capture")
        elif not held and (previous := last_turn(self._match)):
            detail = Text("mill.turn.previous", action=notation(previous[0].action))
        message = Text("mill.turn.where") if held else self._message()
        screen = player_screen(self._seat, diagram, message, detail, footer(self._match))
        if not self._shows_cursor():
            return screen
        return replace(
            screen, said_detail=Text("mill.turn.capture") if self._state.captures_due else ""
        )

    def _with_cursor(self, diagram: Diagram) -> tuple[Diagram, Words]:
        action = self._picker.action
        point, *ends = points = points_of(action)
        diagram = replace(diagram, framed=frozenset({point}))
        if ends:
            diagram = replace(diagram, way=tuple(points), offered=frozenset(ends))
            return diagram, Text("mill.cursor.move", move=notation(action))
        key = "capture" if self._state.captures_due else "point"
        return diagram, Text(f"mill.cursor.{key}", point=point)

    def _destinations(self, start: str) -> frozenset[str]:
        moves = (action for action in self._legal if isinstance(action, Move))
        return frozenset(move.end for move in moves if move.start == start)

    def _lifted_pawn(self) -> str:
        """The player's own pawn, if it can move and is all that is off its place."""
        wrong = self._watch.tracker.wrong
        point = next(iter(wrong)) if len(wrong) == 1 else ""
        return point if self._destinations(point) else ""

    def _message(self) -> Words:
        state = self._state
        if state.captures_due:
            first, *captures = last_turn(self._match)
            return Text("mill.turn.capture-again") if captures else mill_label(first)
        if state.in_hand(self._player):
            can_move = any(isinstance(action, Move) for action in self._legal)
            return Text("mill.turn.either" if can_move else "mill.turn.place")
        flies = mill_of(self._match).can_fly(state, self._player)
        return Text("mill.turn.fly" if flies else "mill.turn.move")


class LastMoveScene(TurnPart[MillPlay]):
    """A game's last move, made on the board. It stays open a while: the pawn may slide on."""

    def __init__(self, play: MillPlay) -> None:
        match, entry = play.match, play.match.entries[-1]
        super().__init__(play, entry.player)
        self._watch, self._since_ms = play.watch, play.stage.now_ms
        self._screen = player_screen(
            self._seat,
            after_last_turn(match),
            mill_label(entry) or Text("mill.turn.last"),
            notation(entry.action),
            footer(match),
        )

    def screen(self) -> Screen:
        # A winner may clear the board at once, and is not asked to set it up again.
        return (not self._watch.tracker.guiding and self._watch.screen()) or self._screen

    def waits_for(self) -> None:
        return None

    def tick(self) -> None:
        self._play.follow_board()
        tracker = self._watch.tracker
        open_ms = OPEN_MS if tracker.in_order or tracker.guiding else LONGEST_OPEN_MS
        open_ms += tracker.lag_ms
        if self._stage.top is self and self._stage.has_lasted(self._since_ms, open_ms):
            self._play.go_on()

    def press(self, button: Button) -> None:
        self._play.go_on()
