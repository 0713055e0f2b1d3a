"""The family's names: what makes one fit for the OLED."""

import unicodedata
from collections.abc import Iterable

from device.art.font import BOLD, SMALL
from device.language import Text
from device.players import LOOKS

MOST_NAMES = 12
# The mill's side panel is the narrowest place where a name shows, beside its symbol.
WIDEST_NAME_PX = 54


class BadNameError(ValueError):
    def __init__(self, words: Text) -> None:
        super().__init__(words.key)
        self.words = words
        """The fault and its remedy, for the person who typed it."""


def checked_names(typed: Iterable[str]) -> tuple[str, ...]:
    """The names, tidied, without blanks or repeats. Raises BadNameError."""
    tidy = (" ".join(unicodedata.normalize("NFC", name).split()) for name in typed)
    names: dict[str, str] = {}
    for name in filter(None, tidy):
        symbols = {look.symbol for look in LOOKS.values()}
        if odd := sorted(SMALL.missing(name) | BOLD.missing(name) | symbols.intersection(name)):
            raise BadNameError(Text("names.no-glyph", name=name[:30], signs=" ".join(odd[:5])))
        if SMALL.width(name) > WIDEST_NAME_PX:
            raise BadNameError(Text("names.too-long", name=name[:30]))
        names.setdefault(name.casefold(), name)
    if len(names) > MOST_NAMES:
        raise BadNameError(Text("names.too-many", n=MOST_NAMES))
    return tuple(names.values())
