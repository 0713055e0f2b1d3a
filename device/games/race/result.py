"""A throw's result, played as steps that wait for the pawn."""

from collections.abc import Sequence
from dataclasses import replace

from device.games.race.labels import race_of, strip
from device.games.race.play import RacePlay
from device.games.race.result_steps import Step
from device.games.race.screens import Die
from device.games.race.tracking.tracker import Progress
from device.games.race.travel import Travel
from device.games.race.watch import TRUST_AFTER_MS
from device.language import Text
from device.play import TurnPart
from device.screens import Screen
from device.ui import STEP, Awaited, Button, Offer, Position, Wish, sounds

TUMBLE_MS = 500
TUMBLE_FRAME_MS = 75
# A move that the sensors have seen made needs no time for a hand.
CONFIRMED_STEP_MS = 700
# So that a hand still drumming on ROLL does not say "done".
OFFER_DONE_AFTER_MS = 1500
# Someone who leafs back wants longer to look.
LEAFED_STEP_MS = 5000


class ResultScene(TurnPart[RacePlay]):
    # A double tap on ▶ would skip the move unseen.
    arrows_may_run = False

    def __init__(
        self, play: RacePlay, steps: Sequence[Step], *, first: int = 0, tumble: bool = False
    ) -> None:
        super().__init__(play, play.match.entries[-1].player)
        self._watch, self._steps = play.watch, steps
        moves = [at for at, step in enumerate(steps) if step.move]
        self._computers_last_move = moves[-1] if moves and self._seat.level else None
        self._strip = strip(play.match, play.match.state_before_last, self._player)
        self._before = play.position(self._player, before_last=True)
        self._index = self._furthest = first
        self.shows_while_saving = tumble
        """Only the tumbling die may be seen before the throw is on the card."""
        self._since_ms = self._stage.now_ms
        self._pass_steps_before(first)
        self._stage.play(sounds.RATTLE if tumble else steps[first].tune)

    @property
    def steps_told(self) -> Sequence[Step]:
        return self._steps[: self._furthest + 1]

    def shown(self) -> None:
        self._since_ms = self._stage.now_ms

    def screen(self) -> Screen:
        if self.shows_while_saving:
            frame = (self._stage.now_ms - self._since_ms) // TUMBLE_FRAME_MS
            return Die(self._seat.portrait, (None,) * race_of(self._match).dice, self._strip, frame)
        if self._watch.correcting:
            return self._watch.correction()
        step = self._steps[self._index]
        if not (isinstance(step.screen, Travel) and step.move):
            return step.screen
        if self._index < self._furthest:
            footer = Text("race.leaf", number=self._index + 1, count=self._furthest + 1)
            return step.recalled(footer)
        screen = self._watch.as_it_stands(step.screen, step.move)
        if self._offers_done():
            request = Text("fix.say-done") if self._needs_confirming() else ""
            return replace(screen, footer=Text("seats.done"), request=request)
        if self._needs_confirming():
            return replace(screen, request=Text("seats.move-for-it"))
        if self._takes_colour():
            return replace(screen, footer=Text("colour.call.footer"))
        return screen

    def position(self) -> Position:
        wanted, step = list(self._before.wanted), self._steps[self._furthest]
        for move in step.moves:
            wanted[move.player - 1] = (str(move.end),) if move.end else ()
        for player in self._play.match.state.retired:
            wanted[player - 1] = ()
        state = self._before.state if self.shows_while_saving else step.state
        # Whoever has just left, or been given a place, is not playing any more.
        turn = None if self._player in (*state.places, *state.retired) else self._player
        seats = self._match.seats
        return replace(self._before, state=state, seats=seats, wanted=tuple(wanted), turn=turn)

    def tick(self) -> None:
        stage, watch, step = self._stage, self._watch, self._steps[self._index]
        saving = self._play.data.writer.saving
        if self.shows_while_saving:
            watch.tick(quiet=True)
            if stage.now_ms - self._since_ms >= TUMBLE_MS and not saving:
                self._go_to(0)
            return
        watch.tick(patient=not self._waiting())
        if stage.announcements or watch.correcting or saving:
            self._since_ms = stage.now_ms
        elif self._is_over():
            # The next turn says "throw", so it waits until ROLL will.
            too_soon = step is self._steps[-1] and self._play.locked_out()
            if not (too_soon or self._needs_confirming()):
                self._go_to(self._index + 1)

    def press(self, button: Button) -> None:
        if button is Button.ROLL:
            self._roll()
        elif self.shows_while_saving:
            return
        elif button is Button.BACK:
            self._stage.play(sounds.CLICK)
            self._play.open_menu()
        elif button is Button.PREVIOUS and self._takes_colour() and not self._watch.correcting:
            self._stage.play(sounds.CLICK)
            self._play.ask_colour()
        elif self._steps[self._index].offers_token and self._token_waits():
            self._play.claim_token()
            self._go_to(self._index + 1)
        elif self._watch.correcting:
            self._watch.next_fix(STEP[button])
        else:
            self._stage.hushed = True
            self._go_to(max(self._index + STEP[button], 0))

    def waits_for(self) -> Awaited | None:
        if self.shows_while_saving:
            return None
        if self._watch.correcting or self._waiting():
            return Awaited.MOVE
        return Awaited.ANSWER if self._needs_confirming() else None

    def offer(self) -> Offer:
        if self.shows_while_saving:
            return Offer()
        return Offer(
            token=self._steps[self._index].offers_token and self._token_waits(),
            confirm=self._needs_confirming() and not (self._watch.correcting or self._waiting()),
        )

    def obey(self, wish: Wish) -> None:
        if wish.do == "token":
            self._play.claim_token()
            self._go_to(self._index + 1)
        else:
            self._take_as_done()

    def _roll(self) -> None:
        if self._play.never_locked and self._watch.may_be_in_order:
            self._play.skip_to_throw()
        elif self.shows_while_saving:
            return
        elif self._watch.correcting or self._waiting():
            self._watch.insist()
        elif self._needs_confirming() or self._offers_done():
            self._take_as_done()
        elif self._index < self._furthest == len(self._steps) - 1:
            self._play.go_on()

    def _take_as_done(self) -> None:
        if move := self._steps[self._index].move:
            self._watch.trust(move)
        self._go_to(self._index + 1)

    def _takes_colour(self) -> bool:
        """Whether ◀ calls out the colour of the place that the pawn has been sent to."""
        return bool(self._steps[self._index].moves and self._play.unknown_landing())

    def _token_waits(self) -> bool:
        return bool(self._play.match.state.unclaimed)

    def _progress(self) -> Progress | None:
        """The progress of the move that is being asked for, if a sensor has any part in it."""
        move = self._steps[self._index].move
        if move is None or self._index < self._furthest:
            return None
        progress = self._watch.progress(move)
        return progress if self._watch.can_see(move) or progress is Progress.DONE else None

    def _waiting(self) -> bool:
        return self._progress() is Progress.DUE

    def _offers_done(self) -> bool:
        is_unseen = self._progress() is Progress.UNSEEN
        return is_unseen and self._has_been_still_for(OFFER_DONE_AFTER_MS)

    def _needs_confirming(self) -> bool:
        """Whether ROLL must say that the move has been made, as no sensor can."""
        move = self._steps[self._index].move
        if move and self._progress() and self._watch.is_masked(move):
            # A board that looks untouched most likely is, so time alone proves nothing.
            return self._has_been_still_for(TRUST_AFTER_MS[Progress.UNSEEN])
        if self._index != self._computers_last_move:
            return False
        return not any(map(self._watch.can_see, self._steps[self._index].moves))

    def _has_been_still_for(self, least_ms: int) -> bool:
        return self._watch.still_ms(self._since_ms) >= least_ms

    def _is_over(self) -> bool:
        stage, since_ms, step = self._stage, self._since_ms, self._steps[self._index]
        match self._progress():
            case Progress.DUE:
                return False
            case Progress.DONE:
                is_sure = step.move is None or self._watch.is_beyond_doubt(step.move)
                least_ms = CONFIRMED_STEP_MS if is_sure else TRUST_AFTER_MS[Progress.LEFT]
                return stage.has_lasted(since_ms, least_ms) or self._is_outrun()
            case Progress() as unconfirmed:
                still_since_ms = stage.now_ms - self._watch.still_ms(since_ms)
                trusted = stage.has_lasted(still_since_ms, TRUST_AFTER_MS[unconfirmed])
                return trusted and stage.has_told(self.screen(), since_ms, 0, step.fields)
        if self._index < self._furthest:
            return stage.has_told(self.screen(), since_ms, LEAFED_STEP_MS)
        return stage.has_told(self.screen(), since_ms, step.duration_ms, step.fields)

    def _is_outrun(self) -> bool:
        """Whether the pawn has made the step's move and gone on, so the step would send it back."""
        move = self._steps[self._index].move
        done = self._progress() is Progress.DONE
        return done and move is not None and self._watch.place_of(move.player) != move.end

    def _pass_steps_before(self, index: int) -> None:
        for move in self._steps[index - 1].moves if index else ():
            self._watch.pass_by(move)

    def _go_to(self, index: int) -> None:
        self._pass_steps_before(index)
        if index == len(self._steps):
            self._play.go_on()
            return
        self.shows_while_saving = False
        self._index, self._since_ms = index, self._stage.now_ms
        if index > self._furthest and (move := self._steps[index].move):
            self._watch.come_to(move)
        self._furthest = max(self._furthest, index)
        if self._is_outrun():
            self._go_to(index + 1)
        else:
            self._stage.play(self._steps[index].tune)
