"""How long a single-track race takes."""

from statistics import mean

from device.play import Length
from rules.actions import PIPS
from rules.track import SingleTrack
from rules.track.survey import expected_throws

THROW_S = {1: 10, 2: 16}
"""By the number of dice, at the normal pace, as tools/time_throws.py measures it."""


def expected_length(game: SingleTrack) -> Length:
    dice, throws = game.settings.dice, expected_throws(game.board, game.settings)
    plain_throws = min(throws, game.board.length / (dice * mean(PIPS)))
    # Both players cover the track. The rest is bad luck, and the winner has had about half of it.
    return Length(throws, (throws + plain_throws) * THROW_S[dice])
