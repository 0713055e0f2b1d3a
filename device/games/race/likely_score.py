"""The lap and tokens that a Żużel pawn most likely has, given where it really stands."""

from itertools import dropwhile

from device.saves.match import Match
from rules.actions import Put, Score
from rules.place import START
from rules.race.state import Pawn
from rules.speedway.board import HALF_WAY


def likely_score(match: Match, player: int, field: int, laps: int) -> Score:
    """The box is taken to be wrong by the shorter way round, which may lead over the line."""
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
