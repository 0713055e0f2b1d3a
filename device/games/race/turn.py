"""Waiting for a throw: whose turn it is, the lane, real dice's pips, a token to claim."""

from collections import Counter

from device.games.race.commentary import last_throw
from device.games.race.labels import pips_list, place_name, race_of, strip
from device.games.race.lane_screens import lane_picker
from device.games.race.play import RacePlay
from device.games.race.screens import Die, Turn
from device.language import Text, Words
from device.play import TurnPart
from device.screens import Screen
from device.ui import STEP, Awaited, Button, Offer, Wish, sounds
from rules.actions import PIPS
from rules.speedway import Speedway
from rules.track import SingleTrack


class TurnScene(TurnPart[RacePlay]):
    """A person's turn. A lane is saved only with the throw, so a lifted pawn changes nothing."""

    def __init__(self, play: RacePlay) -> None:
        super().__init__(play)
        self._watch = play.watch
        self._home = self._state.racing()[self._player]
        self._game = game = race_of(play.match)
        self._lanes = (
            game.open_lanes(self._state, self._player) if isinstance(game, Speedway) else []
        )
        self._picked_lane: int | None = None
        self._sensed_lane: int | None = None
        self._suggested_lane: int | None = None
        self._entered: tuple[int, ...] = ()
        """The pips of real dice, while they are being entered. The arrows change the last."""
        self._takes_colour = bool(play.unknown_landing())
        self._strip = strip(self._match, self._state, self._player)
        self.shown()
        self._stage.play(sounds.JINGLES[self._seat.colour])

    def shown(self) -> None:
        self._real_die = self._play.settings.real_die
        self._watch.await_throw(real_die=self._real_die)
        self._note_the_lane()
        if not self._real_die:
            self._entered, self._suggested_lane = (), None
        self._turn = Turn(
            self._seat.portrait,
            self._seat.title,
            *self._instructions(),
            last_throw(self._match),
            self._game.board.example,
            self._strip,
            needs=self._needs(),
            claims=bool(self._state.unclaimed),
            aside=Text("colour.call.aside") if self._takes_colour else "",
        )

    def screen(self) -> Screen:
        watch, game = self._watch, self._game
        if watch.correcting:
            return watch.correction()
        if self._entered:
            dice = (*self._entered, None)[: game.dice]
            return Die(self._seat.portrait, dice, self._strip, choosing=True)
        if isinstance(game, Speedway) and (lane := self._lane()):
            return lane_picker(self._match, game, self._player, lane)
        return self._turn

    def tick(self) -> None:
        self._watch.tick()
        self._note_the_lane()

    def _note_the_lane(self) -> None:
        # It holds for a pawn that has gone ahead of a real die, maybe out of sight.
        place = self._watch.place_of(self._player)
        if not (self._watch.in_order and place and place.field == self._home.field):
            return
        lane = None if place == self._home else place.lane
        if lane != self._sensed_lane:
            self._sensed_lane, self._picked_lane = lane, None

    def press(self, button: Button) -> None:
        if button is Button.ROLL:
            self._roll()
        elif button is Button.BACK:
            self._back()
        elif button is Button.PREVIOUS and self._takes_colour and self.screen() is self._turn:
            self._stage.play(sounds.CLICK)
            self._play.ask_colour()
        elif self._state.unclaimed and not self._entered:
            self._play.claim_token()
            self._play.go_on()
        elif self._watch.correcting:
            self._watch.next_fix(STEP[button])
        else:
            self._move(STEP[button])

    def waits_for(self) -> Awaited | None:
        if not self._watch.in_order:
            return self._watch.waits_for
        if self._real_die:
            return Awaited.ANSWER
        return None if self._play.locked_out() else Awaited.THROW

    def offer(self) -> Offer:
        lanes = tuple(self._lanes) if len(self._lanes) > 1 else ()
        return Offer(
            throw=self._watch.in_order and not self._play.locked_out(),
            real_die=self._real_die,
            dice=self._game.dice,
            lanes=lanes,
            lane=(self._lane() or self._home.lane) if lanes else None,
            token=bool(self._state.unclaimed),
        )

    def obey(self, wish: Wish) -> None:
        if wish.do == "throw":
            self._play.throw(wish.lane or self._lane(), wish.dice)
        else:
            self._play.claim_token()
            self._play.go_on()

    def _roll(self) -> None:
        if not self._watch.in_order:
            self._watch.insist()
        elif self._play.locked_out():
            self._stage.play(sounds.REFUSE)
        elif self._watch.lane_is_unseen and self.screen() is self._turn:
            self._stage.play(sounds.CLICK)
            self._picked_lane = self._home.lane
        elif self._real_die and len(self._entered) < self._game.dice:
            self._ask_next_die()
        else:
            self._play.throw(self._lane(), self._entered)

    def _back(self) -> None:
        self._stage.play(sounds.CLICK)
        if self._entered:
            self._entered, self._suggested_lane = self._entered[:-1], None
        elif self._picked_lane and not self._watch.correcting:
            self._picked_lane = None
        else:
            self._play.open_menu()

    def _move(self, step: int) -> None:
        self._stage.play(sounds.CLICK)
        if self._entered:
            *earlier, pips = self._entered
            self._entered = (*earlier, (pips - 1 + step) % len(PIPS) + 1)
        elif len(self._lanes) > 1:
            present = self._lanes.index(self._lane() or self._home.lane)
            self._picked_lane = self._lanes[(present + step) % len(self._lanes)]
        elif self._real_die:
            self._ask_next_die()
        elif self._lanes:
            self._picked_lane = self._home.lane

    def _ask_next_die(self) -> None:
        """A pawn that has been moved already suggests the pips."""
        self._stage.play(sounds.CHOOSE)
        game, found, suggested = self._game, self._watch.place_of(self._player), 1
        for roll in reversed(game.rolls):
            left = Counter(roll.dice) - Counter(self._entered)
            fits = left.total() == game.dice - len(self._entered)
            if fits and found and found.field == game.ahead(self._home.field, roll.pips):
                suggested = min(left)
                self._suggested_lane = found.lane if found.lane in self._lanes else None
        self._entered += (suggested,)

    def _lane(self) -> int | None:
        return self._picked_lane or self._suggested_lane or self._sensed_lane

    def _needs(self) -> tuple[int, ...]:
        """The throws that would free the pawn, if it is held."""
        game, state = self._game, self._state
        if not isinstance(game, SingleTrack) or state.throw_off:
            return ()
        return game.settings.entry if game.needs_entry(state, self._player) else ()

    def _instructions(self) -> tuple[Words, Words]:
        state = self._state
        by_box = "race.throw" if self._game.dice == 1 else "race.throw-two"
        throw = Text("race.throw-real" if self._real_die else by_box)
        if state.unclaimed:
            return throw, Text("race.claim", who=self._match.seat(state.unclaimed).title)
        if state.throw_off:
            return throw, Text("race.throw-off")
        if throws := self._needs():
            key = "race.needs" if self._game.dice == 1 else "race.needs-one-die"
            return throw, Text(key, throws=pips_list(throws))
        if len(self._lanes) > 1:
            key = "race.lane-hint-right" if self._takes_colour else "race.lane-hint"
            return throw, Text(key, field=self._home.field, lane=self._home.lane)
        return throw, place_name(self._home)
