"""Decides when what the sensors see of a race deserves a word, and when to stop waiting."""

from dataclasses import replace
from itertools import chain

from device.games.race.labels import race_of
from device.games.race.tracking.arrangements import Arrangement
from device.games.race.tracking.fixes import Fix, Trouble, Verdict, judge
from device.games.race.tracking.past import arrangement_of, stages_of
from device.games.race.tracking.tracker import Progress, RaceTracker
from device.games.race.travel import Says, Travel, correction, on_its_way, pawn_move
from device.language import Text
from device.saves.match import Match
from device.screens import Screen, notice
from device.sensing.sensing import Sensing, Sight
from device.ui import Awaited, Stage, sounds
from rules.place import Place
from rules.race import Moved, RaceState

CORRECT_AFTER_MS = 900
REMIND_AFTER_MS = 6000
# A move that no sensor can confirm stays up this long after the last touch, unless ROLL ends it.
TRUST_AFTER_MS = {Progress.LEFT: 2500, Progress.UNSEEN: 8000}
# The box may have the wrong pawn in mind. If nothing happens, it shows where each one belongs.
FIRST_FIX_MS = 10_000
NEXT_FIX_MS = 4000


class Watch:
    """The watch on a race's pawns. While `correcting`, its `correction` replaces the screen."""

    def __init__(self, stage: Stage, sensing: Sensing, match: Match) -> None:
        self._stage, self._sensing, self._match = stage, sensing, match
        self._tracker = RaceTracker(race_of(match), match.state, _earlier_stages(match))
        self._verdict = Verdict()
        self.correcting = False
        # Until the board has once been right, whatever is amiss is shown at once.
        self._setting_up = True
        self._between_throws = True
        self._reminded = False
        self._asked_before: int | None = None
        self._sight: Sight | None = None
        self._amiss_since_ms = self._stage.now_ms
        self._begun: set[Moved] = set()
        """Moves whose pawn has rested on the way."""
        self.tick()

    @property
    def in_order(self) -> bool:
        return self._verdict.trouble is Trouble.NONE

    @property
    def may_be_in_order(self) -> bool:
        """Whether no sensor says that the board is wrong."""
        return all(fix.progress is not Progress.DUE for fix in self._verdict.fixes)

    @property
    def waits_for(self) -> Awaited | None:
        """What the box waits for while the board is not in order."""
        return None if self._unsure() else Awaited.MOVE

    def place_of(self, player: int) -> Place | None:
        return self._tracker.now.place(player)

    # The moves of a throw.

    def follow_last_action(self) -> None:
        match = self._match
        self._tracker.expect(race_of(match), match.state, match.entries[-1].events)
        self._setting_up = self._between_throws = False
        self._begun.clear()
        self._judge()

    def await_throw(self, *, real_die: bool = False) -> None:
        self._between_throws = True
        self._tracker.await_throw(real_die=real_die)
        if not self._sensing.sight.watched:
            self._tracker.presume(_places(self._match.state))
        self._judge()
        self.tick()

    def progress(self, move: Moved) -> Progress:
        return self._tracker.progress(move.player, move)

    def can_see(self, move: Moved) -> bool:
        """Whether either end of the move has a sensor."""
        return not self._sensing.sight.watched.isdisjoint((str(move.start), str(move.end)))

    def pass_by(self, move: Moved) -> None:
        self._tracker.pass_by(move)
        self._judge()

    def still_ms(self, since_ms: int = 0) -> int:
        """How long nothing has changed, counted from `since_ms` at the earliest."""
        return self._stage.now_ms - max(self._still_since_ms, since_ms)

    def as_it_stands(self, screen: Travel, move: Moved) -> Travel:
        """A move's screen, from wherever its pawn is now."""
        way = pawn_move(self._match, move.player, self._tracker.found(move.player), move.end)
        fix = next((f for f in self._verdict.fixes if f.leg and f.leg.move == move), None)
        if fix and move in self._begun:
            return on_its_way(fix, way, screen.footer)
        has_arrived = self.progress(move) is Progress.DONE
        return replace(screen, move=way, says=Says.NOTHING if has_arrived else screen.says)

    # Corrections.

    def tick(self, *, quiet: bool = False, patient: bool = False) -> None:
        """Follow the board. `quiet` starts no correction; `patient`, none for a lifted pawn."""
        if self._sensing.sight is not self._sight:
            self._look()
        if self.in_order or quiet:
            return
        if self._stage.announcements:
            self._still_since_ms = self._fix_since_ms = self._stage.now_ms
        if not self.correcting:
            self._maybe_correct(patient)
        elif fix := self._unsure():
            # Nobody has read an instruction that was not yet up when the pawn left.
            progress = fix.progress if fix.player == self._asked_before else Progress.UNSEEN
            if self._stage.has_lasted(self._still_since_ms, TRUST_AFTER_MS[progress]):
                self._take_on_trust(fix)
        elif self._stage.has_lasted(self._fix_since_ms, self._fix_ms()):
            if self._fix is self._verdict.fixes[-1] and self._may_all_be_done():
                self._tracker.presume(self._targets())
                self._judge()
            else:
                self._show_fix(self._fix_index + 1)

    def correction(self) -> Screen:
        footer = Text("seats.done" if self._unsure() else "fix.hold")
        return correction(self._match, self._fix, footer, setting_up=self._setting_up)

    def insist(self) -> None:
        """Answer a press of ROLL while the board is wrong. Holding it carries on regardless."""
        if self.correcting and (fix := self._unsure()):
            self._stage.play(sounds.CHOOSE)
            self._take_on_trust(fix)
            return
        self._begin_correcting(sounds.REFUSE)
        self._stage.when_held = self._override

    def next_fix(self, step: int) -> None:
        self._show_fix(self._fix_index + step)
        self._stage.play(sounds.CLICK)

    @property
    def _fix(self) -> Fix:
        return self._verdict.fixes[self._fix_index]

    def _unsure(self) -> Fix | None:
        """The pawn to ask after, once nothing else is amiss."""
        verdict = self._verdict
        is_all = verdict.trouble is Trouble.UNSURE and not verdict.misplaced
        return verdict.fixes[0] if is_all else None

    def _is_left_to_the_steps(self) -> bool:
        """Whether a throw is being told, with only its moves amiss, and doubts that can wait."""
        verdict = self._verdict
        pressing = verdict.misplaced or verdict.trouble < Trouble.UNDER_WAY
        return not (pressing or self._between_throws)

    def _maybe_correct(self, patient: bool) -> None:
        verdict = self._verdict
        overdue = self._stage.now_ms - self._amiss_since_ms >= CORRECT_AFTER_MS
        if (self._setting_up or self._unsure()) and not self._is_left_to_the_steps():
            self._begin_correcting(())
        elif overdue and verdict.swept:
            self._setting_up = True
            self._stage.announce(notice("fix.pause", "broom"))
            self._begin_correcting(sounds.WRONG)
        elif overdue and (verdict.misplaced or verdict.trouble is Trouble.LATE):
            self._begin_correcting(sounds.WRONG if verdict.misplaced else ())
        elif not (patient or self._reminded) and self.still_ms() >= REMIND_AFTER_MS:
            self._reminded = True
            self._stage.play(sounds.REMIND)
            # A pawn that can be seen on its way to a free place needs only the sound.
            if not (verdict.trouble is Trouble.UNDER_WAY and self._fix.found and self._is_proved()):
                self._begin_correcting(())

    def _begin_correcting(self, tune: sounds.Tune) -> None:
        if not self.correcting:
            self.correcting = True
            self._show_fix(0)
        if tune:
            self._stage.play(tune)

    def _show_fix(self, index: int) -> None:
        self._fix_index = 0 if self._unsure() else index % max(len(self._verdict.fixes), 1)
        self._fix_since_ms = self._stage.now_ms

    def _fix_ms(self) -> float:
        if self._fix_index or self._fix.trouble is Trouble.STRAY:
            return NEXT_FIX_MS
        return float("inf") if self._is_proved() else FIRST_FIX_MS

    def _is_proved(self) -> bool:
        """Whether the pawn's place is empty, which proves it wrong whoever's pawns are felt."""
        return self._sensing.sight.is_empty(str(self._fix.target))

    def _may_all_be_done(self) -> bool:
        """Whether the reeds fit every pawn standing as shown, and none is surely elsewhere."""
        sight = self._sensing.sight
        spots = {str(place) for place in self._targets().values()} & sight.watched
        return spots == sight.seen and not any(fix.sure for fix in self._verdict.fixes)

    def _targets(self) -> dict[int, Place | None]:
        shown = {fix.player: fix.target for fix in self._verdict.fixes if fix.player}
        return _places(self._match.state) | shown

    def _take_on_trust(self, fix: Fix) -> None:
        assert fix.player is not None
        if fix.leg:
            self._tracker.trust(fix.leg.move)
        else:
            self._tracker.trust_home(fix.player)
        self._judge()

    def _override(self) -> None:
        """Take what the screen asks for as done, and do without the sensors that disagree."""
        places = _places(self._match.state)
        for fix in self._verdict.fixes:
            if fix.player and fix.leg:
                waits_its_turn = fix is not self._fix and fix.trouble is Trouble.UNDER_WAY
                place = self.place_of(fix.player) if waits_its_turn else None
                places[fix.player] = place or fix.target
        seat = self._match.seat
        self._sensing.override((str(at), seat(who).colour) for who, at in places.items() if at)
        self._look()
        self._tracker.presume(places)
        self._judge()

    def _look(self) -> None:
        was_amiss, self._sight = not self.in_order, self._sensing.sight
        if self.correcting and self._fix.trouble is Trouble.STRAY:
            # Whoever clears the place may be holding any pawn, and must be told where it goes.
            self._tracker.doubt_the_likeliest()
        self._tracker.see(self._sight)
        self._judge()
        if was_amiss and self.in_order and self._sight.watched:
            self._stage.play(sounds.ARRIVED)

    def _judge(self) -> None:
        before, verdict = self._verdict, judge(self._tracker)
        self._asked_before = self._fix.player if self.correcting else None
        self._verdict, self._still_since_ms, self._reminded = verdict, self._stage.now_ms, False
        self._show_fix(0)
        if _alarms(verdict) != _alarms(before):
            self._amiss_since_ms = self._stage.now_ms
        for fix in verdict.fixes:
            place = self.place_of(fix.player) if fix.player else None
            if fix.leg and place and place.field in fix.leg.ahead and fix.progress is Progress.DUE:
                self._begun.add(fix.leg.move)
        if self.in_order or self._is_left_to_the_steps():
            self.correcting = False
        if self.in_order:
            # Sensors that have not answered yet prove nothing about the board.
            self._setting_up &= not self._sensing.sight.watched


def _alarms(verdict: Verdict) -> tuple[bool, bool, bool]:
    return verdict.misplaced, verdict.swept, verdict.trouble is Trouble.LATE


def _places(state: RaceState) -> dict[int, Place | None]:
    return {player: pawn.place for player, pawn in enumerate(state.pawns, 1)}


def _earlier_stages(match: Match) -> list[Arrangement]:
    """The stages of the undone actions, or of the last one, which a restart may have cut short."""
    entries = match.undone or match.entries[-1:]
    stages = (stages_of(race_of(match), entry.state, entry.events) for entry in entries)
    before = [] if match.undone else [arrangement_of(match.state_before_last)]
    return [*before, *chain.from_iterable(stages)]
