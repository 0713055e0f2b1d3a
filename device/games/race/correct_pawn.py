"""The questions of "Correct a pawn": its field, and in Żużel its lane, lap and tokens."""

from functools import partial
from itertools import dropwhile
from typing import Any, TypeGuard

from device.games.race.labels import field_name, race_of
from device.language import Text
from device.play import Play
from device.saves.match import Match
from device.ui import Option, ask
from rules import Game
from rules.actions import Put, Score
from rules.place import START, Place
from rules.race import Pawn, RaceState
from rules.speedway import FIELDS, HALF_WAY, LANES, Speedway


def has_laps(game: Game[Any]) -> TypeGuard[Speedway]:
    """Whether there is a lap or a token that could be wrong."""
    return isinstance(game, Speedway) and game.settings.laps > 1


def correct_pawn(play: Play, player: int) -> None:
    """Ask where the pawn stands. Each question opens on its likeliest answer."""
    _Correction(play, player).ask_field()


class _Correction:
    def __init__(self, play: Play, player: int) -> None:
        self._stage, self._match, self._reopen = play.stage, play.match, play.reopen
        self._player, self._game = player, race_of(play.match)
        self._state: RaceState = play.match.state
        self._here = self._state.racing()[player]

    def ask_field(self) -> None:
        last = FIELDS if isinstance(self._game, Speedway) else self._game.board.length - 1
        portrait = self._match.seat(self._player).portrait
        options = [
            Option(field_name(Place(field)), portrait, partial(self._ask_lane, field))
            for field in range(START, last + 1)
        ]
        ask(self._stage, Text("race.menu.put-field"), options, self._here.field)

    def _ask_lane(self, field: int) -> None:
        if field == START or not isinstance(self._game, Speedway):
            self._ask_lap(Place(field))
            return
        others_at = partial(self._state.others_at, player=self._player)
        free = [lane for lane in LANES if not others_at(Place(field, lane))]
        options = [
            Option(
                Text("colour.lane", lane=lane), "lanes", partial(self._ask_lap, Place(field, lane))
            )
            for lane in free
        ]
        index = free.index(self._here.lane) if self._here.lane in free else 0
        ask(self._stage, Text("colour.which-lane", field=field), options, index)

    def _ask_lap(self, place: Place) -> None:
        game = self._game
        if not has_laps(game):
            self._play(Put(self._player, place))
            return
        laps = game.settings.laps
        likely = likely_score(self._match, self._player, place.field, laps)

        def option(lap: int) -> Option:
            score = Score(lap, likely.tokens + lap - likely.lap)
            then = partial(self._ask_tokens, place, score, game.most_tokens(place.field, lap))
            return Option(str(lap), "laps", then, Text("race.score.of", laps=laps))

        options = [option(lap) for lap in range(1, laps + 1)]
        ask(self._stage, Text("race.score.lap"), options, likely.lap - 1)

    def _ask_tokens(self, place: Place, likely: Score, most: int) -> None:
        def option(tokens: int) -> Option:
            more = tokens - self._state.pawn(self._player).tokens
            key = "take" if more > 0 else "give-back" if more else "same"
            then = partial(self._put, place, Score(likely.lap, tokens))
            return Option(str(tokens), "token", then, Text(f"race.score.{key}", n=abs(more)))

        options = [option(tokens) for tokens in range(most + 1)]
        ask(self._stage, Text("race.score.tokens"), options, min(max(likely.tokens, 0), most))

    def _put(self, place: Place, score: Score) -> None:
        """Put the pawn there. Only a changed score is named, as that ends the wait for a claim."""
        plain = Put(self._player, place)
        state, _ = self._game.apply(self._state, plain)
        pawn = state.pawn(self._player)
        short_of_line = place.field - self._here.field > HALF_WAY
        unearned_claim = state.unclaimed == self._player and short_of_line
        news = score != pawn.score or unearned_claim
        self._play(Put(self._player, place, score) if news else plain)

    def _play(self, put: Put) -> None:
        if self._game.apply(self._state, put)[0] != self._state:
            self._match.play(put)
        self._reopen()


def likely_score(match: Match, player: int, field: int, laps: int) -> Score:
    """The score if the box is wrong by the shorter way round, which may lead over the line."""
    return _after_moving(_trail(match, player), field, laps)


def _trail(match: Match, player: int) -> list[Pawn]:
    """The pawn after each action, latest first, since the family last named its score."""
    trail = []
    for entry in reversed(match.entries):
        trail.append(entry.state.pawn(player))
        match entry.action:
            case Put(owner, _, Score()) if owner == player:
                break
    return trail or [match.state.pawn(player)]


def _after_moving(trail: list[Pawn], field: int, laps: int) -> Score:
    pawn = trail[0]
    lap, tokens = pawn.score
    if field == START:
        # As after a crash, the laps done stand.
        return Score(pawn.laps + 1, tokens)
    if _field(pawn) == START:
        # The throw that sent it there may have earned a lap, which it then never rode.
        on_track = list(dropwhile(lambda past: _field(past) == START, trail))
        return min(pawn.score, _after_moving(on_track, field, laps)) if on_track else pawn.score
    if field - _field(pawn) > HALF_WAY:
        # Only the past says what the crossing earned: its token may never have been claimed.
        before_line = (past.score for past in trail if _field(past) > HALF_WAY)
        return min(pawn.score, next(before_line, Score(max(lap - 1, 1), max(tokens - 1, 0))))
    if _field(pawn) - field > HALF_WAY:
        if pawn.laps_paid_ahead:
            return Score(pawn.laps + 1, tokens)
        # Only a throw finishes a race.
        if lap < laps:
            return Score(lap + 1, tokens + 1)
    return pawn.score


def _field(pawn: Pawn) -> int:
    assert pawn.place is not None
    return pawn.place.field
