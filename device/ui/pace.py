"""How long a screen stays up when the box goes on by itself."""

from typing import NamedTuple

# A longer way is jumped, to the number that the screen shows.
MOST_FIELDS_COUNTED = 12


class Pace(NamedTuple):
    glance_ms: int
    """To take in a picture."""
    word_ms: int
    field_ms: int
    """To count a pawn on by one field."""
    stretch: float = 1

    def shows_ms(self, least_ms: int, words: int, spoken_ms: int, fields: int) -> float:
        """Time to read a screen, or to hear it and then move the pawn, whichever is longer."""
        # Reaching for the pawn takes as long as a field.
        counting_ms = (min(fields, MOST_FIELDS_COUNTED) + 1) * self.field_ms if fields else 0
        heard_and_done_ms = max(self.glance_ms, spoken_ms) + counting_ms
        return self.stretch * max(least_ms, words * self.word_ms, heard_and_done_ms)


_NORMAL = Pace(glance_ms=1600, word_ms=500, field_ms=1000)

PACES = {
    "normal": _NORMAL,
    # Over 1.5, so that a whole throw is half as long again although its die tumbles no longer.
    "slow": _NORMAL._replace(stretch=1.6),
    "quick": Pace(glance_ms=0, word_ms=0, field_ms=0),
}
