"""How the words of a file may be spelt: in any case, without accents, and in Polish."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from rules.faults import LONGEST_SHOWN, Spelt

DASHES = str.maketrans("−–—", "---")
# Unicode's normal forms take quadratic time over a long run of accents.
LONGEST_WORD = 500

Names = Iterable[str] | Mapping[str, str]
"""The names on offer, or a mapping from further spellings to those names."""

OTHER_SPELLINGS = {
    "game": ("gra",),
    "rules": ("zasady", "reguły"),
    "first": ("zaczyna",),
    # Żużel.
    "colours": ("kolory", "colors"),
    "learning": ("nauka",),
    "example": ("przykład",),
    "plain": ("zwykły", "zwykła", "zwykłe"),
    "green": ("zielony", "zielona", "zielone"),
    "red": ("czerwony", "czerwona", "czerwone"),
    "violet": ("fioletowy", "fioletowa", "fioletowe", "purple"),
    "yellow": ("żółty", "żółta", "żółte"),
    "blue": ("niebieski", "niebieska", "niebieskie"),
    "laps": ("okrążenia",),
    "tokens": ("żetony",),
    "lanes": ("tory_startowe",),
    # Single tracks.
    "name": ("nazwa",),
    "length": ("długość",),
    "fields": ("pola",),
    "wait": ("czekaj", "postój"),
    "move": ("ruch",),
    "goto": ("skok", "idź_do"),
    "again": ("dodatkowy_rzut",),
    "restart": ("na_start",),
    "hospital": ("szpital",),
    "repeat": ("powtórz",),
    "hold": ("pułapka",),
    "text": ("opowieść", "tekst"),
    "picture": ("obrazek",),
    "entry": ("wyjazd",),
    "exact_finish": ("dokładna_meta",),
    "bump": ("zbijanie",),
    "dice": ("kostki",),
    "bounce": ("odbicie",),
    "chain": ("łańcuch",),
    "meeting": ("spotkanie",),
    "share": ("razem",),
    "return": ("powrót",),
    "swap": ("zamiana",),
    "openings": ("otwarcia",),
    # Mill games.
    "white": ("białe", "biały"),
    "black": ("czarne", "czarny"),
}
"""Wherever a name is on offer, these stand for it. A Polish message gives the first."""


def fold(text: str) -> str:
    """The text without capitals or accents, and with one `_` between words."""
    small = text[:LONGEST_WORD].casefold().replace("ł", "l").translate(DASHES)
    letters = unicodedata.normalize("NFKD", small)
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return "_".join(re.findall(r"[^\s_-]+", bare))


_PROPER = {fold(other): name for name, others in OTHER_SPELLINGS.items() for other in others}


def proper(key: str) -> str:
    """The key in its proper spelling or, if it has only one, folded."""
    folded = fold(key)
    return _PROPER.get(folded, folded)


def spellings(names: Names) -> dict[str, str]:
    """Each accepted spelling, folded, with the name that it stands for."""
    pairs = names.items() if isinstance(names, Mapping) else ((name, name) for name in names)
    known = {fold(spelling): name for spelling, name in pairs}
    return known | {other: name for other, name in _PROPER.items() if name in known}


def nearest(text: str, known: Mapping[str, str]) -> str | None:
    """The name that the text spells, or most likely misspells, of those in `spellings`."""
    from difflib import get_close_matches

    word = fold(text[:LONGEST_SHOWN])
    # Many an English word is a little like a Polish one: `plain` is no slip for `pola`.
    close = get_close_matches(word, known.keys() & _PROPER.keys(), cutoff=0.7)
    best = get_close_matches(word, [*close, *known.keys() - _PROPER.keys()], n=1)
    return known[best[0]] if best else None


def spelt(wanted: Iterable[str], offered: Names = (), joint: str = ", ") -> Spelt:
    """Names for a message. A mapping in `offered` has their Polish spellings before any other."""
    polish = {name: others[0] for name, others in OTHER_SPELLINGS.items()}
    if isinstance(offered, Mapping):
        polish |= {name: other for other, name in reversed([*offered.items()]) if other != name}
    names = dict.fromkeys(wanted)
    return Spelt(joint.join(names), ", ".join(polish.get(name, name) for name in names))
