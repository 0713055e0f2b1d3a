"""Decides when what the sensors see deserves a word, and which."""

from dataclasses import replace

from device.box import sounds
from device.box.context import Context
from device.language import Text, Words
from device.race.wording import race_of
from device.saves.match import Match
from device.screens.places import field_name
from device.screens.values import Footer, Notice, PawnMove, Screen, Travel
from device.tracking.journey import Journey
from device.tracking.sensing import Sight
from device.tracking.verdict import Fix, Verdict, judge
from rules.race.events import Moved

CORRECT_AFTER_MS = 900
REMIND_AFTER_MS = 6000


class Watch:
    """Follows the board from one throw to the next."""

    def __init__(self, context: Context, match: Match) -> None:
        self._context = context
        self._match = match
        self._begin(after_throw=False)

    def follow_last_action(self) -> None:
        self._begin(after_throw=True)

    def _begin(self, *, after_throw: bool) -> None:
        context, match = self._context, self._match
        self._game = race_of(match)
        self.journey = Journey(self._game, match.entries[-1].events if after_throw else ())
        self.verdict = Verdict()
        self.correcting = False
        # With no move to follow, whatever is amiss is shown at once, as setting the board up.
        self._setting_up = not after_throw
        self._judged: Sight | None = None
        self._amiss_since_ms = self._still_since_ms = context.stage.now_ms
        self._reminded = False
        self._fix_index = 0
        self.tick(quiet=True)

    @property
    def in_order(self) -> bool:
        return not self.verdict.fixes

    @property
    def has_sensors(self) -> bool:
        return bool(self._context.sensing.sight.watched)

    def has_done(self, moves: int) -> bool:
        """Whether that many of the throw's moves have been made, as far as can be seen."""
        return self.in_order or self.journey.legs_done >= moves

    def can_see(self, move: Moved) -> bool:
        """Whether either end of the move has a sensor."""
        return not self._context.sensing.sight.watched.isdisjoint((str(move.start), str(move.end)))

    def saw(self, move: Moved) -> bool:
        """Whether a sensor shows the pawn at the end of this move."""
        return move.end != move.start and str(move.end) in self._context.sensing.sight.seen

    def tick(self, *, quiet: bool = False, patient: bool = False) -> None:
        """`quiet` starts no correction. `patient` starts one only for a misplaced pawn."""
        stage = self._context.stage
        if self._context.sensing.sight is not self._judged:
            self._judge()
        verdict = self.verdict
        if self.in_order or self.correcting or (quiet and not self._setting_up):
            return
        overdue = stage.now_ms - self._amiss_since_ms >= CORRECT_AFTER_MS
        idle = not patient and stage.now_ms - self._still_since_ms >= REMIND_AFTER_MS
        if self._setting_up:
            self.correcting = True
        elif overdue and verdict.swept:
            self.correcting = self._setting_up = True
            stage.announce(Notice(Text("fix.pause.heading"), "broom", Text("fix.pause.body")))
            stage.play(sounds.WRONG)
        elif overdue and verdict.misplaced:
            self.correcting = True
            stage.play(sounds.WRONG)
        elif idle and not self._reminded:
            self._reminded = True
            # A pawn that can be seen on its way needs only the sound.
            self.correcting = not verdict.in_sight
            stage.play(sounds.REMIND)

    def insist(self) -> None:
        """ROLL was pressed while the board is wrong. Holding it carries on regardless."""
        self.correcting = True
        self._context.stage.when_held = self._override
        self._context.stage.play(sounds.REFUSE)

    def next_fix(self, step: int) -> None:
        self._fix_index += step
        self._context.stage.play(sounds.CLICK)

    def _override(self) -> None:
        """Do without the sensors that disagree."""
        self._context.sensing.override(map(str, self._match.state.racing().values()))
        self._judge()

    def correction(self) -> Screen:
        fixes = self.verdict.fixes
        fix = fixes[self._fix_index % len(fixes)]
        footer = Text("fix.hold")
        if fix.player is None:
            # Before a race whose START has no sensor, any pawn on the track belongs there.
            unseen_start = str(self._game.start_place(1)) not in self._context.sensing.sight.watched
            lining_up = unseen_start and self._match.state == self._game.start()
            key, picture = ("line-up", "start") if lining_up else ("stray", "question")
            body = Text(f"fix.{key}.body", place=_short_name(fix))
            return Notice(Text(f"fix.{key}.heading"), picture, body, footer)
        heading = "fix.set-up" if self._setting_up else "fix.move"
        return self._travel(Text(heading), fix, footer)

    def progress(self, strip: Footer) -> Screen:
        """For a verdict that is `in_sight`."""
        fix = self.verdict.fixes[0]
        return self.with_progress(self._travel(Text("fix.go-on"), fix, strip))

    def with_progress(self, screen: Travel) -> Travel:
        """The move's screen, saying how far the pawn has still to go once it has set off."""
        left, legs = self.verdict.fields_left, self.journey.legs
        if left is None:
            return screen
        leg = legs[self.journey.legs_done]
        if left == 0 and leg.end and leg.end.lane:
            return replace(screen, heading=Text("fix.other-lane"))
        if left and (left < len(leg.fields) - 1 or self._reminded):
            return replace(screen, heading=Text("fix.more", n=left))
        return screen

    def _travel(self, heading: Words, fix: Fix, footer: Footer) -> Travel:
        assert fix.player is not None
        same_field = fix.found and fix.target and fix.found.field == fix.target.field
        start = fix.found.field if fix.found and not same_field else None
        colour = self._match.seat(fix.player).colour
        return Travel(heading, PawnMove(colour, start, fix.target), footer)

    def _judge(self) -> None:
        stage, before, first = self._context.stage, self.verdict, self._judged is None
        self._judged = self._context.sensing.sight
        self.verdict = verdict = judge(self._game, self._match.state, self._judged, self.journey)
        self._still_since_ms, self._reminded, self._fix_index = stage.now_ms, False, 0
        if (verdict.misplaced, verdict.swept) != (before.misplaced, before.swept):
            self._amiss_since_ms = stage.now_ms
        if self.in_order or verdict.in_sight:
            self.correcting = False
            # Sensors that have not answered yet prove nothing about the board.
            self._setting_up &= not self.has_sensors
        if self.in_order and before.fixes and not first:
            stage.play(sounds.ARRIVED)


def _short_name(fix: Fix) -> Words:
    assert fix.found is not None
    return field_name(fix.found) if fix.found.field == 0 else str(fix.found)
