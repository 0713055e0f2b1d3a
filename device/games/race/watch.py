"""Decides when what the sensors see of a race deserves a word, and when to stop waiting."""

from dataclasses import replace
from itertools import chain

from device.games.race.labels import race_of
from device.games.race.tracking.courses import Arrangement, other_lanes
from device.games.race.tracking.fixes import Fix, Trouble, Verdict, judge
from device.games.race.tracking.past import arrangement_of, stages_of
from device.games.race.tracking.readings import Picture
from device.games.race.tracking.tracker import Progress, RaceTracker
from device.games.race.travel import Says, Travel, correction, on_its_way, out_of_view, pawn_move
from device.language import Text
from device.saves.match import Match
from device.screens import Screen, notice
from device.sensing.sensing import Sensing, Sight
from device.ui import Awaited, Stage, sounds
from rules.place import Place
from rules.race import Moved, RaceState

CORRECT_AFTER_MS = 900
# A camera is least sure beside a hand, and that hand may be putting things right.
CORRECT_UNDER_COVER_MS = 3000
REMIND_AFTER_MS = 6000
# A move that no sensor can confirm stays up this long after the last touch, unless ROLL ends it.
TRUST_AFTER_MS = {Progress.LEFT: 2500, Progress.UNSEEN: 8000}
# The box may have the wrong pawn in mind. If nothing happens, it shows where each one belongs.
FIRST_FIX_MS = 10_000
NEXT_FIX_MS = 4000
# A hand that counts a pawn on hides it too. It is not told to go away while it keeps moving.
ASK_TO_SEE_AFTER_MS = 4000
ASK_TO_SEE_BY_MS = 15_000


class Watch:
    """The watch on a race's pawns. While `correcting`, its `correction` replaces the screen."""

    def __init__(self, stage: Stage, sensing: Sensing, match: Match) -> None:
        self._stage, self._sensing, self._match = stage, sensing, match
        self._tracker = RaceTracker(
            race_of(match), match.state, match.colours, _earlier_stages(match)
        )
        self._verdict = Verdict()
        self.correcting = False
        # Until the board has once been right, whatever is amiss is shown at once.
        self._setting_up = True
        self._between_throws = True
        self._reminded = False
        self._asked_before: int | None = None
        self._sight: Sight | None = None
        self._amiss_since_ms = self._stage.now_ms
        self._hidden_since_ms = self._looked_ms = self._stage.now_ms
        self._asking_to_see = False
        """Whether the correction asks for the camera to be shown the first pawn that is amiss."""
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

    @property
    def lane_is_unseen(self) -> bool:
        """Whether the pawn about to throw may have been set in another lane, unseen by a camera."""
        picture, state = self._tracker.now.reading, self._match.state
        if not isinstance(picture, Picture) or not picture.watched or picture.in_view(state.turn):
            return False
        lanes = other_lanes(race_of(self._match), state)
        is_overruled = any(
            str(place) not in picture.watched for place in (*lanes, state.pawn(state.turn).place)
        )
        return bool(lanes) and (is_overruled or not picture.hidden.isdisjoint(lanes))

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

    def is_masked(self, move: Moved) -> bool:
        return self._tracker.is_masked(move)

    def is_beyond_doubt(self, move: Moved) -> bool:
        """Whether a move that looks done is no swap that a pawn put back would pass for."""
        return move.cause != "swap" or self._tracker.found(move.player) is not None

    def come_to(self, move: Moved) -> None:
        self._tracker.come_to(move)
        if judge(self._tracker) != self._verdict:
            self._judge()

    def trust(self, move: Moved) -> None:
        self._tracker.trust(move)
        self._judge()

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
        # The step's own heading counts from where the move begins.
        is_elsewhere = way.start not in (None, move.start.field)
        if fix and (is_elsewhere or move in self._begun):
            return on_its_way(fix, way, screen.footer)
        if is_elsewhere:
            screen = replace(screen, heading=Text("fix.go-on"))
        has_arrived = self.progress(move) is Progress.DONE
        return replace(screen, move=way, says=Says.NOTHING if has_arrived else screen.says)

    # Corrections.

    def tick(self, *, quiet: bool = False, patient: bool = False) -> None:
        """Follow the board. `quiet` starts no correction; `patient`, none for a lifted pawn."""
        if self._sensing.sight is not self._sight:
            self._look()
        if patient and self._is_left_to_the_steps():
            self._hidden_since_ms = self._stage.now_ms
        if self.in_order or quiet:
            return
        if self._stage.announcements:
            self._still_since_ms = self._fix_since_ms = self._hidden_since_ms = self._stage.now_ms
        if self._verdict.hidden:
            if not self._asking_to_see and self._has_been_hidden_for_long():
                self._ask_to_see(sounds.REMIND)
        elif not self.correcting:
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
        footer = Text("seats.done" if self._may_be_done() else "fix.hold")
        if self._asking_to_see:
            return out_of_view(self._match, self._fix, footer)
        return correction(self._match, self._fix, footer, setting_up=self._setting_up)

    def insist(self) -> None:
        """Answer a press of ROLL while the board is wrong. Holding it carries on regardless."""
        if self.correcting and (fix := self._may_be_done()):
            self._stage.play(sounds.CHOOSE)
            self._take_on_trust(fix)
            return
        if self._verdict.hidden:
            self._ask_to_see(())
        self._begin_correcting(sounds.REFUSE)
        self._stage.when_held = self._override

    def next_fix(self, step: int) -> None:
        self._show_fix(self._fix_index + step)
        self._stage.play(sounds.CLICK)

    @property
    def _fix(self) -> Fix:
        return self._verdict.fixes[self._fix_index]

    @property
    def _sees_colours(self) -> bool:
        return isinstance(self._tracker.now.reading, Picture)

    def _unsure(self) -> Fix | None:
        """The pawn to ask after, once nothing else is amiss."""
        verdict = self._verdict
        is_all = verdict.trouble is Trouble.UNSURE and not verdict.misplaced
        return verdict.fixes[0] if is_all else None

    def _may_be_done(self) -> Fix | None:
        """The fix that ROLL may call done, as no sensor denies it."""
        if not self._asking_to_see:
            return self._unsure()
        target = self._fix.target
        return None if target and self._tracker.now.reading.is_empty(target) else self._fix

    def _has_been_hidden_for_long(self) -> bool:
        lasted, since_ms = self._stage.has_lasted, self._hidden_since_ms
        lies_still = lasted(max(since_ms, self._looked_ms), ASK_TO_SEE_AFTER_MS)
        return lies_still or lasted(since_ms, ASK_TO_SEE_BY_MS)

    def _ask_to_see(self, tune: sounds.Tune) -> None:
        self._asking_to_see = True
        self._show_fix(0)
        self._begin_correcting(tune)

    def _is_left_to_the_steps(self) -> bool:
        """Whether a throw is being told, with only its moves amiss, and doubts that can wait."""
        verdict = self._verdict
        pressing = verdict.misplaced or verdict.trouble < Trouble.UNDER_WAY
        return not (pressing or self._between_throws)

    def _maybe_correct(self, patient: bool) -> None:
        verdict = self._verdict
        patience_ms = CORRECT_UNDER_COVER_MS if self._sensing.sight.hidden else CORRECT_AFTER_MS
        overdue = self._stage.now_ms - self._amiss_since_ms >= patience_ms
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
        is_only_one = self._unsure() or self._asking_to_see
        self._fix_index = 0 if is_only_one else index % max(len(self._verdict.fixes), 1)
        self._fix_since_ms = self._stage.now_ms

    def _fix_ms(self) -> float:
        if self._fix_index or (self._fix.trouble is Trouble.STRAY and not self._fix.colour):
            return NEXT_FIX_MS
        return float("inf") if self._is_proved() else FIRST_FIX_MS

    def _is_proved(self) -> bool:
        """Whether the right pawn is asked for: it is told by its colour, or its place is empty."""
        if self._sees_colours:
            return self._fix.progress is Progress.DUE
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
            if fix.player and self._sees_colours and fix is not self._fix:
                # Their word is about one pawn. Another that is wrong must still be put right.
                places[fix.player] = self.place_of(fix.player)
            elif fix.player and fix.leg:
                waits_its_turn = fix is not self._fix and fix.trouble is Trouble.UNDER_WAY
                place = self.place_of(fix.player) if waits_its_turn else None
                places[fix.player] = place or fix.target
        seat = self._match.seat
        self._sensing.override((str(at), seat(who).colour) for who, at in places.items() if at)
        self._look()
        self._tracker.presume(places)
        self._judge()

    def _look(self) -> None:
        was_amiss, before, self._sight = not self.in_order, self._sight, self._sensing.sight
        if self.correcting and self._fix.trouble is Trouble.STRAY:
            # Whoever clears the place may be holding any pawn, and must be told where it goes.
            self._tracker.doubt_the_likeliest()
        self._tracker.see(self._sight)
        self._looked_ms = self._stage.now_ms
        # A cover that comes or goes elsewhere must not keep the box waiting.
        is_news = before != replace(self._sight, hidden=before.hidden) if before else True
        if is_news or judge(self._tracker) != self._verdict:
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
            is_short = fix.progress is Progress.DUE or (
                fix.progress is Progress.LEFT and place != fix.target
            )
            if fix.leg and place and place.field in fix.leg.ahead and is_short:
                self._begun.add(fix.leg.move)
        hidden, was_hidden = verdict.hidden, before.hidden
        if self._asking_to_see and not (verdict.fixes and self._fix.player == self._asked_before):
            self.correcting = False  # another pawn's turn to be blamed comes after the usual wait
        if not (hidden and was_hidden and hidden.asks == was_hidden.asks):
            self._hidden_since_ms, self._asking_to_see = self._stage.now_ms, False
        if self.in_order or (self._is_left_to_the_steps() and not self._asking_to_see):
            self.correcting = False
        if self.correcting and hidden and hidden.player != self._asked_before:
            # A correction that is up may stay. None begins for a pawn that may be right by now.
            self._asking_to_see = True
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
