"""Decides when what the sensors see of a mill board deserves a word, and which."""

from dataclasses import replace

from device.games.mill.diagrams import mill_of, plain
from device.games.mill.labels import footer, player_screen
from device.games.mill.screens import Diagram, MillScreen
from device.games.mill.tracking.camera.pictures import Pictures
from device.games.mill.tracking.camera.tracker import CameraTracker
from device.games.mill.tracking.doubt import THINKING_MS
from device.games.mill.tracking.fixes import Fix
from device.games.mill.tracking.readings import occupied
from device.games.mill.tracking.reed_tracker import ReedTracker
from device.games.mill.tracking.tracker import Tracker
from device.language import Text, Words
from device.saves.match import Match
from device.screens import notice
from device.sensing.sensing import Sensing
from device.ui import Stage, sounds
from rules.mill import MillState, in_reading_order

# A pawn in the hand of someone who is thinking is no fault.
REMIND_AFTER_MS = 6000


class Watch:
    """The watch on a mill board. While `correcting`, its `screen` replaces the scene's own."""

    def __init__(self, stage: Stage, sensing: Sensing, match: Match) -> None:
        self._stage, self._sensing, self._match = stage, sensing, match
        self.tracker = self._new_tracker(is_late=False)
        self.correcting = False
        self._fixes: tuple[Fix, ...] = ()
        self._fix_index = 0
        self._since_ms = stage.now_ms
        self._offers_override = False
        self.tick()

    def tick(self) -> None:
        sight, is_filmed = self._sensing.sight, isinstance(self.tracker, CameraTracker)
        if sight.watched and is_filmed != (sight.colours is not None):
            self.tracker = self._new_tracker(is_late=True)
        stage, tracker = self._stage, self.tracker
        was_guided = tracker.guiding and self._fixes
        tracker.tick(stage.now_ms)
        if sight.watched and not tracker.guiding:
            self._match.undone.clear()
        if tracker.take_sweep() and not self._match.over:
            stage.announce(notice("fix.pause", "broom"), sounds.WRONG)
        if tracker.verdict.fixes != self._fixes:
            self._fixes, self._fix_index, self._since_ms = tracker.verdict.fixes, 0, stage.now_ms
            self._offers_override = False
            misplaced = any(fix.take or fix.swap or fix.fault for fix in self._fixes)
            # A camera sees that one instruction has been obeyed, and the next follows at once.
            goes_on = tracker.guiding or (is_filmed and self.correcting)
            self.correcting = bool(self._fixes) and (misplaced or goes_on)
            if misplaced and not tracker.guiding:
                stage.play(sounds.WRONG)
            elif was_guided and not self._fixes:
                stage.play(sounds.ARRIVED)
        elif self._fixes and self._is_time_to_remind():
            if not self.correcting:
                stage.play(sounds.REMIND)
            self.correcting = True
            self._offers_override |= not (tracker.guiding or self._fixes[0].fault)

    def _new_tracker(self, *, is_late: bool) -> Tracker:
        match, sensing = self._match, self._sensing
        game, undone = mill_of(match), [entry.state for entry in match.undone]

        def is_person(player: int) -> bool:
            return not match.seat(player).level

        if sensing.sight.colours is None or not sensing.sight.watched:
            return ReedTracker(game, match.state, sensing, is_person, undone)
        pictures = Pictures(match.colours, sensing.sight, self._stage.now_ms)
        return CameraTracker(
            game, match.state, sensing, is_person, undone, pictures=pictures, is_late=is_late
        )

    def _is_time_to_remind(self) -> bool:
        still_ms = self._stage.now_ms - max(self._since_ms, self.tracker.touched_ms)
        return still_ms >= (THINKING_MS if self.tracker.verdict.thinking else REMIND_AFTER_MS)

    def insist(self) -> None:
        """Answer a press of ROLL while the board is wrong, or has yet to settle."""
        if self._fixes:
            self.correcting = self._offers_override = True
            self._stage.play(sounds.REFUSE)

    def next_fix(self, step: int) -> None:
        self._fix_index += step

    def start_over(self) -> None:
        """Take the game as the players say it stands. Anything else on the board is no move."""
        state: MillState = self._match.state
        self.tracker.guide(state, owed=occupied(state) - self._sensing.sight.seen)
        self.tick()

    def override(self) -> None:
        """Carry on regardless, without the sensors that disagree."""
        state, seats = self._match.state, self._match.seats
        sides = zip((state.white, state.black), seats, strict=True)
        self._sensing.override((point, seat.colour) for points, seat in sides for point in points)
        self.tracker.guide(state)
        self.do_without_the_hidden()

    def do_without_the_hidden(self) -> None:
        self.tick()
        self.tracker.do_without_the_hidden()
        self.tick()

    def screen(self) -> MillScreen | None:
        if self.tracker.verdict.unsure:
            return MillScreen(plain(self._match.state), "", "", Text("mill.unsure"))
        if covered := self.tracker.verdict.covered:
            diagram = replace(plain(self._match.state), asked=covered)
            words = (Text(f"mill.covered.{key}") for key in ("heading", "body", "stuck", "go-on"))
            return MillScreen(diagram, "", *words)
        return self._correction() if self.correcting else None

    def _correction(self) -> MillScreen:
        fix = self._fixes[self._fix_index % len(self._fixes)]
        # Pawns that are to be put back later are left out, as they are on the table.
        later = frozenset().union(*(other.put for other in self._fixes)) - fix.put
        diagram = Diagram(
            fix.goal.white - later,
            fix.goal.black - later,
            framed=fix.put | fix.swap,
            crossed=fix.take,
        )
        if fix.take and fix.put and not fix.may_lean:
            diagram = replace(diagram, way=(*fix.take, *fix.put))
        remedy = "move" if diagram.way else "put" if fix.put else "take"
        oops, points = Text("mill.fix.heading"), (*fix.take, *fix.put)
        if fix.fault and not self._offers_override:
            why, undo = Text(f"mill.fault.{fix.fault}"), Text(f"mill.remedy.{remedy}")
            return MillScreen(diagram, "", oops, why, footer=undo)
        named = "→".join(points) if diagram.way or len(points) == 1 else ""
        named = " ".join(in_reading_order(fix.swap)) or named
        below: tuple[Words, Words] = (named, footer(self._match))
        if fix.may_lean:
            symbol = self._match.seat(fix.owner).symbol if fix.owner else ""
            below = (Text("mill.fix.askew"), f"{symbol} → {points[1]}" if fix.put else "")
        if self._offers_override:
            below = (Text("mill.fix.right"), Text("mill.fix.hold"))
        if fix.may_lean:
            return MillScreen(diagram, "", oops, Text("mill.fix.clear", point=points[0]), *below)
        if len(fix.swap) == 2:
            return MillScreen(diagram, "", oops, Text("mill.fix.swap"), *below)
        message = Text(f"mill.fix.{'colour' if fix.swap else remedy}", n=len(fix.put or fix.take))
        if fix.owner is None:
            return MillScreen(diagram, "", Text("mill.fix.take-heading"), message, *below)
        return player_screen(self._match.seat(fix.owner), diagram, message, *below)
