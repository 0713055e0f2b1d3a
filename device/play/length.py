"""How long a game can be expected to last, in words that a child can compare."""

from typing import NamedTuple

from device.language import Text

_MOST_THROWS_COUNTED = 1_000_000
_HOUR_S = 3600


class Length(NamedTuple):
    throws: float
    """The mean for one pawn. It may be infinite."""
    seconds: float
    """Roughly, for two players."""

    @property
    def is_countable(self) -> bool:
        return self.throws <= _MOST_THROWS_COUNTED

    @property
    def is_long(self) -> bool:
        return not self.seconds <= _HOUR_S

    def throws_in_words(self) -> Text:
        if not self.is_countable:
            return Text("desk.length.countless")
        return Text("desk.length.throws", n=round(self.throws))

    def time_in_words(self) -> Text:
        if not self.is_countable:
            return Text("desk.length.endless")
        minutes, hours = self.seconds / 60, self.seconds / _HOUR_S
        if hours >= 48:
            return Text("desk.length.days", n=round(hours / 24))
        if minutes >= 90:
            return Text("desk.length.hours", n=round(hours))
        step = 5 if minutes > 10 else 1
        return Text("desk.length.minutes", n=max(1, round(minutes / step) * step))
